"""Rolled initiative. Our two options are house rules like any user's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from turnorder.dice import Dice, Roll, Rolled, RollsNeeded, dice_for
from turnorder.gurps import sources
from turnorder.gurps.combatant import Combatant
from turnorder.gurps.decision import Accepted
from turnorder.gurps.readings import Readings
from turnorder.gurps.state import Fight, Fighter
from turnorder.gurps.turns.order import still_to_come
from turnorder.gurps.turns.rank import opening_order
from turnorder.house_rules import HouseRule, house_rule
from turnorder.ruling import Rule

ROLLED = Rule(
    "order.rolled",
    "ruling",
    "At some tables everyone rolls 1d on entering the order and adds its Basic Speed; copies that enter "
    "together share the die. Enhanced Time Sense still comes first, then that initiative, and then the usual "
    "rank. Where it is rolled each round, the step that finishes a round also opens the next: all roll again "
    "on the numbers that they entered with, down or not, and moves down are forgotten.",
    sources.ROLLED_INITIATIVE,
    title="Rolled initiative",
)


@house_rule("turn_order", dice="1d6")
def rolled(combatant: Combatant, roll: int) -> float:
    """Initiative is Basic Speed plus 1d."""
    return combatant.basic_speed + roll


@house_rule("turn_order", dice="1d6", each_round=True)
def rolled_each_round(combatant: Combatant, roll: int) -> float:
    """Initiative is Basic Speed plus 1d, rolled again for every round."""
    return combatant.basic_speed + roll


_OPTIONS = {each.name: each for each in (rolled, rolled_each_round)}


def initiative_rule(readings: Readings) -> HouseRule | None:
    """What gives each combatant an initiative, at a table where anything does."""
    choice = readings.turn_order
    return choice if isinstance(choice, HouseRule) else _OPTIONS.get(choice)


def is_rolled_each_round(readings: Readings) -> bool:
    rule = initiative_rule(readings)
    return rule is not None and rule.each_round


def rollers(fighters: Sequence[Fighter]) -> dict[str, list[Fighter]]:
    """Those who share a roll, under the name of the first of them."""
    waves: dict[tuple[str, bool], list[Fighter]] = {}
    for each in fighters:
        alone = each.entered_by_name
        waves.setdefault((each.name if alone else each.wave, alone), []).append(each)
    return {min(wave, key=lambda each: each.number).name: wave for wave in waves.values()}


def with_initiative(
    fighters: Sequence[Fighter], readings: Readings, round: int, dice: Sequence[Rolled]
) -> tuple[Fighter, ...] | RollsNeeded:
    """Each wave rolls once, and each fighter's initiative is made from that and its numbers on entry."""
    if (rule := initiative_rule(readings)) is None:
        return tuple(fighters)
    rule.check_loaded()
    totals: dict[str, int] = {}
    if isinstance(rule.dice, Dice):
        waves, when = rollers(fighters), round if rule.each_round else None
        made = dice_for([Roll(who, "initiative", rule.dice, ROLLED, round=when) for who in waves], dice)
        if isinstance(made, RollsNeeded):
            return made
        totals = {each.name: die.total for die in made for each in waves[die.roll.who]}
    with rule.asking() as ask:
        return tuple(
            _having_rolled(each, ask, rule.each_round, totals.get(each.name, 0)) for each in fighters
        )


def _having_rolled(fighter: Fighter, rule: Callable[..., float], each_round: bool, total: int) -> Fighter:
    on_entry = fighter.entered_as or fighter.combatant
    return replace(
        fighter,
        initiative=rule(on_entry, total),
        entered_as=on_entry if each_round else None,
        spare_initiative_dice=fighter.spare_initiative_dice[1:],
    )


@dataclass(frozen=True, slots=True)
class NewRound(Accepted):
    """A step that also opens the next round."""

    step: Accepted
    """With the fight as it stood before everyone rolled again."""


def round_is_over(fight: Fight) -> bool:
    """Nobody is still to come or in the middle of a slot, and someone is not down."""
    if fight.unfinished is not None or next(still_to_come(fight), None) is not None:
        return False
    return not all(each.down for each in fight.order)


def with_next_round(step: Accepted, dice: Sequence[Rolled]) -> Accepted | RollsNeeded:
    """Where initiative is rolled each round, a step that ends one has everyone roll and ranks them afresh."""
    fight = step.fight
    if rule := initiative_rule(fight.readings):
        rule.check_loaded()
    if not (rule and rule.each_round and round_is_over(fight)):
        return step
    fighters = with_initiative(fight.order, fight.readings, fight.round + 1, dice)
    if isinstance(fighters, RollsNeeded):
        return fighters
    if isinstance(order := opening_order(fighters, fight.readings), RollsNeeded):
        return order
    opened = replace(fight, order=order, round=fight.round + 1, marker=0)
    return NewRound(opened, step, turns=step.turns, cascade=step.cascade)
