"""Things to cut out: tokens, and a die to fold or numbers to draw from a bag."""

from pasa.common.coins import HORSE, PAINTS, Figure, horse_head
from pasa.common.svg import INK, SQUARE, at, label, stroke, tag

FACE = 100  # the side of a die's face, in the picture's units
FLAP = 26
NET_SIZE = (4 * FACE + FLAP, 3 * FACE + 2 * FLAP)

# Column and row on the unfolded cube. Opposite faces add up to seven.
_FACES = {1: (0, 1), 2: (1, 1), 6: (2, 1), 5: (3, 1), 3: (1, 0), 4: (1, 2)}
# One flap for each of the seven open edges: the face, and the turn from its top edge.
_FLAPS = ((1, 0), (1, 180), (6, 0), (6, 180), (5, 0), (5, 180), (5, 90))
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [(0, 0), *_CORNERS[:2]],
    4: _CORNERS,
    5: [(0, 0), *_CORNERS],
    6: [(-1, 0), (1, 0), *_CORNERS],
}


def token(colour: str, figure: Figure) -> str:
    """One square wide, around the origin. A horse is on a disc too, which is easier to cut."""
    paint = PAINTS[colour]
    disc = tag("circle", r=SQUARE / 2, fill="#fff", stroke=paint.dark, stroke_width=2)
    if figure == "horse":
        return disc + at(0, -2, horse_head(colour), stroke(HORSE, INK, 2.5), scale=0.8)
    return (
        disc
        + tag("circle", r=42, fill=paint.main)
        + at(0, 0, tag("path", d=paint.mark, fill=paint.mark_colour, class_="marking"), scale=1.1)
    )


def number_chip(face: int) -> str:
    """One square wide, around the origin. A 6 is underlined, or it could be a 9."""
    edge = stroke("M-50-50H50V50H-50Z", INK, 2)
    underline = stroke("M-14 28H14", INK, 4) if face in (6, 9) else ""
    return edge + label(face, 0, 0, 52, fill=INK) + underline


def die_net() -> str:
    """From its top left corner. Solid lines are cut, and dashed ones folded."""
    half = FACE / 2
    centres = {n: (x * FACE + half, y * FACE + half + FLAP) for n, (x, y) in _FACES.items()}
    flap = stroke(f"M{-half} {-half}l{FLAP} {-FLAP}H{half - FLAP}L{half} {-half}", INK, 1.5)
    cut = "M0 126V226M100 126V26H200V126M100 226V326H200V226"
    folds = "M0 126H400V226H0M100 126V226M200 126V226M300 126V226"
    return "".join(
        [
            *(at(*centres[face], flap, turn=turn) for face, turn in _FLAPS),
            stroke(cut, INK, 1.5),
            stroke(folds, INK, 1, stroke_dasharray="5 5"),
            *(
                tag("circle", cx=x + 25 * across, cy=y + 25 * down, r=9, fill=INK)
                for face, (x, y) in centres.items()
                for across, down in _PIPS[face]
            ),
        ]
    )
