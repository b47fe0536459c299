"""A simulation's results as an SVG picture."""

import math
from collections.abc import Iterator, Mapping

from pasa.common.coins import PAINTS
from pasa.common.svg import GRID, INK, at, label, polyline, stroke, tag
from pasa.lab.simulate.results import Simulation

WIDTH = 720
LEFT = 110
CHART = WIDTH - LEFT - 40
CURVE_HEIGHT = 190
ROW = 22
BINS = 60
HUES = [PAINTS[colour].main for colour in ("blue", "orange", "green", "purple", "red", "teal")]


def plot(simulations: Mapping[str, Simulation]) -> str:
    """The lengths of the games, and each bot's wins, for each rule set by its title."""
    parts = [
        label("Length of a game, in rolls (colours as below)", WIDTH / 2, 24, 16),
        at(LEFT, 44, *_lengths(simulations)),
    ]
    top = CURVE_HEIGHT + 100
    parts.append(label("Games won, with 95% intervals", WIDTH / 2, top, 16))
    for index, (title, simulation) in enumerate(simulations.items()):
        parts.append(at(LEFT, top + 28, *_wins(title, simulation, HUES[index % len(HUES)])))
        top += ROW * (len(simulation.bots) + 1) + 12
    size = {"width": WIDTH, "height": top + 30}
    paper = tag("rect", **size, fill="#fff")
    view_box = f"0 0 {WIDTH} {top + 30}"
    namespace = "http://www.w3.org/2000/svg"
    return tag("svg", paper, *parts, xmlns=namespace, viewBox=view_box, fill=INK, **size)


def _lengths(simulations: Mapping[str, Simulation]) -> Iterator[str]:
    longest = max(s.rolls_within(0.995) or max(s.lengths, default=1) for s in simulations.values())
    width = math.ceil((longest + 1) / BINS)
    curves = []
    for simulation in simulations.values():
        shares = [0.0] * BINS
        for rolls, count in simulation.lengths.items():
            if rolls < width * BINS:
                shares[rolls // width] += count / simulation.games
        curves.append(shares)
    highest = max(map(max, curves)) or 1
    magnitude = 10 ** (len(str(width * BINS // 4)) - 1)
    for rolls in range(0, width * BINS, width * BINS // 4 // magnitude * magnitude):
        x = CHART * rolls / (width * BINS)
        yield stroke(f"M{x:.1f} 0V{CURVE_HEIGHT}", GRID, 1) + label(rolls, x, CURVE_HEIGHT + 14, 12)
    for index, shares in enumerate(curves):
        points = [
            (CHART * (bin_ + 0.5) / BINS, CURVE_HEIGHT * (1 - share / highest))
            for bin_, share in enumerate(shares)
        ]
        yield stroke(polyline(points), HUES[index % len(HUES)], 2.5)
    yield stroke(f"M0 {CURVE_HEIGHT}H{CHART}", INK, 1)


def _wins(title: str, simulation: Simulation, hue: str) -> Iterator[str]:
    if simulation.cut_off:
        title += f" ({simulation.cut_off:,} of {simulation.games:,} games cut off)"
    yield label(title, CHART / 2, 0, 13, fill=hue)
    shares = zip(simulation.bots, simulation.win_shares, strict=True)
    for row, (bot, share) in enumerate(shares, 1):
        y, (value, low, high) = row * ROW, (part * (CHART - 30) for part in share)
        yield label(f"{row}: {bot[:12]}", -LEFT / 2, y, 12)
        yield tag("rect", y=y - 8, width=value, height=16, rx=3, fill=hue)
        yield stroke(f"M{low:.1f} {y - 4}v8m0-4H{high:.1f}m0-4v8", INK, 1.5)
        yield label(f"{share.value:.1%}", high + 30, y, 12)
