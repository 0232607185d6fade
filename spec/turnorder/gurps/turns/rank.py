"""Who outranks whom, and so the order in which a fight begins and the place that a newcomer takes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from turnorder.dice import ONE_D6, Roll, Rolled, RollsNeeded, need, totals_by_roller
from turnorder.gurps import sources
from turnorder.gurps.commands import Change
from turnorder.gurps.readings import Readings
from turnorder.gurps.state import Fighter
from turnorder.ruling import Rule

RANK = Rule(
    "order.rank",
    "post",
    "Higher Basic Speed goes first. DX breaks a tie, and a die breaks what is left.",
    sources.POST,
    "The die is 1d, rolled again for as long as it ties, and it stands for the whole fight.",
    title="Who goes first",
)
TIME_SENSE = Rule(
    "order.time-sense",
    "book",
    "Enhanced Time Sense puts a combatant ahead of all who lack it. Those who have it are ranked as usual "
    "among themselves, and sides that go as blocks stay whole. For every rule it is Combat Reflexes too.",
    sources.TIME_SENSE,
    title="Enhanced Time Sense",
)
COPIES = Rule(
    "order.copies",
    "post",
    "Copies of one monster go together.",
    sources.POST,
    "Copies added together share their tie dice and enter in number order. From then on each is on its own.",
    title="Identical monsters",
)
FIXED = Rule(
    "order.fixed",
    "post",
    "Rank is settled on entering the fight. Later changes to Basic Speed, DX or load move nobody, and a "
    "newcomer is still compared with the old numbers.",
    sources.POST,
    title="The order is fixed",
)
BY_SIDE = Rule(
    "order.by-side",
    "post",
    "At some tables each side goes as a block, in the usual order within it. Blocks are ranked either by "
    "their highest members or by their lowest.",
    sources.POST,
    "Nobody moves down or gathers across sides. A newcomer is placed within its side's block, and a side "
    "that is not in the order goes last.",
    title="Sides as blocks",
)

Numbers = tuple[bool, float, tuple[float, int]]


def ranking_numbers(fighter: Fighter) -> Numbers:
    """Enhanced Time Sense, then initiative where there is one, then Basic Speed and DX as on entry."""
    return fighter.combatant.has_time_sense, fighter.initiative or 0, fighter.rank


def _rank(fighter: Fighter) -> tuple[Numbers, tuple[int, ...], int]:
    """Greater goes earlier. It decides between two fighters only once they lack no tie die."""
    return ranking_numbers(fighter), fighter.combatant.tie_dice, -fighter.number


def with_tie_dice(fighters: Iterable[Fighter], rolled: Sequence[Rolled]) -> tuple[Fighter, ...]:
    """The fighters, each with the tie dice that were just rolled for its wave."""
    dice = totals_by_roller(rolled, "tie-break")
    return tuple(_having_rolled(each, dice[each.wave]) if each.wave in dice else each for each in fighters)


def _having_rolled(fighter: Fighter, dice: tuple[int, ...]) -> Fighter:
    sheet = replace(fighter.combatant, tie_dice=fighter.combatant.tie_dice + dice)
    return replace(fighter, combatant=sheet, spare_tie_dice=fighter.spare_tie_dice[len(dice) :])


def still_tied(fighters: Iterable[Fighter]) -> Iterator[str]:
    """The waves that need another die: another wave has the same numbers, and has matched all their dice."""
    waves = dict.fromkeys((each.wave, ranking_numbers(each), each.combatant.tie_dice) for each in fighters)
    so_far = Counter((numbers, dice[:n]) for _, numbers, dice in waves for n in range(len(dice) + 1))
    return (wave for wave, numbers, dice in waves if so_far[numbers, dice] > 1)


def _tie_dice_needed(*groups: Iterable[Fighter]) -> RollsNeeded | None:
    """The dice that must still be rolled before each group can be ranked."""
    waves = dict.fromkeys(chain.from_iterable(map(still_tied, groups)))
    return need(*(Roll(wave, "tie-break", ONE_D6, RANK) for wave in waves)) if waves else None


def opening_order(fighters: Sequence[Fighter], readings: Readings) -> tuple[Fighter, ...] | RollsNeeded:
    """Everyone by rank. By side, each side is a block of its own, and the blocks are ranked in turn."""
    groups: dict[str | None, list[Fighter]] = {}
    for fighter in fighters:
        groups.setdefault(block_of(fighter, readings), []).append(fighter)
    if missing := _tie_dice_needed(*groups.values()):
        return missing
    blocks = [sorted(group, key=_rank, reverse=True) for group in groups.values()]

    if missing := _tie_dice_needed(ranked_by(block, readings) for block in blocks):
        return missing
    blocks.sort(key=lambda block: _rank(ranked_by(block, readings)), reverse=True)
    return tuple(chain.from_iterable(blocks))


def goes_by_side(readings: Readings) -> bool:
    return readings.turn_order in ("fastest-side-first", "slowest-side-last")


def block_of(fighter: Fighter, readings: Readings) -> str | None:
    """The side that it must stay with, if sides go as blocks."""
    return fighter.side if goes_by_side(readings) else None


def ranked_by(block: Sequence[Fighter], readings: Readings) -> Fighter:
    """The member whose rank stands for its whole block."""
    return block[-1] if readings.turn_order == "slowest-side-last" else block[0]


def after_change(fighter: Fighter, change: Change) -> Fighter:
    """Its numbers change. The rank that it entered with does not."""
    numbers = {name: getattr(change, name) for name in change.changed}
    return replace(fighter, combatant=replace(fighter.combatant, **numbers))


def place_for(newcomer: Fighter, order: Sequence[Fighter], readings: Readings) -> int | RollsNeeded:
    """Directly ahead of the first that it outranks, or else last; by side, within its own block."""
    places: Sequence[int] = range(len(order))
    if side := block_of(newcomer, readings):
        places = [place for place in places if order[place].combatant.side == side]
    ours = _rank(newcomer)
    for place in places:
        theirs = _rank(rival := order[place])
        is_level = ours[0] == theirs[0] and rival.wave != newcomer.wave
        if is_level and (missing := _tie_dice_needed((newcomer, rival))):
            return missing
        if ours > theirs:
            return place
    return places[-1] + 1 if places else len(order)
