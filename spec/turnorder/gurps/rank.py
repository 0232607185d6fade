"""Who outranks whom, and so the order in which a fight begins and the place that a newcomer takes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby

from turnorder.dice import ONE_D6, Roll, Rolled, RollsNeeded, need, totals_by_roller
from turnorder.gurps import sources
from turnorder.gurps.readings import Readings
from turnorder.gurps.state import Fighter
from turnorder.ruling import Reason, Rule, Ruling, listed

RANK = Rule(
    "order.rank",
    "post",
    "Higher Basic Speed goes first. DX breaks a tie, and a die breaks what is left.",
    sources.POST,
    "The die is 1d, rolled again for as long as it ties, and it stands for the whole fight.",
)
COPIES = Rule(
    "order.copies",
    "post",
    "Copies of one monster go together.",
    sources.POST,
    "Copies added together share their tie dice and enter in number order. From then on each is on its own.",
)
BY_SIDE = Rule(
    "order.by-side",
    "post",
    "As a house rule, each side may go as a block, in the usual order within it. Blocks are ranked either by "
    "their highest members or by their lowest.",
    sources.POST,
    "Nobody moves down or gathers across sides. A newcomer is placed within its side's block, and a side "
    "that is not in the order goes last.",
)

_Rank = tuple[tuple[float, int], tuple[int, ...], int]


def _rank(fighter: Fighter) -> _Rank:
    """Greater goes earlier. It decides between two fighters only once they lack no tie die."""
    return fighter.rank, tuple(fighter.combatant.tie_dice), -fighter.number


def with_tie_dice(fighters: Iterable[Fighter], rolled: Sequence[Rolled]) -> tuple[Fighter, ...]:
    """The fighters, each with the tie dice that were just rolled for its wave."""
    dice = totals_by_roller(rolled, "tie-break")
    return tuple(
        replace(
            each, combatant=replace(each.combatant, tie_dice=(*each.combatant.tie_dice, *dice[each.wave]))
        )
        if each.wave in dice
        else each
        for each in fighters
    )


def _missing_dice(fighters: Iterable[Fighter]) -> Iterator[Roll]:
    """The dice that must still be rolled before these fighters can all be ranked."""
    ties: dict[object, dict[str, Sequence[int]]] = {}
    for fighter in fighters:
        ties.setdefault(fighter.rank, {})[fighter.wave] = fighter.combatant.tie_dice
    die = 0
    while tied := [(key, waves) for key, waves in ties.items() if len(waves) > 1]:
        ties = {}
        for key, waves in tied:
            for wave, dice in waves.items():
                if die < len(dice):
                    ties.setdefault((key, dice[die]), {})[wave] = dice
                else:
                    yield Roll(wave, "tie-break", ONE_D6, RANK)
        die += 1


def opening_order(
    fighters: Sequence[Fighter], readings: Readings
) -> Ruling[tuple[Fighter, ...]] | RollsNeeded:
    by_side = readings.turn_order != "individual"
    groups: dict[str, list[Fighter]] = {}
    for fighter in fighters:
        groups.setdefault(fighter.side if by_side else "", []).append(fighter)
    if missing := [roll for group in groups.values() for roll in _missing_dice(group)]:
        return need(*missing)
    blocks = [sorted(group, key=_rank, reverse=True) for group in groups.values()]

    decides = -1 if readings.turn_order == "slowest-side-last" else 0
    if missing := list(_missing_dice(block[decides] for block in blocks)):
        return need(*missing)
    blocks.sort(key=lambda block: _rank(block[decides]), reverse=True)

    order = tuple(chain.from_iterable(blocks))
    reasons = tuple(reason for block in blocks for reason in _explain_block(block))
    if by_side:
        members = listed(f"{block[0].side} ({block[decides].name})" for block in blocks)
        text = f"Sides go as blocks, ranked by their {'lowest' if decides else 'highest'} members: {members}."
        reasons = (Reason(BY_SIDE, text, reading=readings.cite("turn_order")), *reasons)
    return Ruling(order, Reason(RANK, f"The order is {', '.join(each.name for each in order)}.", reasons))


def _explain_block(block: Sequence[Fighter]) -> Iterator[Reason]:
    for (speed, dx), equals in groupby(block, key=lambda fighter: fighter.rank):
        waves = [list(wave) for _, wave in groupby(equals, key=lambda fighter: fighter.wave)]
        for wave in waves:
            numbers = f"Basic Speed {speed:g}, DX {dx}"
            if len(waves) > 1:
                numbers += f", tie dice {' then '.join(map(str, wave[0].combatant.tie_dice))}"
            if len(wave) == 1:
                yield Reason(RANK, f"{wave[0].name}: {numbers}.")
            else:
                yield Reason(COPIES, f"{wave[0].name} to {wave[-1].name}, in number order: {numbers}.")


def place_for(newcomer: Fighter, order: Sequence[Fighter], readings: Readings) -> int | RollsNeeded:
    """Directly ahead of the first that it outranks, or else last; by side, within its own block."""
    places: Sequence[int] = range(len(order))
    if readings.turn_order != "individual":
        places = [place for place in places if order[place].side == newcomer.side]
    rank = _rank(newcomer)
    for place in places:
        rival = order[place]
        if rival.rank == newcomer.rank and (missing := list(_missing_dice((newcomer, rival)))):
            return need(*missing)
        if rank > _rank(rival):
            return place
    return places[-1] + 1 if places else len(order)
