"""`forecast`, and what it gives."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

from turnorder.cases.case import Case, Chosen, GurpsCase, NoirCase, waves_of
from turnorder.cases.forecasting.estimates import (
    EstimatedDistribution,
    estimated_chance,
    estimated_mean,
    sampled,
)
from turnorder.cases.forecasting.limits import MAX_ROUNDS, MAX_STATES, check_states
from turnorder.cases.forecasting.separately import tally
from turnorder.cases.forecasting.throws import Weighted, throws_by_outcome
from turnorder.cases.forecasting.ties import count_rankings, without_picked_dice
from turnorder.cases.forecasting.whole_fights import final_states
from turnorder.cases.text.load import Source, open_case
from turnorder.frozen import FrozenDict
from turnorder.gurps import Fight
from turnorder.house_rules import HouseRule
from turnorder.odds import Distribution
from turnorder.progress import Pulse
from turnorder.sword_noir import inline_dice
from turnorder.sword_noir.character import TIE
from turnorder.sword_noir.pairing import pair_off
from turnorder.validation import InputError, check_type, check_whole, shown

H = TypeVar("H", bound=Hashable)


@dataclass(frozen=True, repr=False)
class Forecast:
    """A case on every fall of its dice. It shows as a table."""

    case: Case
    rounds: int
    acts: Mapping[str, tuple[Fraction, ...]] = field(default_factory=FrozenDict)
    """By name, for each round, the chance of taking some maneuver other than Do Nothing in it."""
    maneuvers: Mapping[str, Fraction] = field(default_factory=FrozenDict)
    """By name, the mean number of such maneuvers in those rounds."""
    maneuvers_by_side: Mapping[str, Fraction] = field(default_factory=FrozenDict)
    sides: Mapping[str, str] = field(default_factory=FrozenDict)
    """By name, the side that it is on."""
    attacker: tuple[Mapping[str, Fraction], ...] = ()
    """In Sword Noir, for each engagement, by side, the chance of attacking once ties are rolled again."""
    samples: int | None = None
    """If its numbers are estimates, from how many fights."""
    seed: int = 0
    _least_states: int = 1

    def odds(self, question: Callable[[Fight], H]) -> Distribution[H]:
        """The chance of each answer that `question` can give about the final fight."""
        case = self._checked(question)
        if self.samples:
            ends = (
                deque(steps, maxlen=1)[0][0] for steps in sampled(case, self.rounds, self.samples, self.seed)
            )
            return EstimatedDistribution.of_counts(Counter(_answer(question, fight) for fight in ends))
        question = without_picked_dice(case, question)
        return Distribution.of((_answer(question, fight), chance) for fight, chance in self._final_states)

    def ever(self, question: Callable[[Fight], object]) -> Fraction:
        """The chance that `question` is true of the fight as it starts, or after some step."""
        case = self._checked(question)
        if self.samples:
            fights = sampled(case, self.rounds, self.samples, self.seed)
            return estimated_chance(
                sum(any(question(it) for it, _ in steps) for steps in fights), self.samples
            )
        never = final_states(case, self.rounds, without_picked_dice(case, question))
        return 1 - sum((chance for _, chance in never), Fraction(0))

    @cached_property
    def _final_states(self) -> Weighted[Fight]:
        assert isinstance(self.case, GurpsCase)
        return final_states(self.case, self.rounds)

    def _checked(self, question: object) -> GurpsCase:
        if not isinstance(self.case, GurpsCase):
            raise InputError("question", "a Sword Noir case has no fight to ask about. Read its attacker.")
        if not callable(question):
            raise InputError("question", f"{shown(question)} is not a function. Give one that takes a Fight.")
        if not self.samples:
            check_states(self._least_states * count_rankings(self.case), len(self.acts))
        return self.case

    def as_json(self) -> dict[str, object]:
        if isinstance(self.case, NoirCase):
            return {"attacker": [{side: str(p) for side, p in each.items()} for each in self.attacker]}
        return {
            "acts": {name: [*map(str, chances)] for name, chances in self.acts.items()},
            "maneuvers": {name: str(mean) for name, mean in self.maneuvers.items()},
            **({"samples": self.samples} if self.samples else {}),
        }


def _answer(question: Callable[[Fight], H], fight: Fight) -> H:
    answer = question(fight)
    try:
        hash(answer)
    except TypeError:
        fix = "Return a number, a name, yes or no, or a tuple of those."
        raise InputError("question", f"its answer, {shown(answer)}, cannot be counted. {fix}") from None
    return answer


def forecast(
    case: Source,
    rounds: int,
    *,
    readings: Chosen | None = None,
    house_rules: Sequence[HouseRule] = (),
    samples: int | None = None,
    seed: int = 0,
    pulse: Pulse = lambda: None,
) -> Forecast:
    """The exact odds of a case over so many rounds, or with `samples` an estimate from that many fights.

    It takes what `run` takes. The dice that the case gives stand, every other roll is open, and its own seed
    is ignored. After the script, whoever is up acts until the rounds are over. Each step calls `pulse`.
    """
    check_whole("rounds", rounds, 1, MAX_ROUNDS)
    check_type("seed", seed, int, "whole number")
    if samples is not None:
        check_whole("samples", samples, 1, MAX_STATES)
    opened = open_case(case, house_rules, readings)
    if isinstance(opened, NoirCase):
        return Forecast(opened, rounds, attacker=_attackers(opened))
    sides: dict[str, str] = {}
    for wave in waves_of(opened):
        sides |= {name: wave.entry.side for name in wave.names if name not in sides}
    blank = Forecast(opened, int(rounds), sides=FrozenDict(sides))
    if samples:
        return _estimated(replace(blank, samples=samples, seed=seed), opened, samples, pulse)
    return _exact(blank, opened, pulse)


def _exact(blank: Forecast, case: GurpsCase, pulse: Pulse) -> Forecast:
    counts, never = tally(case, blank.rounds, pulse), Fraction(0)
    sides = {name: side for name, side in blank.sides.items() if name in counts.acts}
    by_side = dict.fromkeys(sides.values(), never)
    for name, side in sides.items():
        by_side[side] += counts.maneuvers[name]
    rounds = range(1, blank.rounds + 1)
    return replace(
        blank,
        acts=FrozenDict({name: tuple(counts.acts[name].get(n, never) for n in rounds) for name in sides}),
        maneuvers=FrozenDict({name: counts.maneuvers[name] for name in sides}),
        maneuvers_by_side=FrozenDict(by_side),
        sides=FrozenDict(sides),
        _least_states=counts.states,
    )


def _estimated(blank: Forecast, case: GurpsCase, samples: int, pulse: Pulse) -> Forecast:
    acts, entered = Counter[tuple[str, int]](), set[str]()
    by_name, by_side = defaultdict[str, Counter[int]](Counter), defaultdict[str, Counter[int]](Counter)
    for steps in sampled(case, blank.rounds, samples, blank.seed):
        turns = []
        for fight, taken in steps:  # noqa: B007  The last of them is read below.
            pulse()
            turns += [it for it in taken if it.maneuver != "do-nothing" and it.round <= blank.rounds]
        entered.update(it.name for it in (*fight.order, *fight.away) if not it.combatant.left_behind)
        acts.update({(it.who, it.round) for it in turns})
        names, sides = Counter(it.who for it in turns), Counter(blank.sides[it.who] for it in turns)
        for name in blank.sides:
            by_name[name][names[name]] += 1
        for side in set(blank.sides.values()):
            by_side[side][sides[side]] += 1
    present, rounds = (
        {name: side for name, side in blank.sides.items() if name in entered},
        range(1, blank.rounds + 1),
    )
    return replace(
        blank,
        acts=FrozenDict(
            {name: tuple(estimated_chance(acts[name, n], samples) for n in rounds) for name in present}
        ),
        maneuvers=FrozenDict({name: estimated_mean(by_name[name]) for name in present}),
        maneuvers_by_side=FrozenDict({side: estimated_mean(by_side[side]) for side in present.values()}),
        sides=FrozenDict(present),
    )


def _attackers(case: NoirCase) -> tuple[Mapping[str, Fraction], ...]:
    """The first roll, with whatever totals the case gives, and after a tie as many more as it takes."""
    if case.scramble is not None:
        raise InputError("scramble", "a scramble has no attacker to forecast. Take it out, or run the case.")
    engagements, attackers = pair_off(case.characters, case.pairs, case.readings), []
    for each, given in zip(engagements, inline_dice.by_engagement(case.rolls, engagements), strict=True):
        throws = throws_by_outcome(each.rolls, each.attacker_on, given)
        first = Distribution({each.attacker_on(*(die.total for die in dice)): p for dice, p in throws})
        again = each.odds.after_ties
        attackers.append(FrozenDict({side: first[side] + first[TIE] * again[side] for side in again}))
    return tuple(attackers)
