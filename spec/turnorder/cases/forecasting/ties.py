"""Ties in the order, summed exactly.

A tie die may be rolled again without end, but all that the dice ever decide is a ranking of the waves that
could tie. So each ranking is played once, on dice that are picked to give it. No question sees those.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import chain, permutations, product
from math import factorial, prod
from typing import TypeVar

from turnorder.cases.case import GurpsCase, Wave, waves_of
from turnorder.cases.forecasting.limits import check_states
from turnorder.cases.forecasting.throws import Weighted
from turnorder.dice import ONE_D6
from turnorder.gurps import Change, Combatant, Fight, Fighter, Join

T = TypeVar("T")

_Dice = tuple[int, ...]
_Ranking = tuple[str, ...]
"""Waves by their fields, the winner first."""


def count_rankings(case: GurpsCase) -> int:
    return prod(len(each) for each in _open_ties(case))


def untied(case: GurpsCase) -> Iterator[tuple[GurpsCase, Fraction]]:
    """The case with tie dice that settle every tie, in each way that they can come out."""
    ties = _open_ties(case)
    check_states(prod(map(len, ties)))
    for outcome in product(*ties):
        dice = {field: each for ranking, _ in outcome for field, each in _dice_giving(ranking)}
        yield _with_tie_dice(case, dice) if dice else case, prod((p for _, p in outcome), start=Fraction(1))


def without_picked_dice(case: GurpsCase, question: Callable[[Fight], T]) -> Callable[[Fight], T]:
    """The question, asked of fights in which an open tie has decided the order, but has left no dice."""
    picked = {field for tie in _open_ties(case) for field in tie[0][0]}
    given = {name: it.entry.tie_dice for it in waves_of(case) if it.field in picked for name in it.names}

    @lru_cache(maxsize=4096)
    def cleared(fighter: Fighter) -> Fighter:
        if fighter.name not in given:
            return fighter
        sheet = replace(fighter.combatant, tie_dice=())
        return replace(fighter, combatant=sheet, spare_tie_dice=given[fighter.name])

    def ask(fight: Fight) -> T:
        order, away = (tuple(map(cleared, each)) for each in (fight.order, fight.away))
        return question(replace(fight, order=order, away=away))

    return ask if given else question


def _open_ties(case: GurpsCase) -> list[Weighted[_Ranking]]:
    ties = (_rankings(tuple((it.field, it.entry.tie_dice) for it in group)) for group in _could_tie(case))
    return [each for each in ties if len(each) > 1]


def _could_tie(case: GurpsCase) -> list[list[Wave]]:
    """Groups of waves that may enter on the same numbers. One who comes back does so on its latest."""
    script = case.script or ()
    by_name = {it.combatant for it in script if isinstance(it, Join) and isinstance(it.combatant, str)}
    changes = [it for it in script if isinstance(it, Change) and it.who in by_name]
    groups: list[tuple[set[object], list[Wave]]] = []
    for wave in waves_of(case):
        entry = wave.entry
        if entry.left_behind and wave.step is None and by_name.isdisjoint(wave.names):
            continue
        own: list[Combatant | Change] = [entry, *(it for it in changes if it.who in wave.names)]
        speeds, dxs = {it.basic_speed for it in own} - {None}, {it.dx for it in own} - {None}
        numbers: set[object] = set(product([entry.has_time_sense], speeds, dxs))
        level = [group for group in groups if not numbers.isdisjoint(group[0])]
        groups = [group for group in groups if numbers.isdisjoint(group[0])]
        groups.append((numbers.union(*(it for it, _ in level)), [*chain(*(it for _, it in level)), wave]))
    return [waves for _, waves in groups if len(waves) > 1]


@lru_cache(maxsize=1024)
def _rankings(waves: tuple[tuple[str, _Dice], ...]) -> Weighted[_Ranking]:
    """Of waves that are level so far, each with the dice that it is still given."""
    to_roll = [field for field, dice in waves if not dice]
    if len(waves) == 1 or len(to_roll) == len(waves):
        check_states(ways := factorial(len(waves)))
        return [(ranking, Fraction(1, ways)) for ranking in permutations(field for field, _ in waves)]
    check_states(throws := ONE_D6.sides ** len(to_roll))
    chances = defaultdict[_Ranking, Fraction](Fraction)
    for faces in product(ONE_D6.totals, repeat=len(to_roll)):
        rolled, level = (
            dict(zip(to_roll, faces, strict=True)),
            defaultdict[int, list[tuple[str, _Dice]]](list),
        )
        for field, dice in waves:
            level[dice[0] if dice else rolled[field]].append((field, dice[1:]))
        parts = [_rankings(tuple(level[face])) for face in sorted(level, reverse=True)]
        check_states(prod(map(len, parts)))
        for outcome in product(*parts):
            ranking = tuple(chain.from_iterable(part for part, _ in outcome))
            chances[ranking] += prod((chance for _, chance in outcome), start=Fraction(1, throws))
    return list(chances.items())


def _dice_giving(ranking: Sequence[str]) -> Iterator[tuple[str, _Dice]]:
    length = next(n for n in range(1, len(ranking) + 1) if ONE_D6.sides**n >= len(ranking))
    return zip(ranking, product(reversed(ONE_D6.totals), repeat=length), strict=False)


def _with_tie_dice(case: GurpsCase, dice: Mapping[str, _Dice]) -> GurpsCase:
    def given(field: str, entry: Combatant) -> Combatant:
        return replace(entry, tie_dice=dice[field]) if field in dice else entry

    combatants, script = [], list(case.script or ())
    for wave in waves_of(case):
        if wave.step is None:
            combatants.append(given(wave.field, wave.entry))
        elif isinstance(join := script[wave.step - 1], Join):
            script[wave.step - 1] = replace(join, combatant=given(wave.field, wave.entry))
    return replace(case, combatants=tuple(combatants), script=tuple(script))
