"""The states of the whole fight, for a question that may be about anything in it."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from turnorder.cases.case import GurpsCase, repeats
from turnorder.cases.forecasting.limits import check_maneuvers
from turnorder.cases.forecasting.throws import Weighted, every_throw, merged, openings
from turnorder.cases.forecasting.ties import untied
from turnorder.cases.play.gurps import check_name_is_new
from turnorder.dice import Roll, RollsNeeded
from turnorder.engine import Source, already
from turnorder.gurps import Act, Command, Fight
from turnorder.gurps.play import Record, play
from turnorder.gurps.turns.initiative import NewRound
from turnorder.gurps.turns.tempo import slot_size
from turnorder.gurps.turns.turn import up

ACT = Act()


def goes_on(fight: Fight, rounds: int) -> bool:
    now = up(fight)
    return now is not None and now.round <= rounds


def check_length(fight: Fight, rounds: int) -> None:
    check_maneuvers(
        sum(max(slot_size(it), 1) for it in fight.order if not it.down) * (rounds - fight.round + 1)
    )


def final_states(
    case: GurpsCase, rounds: int, stops: Callable[[Fight], object] = lambda fight: False
) -> Weighted[Fight]:
    """How the fight can end, less the ways on which `stops` is true of it at the start or after a step."""
    crowd = sum(each.count for each in case.combatants)

    def kept(states: Iterator[tuple[Fight, Fraction]]) -> Weighted[Fight]:
        return [(fight, chance) for fight, chance in merged(states, crowd) if not stops(fight)]

    def after_script() -> Iterator[tuple[Fight, Fraction]]:
        for each, weight in untied(case):
            states = kept(openings(each))
            for number, step in enumerate(each.script or (), 1):
                for fight, _ in states:
                    check_name_is_new(fight, step, number)
                for _ in range(repeats(step)):
                    states = kept(_stepped(states, step))
            yield from ((fight, weight * chance) for fight, chance in states)

    def to_the_end(states: Weighted[Fight]) -> Iterator[tuple[Fight, Fraction]]:
        for fight, _ in states[:1]:
            check_length(fight, rounds)
        while states:
            yield from (each for each in states if not goes_on(each[0], rounds))
            states = kept(_stepped([each for each in states if goes_on(each[0], rounds)], ACT))

    return merged(to_the_end(merged(after_script(), crowd)), crowd)


def _stepped(states: Weighted[Fight], command: Command) -> Iterator[tuple[Fight, Fraction]]:
    """A new round of rolled initiative forgets the old order.

    So states that open it alike on one fall of those dice do on all, and only one of them need try the rest.
    """
    opening: dict[Fight, tuple[Record, Fraction]] = {}
    for fight, weight in states:
        for record, chance in every_throw(partial(_with_lowest_initiative, fight, command)):
            if isinstance(record.decision, NewRound):
                first, before = opening.get(record.after, (record, Fraction(0)))
                opening[record.after] = first, before + weight * chance
            else:
                yield record.after, weight * chance
    for first, weight in opening.values():
        for record, chance in every_throw(partial(_played_again, first)):
            yield record.after, weight * chance


def _is_for_next_round(roll: Roll, fight: Fight) -> bool:
    return roll.round is not None and roll.round > fight.round


def _with_lowest_initiative(fight: Fight, command: Command, dice: Source) -> Record | RollsNeeded:
    return play(
        fight, command, lambda roll: roll.dice.count if _is_for_next_round(roll, fight) else dice(roll)
    )


def _played_again(record: Record, dice: Source) -> Record | RollsNeeded:
    """With the dice that it had, but for the next round's initiative."""
    fight = record.before
    kept = already(die for die in record.dice if not _is_for_next_round(die.roll, fight))
    return play(fight, record.command, lambda roll: (dice if _is_for_next_round(roll, fight) else kept)(roll))
