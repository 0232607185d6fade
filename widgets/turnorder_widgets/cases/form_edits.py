"""What each change to a form does to a case file's table. Each function gives a new table."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count

from turnorder.cases.comparison.rerun import switched
from turnorder.cases.text.dump import as_table
from turnorder.cases.text.load import case_from_table
from turnorder.games import READINGS
from turnorder.validation import InputError, check_name, shown
from turnorder_widgets.cases.controls import Control
from turnorder_widgets.cases.evaluation import is_long
from turnorder_widgets.cases.forms import Form, FormRow
from turnorder_widgets.cases.table_paths import (
    Place,
    Table,
    address,
    cast_places,
    get,
    items,
    names,
    places_in,
    sides,
    waves,
    with_value,
)
from turnorder_widgets.search.cases import questions


def changed(form: Form, control: Control, typed: str | bool, earlier: list[Table] | None = None) -> Table:
    """`earlier` has the table from before each switch of a section or a reading. A switch adds to it."""
    earlier = [] if earlier is None else earlier
    table, place, field = form.table, control.place, control.field
    if control.kind == "switch":
        return _switched(form, place, bool(typed), earlier)
    value = control.read(typed)
    if field.key == "combatant" and place[0] == "script" and value is None:
        value = _newcomer(table)
    after = with_value(table, place, value)
    if place[:-1] in cast_places(table) and field.key in ("name", "side", "count"):
        return _recast(table, after, place)
    if place == ("question",) and any(table.get("answer") == it.answer for it in questions().values()):
        return with_value(after, ("answer",), None)  # The casebook's answer was to its own question.
    if place[0] == "readings":
        return _with_reading(form, field.key, value, earlier)
    if field.key == "maneuver" and place[0] == "script":
        response = (*place[:-1], "response")
        return with_value(after, response, (get(table, *response) or "attack") if value == "wait" else None)
    return after


def _switched(form: Form, place: Place, on: bool, earlier: list[Table]) -> Table:
    """Switching back brings back what was there."""
    earlier.append(table := form.table)
    fresh: dict[object, object] = {
        "surprise": {"cover": True, "sides": {side: {"sneaking": True} for side in sides(table)[:1]}},
        "declared": sides(table)[-1:],
        "script": [],
        "pairs": [list(pair) for pair in form.pairing],
        "scramble": {},
    }
    was = next((each for each in reversed(earlier) if (get(each, *place) is not None) == on), {})
    for key in ("pairs", "rolls", "seize") if place == ("scramble",) else ():
        table = with_value(table, (key,), None if on else was.get(key))
    value = get(was, *place) if was else fresh[place[-1]]
    return _renamed(with_value(table, place, value if on else None), {}, {}, items(was, "hidden"))


def _with_reading(form: Form, name: str, option: object, earlier: list[Table]) -> Table:
    """Each die stays with its roll, as in the comparison. A case that cannot be read is simply edited."""
    with suppress(InputError):
        if not is_long(case := case_from_table(form.table, form.house_rules)):
            versions = []
            for table in earlier:
                with suppress(InputError):
                    versions.append(case_from_table(table, form.house_rules))
            earlier.append(form.table)
            chosen = {name: str(option or READINGS[name].options[0].name)}
            return as_table(switched(case, chosen, form.house_rules, [*versions, case]))
    after = with_value(form.table, ("readings", name), option)
    return after if after["readings"] else with_value(after, ("readings",), None)


def _recast(before: Table, after: Table, place: Place) -> Table:
    """Carry a new name, side or count through to wherever the old names are used."""
    entry, key = place[:-1], place[-1]
    new = get(after, *place)
    if key != "count":
        check_name(address(place), str(new or ""))
    if key == "side":
        old = str(get(before, *place))
        return _renamed(after, {}, {} if old in sides(after) else {old: str(new)})
    was, now = waves(before), waves(after)
    others = {name for at, wave in now.items() if at != entry for name in wave}
    if key == "name" and (taken := others.intersection(now.get(entry, ()))):
        raise InputError(address(place), f"{shown(min(taken))} is taken. Choose another name.")
    renaming = {old: new for at in was for old, new in zip(was[at], now.get(at, ()), strict=False)}
    if was.get(entry) and all(name in items(before, "hidden") for name in was[entry]):
        more = now.get(entry, ())[len(was[entry]) :]
        return _renamed(after, renaming, {}, more)
    return _renamed(after, renaming, {})


def _renamed(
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
        renamed = [teams.get(it) or person(it) if isinstance(it, str) else it for it in declared]
        table = with_value(table, ("surprise", "declared"), renamed)
    hidden = [it for it in (*map(person, items(table, "hidden")), *to_hide) if it in names(table)]
    table = with_value(table, ("hidden",), list(dict.fromkeys(hidden)) or None)

    attempts = ((*place, "rolls") for place in places_in(table, "seize"))
    by_side: list[Place] = [("surprise", "sides"), *places_in(table, "rolls"), *attempts]
    keyed = [(("scramble",), people, names(table)), *((at, teams, sides(table)) for at in by_side)]
    for at, renaming, known in keyed:
        if isinstance(held := get(table, *at), dict):
            moved = {renaming[key]: it for key, it in held.items() if key in renaming}
            kept = moved | {key: it for key, it in held.items() if key not in renaming}
            table = with_value(table, at, {key: it for key, it in kept.items() if key in known})
    return table


def _unused(table: Table, stem: str) -> str:
    taken = set(names(table))
    return next(name for n in count(1) if (name := stem if n == 1 else f"{stem} {n}") not in taken)


def _someone(table: Table, stem: str) -> Table:
    return {"name": _unused(table, stem), "side": next(iter(sides(table)), "Party")}


def _newcomer(table: Table) -> Table:
    """A little slower than the slowest, so that no tie calls for dice."""
    speeds = [get(table, *place, "basic_speed") for place in cast_places(table)]
    slowest = min((each for each in speeds if isinstance(each, int | float)), default=5.25)
    return _someone(table, "Newcomer") | {"basic_speed": max(0, slowest - 0.25)}


def added(table: Table, row: FormRow, what: str) -> tuple[Table, Place]:
    """The table with one more of what a row's button offers, and where that is."""
    first, second, *_ = [*names(table), "", ""]
    waiting = [get(each, "who") for each in items(table, *row.place, "waits")]
    fresh: dict[str, object] = {
        "combatant": _newcomer(table),
        "character": _someone(table, "Stranger"),
        "qualities": {"name": "Fast", "rank": "good", "trait": "agility"},
        "pair": [],
        "attempt": {"rolls": {}},
        "waits": {"who": next((it for it in names(table) if it not in waiting), first)},
        "cascade": {"do": what, "waits": [{"who": first}, {"who": second or first}]},
        "injure": {"do": what, "who": first, "by": 1},
        "act": {"do": what},
        "move-down": {"do": what, "who": first, "below": second or first},
        "gather": {"do": what, "who": names(table)[:2]},
        "join": {"do": what, "combatant": _newcomer(table), "how": "summoned"},
    }
    holder = (*row.place, what) if row.is_listed else row.place
    place = (*holder, len(items(table, *holder)))
    return with_value(table, place, fresh.get(what, {"do": what, "who": first})), place


def removed(table: Table, place: Place) -> Table:
    """Later copies of the same name may be renumbered, and those that were hidden stay so."""
    after, hidden = with_value(table, place, None), items(table, "hidden")
    if names(after) == names(table):
        return after
    staying = (name for at, wave in waves(table).items() if at[: len(place)] != place for name in wave)
    to_hide = [now for was, now in zip(staying, names(after), strict=False) if was in hidden]
    return _renamed(with_value(after, ("hidden",), None), {}, {}, to_hide)


def moved_up(table: Table, place: Place) -> Table:
    *holder, position = place
    assert isinstance(position, int)
    listed = list(items(table, *holder))
    listed.insert(max(0, position - 1), listed.pop(position))
    return with_value(table, tuple(holder), listed)
