"""Changes to who takes part, before the dice. What the GM has noted of someone follows it through each."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from turnorder import gurps, sword_noir
from turnorder.games import Member
from turnorder.gurps.scene import muster
from turnorder.names import roll_call, sides_of, wave_names
from turnorder.ruling import listed
from turnorder.validation import InputError, check_choice
from turnorder_widgets.table.model import noir_edits
from turnorder_widgets.table.model.identity import Identity, with_copies
from turnorder_widgets.table.model.marks_state import Marks
from turnorder_widgets.table.model.noir_state import NoirTable
from turnorder_widgets.table.model.roster import Kept, kept_for, unreserved
from turnorder_widgets.table.model.sides import matched, players_sides, roster_side
from turnorder_widgets.table.model.state import (
    GurpsTable,
    LogLine,
    Step,
    Table,
    identities_of,
    names_of,
    players_of,
    waves_of,
)

T = TypeVar("T")

Row = tuple[Member, int | Identity]
"""An entry, with the place that it had in the cast or, if it is new there, who it is."""


def _rows(table: Table) -> list[Row]:
    cast: Sequence[Member] = table.cast
    return [(entry, place) for place, entry in enumerate(cast)]


def titled(entry: Member) -> str:
    return f"{entry.name} ×{entry.count}" if entry.count > 1 else entry.name


def added(table: Table, newcomers: Sequence[tuple[Member, Identity]]) -> Step[Table]:
    """Add entries. More of someone who is already there raises their count."""
    rows, players = _rows(table), players_of(table)
    were_players = [players.issuperset(names) for names in names_of(table)]
    for entry, who in newcomers:
        alike = (
            at
            for at, (it, was) in enumerate(rows)
            if (it.name, it.side) == (entry.name, entry.side)
            and who.is_player == (were_players[was] if isinstance(was, int) else was.is_player)
        )
        rows = _with_more(rows, next(alike, None), entry, who)
    entries = [entry for entry, _ in newcomers]
    text = f"Added {', '.join(map(titled, entries))} to {listed(sides_of(entries))}."
    return Step(_recast(table, rows), LogLine(text))


def enlisted(table: Table, kept: Sequence[Kept]) -> Step[Table]:
    """Add entries of the roster, each as a player's character if the roster has it so."""
    players = players_of(table)
    for there, (entry, names) in zip(kept_for(table, kept), waves_of(table), strict=True):
        if there and players.issuperset(names):
            raise InputError("", f"{entry.name} is already in this fight.")
    newcomers = [
        (
            replace(unreserved(it.entry), side=roster_side(table, it.entry.side, it.is_player)),
            Identity(it.id, is_player=it.is_player),
        )
        for it in kept
    ]
    return added(table, newcomers)


def _with_more(rows: Sequence[Row], at: int | None, entry: Member, who: Identity) -> list[Row]:
    """A group cannot number round a single "Orc 1", so where it would have to, each copy gets a row."""
    grown = [*rows, (entry, who)] if at is None else [*rows]
    if at is not None:
        grown[at] = replace(rows[at][0], count=rows[at][0].count + entry.count), rows[at][1]
    singles = {it.name for it, _ in rows if it.count == 1 and it.name.startswith(f"{entry.name} ")}
    copies = sum(it.count for it, _ in grown if it.name == entry.name and it.count > 1)
    if not singles or not copies or singles.isdisjoint(f"{entry.name} {n}" for n in range(1, copies + 1)):
        return grown
    taken = [name for names in roll_call("", [it for it, _ in rows]) for name in names]
    names = wave_names(replace(entry, count=max(2, entry.count)), taken)[: entry.count]
    return [*rows, *((replace(entry, name=name, count=1), who) for name in names)]


def edited(table: Table, place: int, entry: Member | None) -> Step[Table]:
    """Replace an entry, or with None take it out."""
    rows, old = _rows(table), table.cast[place]
    rows[place : place + 1] = [(entry, place)] if entry else []
    news: tuple[str, ...] = ()
    if entry and old.side not in sides_of(it for it, _ in rows):
        if entry.side not in sides_of(table.cast):
            table = _side_follows(table, old.side, entry.side)
        elif _approach(table, old.side) != _approach(table, entry.side):
            news = (f"Nobody is left on {old.side}. Check what the scene says of {entry.side}.",)
    line = LogLine(f"Edited {entry.name}." if entry else f"Took out {old.name}.")
    return Step(_recast(table, rows), line, news)


