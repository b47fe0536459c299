"""The pieces as SVG symbols. A page refers to them as `#coin-red`, whatever their figure."""

from markupsafe import Markup

from pasa.common.coins import FIGURES, PAINTS
from pasa.common.svg import tag

PIECE_SYMBOLS = {
    figure: Markup(
        "".join(
            tag("symbol", draw(colour), id=f"coin-{colour}", viewBox="-54 -54 108 108")
            for colour in PAINTS
        )
    )
    for figure, draw in FIGURES.items()
}
