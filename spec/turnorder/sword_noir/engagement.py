"""The Initiative Test between two sides: who attacks, and who defends."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from turnorder.dice import TWO_D10, Roll, Rolled, RollsNeeded, dice_for
from turnorder.display import Odds
from turnorder.frozen import FrozenDict
from turnorder.odds import chances
from turnorder.ruling import Rule
from turnorder.sword_noir import sources
from turnorder.sword_noir.character import TIE, Character, Group
from turnorder.sword_noir.modifiers import Part, Standing
from turnorder.sword_noir.outnumbered import LOSES, alone
from turnorder.sword_noir.pooling import pool
from turnorder.sword_noir.readings import DEFAULTS, Readings

DICE = Rule(
    "noir.dice", "book", "To make a test, roll 2d10 and add the modifier.", sources.DICE, title="The dice"
)
TEST = Rule(
    "noir.test",
    "post",
    "The side with the higher total attacks, and the other defends.",
    sources.POST,
    title="The Initiative Test",
)
TIED = Rule(
    "noir.tie",
    "ruling",
    "The same total on both sides is a tie, and both roll again.",
    sources.OURS,
    title="Ties",
)
TARGET_NUMBER = Rule(
    "noir.target-number",
    "book",
    "Against heroes, a side with no hero makes no roll if it has a Target Number: the heroes win by reaching "
    "the highest one. If it has none, or faces no hero, it rolls with no modifier.",
    sources.UPDATE,
    title="Target Numbers",
)


@dataclass(frozen=True, slots=True, repr=False)
class EngagementOdds(Odds):
    """For one roll."""

    heading = "Odds of attacking"

    attacker: Mapping[str, Fraction]
    tie: Fraction

    def __post_init__(self) -> None:
        object.__setattr__(self, "attacker", FrozenDict(self.attacker))

    @property
    def after_ties(self) -> Mapping[str, Fraction]:
        """By side, the chance of attacking once ties are rolled again."""
        return FrozenDict({side: chance / (1 - self.tie) for side, chance in self.attacker.items()})

    @property
    def outcomes(self) -> tuple[tuple[str, Fraction], ...]:
        return (*self.attacker.items(), ("a tie", self.tie))


@dataclass(frozen=True, slots=True)
class Engagement:
    """One character against one or more."""

    who: tuple[str, ...]
    standings: Mapping[str, Standing]
    """By side."""
    target_numbers: Mapping[str, int]
    """That of the side, if any, which does not roll."""
    attacker: str | None = None
    """A side, "tie", or None until every roll is in."""
    undefended: str | None = None
    """The side whose latest attempt to seize the initiative failed."""
    combat_target_numbers: Mapping[str, int] = field(default_factory=FrozenDict)
    """What takes the place of `target_numbers` in such an attempt."""
    characters: Group = ()
    """Those in `who`."""
    readings: Readings = DEFAULTS
    remaining: "Engagement | None" = None
    """Once anyone is out of the fight, the same engagement among those who are left."""

    def __post_init__(self) -> None:
        for name in ("standings", "target_numbers", "combat_target_numbers"):
            object.__setattr__(self, name, FrozenDict(getattr(self, name)))

    @property
    def out(self) -> tuple[str, ...]:
        """Who has left the fight."""
        left = set((self.remaining or self).who)
        return tuple(name for name in self.who if name not in left)

    def members(self, side: str) -> Group:
        return tuple(each for each in self.characters if each.side == side)

    @property
    def defender(self) -> str | None:
        """None until there is an attacker."""
        if self.attacker in (None, TIE):
            return None
        return next(side for side in self.standings if side != self.attacker)

    @property
    def modifiers(self) -> dict[str, int | Literal["automatic-loss"]]:
        return {side: LOSES if it.modifier is None else it.modifier for side, it in self.standings.items()}

    @property
    def spent(self) -> tuple[Part, ...]:
        """The Qualities that cannot now be used in the actions that follow."""
        return tuple(part for standing in self.standings.values() for part in standing.parts if part.spent)

    @property
    def rolls(self) -> tuple[Roll, ...]:
        """The rolls that decide it, in the order of the sides."""
        if LOSES in self.modifiers.values():
            return ()
        rolling = (side for side in self.standings if side not in self.target_numbers)
        return tuple(Roll(side, "initiative", TWO_D10, DICE) for side in rolling)

    def attacker_on(self, *totals: int) -> str:
        """The attacker if `rolls` come to these totals."""
        contenders = {side: it.modifier for side, it in self.standings.items() if it.modifier is not None}
        if len(contenders) == 1:
            return next(iter(contenders))
        for passive, target in self.target_numbers.items():
            (heroes,) = contenders.keys() - {passive}
            return heroes if totals[0] + contenders[heroes] >= target else passive
        (first, first_modifier), (second, second_modifier) = contenders.items()
        lead = (totals[0] + first_modifier) - (totals[1] + second_modifier)
        if lead == 0:
            return TIE
        return first if lead > 0 else second

    @property
    def odds(self) -> EngagementOdds:
        modifiers = tuple((side, it.modifier) for side, it in self.standings.items())
        return _cached_odds(modifiers, self.target_numbers)


def _odds(modifiers: Sequence[tuple[str, int | None]], target_numbers: Mapping[str, int]) -> EngagementOdds:
    test = Engagement((), {side: Standing(modifier) for side, modifier in modifiers}, target_numbers)
    odds = chances(test.attacker_on, *(roll.dice for roll in test.rolls))
    return EngagementOdds({side: odds[side] for side in test.standings}, odds[TIE])


# Charts and advice weigh hundreds of engagements, and most have the same modifiers as some other.
_cached_odds = lru_cache(maxsize=512)(_odds)


def engage(group: Group, sides: Sequence[str], readings: Readings) -> Engagement:
    """Before any dice. A side of one stands alone against all the rest, and a side of several pools."""
    members = {side: [each for each in group if each.side == side] for side in sides}
    standings = {
        side: alone(ours[0], len(group) - 1, readings) if len(ours) == 1 else pool(ours, readings)
        for side, ours in members.items()
    }
    engagement = Engagement(
        tuple(each.name for each in group),
        standings,
        target_numbers(members),
        combat_target_numbers=target_numbers(members, in_combat=True),
        characters=group,
        readings=readings,
    )
    return engagement if engagement.rolls else replace(engagement, attacker=engagement.attacker_on())


def settle(
    engagement: Engagement, rolled: Sequence[Rolled], number: int | None = None
) -> Engagement | RollsNeeded:
    """Name the attacker, or ask for the dice. `number` is the engagement's place among several."""
    dice = dice_for([replace(roll, engagement=number) for roll in engagement.rolls], rolled)
    if isinstance(dice, RollsNeeded):
        return dice
    return replace(engagement, attacker=engagement.attacker_on(*(each.total for each in dice)))


def target_numbers(members: Mapping[str, Sequence[Character]], *, in_combat: bool = False) -> dict[str, int]:
    """The highest Target Number of a side that has one, has no hero, and faces a hero."""
    unheroic = [side for side, ours in members.items() if not any(each.is_hero for each in ours)]
    if len(unheroic) != 1:
        return {}
    targets = [
        each.combat_target_number
        if in_combat and each.combat_target_number is not None
        else each.target_number
        for each in members[unheroic[0]]
        if each.target_number is not None
    ]
    return {unheroic[0]: max(targets)} if targets else {}
