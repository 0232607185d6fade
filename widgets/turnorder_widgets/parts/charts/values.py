"""What can be charted, and how its numbers read.

A forecast is known by its attributes: importing `turnorder.cases` would slow every lesson.
"""

from collections.abc import Mapping
from fractions import Fraction
from numbers import Real
from typing import Any, Protocol, TypeGuard, runtime_checkable

from turnorder.display import Odds
from turnorder.estimate import margin
from turnorder.odds import Distribution, mean_text
from turnorder.validation import InputError, shown
from turnorder_widgets.parts.charts.axes import Number

MAX_POINTS = 10_000
_LARGEST = 10**12


@runtime_checkable
class Forecast(Protocol):
    @property
    def rounds(self) -> int: ...
    @property
    def acts(self) -> Mapping[str, tuple[Fraction, ...]]: ...
    @property
    def maneuvers(self) -> Mapping[str, Fraction]: ...
    @property
    def sides(self) -> Mapping[str, str]: ...
    @property
    def attacker(self) -> tuple[Mapping[str, Fraction], ...]: ...


# A mapping is invariant in its keys, which may be of any type.
Points = Mapping[Any, Number]
Curves = Mapping[Any, Points]
Chartable = Odds | Forecast | Points | Curves


def is_number(value: object) -> TypeGuard[Number]:
    return isinstance(value, Real) and not isinstance(value, bool) and -_LARGEST <= value <= _LARGEST  # type: ignore[operator]  # Reals compare.


def number_text(number: Number) -> str:
    if margin(number):
        return mean_text(number)
    if 0 < abs(float(number)) < 0.1:
        return f"{float(number):.2g}"
    return f"{float(number):,.2f}".removesuffix(".00")


def checked(value: object) -> Chartable:
    """A dict is copied, so that a chart of it cannot go stale."""
    if isinstance(value, Odds | Forecast):
        return value
    if not isinstance(value, Mapping):
        fix = "Give odds, a Distribution, a Forecast, or curves as {label: {x: y}}."
        raise InputError(
            "value",
            f"{shown(value)} cannot be charted. {'Give its odds.' if hasattr(value, 'odds') else fix}",
        )
    nested = all(isinstance(each, Mapping) for each in value.values())
    curves = list(value.values()) if nested else [value]
    if sum(map(len, curves)) > MAX_POINTS:
        raise InputError("value", f"that is past the limit of {MAX_POINTS:,} points. Chart fewer.")
    for x, y in (point for curve in curves for point in curve.items()):
        if not is_number(y):
            fix = "Give a number of at most 12 digits for each y of {label: {x: y}}."
            raise InputError("value", f"{shown(y)}, at {shown(x)}, cannot be charted. {fix}")
    if nested:
        return {label: dict(curve) for label, curve in value.items()}
    return value if isinstance(value, Distribution) else dict(value)
