"""A number that comes from a sample, and so must never pass for an exact one."""

from collections.abc import Callable
from fractions import Fraction
from itertools import product
from math import inf
from numbers import Rational
from operator import add, mul, neg, pos, sub, truediv
from typing import Any, Self


class Estimate(Fraction):
    """A number from a sample. The true one is within `margin` of it, 19 times in 20.

    Arithmetic on it gives an estimate too, with room for each operand to be off by its whole margin.

    >>> 1 - 2 * Estimate(1, 4, margin=0.05)
    about 0.500 ± 0.100
    """

    margin: float

    def __new__(cls, value: Fraction | float, of: int = 1, margin: float = inf) -> Self:
        estimate = super().__new__(cls, Fraction(value) / of)
        estimate.margin = margin
        return estimate

    def __reduce__(self) -> tuple[type[Self], tuple[int, int, float]]:
        return type(self), (self.numerator, self.denominator, self.margin)

    def __copy__(self, memo: object = None) -> Self:
        return self

    __deepcopy__ = __copy__

    def __round__(self, ndigits: int | None = None) -> Any:
        rounded = round(Fraction(self), ndigits)
        return (
            rounded
            if ndigits is None
            else Estimate(rounded, margin=margin(self) + abs(rounded - float(self)))
        )

    def __str__(self) -> str:
        return f"about {float(self):.3f} ± {max(self.margin, 0.001):.3f}"

    __repr__ = __str__


def margin(number: object) -> float:
    """That of an estimate, and 0 for any other number."""
    return number.margin if isinstance(number, Estimate) else 0


def _estimated(operation: Callable[..., Any], *operands: Any) -> Any:
    """The margin reaches the furthest that the operation goes within the operands' margins."""
    if not all(isinstance(each, Rational | float) for each in operands):
        return NotImplemented
    value = operation(*(Fraction(each) if isinstance(each, Estimate) else each for each in operands))
    ranges = [(float(each) - margin(each), float(each) + margin(each)) for each in operands]
    divisor = {truediv: ranges[-1], pow: ranges[0] if operands[-1] < 0 else None}.get(operation)
    if inf in map(margin, operands) or (divisor and divisor[0] <= 0 <= divisor[1]):
        return Estimate(value)
    return Estimate(value, margin=max(abs(operation(*ends) - value) for ends in product(*ranges)))


for _it in (add, sub, mul, truediv, pow, neg, pos, abs):
    setattr(Estimate, f"__{_it.__name__}__", lambda *operands, it=_it: _estimated(it, *operands))
for _it in (add, sub, mul, truediv, pow):
    setattr(Estimate, f"__r{_it.__name__}__", lambda right, left, it=_it: _estimated(it, left, right))
