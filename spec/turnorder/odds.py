"""Exact odds, found by running a rule over every total of its dice."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import floor, prod
from numbers import Rational
from typing import TypeVar

from turnorder.dice import Dice
from turnorder.estimate import Estimate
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
