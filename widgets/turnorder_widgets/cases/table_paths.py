"""Reaching into a case file's table. It is being edited, so any part may be missing or of the wrong kind."""

import re
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from turnorder.names import wave_names
from turnorder.validation import MAX_COMBATANTS, InputError

Table = dict[str, object]
Place = tuple[str | int, ...]
"""The keys and list positions that lead to a value."""


def get(table: object, *place: str | int) -> object:
    for part in place:
        if isinstance(table, dict):
            table = table.get(part)
        elif isinstance(table, list) and isinstance(part, int) and 0 <= part < len(table):
            table = table[part]
        else:
            return None
    return table


def items(table: object, *place: str | int) -> list[object]:
    found = get(table, *place)
    return found if isinstance(found, list) else []


def places_in(table: object, *place: str | int) -> list[Place]:
    """Those of a list's items."""
    return [(*place, position) for position in range(len(items(table, *place)))]


def put(holder: object, place: Place, value: object) -> object:
    """A copy with that value at that place, or with nothing there if it is None."""
    if not place:
        return value
    key, inner = place[0], put(get(holder, place[0]), place[1:], value)
    if isinstance(key, int):
        before = items(holder)
        padding: list[object] = [{} for _ in range(key - len(before))]
        return [*before[:key], *padding, *([] if inner is None else [inner]), *before[key + 1 :]]
    changed = {**(holder if isinstance(holder, dict) else {}), key: inner}
    return {name: it for name, it in changed.items() if it is not None}


def with_value(table: Table, place: Place, value: object) -> Table:
    changed = put(table, place, value)
    assert isinstance(changed, dict)
    return changed


def address(place: Place) -> str:
    """A place as an `InputError` names it."""
    return "".join(f"[{it + 1}]" if isinstance(it, int) else f".{it}" for it in place).removeprefix(".")


def is_within(field: str, place: Place) -> bool:
    """Whether the field that an `InputError` names is that place, or a part of it."""
    return bool(place) and f"{field}.".startswith((f"{address(place)}.", f"{address(place)}["))


def lined_up(old: list[object], new: list[object]) -> list[tuple[int | None, int | None]]:
    """The positions of each item before and after an edit, or None where it was added or removed."""
    before, after = ([repr(get(each, "name") or each) for each in side] for side in (old, new))
    pairs = [
        pair
        for _, *ends in SequenceMatcher(None, before, after).get_opcodes()
        for pair in zip_longest(range(*ends[:2]), range(*ends[2:]))
    ]
    added = {after[now]: now for was, now in pairs if was is None}
    moved = {was: added.pop(before[was]) for was, now in pairs if now is None and before[was] in added}
    arrivals = set(moved.values())
    return [(was, moved.get(was, now)) for was, now in pairs if now not in arrivals]


def element_id(place: Place) -> str:
    return "-".join(re.sub(r"[^A-Za-z0-9_]", lambda odd: f"_{ord(odd[0]):x}_", str(it)) for it in place)


def cast_key(table: Table) -> str:
    return "characters" if table.get("game") == "sword-noir" else "combatants"


def cast_places(table: Table) -> list[Place]:
    """Where everyone is introduced, newcomers included."""
    joins = ((*step, "combatant") for step in places_in(table, "script"))
    return [*places_in(table, cast_key(table)), *(at for at in joins if isinstance(get(table, *at), dict))]


@dataclass(frozen=True, slots=True)
class _Entry:
    name: str
    side: str
    count: int


def waves(table: Table) -> dict[Place, tuple[str, ...]]:
    """By place, the names of an entry's copies."""
    found: dict[Place, tuple[str, ...]] = {}
    everyone: list[str] = []
    for place in cast_places(table):
        name, count = get(table, *place, "name"), get(table, *place, "count")
        if not (isinstance(count, int) and 0 < count <= MAX_COMBATANTS - len(everyone)):
            count = 1
        if isinstance(name, str):
            with suppress(InputError):
                found[place] = wave_names(_Entry(name, "", count), everyone)
                everyone += found[place]
    return found


def names(table: Table) -> list[str]:
    return [name for wave in waves(table).values() for name in wave]


def sides(table: Table) -> list[str]:
    key = cast_key(table)
    found = (get(entry, "side") for entry in items(table, key))
    return list(dict.fromkeys(side for side in found if isinstance(side, str)))
