"""Notes, and conditions as the GM types them, such as "prone" or "Blinded, 3 rounds"."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from turnorder.ruling import counted, listed
from turnorder.validation import MAX_STEPS, InputError, check_range, normal
from turnorder_widgets.table.model import timers
from turnorder_widgets.table.model.marks_state import MAX_NOTE, Timer
from turnorder_widgets.table.model.state import GurpsTable, LogLine, Step, place_of

MAX_TIMERS = 20

_LENGTH = re.compile(
    r"(?:^|(?<=[\s(:]))(?:for )?(-?\d{1,9}) ?(?:more )?(?:rounds?|turns?|seconds?|secs?|rn?ds?|r)"
    r"(?: left| more)?\)?\.?$",
    re.I,
)


def read(typed: str) -> dict[str, int | None]:
    """Each condition, and for how many rounds.

    >>> read("prone, Blinded, 3 rounds, shock -2 (1 turn)")
    {'prone': None, 'Blinded': 3, 'shock -2': 1}
    """
    if len(typed) > MAX_NOTE:
        raise InputError("", f"Conditions are limited to {MAX_NOTE:,} characters. Shorten them.")
    found: dict[str, int | None] = {}
    for part in filter(None, (" ".join(each.split()) for each in normal(typed).split(","))):
        if (length := _LENGTH.search(part)) is None:
            found[part] = None
            continue
        check_range("Rounds", int(length[1]), 1, MAX_STEPS)
        if not (condition := part[: length.start()].rstrip(" (:") or next(reversed(found), "")):
            raise InputError("", 'Name the condition before its length, as in "Blinded, 3 rounds".')
        found[condition] = int(length[1])
    return found


def imposed(table: GurpsTable, names: Sequence[str], typed: str, counts_on: str = "") -> Step[GurpsTable]:
    """Each replaces a condition of the same name. `counts_on` is whose slots count, if not the bearer's."""
    wanted, clock = read(typed), timers.Clock(table.under_way)
    if not wanted:
        raise InputError("", 'Type a condition, such as "prone" or "Blinded, 3 rounds".')
    for name in (*names, *filter(None, [counts_on])):
        place_of(table.under_way, name)
    for name in names:
        marks = _without(table, name, list(wanted)).marks_of(name)
        lasting = (*marks.each_condition, *(each for each, rounds in wanted.items() if not rounds))
        timed = (Timer(each, rounds, counts_on) for each, rounds in wanted.items() if rounds)
        running = (*marks.timers, *(timers.started(each, name, clock) for each in timed))
        if len(running) > MAX_TIMERS:
            raise InputError("", f"{name} can have {MAX_TIMERS} timers at most. End one first.")
        table = table.marked(name, replace(marks, conditions=", ".join(lasting), timers=running))
    parts = (f"{it} for {counted(rounds, 'round')}" if rounds else it for it, rounds in wanted.items())
    text = f"{listed(names)}: {', '.join(parts)}. {endings(table, names, wanted)}"
    return Step(table, LogLine(text.strip()))


def endings(table: GurpsTable, names: Sequence[str], conditions: Collection[str]) -> str:
    """When each that has a timer will end. That depends on who has acted in this round already."""
    clock, turns = timers.Clock(table.under_way), dict[tuple[str, int], dict[str, None]]()
    for name in names:
        for it in table.marks_of(name).timers:
            if it.condition in conditions and not it.is_tempo:
                turns.setdefault((it.condition, clock.last_round(it, name)), {})[it.counts_on or name] = None
    return " ".join(
        f"{condition} ends in round {round}, with the turn of {listed(whose)}."
        for (condition, round), whose in turns.items()
    )


def annotated(table: GurpsTable, name: str, conditions: str, note: str) -> Step[GurpsTable]:
    """With these in place of its note and its conditions. Those with a timer run on."""
    old = table.marks_of(name)
    if (old.conditions, old.note) == (conditions.strip(), note.strip()):
        return Step(table, LogLine(""))
    table = table.marked(name, replace(old, conditions="", note=note.strip()))
    written = "; ".join(filter(None, (conditions.strip(), note.strip()))) or "nothing"
    noted = imposed(table, [name], conditions).table if read(conditions) else table
    return Step(noted, LogLine(f"Noted for {name}: {written}."))


def lifted(table: GurpsTable, names: Sequence[str], condition: str) -> Step[GurpsTable]:
    for name in names:
        table = _without(table, name, [condition])
    return Step(table, LogLine(f"{condition} ends for {listed(names)}."))


def _without(table: GurpsTable, name: str, conditions: Sequence[str]) -> GurpsTable:
    marks, gone = table.marks_of(name), {each.casefold() for each in conditions}
    lasting = ", ".join(each for each in marks.each_condition if each.casefold() not in gone)
    running = tuple(each for each in marks.timers if each.is_tempo or each.condition.casefold() not in gone)
    return table.marked(name, replace(marks, conditions=lasting, timers=running))
