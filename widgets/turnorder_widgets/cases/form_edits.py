"""What each change to a form does to a case file's table. Each function gives a new table."""

from contextlib import suppress
from itertools import count

from turnorder.cases.comparison.rerun import switched
from turnorder.cases.text.dump import as_table
from turnorder.cases.text.load import case_from_table
from turnorder.games import READINGS
from turnorder.validation import InputError
from turnorder_widgets.cases.controls import Control
from turnorder_widgets.cases.evaluation import is_long
from turnorder_widgets.cases.forms import Form, FormRow
from turnorder_widgets.cases.renaming import rearranged, recast, renamed
from turnorder_widgets.cases.table_paths import (
    Place,
    Table,
    cast_places,
    get,
    items,
    names,
    sides,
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
        return recast(table, after, place)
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
    return renamed(with_value(table, place, value if on else None), {}, {}, items(was, "hidden"))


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
    positions = range(len(items(table, *place[:-1])))
    return rearranged(table, place[:-1], [each for each in positions if each != place[-1]])


def moved_up(table: Table, place: Place) -> Table:
    position = place[-1]
    assert isinstance(position, int)
    order = list(range(len(items(table, *place[:-1]))))
    order.insert(max(0, position - 1), order.pop(position))
    return rearranged(table, place[:-1], order)
