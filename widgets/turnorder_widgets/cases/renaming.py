"""Keeping a case's table true when people or engagements get other names or numbers."""

from collections.abc import Mapping, Sequence
from itertools import chain

from turnorder.validation import InputError, check_name, shown
from turnorder_widgets.cases.table_paths import (
    Place,
    Table,
    address,
    get,
    items,
    names,
    places_in,
    sides,
    waves,
    with_value,
)

_Waves = Mapping[Place, Sequence[str]]


def recast(before: Table, after: Table, place: Place) -> Table:
    """Carry a new name, side or count through to wherever the old names are used."""
    entry, key = place[:-1], place[-1]
    new = get(after, *place)
    if key != "count":
        check_name(address(place), str(new or ""))
    if key == "side":
        old = str(get(before, *place))
        return renamed(after, {}, {} if old in sides(after) else {old: str(new)})
    was, now = waves(before), waves(after)
    others = {name for at, wave in now.items() if at != entry for name in wave}
    if key == "name" and (taken := others.intersection(now.get(entry, ()))):
        raise InputError(address(place), f"{shown(min(taken))} is taken. Choose another name.")
    renaming = _renaming(was, now, {at: at for at in was})
    if was.get(entry) and all(name in items(before, "hidden") for name in was[entry]):
        more = now.get(entry, ())[len(was[entry]) :]
        return renamed(after, renaming, {}, more)
    return renamed(after, renaming, {})


def rearranged(table: Table, holder: Place, order: Sequence[int]) -> Table:
    """The list at `holder` with only the items at these positions, in this order."""
    after = with_value(table, holder, [get(table, *holder, position) for position in order])
    if holder == ("pairs",):
        return _engagements_in(after, order, len(items(table, "pairs")))
    was, now = waves(table), waves(after)
    moved = {(*holder, old): (*holder, new) for new, old in enumerate(order)}
    entries = {at: at for at in was if at[:1] != holder}
    entries |= {at: (*moved[at[:2]], *at[2:]) for at in was if at[:2] in moved}
    renaming = _renaming(was, now, entries)
    is_same = [*was.values()] == [*now.values()] and all(old == new for old, new in renaming.items())
    return after if is_same else renamed(after, renaming, {})


def _renaming(was: _Waves, now: _Waves, entries: Mapping[Place, Place]) -> dict[str, str]:
    """Each new name by the old, given where each entry has gone.

    Someone who has gone, and whose number another copy has taken, gets a name that has fallen out of use.
    A step about it is then an error to correct, and not a step about someone else.
    """
    left = set(chain(*now.values()))
    staying = {
        old: new for at, to in entries.items() for old, new in zip(was[at], now.get(to, ()), strict=False)
    }
    displaced = (name for name in chain(*was.values()) if name in left and name not in staying)
    return staying | dict(zip(displaced, (name for name in staying if name not in left), strict=False))


def _engagements_in(table: Table, order: Sequence[int], count: int) -> Table:
    """Each of the `count` that there were takes its dice and its attempts to seize with it."""
    if rolls := items(table, "rolls"):
        table = with_value(table, ("rolls",), [get(rolls, position) or {} for position in order])
    number = {was + 1: now for now, was in enumerate(order, 1)}
    for place in reversed(places_in(table, "seize")):
        was = get(table, *place, "engagement") or 1
        if isinstance(was, int) and 0 < was <= count and (now := number.get(was)) != was:
            table = with_value(table, (*place, "engagement") if now else place, now)
    return table


def renamed(
    table: Table, people: Mapping[str, str], teams: Mapping[str, str], to_hide: Sequence[object] = ()
) -> Table:
    """Dice, approaches and being hidden go with their owners, and are dropped once those are gone."""

    def person(value: object) -> object:
        if isinstance(value, list):
            return [person(each) for each in value]
        return people.get(value, value) if isinstance(value, str) else value

    steps = places_in(table, "script")
    steps += [waiter for step in steps for waiter in places_in(table, *step, "waits")]
    steps += places_in(table, "seize")
    for place in [("pairs",), *((*at, key) for at in steps for key in ("who", "below", "combatant", "out"))]:
        if (value := get(table, *place)) is not None:
            table = with_value(table, place, person(value))
    if declared := items(table, "surprise", "declared"):
        words = [teams.get(it) or person(it) if isinstance(it, str) else it for it in declared]
        table = with_value(table, ("surprise", "declared"), words)
    everyone = names(table)
    hidden = [it for it in (*map(person, items(table, "hidden")), *to_hide) if it in everyone]
    table = with_value(table, ("hidden",), list(dict.fromkeys(hidden)) or None)

    attempts = ((*place, "rolls") for place in places_in(table, "seize"))
    by_side: list[Place] = [("surprise", "sides"), *places_in(table, "rolls"), *attempts]
    keyed = [(("scramble",), people, everyone), *((at, teams, sides(table)) for at in by_side)]
    for at, renaming, known in keyed:
        if isinstance(held := get(table, *at), dict):
            moved = {renaming[key]: it for key, it in held.items() if key in renaming}
            kept = moved | {key: it for key, it in held.items() if key not in renaming}
            table = with_value(table, at, {key: it for key, it in kept.items() if key in known})
    return table
