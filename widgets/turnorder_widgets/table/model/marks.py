"""Who is hidden from the players, and who is a copy of whom."""

from collections.abc import Sequence
from dataclasses import replace

from turnorder import gurps
from turnorder.ruling import listed
from turnorder_widgets.table.model.roster import stem_of
from turnorder_widgets.table.model.state import GurpsTable, LogLine, Step, check_names, fighter_named


def group_of(fight: gurps.Fight, names: Sequence[str]) -> list[gurps.Fighter]:
    """Those named, and their copies on the same side, of whichever wave."""
    groups = {(stem_of(name), fighter_named(fight, name).side) for name in names}
    return [each for each in fight.order if (stem_of(each.name), each.side) in groups]


def hide(table: GurpsTable, names: Sequence[str], hidden: bool) -> Step[GurpsTable]:
    check_names(table, names)
    marks = {name: replace(table.marks_of(name), hidden=hidden) for name in names}
    text = f"{'Hidden from' if hidden else 'Shown to'} the players: {listed(names)}."
    return Step(table.with_marks({**table.marks, **marks}), LogLine(text))


def is_like_hidden(table: GurpsTable, newcomer: gurps.Combatant | str) -> bool:
    """Whether it left hidden, or all its copies are. Players who saw "Ghoul 4" would know of three more."""
    if isinstance(newcomer, str):
        return table.marks_of(newcomer).hidden
    copies = [name for name in table.under_way.names if stem_of(name) == stem_of(newcomer.name)]
    return bool(copies) and all(table.marks_of(name).hidden for name in copies)
