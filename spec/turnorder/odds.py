"""Exact odds, found by running a rule over every total of its dice."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import floor, inf, prod
from numbers import Rational
from operator import add, mul, neg, pos, sub, truediv
from typing import Any, Self, TypeVar

from turnorder.dice import Dice
from turnorder.frozen import FrozenDict
from turnorder.validation import InputError, shown

Answer = TypeVar("Answer", bound=Hashable)


class Distribution(FrozenDict[Answer, Fraction]):
    """The chance of each value. That of any other value is 0."""

    __slots__ = ()

    @staticmethod
    def of(parts: Iterable[tuple[Answer, Fraction]]) -> "Distribution[Answer]":
        """From chances that may name one value several times."""
        sums = defaultdict[Answer, Fraction](Fraction)
        for value, chance in parts:
            sums[value] += chance
        return Distribution(sums)

    def __missing__(self, value: Answer) -> Fraction:
        return Fraction(0)

    @property
    def mean(self) -> Fraction:
        """The expected value. True counts as 1, and False as 0."""
        return sum((as_number(value) * chance for value, chance in self.items()), Fraction(0))

    @property
    def outcomes(self) -> tuple[tuple[str, Fraction], ...]:
        """Each value in words, with its chance. Numbers come in order."""
        in_order = all(isinstance(value, Rational | float) for value in self)
        return tuple(
            (str(value), chance) for value, chance in (sorted(self.items()) if in_order else self.items())
        )


def as_number(value: object) -> Fraction:
    if not isinstance(value, Rational | float):
        raise InputError("mean", f"{shown(value)} is not a number. Ask for a number, or for yes or no.")
    return value if isinstance(value, Fraction) else Fraction(value)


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


def chances(rule: Callable[..., Answer], *dice: Dice) -> Distribution[Answer]:
    """The chance of each outcome that `rule` can give, where it takes one total for each of `dice`.

    >>> chances(lambda total: total <= 10, Dice(3, 6))[True]
    Fraction(1, 2)
    """
    found = distinct_throws(rule, [each.ways for each in dice])
    return Distribution({outcome: chance for outcome, (_, chance) in found.items()})


def distinct_throws(
    rule: Callable[..., Answer], ways: Sequence[Mapping[int, int]]
) -> dict[Answer, tuple[tuple[int, ...], Fraction]]:
    """For each outcome, one throw that gives it and the chance of all that do. `ways` are as `Dice.ways`."""
    throws: dict[Answer, tuple[int, ...]] = {}
    counts = defaultdict[Answer, int](int)
    for totals, weights in zip(product(*ways), product(*(each.values() for each in ways)), strict=True):
        throws.setdefault(outcome := rule(*totals), totals)
        counts[outcome] += prod(weights)
    everything = sum(counts.values())
    return {outcome: (throws[outcome], Fraction(count, everything)) for outcome, count in counts.items()}


def percent(chance: Fraction | float) -> str:
    """A chance to read, with halves rounded up. Only the impossible is 0%, and only the certain 100%.

    >>> [percent(Fraction(n, 7776)) for n in (0, 1, 3527, 7775, 7776)]
    ['0%', '<0.1%', '45.4%', '>99.9%', '100%']
    >>> percent(Fraction(715, 10_000)), percent(Fraction(4_665, 10_000)), percent(Estimate(1, 4, margin=0.05))
    ('7.2%', '46.7%', '25.0% ± 5.0%')
    """
    if isinstance(chance, Estimate):
        return f"{float(chance):.1%} ± {max(chance.margin, 0.001):.1%}"
    if chance in (0, 1):
        return "100%" if chance else "0%"
    whole, tenths = divmod(floor(Fraction(chance) * 1000 + Fraction(1, 2)), 10)
    text = f"{whole}.{tenths}%"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)


def mean_text(mean: Fraction | float) -> str:
    return f"{float(mean):.2f}" + (f" ± {max(mean.margin, 0.01):.2f}" if isinstance(mean, Estimate) else "")


def worded(outcomes: Iterable[tuple[str, Fraction]], *, exact: bool = False) -> str:
    """The outcomes that can happen, each with its chance.

    >>> worded([("Orcs", Fraction(1, 3)), ("both", Fraction(0)), ("nobody", Fraction(2, 3))], exact=True)
    'Orcs 33.3% (1/3), nobody 66.7% (2/3)'
    """
    return ", ".join(
        f"{outcome} {percent(chance)}{f' ({chance})' * (exact and chance < 1)}"
        for outcome, chance in outcomes
        if chance
    )
