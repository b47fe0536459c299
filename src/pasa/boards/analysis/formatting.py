"""Numbers as they are shown, from a millionth to 1e300."""


def figure(value: float | None, decimals: int = 0) -> str:
    if value is None:
        return "?"
    if value >= 1e9 or 0 < value < 10**-decimals:
        return f"{value:.3g}".replace("e+0", "e").replace("e+", "e").replace("e-0", "e-")
    return f"{value:,.{decimals}f}"
