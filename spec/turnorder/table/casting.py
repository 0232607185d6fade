"""Who takes part: "6 orcs" as an entry, changes to the cast, and who stays for the next fight."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from turnorder import gurps, sword_noir
from turnorder.checks import InputError, check_name
from turnorder.gurps.scene import muster
from turnorder.listing import roll_call, sides_of, wave_names
from turnorder.table import noir
from turnorder.table.marking import sheets_of
from turnorder.table.state import GurpsTable, Line, Marks, Member, NoirTable, Step, Table, party_of

M = TypeVar("M", bound=Member)

_SEVERAL = re.compile(r"(?:add\s+)?(\d{1,7})(?:\s*[x×])?\s+(.+)", re.IGNORECASE)
_PLURALS = {"men": "man", "lves": "lf", "rves": "rf", "ieves": "ief", "ches": "ch", "ss": "ss", "s": ""}
_RARER_PLURALS = {"ies": "y", "es": ""}


def _singulars(name: str) -> list[str]:
    """What a plural may be the plural of, the likeliest first."""
    endings = (_PLURALS | _RARER_PLURALS).items()
    return [name[: -len(many)] + one for many, one in endings if name.casefold().endswith(many)] or [name]


def requested(typed: str, known: Iterable[M]) -> tuple[str, int | None, M | None]:
    """The name and the number asked for, and the known entry that is meant.

    >>> requested("Add 6 orcs", []), requested("2x wolves", []), requested("Silas", [])
    (('Orc', 6, None), ('Wolf', 2, None), ('Silas', None, None))
    """
    typed = " ".join(typed.split())
    check_name("Who", typed)
    by_name = {entry.name.casefold(): entry for entry in reversed(list(known))}
    found = None if typed.casefold() in by_name else _SEVERAL.fullmatch(typed)
    name: str = found[2] if found else typed
    count = int(found[1]) if found else None
    guesses = _singulars(name) if count and count > 1 else [name]
    for guess in (name, *guesses):
        if entry := by_name.get(guess.casefold()):
            return entry.name, count, entry
    name = guesses[0] or name
    return name.capitalize() if name.islower() else name, count, None


def side_for(table: Table, usual: str | None, count: int) -> str:
    """Where an entry goes if the GM does not say: never on a third side, which would rule out surprise."""
    sides = sides_of(table.cast)
    if usual and (usual in sides or len(sides) < 2):
        return usual
    if usual or count > 1:
        return foes_of(table)
    return table.cast[-1].side if table.cast else "Party"


def foes_of(table: Table) -> str:
    party = party_of(table) or (table.cast[0].side if table.cast else None)
    return next((side for side in reversed(sides_of(table.cast)) if side != party), "Foes")


def numbered_on(entry: gurps.Combatant, table: GurpsTable) -> gurps.Combatant:
    """One more orc, in a fight that has orcs already, takes the next number."""
    if entry.count > 1:
        return entry
    names = sheets_of(table)
    first, second = wave_names(replace(entry, count=2), names)
    if first != f"{entry.name} 1":
        return replace(entry, name=first)
    return replace(entry, name=second) if entry.name in names else entry


def added(table: Table, entries: Sequence[Member]) -> Step[Table]:
    """More of someone who is already there raises their count."""
    cast: list[Member] = list(table.cast)
    for entry in entries:
        twins = [at for at, old in enumerate(cast) if (old.name, old.side) == (entry.name, entry.side)]
        if twins:
            cast[twins[0]] = replace(cast[twins[0]], count=cast[twins[0]].count + entry.count)
        else:
            cast.append(entry)
    names = ", ".join(f"{entry.name}{f' ×{entry.count}' if entry.count > 1 else ''}" for entry in entries)
    return Step(_with_cast(table, cast), Line(f"Added {names}."))


def edited(table: Table, place: int, entry: Member | None) -> Step[Table]:
    """Replace an entry, or with None take it out."""
    cast: list[Member] = list(table.cast)
    old, cast[place : place + 1] = cast[place], [entry] if entry else []
    if isinstance(table, GurpsTable) and old.name in table.marks:
        marks = {name: each for name, each in table.marks.items() if name != old.name}
        table = replace(table, marks=marks | {entry.name: table.marks[old.name]} if entry else marks)
    if isinstance(table, NoirTable) and entry:
        aside = tuple((entry.name if name == old.name else name, it) for name, it in table.set_aside)
        table = replace(table, set_aside=aside)
    return Step(_with_cast(table, cast), Line(f"Edited {entry.name}." if entry else f"Took out {old.name}."))


def _with_cast(table: Table, cast: Sequence[Member]) -> Table:
    try:
        roll_call("", cast)
        if isinstance(table, NoirTable):
            return noir.recast(table, tuple(each for each in cast if isinstance(each, sword_noir.Character)))
        combatants = tuple(each for each in cast if isinstance(each, gurps.Combatant))
        if combatants:
            muster(combatants)
    except InputError as error:
        raise InputError("", error.problem[0].upper() + error.problem[1:]) from None
    if table.fight is not None:
        raise InputError("", "The fight has begun. Use Join to bring someone in.")
    return replace(table, cast=combatants)


def next_fight(table: Table) -> Table:
    """A fresh table with the same readings, the party, and its wounds and notes."""
    party = party_of(table) or next(iter(sides_of(table.cast)), "")
    if isinstance(table, NoirTable):
        return NoirTable(
            tuple(each for each in table.cast if each.side == party), table.party, table.readings
        )
    sheets = sheets_of(table)
    cast, opened = [], set[str]()
    for entry, names in zip(table.cast, roll_call("", table.cast), strict=True):
        opened.update(names)
        if entry.side == party:
            cast.append(replace(entry, hp=sheets.get(names[0], entry).hp, left_behind=False, tie_dice=()))
    cast += [
        replace(sheet, leader=False, tie_dice=())
        for name, sheet in sheets.items()
        if sheet.side == party and name not in opened and not table.marks_of(name).summoned
    ]
    kept = {name: table.marks_of(name) for names in roll_call("", cast) for name in names}
    marks = {name: Marks(old.wounds, old.conditions, old.note) for name, old in kept.items()}
    return GurpsTable(tuple(cast), table.party, table.readings).with_marks(marks)
