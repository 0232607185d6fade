"""The scene of a GURPS fight as the GM sets it."""

from collections.abc import Callable
from dataclasses import replace

from turnorder import gurps
from turnorder.gurps.turns.injury import starts_down
from turnorder.names import sides_of
from turnorder.ruling import listed
from turnorder.validation import InputError, check_choice
from turnorder_widgets.table.model.state import GurpsTable, LogLine, Step, names_of, sheets_of


def scene_of(table: GurpsTable) -> gurps.Scene | None:
    """The scene for those who are there. A contest takes two sides, and the GM's own word any number."""
    sides = sides_of(table.cast)
    if not sides or (len(sides) != 2 and table.scene.declared is None):
        return None
    return replace(table.scene, sides={side: it for side, it in table.scene.sides.items() if side in sides})


def wounded_cast(table: GurpsTable) -> tuple[gurps.Combatant, ...]:
    """The cast as it enters the fight. A group stays one, with the wounds that all its copies have.

    Where only some of its copies start down, each enters by itself.
    """
    return _cast_by(table, starts_down)


def cast_with_own_wounds(table: GurpsTable) -> tuple[gurps.Combatant, ...]:
    """For a case with no script, which could not deal the wounds in which copies differ."""
    return _cast_by(table, lambda it: it.wounds)


def _cast_by(table: GurpsTable, key: Callable[[gurps.Combatant], object]) -> tuple[gurps.Combatant, ...]:
    """The cast with its wounds, and with any group whose copies differ in `key` listed copy by copy."""
    sheets, split = sheets_of(replace(table, fight=None)), set[str]()
    cast: list[gurps.Combatant] = []
    for entry, names in zip(table.cast, names_of(table), strict=True):
        # A later group of that name too, since its numbers run on.
        if entry.name in split or len({key(sheets[name]) for name in names}) > 1:
            split.add(entry.name)
            cast += (replace(entry, name=name, count=1, wounds=sheets[name].wounds) for name in names)
        else:
            cast.append(replace(entry, wounds=min(sheets[name].wounds for name in names)))
    return tuple(cast)


def declaring(table: GurpsTable, by_gm: bool) -> Step[GurpsTable]:
    """Whether the GM says who is surprised, or the dice do."""
    declared = (table.scene.declared or ()) if by_gm else None
    text = "The GM says who is surprised." if by_gm else "The dice say who is surprised."
    return Step(replace(table, scene=replace(table.scene, declared=declared)), LogLine(text))


def awake_members(table: GurpsTable) -> dict[str, list[str]]:
    """By side, those who could be surprised."""
    members: dict[str, list[str]] = {side: [] for side in sides_of(table.cast)}
    for name, sheet in sheets_of(table).items():
        if sheet.side in members and not (starts_down(sheet) or sheet.left_behind):
            members[sheet.side].append(name)
    return members


def declared(table: GurpsTable, side: str, member: str | None, is_surprised: bool) -> Step[GurpsTable]:
    """Say of a whole side, or of one of its members, whether it is surprised."""
    sides, words = awake_members(table), table.scene.declared or ()
    check_choice("", side, sides, "a side in this fight")
    members = sides[side]
    if member is None:
        chosen = [side] if is_surprised else []
    else:
        check_choice("", member, members, "anyone there who is awake")
        chosen = [it for it in members if (is_surprised if it == member else side in words or it in words)]
        if chosen == members:
            chosen = [side]
        elif both := [name for name in chosen if name in sides]:
            raise InputError(
                "", f"{listed(both)} is also the name of a side. Rename one, or choose the whole side."
            )
    others = (word for word in words if word != side and (word in sides or word not in members))
    text = f"{member or side} is {'' if is_surprised else 'not '}surprised."
    return Step(replace(table, scene=replace(table.scene, declared=(*others, *chosen))), LogLine(text))
