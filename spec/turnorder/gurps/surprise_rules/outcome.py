"""A surprise as a value: its contest and scores, whom each fall of the dice surprises, and its odds."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import product
from typing import Literal

from turnorder.dice import ONE_D6, THREE_D6, Dice, Roll
from turnorder.display import Odds
from turnorder.frozen import FrozenDict
from turnorder.gurps.combatant import Combatant
from turnorder.gurps.readings import Readings
from turnorder.gurps.surprise_rules import contests
from turnorder.gurps.surprise_rules.chance import NO_CHANCE
from turnorder.gurps.surprise_rules.contests import Contestant, HouseRuleSide, Surprised
from turnorder.gurps.surprise_rules.scores import DETECTION
from turnorder.house_rules import HouseRule
from turnorder.odds import Distribution, chances, distinct_throws
from turnorder.ruling import Rule

Contest = Literal["none", "unopposed", "one-sided", "two-sided", "initiative-roll", "declared"]

CONTEST_RULES: dict[Contest, Rule] = {
    "none": NO_CHANCE,
    "unopposed": DETECTION,
    "one-sided": contests.ONE_SIDED,
    "two-sided": contests.TWO_SIDED,
    "initiative-roll": contests.INITIATIVE_ROLL,
    "declared": contests.DECLARED,
}


@dataclass(frozen=True, slots=True, repr=False)
class SurpriseOdds(Odds):
    heading = "Odds of being surprised"

    nobody: Fraction
    both: Fraction
    only: Mapping[str, Fraction]
    """By side, the chance that it alone is surprised."""

    @property
    def outcomes(self) -> tuple[tuple[str, Fraction], ...]:
        """Who may be surprised, each with its chance."""
        return (*self.only.items(), ("both", self.both), ("nobody", self.nobody))


@dataclass(frozen=True, slots=True)
class Outcome:
    maneuvers_lost: Mapping[str, int]
    chance: Fraction
    totals: tuple[int, ...]
    """One fall of the dice that leads to it."""


@dataclass(frozen=True, repr=False)
class Surprise:
    """How surprise is decided and, once the dice are in, how it came out."""

    contest: Contest
    sides: tuple[str, ...]
    readings: Readings
    victims: str | None = None
    """The side that watches, where only the other one has a chance."""
    scores: Mapping[str, int] = field(default_factory=FrozenDict)
    """By side, what it rolls against or adds to its die. Empty where nobody rolls."""
    governed_by: Mapping[str, str] = field(default_factory=FrozenDict)
    """By side, the member whose number it rolls with."""
    surprised: Surprised | None = None
    """The sides on which someone is surprised; None until every roll is in."""
    declared: tuple[str, ...] = ()
    """Where the GM declares it, the members who are surprised."""
    members: Mapping[str, tuple[Combatant, ...]] = field(default_factory=FrozenDict)
    """Where a house rule decides it, those who count on each side."""
    maneuvers_lost: Mapping[str, int] = field(default_factory=FrozenDict)
    """Where a house rule has decided it, how many each surprised side is sure to lose."""

    @property
    def house_rule(self) -> HouseRule | None:
        """The one that takes the place of its contest, if any does."""
        rule = self.readings.surprise_contest
        return rule if isinstance(rule, HouseRule) and self.scores else None

    @property
    def rolls(self) -> tuple[Roll, ...]:
        """The rolls that decide it, in the order of the sides."""
        rule, house_rule = CONTEST_RULES[self.contest], self.house_rule
        usual = ONE_D6 if self.contest == "initiative-roll" else THREE_D6
        dice = (house_rule and house_rule.dice) or usual
        has_target = not house_rule and self.contest != "initiative-roll"
        return tuple(
            Roll(side, "surprise", each, rule, score if has_target else None)
            for side, score in self.scores.items()
            for each in ((dice,) if isinstance(dice, Dice) else dice)
        )

    def contestant(self, side: str, total: int) -> Contestant:
        return Contestant(side, self.scores[side], side != self.victims, total)

    def surprised_on(self, *totals: int) -> Surprised:
        """Who is surprised if `rolls` come to these totals."""
        if self.house_rule:
            return tuple(self.lost_on(*totals))
        if self.scores:
            return self._contest(*map(self.contestant, self.sides, totals))
        return (self.victims,) if self.victims else self.surprised or ()

    def _contest(self, first: Contestant, second: Contestant) -> Surprised:
        if self.contest == "one-sided":
            return contests.one_sided(first, second, self.readings)
        if self.contest == "two-sided":
            return contests.two_sided(first, second, self.readings)
        return contests.initiative_roll(first, second)

    def lost_on(self, *totals: int) -> Mapping[str, int]:
        """`maneuvers_lost`, if `rolls` come to these totals."""
        if not (rule := self.house_rule):
            return FrozenDict()
        half = len(totals) // 2
        first, second = self.handed(0, totals[:half]), self.handed(1, totals[half:])
        return FrozenDict(contests.by_house_rule(first, second, rule))

    @property
    def house_rule_outcomes(self) -> tuple[Outcome, ...]:
        """Each way that a house rule can decide it, or none if no house rule does."""
        if not (rule := self.house_rule):
            return ()
        readings = Readings(surprise_contest=rule)
        return _outcomes(
            Surprise(self.contest, self.sides, readings, self.victims, self.scores, members=self.members)
        )

    def handed(self, place: int, totals: tuple[int, ...]) -> HouseRuleSide:
        """The first side or the second, as the house rule sees it."""
        side, has_several = self.sides[place], self.house_rule and isinstance(self.house_rule.dice, tuple)
        roll = totals if has_several else totals[0]
        return HouseRuleSide(side, self.members[side], self.scores[side], side != self.victims, roll)

    def after(self, *totals: int) -> "Surprise":
        """How it comes out on these totals."""
        return replace(self, surprised=self.surprised_on(*totals), maneuvers_lost=self.lost_on(*totals))

    @cached_property
    def odds(self) -> SurpriseOdds | None:
        """None where the GM declares it."""
        if self.contest == "declared":
            return None
        dice = [roll.dice for roll in self.rolls]
        if outcomes := self.house_rule_outcomes:
            odds = Distribution.of((tuple(each.maneuvers_lost), each.chance) for each in outcomes)
        elif dice:
            first, second = ({n: self.contestant(side, n) for n in dice[0].totals} for side in self.sides)
            odds = chances(lambda ours, theirs: self._contest(first[ours], second[theirs]), *dice)
        else:
            odds = chances(self.surprised_on)
        return SurpriseOdds(
            odds[()], odds[self.sides], FrozenDict({side: odds[(side,)] for side in self.sides})
        )


def ask_house_rule(surprise: Surprise) -> tuple[Outcome, ...]:
    """About every fall of the dice."""
    assert surprise.house_rule
    dice = [roll.dice for roll in surprise.rolls]
    half = len(dice) // 2
    falls = list(product(*(each.totals for each in dice[:half])))
    firsts, seconds = ({fall: surprise.handed(place, fall) for fall in falls} for place in (0, 1))
    with surprise.house_rule.asking() as ask:

        def lost(*totals: int) -> tuple[tuple[str, int], ...]:
            return tuple(contests.by_house_rule(firsts[totals[:half]], seconds[totals[half:]], ask).items())

        found = distinct_throws(lost, [each.ways for each in dice])
    return tuple(Outcome(FrozenDict(key), chance, totals) for key, (totals, chance) in found.items())


# Two rolls of 3d6 a side make 65,536 falls, and a comparison or a page asks about them many times.
_outcomes = lru_cache(maxsize=256)(ask_house_rule)