def _approach(table: Table, side: str) -> gurps.Approach:
    sides = table.scene.sides if isinstance(table, GurpsTable) else {}
    return sides.get(side, gurps.Approach())


def side_renamed(table: Table, old: str, new: str) -> Step[Table]:
    check_choice("", old, sides := sides_of(table.cast), "a side in this fight")
    others = [side for side in sides if side != old]
    if (taken := matched(new, others)) in others:
        raise InputError("", f"There is already a side called {taken}. Choose another name.")
    rows = [(replace(entry, side=new) if entry.side == old else entry, was) for entry, was in _rows(table)]
    return Step(_recast(_side_follows(table, old, new), rows), LogLine(f"{old} is now called {new}."))


def foes_sides(table: Table) -> list[str]:
    """None until the GM has said who the players are."""
    heroes = players_sides(table)
    return [side for side in sides_of(table.cast) if heroes and side not in heroes]


def foes_united(table: Table) -> Step[Table]:
    """The sides with no player on them become the first of them, under its leader."""
    if len(foes := foes_sides(table)) < 2:
        raise InputError("", "That takes a side with a player's character on it, and two sides without.")
    rows = _rows(table)
    for at, (entry, was) in enumerate(rows):
        if entry.side in foes[1:]:
            entry = replace(entry, leader=False) if isinstance(entry, gurps.Combatant) else entry
            rows[at] = replace(entry, side=foes[0]), was
    return Step(_recast(table, rows), LogLine(f"{listed(foes)} are now one side, {foes[0]}."))


def _side_follows(table: Table, old: str, new: str) -> Table:
    """A side keeps its approach and its surprise under a new name."""
    if isinstance(table, NoirTable):
        return table
    sides = {new if side == old else side: it for side, it in table.scene.sides.items() if side != new}
    declared = table.scene.declared and tuple(new if it == old else it for it in table.scene.declared)
    return replace(table, scene=replace(table.scene, sides=sides, declared=declared))


def _recast(table: Table, rows: Sequence[Row]) -> Table:
    if isinstance(table, GurpsTable) and table.fight is not None:
        raise InputError("", "The fight has begun. Use Join to bring someone in.")
    cast = [entry for entry, _ in rows]
    try:
        waves = roll_call("", cast)
        if combatants := tuple(each for each in cast if isinstance(each, gurps.Combatant)):
            muster(combatants)
    except InputError as error:
        raise InputError("", error.problem[0].upper() + error.problem[1:]) from None

    before, known, players = names_of(table), identities_of(table), players_of(table)
    renamed: dict[str, str] = {}
    newcomers: dict[str, Identity] = {}
    for (_, was), names in zip(rows, waves, strict=True):
        old_names = before[was] if isinstance(was, int) else ()
        renamed.update(zip(old_names, names, strict=False))
        if isinstance(was, int):
            was = replace(known[old_names[0]], is_player=players.issuperset(old_names))
        newcomers.update(dict.fromkeys(names[len(old_names) :], was))
    identities = with_copies(_moved(known, renamed), newcomers)

    if isinstance(table, NoirTable):
        entries = {table.cast[was].name: entry.name for entry, was in rows if isinstance(was, int)}
        aside = tuple((entries[name], quality) for name, quality in table.set_aside if name in entries)
        characters = tuple(each for each in cast if isinstance(each, sword_noir.Character))
        return noir_edits.recast(replace(table, set_aside=aside, identities=identities), characters, renamed)

    marks = _moved(table.marks, renamed)
    for (_, was), names in zip(rows, waves, strict=True):
        if isinstance(was, int) and all(table.marks_of(name).hidden for name in before[was]):
            marks.update(dict.fromkeys(names[len(before[was]) :], Marks(hidden=True)))
    sides = sides_of(cast)
    declared = table.scene.declared and tuple(
        it if it in sides else renamed[it] for it in table.scene.declared if it in sides or it in renamed
    )
    return replace(
        table,
        cast=combatants,
        scene=replace(table.scene, declared=declared),
        marks=marks,
        wounds=_moved(table.wounds, renamed),
        identities=identities,
    )


def _moved(by_name: Mapping[str, T], renamed: Mapping[str, str]) -> dict[str, T]:
    return {renamed[name]: value for name, value in by_name.items() if name in renamed}
