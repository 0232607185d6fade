"""Every way that the dice can fall, each with its chance."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain, islice, product
from math import prod
from typing import TypeVar

from turnorder.cases.case import GurpsCase
from turnorder.cases.forecasting.limits import check_digits, check_states
from turnorder.dice import Roll, Rolled, RollsNeeded
from turnorder.engine import Source, already, first_of, no_dice
from turnorder.gurps import Fight, inline_dice
from turnorder.gurps.contest import succeeds
from turnorder.gurps.play import Start, begin, meet
from turnorder.gurps.surprise_rules.meeting import Meeting, settled
from turnorder.odds import distinct_throws
from turnorder.progress import Pulse

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

Weighted = list[tuple[T, Fraction]]
Throw = tuple[Rolled, ...]

CERTAIN = Fraction(1)


def throws_by_outcome(
    rolls: Sequence[Roll], outcome: Callable[..., Hashable], given: Source = no_dice
) -> Weighted[Throw]:
    """One throw for each outcome, with the chance of all that lead to it. A total that is `given` stands."""
    ways = [roll.dice.ways if (total := given(roll)) is None else {total: 1} for roll in rolls]
    return [
        (tuple(map(Rolled, rolls, totals)), chance)
        for totals, chance in distinct_throws(outcome, ways).values()
    ]


@lru_cache(maxsize=4096)
def _throws_of(roll: Roll) -> Weighted[Throw]:
    """Of a roll to recover or to stay conscious, the rules ask only whether it succeeded."""
    if roll.purpose in ("recovery", "consciousness") and (target := roll.target) is not None:
        return throws_by_outcome([roll], lambda total: succeeds(target, total))
    # A cascade changes nothing, however it comes out.
    return throws_by_outcome([roll], lambda total: None if roll.purpose == "cascade" else total)


def every_throw(
    attempt: Callable[[Source], T | RollsNeeded], rolled: Throw = ()
) -> Iterator[tuple[T, Fraction]]:
    """Each answer that `attempt` can come to, as each roll that it asks for takes each total in turn."""
    answer = attempt(already(rolled) if rolled else no_dice)
    if not isinstance(answer, RollsNeeded):
        yield answer, CERTAIN
        return
    ways = [_throws_of(roll) for roll in answer.rolls]
    check_states(prod(map(len, ways)))
    for throw in product(*ways):
        dice, chance = sum((dice for dice, _ in throw), rolled), prod(chance for _, chance in throw)
        for later, further in every_throw(attempt, dice):
            yield later, chance * further


def merged(states: Iterable[tuple[H, Fraction]], crowd: int = 1) -> Weighted[H]:
    """Equal states as one. A lone state is not hashed, which in a large fight costs more than a step."""
    states = iter(states)
    first = list(islice(states, 2))
    if len(first) < 2:
        return first
    places: dict[H, int] = {}
    chances: list[Fraction] = []
    for state, chance in chain(first, states):
        if (place := places.setdefault(state, len(chances))) < len(chances):
            chances[place] += chance
        else:
            chances.append(chance)
            check_states(len(chances), crowd)
            check_digits(chance.denominator)
    return list(zip(places, chances, strict=True))


def openings(
    case: GurpsCase, fixed: Source = no_dice, pulse: Pulse = lambda: None
) -> Iterator[tuple[Fight, Fraction]]:
    """Each way that the fight can start. Whatever `fixed` has a total for is not varied."""
    meetings: Weighted[Meeting | None] = [(None, CERTAIN)]
    if (scene := case.surprise) is not None:
        meeting = meet(case.combatants, scene, case.readings)
        surprise, given = meeting.surprise, inline_dice.of_scene(scene, meeting.surprise)
        if surprise.house_rule and meeting.missing == surprise.rolls:
            throws = [
                (tuple(map(Rolled, surprise.rolls, it.totals)), it.chance)
                for it in surprise.house_rule_outcomes
            ]
        else:
            throws = throws_by_outcome(
                surprise.rolls, surprise.lost_on if surprise.house_rule else surprise.surprised_on, given
            )
        meetings = [(settled(meeting, dice), chance) for dice, chance in throws]
    for each, chance in meetings:
        for start, further in every_throw(partial(_begin, case, each, fixed)):
            pulse()
            yield start.fight, chance * further


def _begin(case: GurpsCase, meeting: Meeting | None, fixed: Source, dice: Source) -> Start | RollsNeeded:
    return begin(case.combatants, meeting, case.readings, first_of(dice, fixed))
