"""Estimates from fights that are played at random, for what is too large to be exact."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from fractions import Fraction
from math import sqrt
from random import Random
from typing import TypeVar

from turnorder.cases.case import GurpsCase, repeats
from turnorder.cases.forecasting.whole_fights import ACT, check_length, goes_on
from turnorder.cases.play.gurps import check_name_is_new
from turnorder.engine import rolling_with
from turnorder.estimate import Estimate
from turnorder.gurps import Fight, Turn
from turnorder.gurps.play import begin, play
from turnorder.odds import Distribution, as_number

H = TypeVar("H", bound=Hashable)

_Z = 1.96
"""Standard errors in a margin that holds 19 times in 20."""


def estimated_chance(hits: int, samples: int) -> Estimate:
    """The margin reaches the further end of Wilson's interval, so it is never 0."""
    share, pull = hits / samples, _Z**2 / samples
    spread = _Z * sqrt(share * (1 - share) / samples + pull / samples / 4)
    return Estimate(hits, samples, (pull * abs(0.5 - share) + spread) / (1 + pull))


def estimated_mean(counts: Mapping[int, int] | Mapping[Fraction, int]) -> Estimate:
    """From how often each value came up. Even a sample that never varied may have missed something."""
    samples = sum(counts.values())
    mean = Fraction(sum(value * times for value, times in counts.items()), samples)
    squares = sum((value - mean) ** 2 * times for value, times in counts.items())
    return Estimate(mean, margin=max(_Z * sqrt(squares / max(samples - 1, 1) / samples), _Z**2 / samples))


class EstimatedDistribution(Distribution[H]):
    """Each chance, and the mean, is an `Estimate`."""

    samples: int

    @classmethod
    def of_counts(cls, counts: Counter[H]) -> "EstimatedDistribution[H]":
        samples = counts.total()
        odds = cls({value: estimated_chance(hits, samples) for value, hits in counts.items()})
        odds.samples = samples
        return odds

    def __missing__(self, value: H) -> Fraction:
        return estimated_chance(0, self.samples)

    @property
    def mean(self) -> Fraction:
        return estimated_mean(
            {as_number(value): int(chance * self.samples) for value, chance in self.items()}
        )


def sampled(
    case: GurpsCase, rounds: int, samples: int, seed: int
) -> Iterator[Iterator[tuple[Fight, tuple[Turn, ...]]]]:
    """For each fight, how it stands at the start and after each step, with that step's maneuvers."""
    return (_one_fight(case, rounds, Random(f"{seed} {number}")) for number in range(samples))


def _one_fight(case: GurpsCase, rounds: int, random: Random) -> Iterator[tuple[Fight, tuple[Turn, ...]]]:
    dice = rolling_with(random)
    fight = begin(case.combatants, case.surprise, case.readings, dice).fight
    yield fight, ()
    for number, step in enumerate(case.script or (), 1):
        check_name_is_new(fight, step, number)
        for _ in range(repeats(step)):
            record = play(fight, step, dice)
            yield (fight := record.after), record.turns
    check_length(fight, rounds)
    while goes_on(fight, rounds):
        record = play(fight, ACT, dice)
        yield (fight := record.after), record.turns
