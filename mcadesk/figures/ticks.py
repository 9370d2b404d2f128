"""Round numbers along a scale."""

import math

from mcadesk.figures.scene import Scale
from mcadesk.messages import number_text

Ticks = list[tuple[float, str]]


def round_step(least: float) -> float:
    """The smallest of 1, 2 and 5 times a power of ten that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * (1 - 1e-9))


def ticks(scale: Scale, one_end: float, other_end: float, step: float) -> Ticks:
    low, high = min(one_end, other_end) - 1e-9 * step, max(one_end, other_end) + 1e-9 * step
    if scale.ticks is not None:
        return [(value, text) for value, text in scale.ticks if low <= value <= high]
    decimals = max(0, -math.floor(math.log10(step) + 1e-9))
    counts = range(math.ceil(low / step), math.floor(high / step) + 1)
    return [(count * step, number(count * step, decimals) if count else "0") for count in counts]


def number(value: float, decimals: int) -> str:
    """With a true minus sign, and never `−0.00`."""
    return number_text(value, f"z,.{decimals}f").replace("-", "−")
