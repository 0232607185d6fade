"""A case as a table to play on, and a table as a case to argue over."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from turnorder import gurps
from turnorder.cases import Case, GurpsCase, recorded, run
from turnorder.cases.case import waves_of
from turnorder.cases.play.log import Entry
from turnorder.cases.play.runner import moments
from turnorder.dice import Roll
from turnorder.engine import Roller, first_of, seeded
from turnorder.validation import InputError
from turnorder_widgets.table.model import noir_case, play
from turnorder_widgets.table.model.marks_state import Marks
from turnorder_widgets.table.model.noir_state import NoirTable
from turnorder_widgets.table.model.scene_edits import cast_with_own_wounds, scene_of, wounded_cast
from turnorder_widgets.table.model.state import (
    Die,
    GurpsTable,
    LogLine,
    Step,
    Table,
    ruled,
    sheets_of,
)
from turnorder_widgets.table.model.undone_dice import Spare, queued

MAX_UNDOABLE = 200
"""Of a longer script, the earlier steps become one."""


@dataclass(frozen=True, slots=True)
class Opened:
    table: Table
    steps: tuple[Step[Table], ...] = ()
    spare: Spare = ()


def from_case(case: Case, roller: Roller) -> Opened:
    """The case's set-up, and its script as steps already taken. `roller` makes up for missing dice."""
    if isinstance(case, GurpsCase):
        return _fight(case, roller)
    table, step = noir_case.from_case(case, roller)
    return Opened(table, (step,) if step else ())


def _fight(case: GurpsCase, roller: Roller) -> Opened:
    scene = case.surprise or gurps.Scene()
    sides = {side: replace(it, roll=None, freeze_roll=None) for side, it in scene.sides.items()}
    table = GurpsTable(case.combatants, readings=case.readings, scene=replace(scene, sides=sides))
    hidden = dict.fromkeys(case.hidden, Marks(hidden=True))
    if case.script is None:
        dice = (Die.of(each) for entry, _ in moments(case, seeded(case.seed)) for each in entry.dice)
        return Opened(_marked(table, hidden), spare=tuple(dice))

    table = play.without_dice(table)
    entries: list[Entry] = []
    latest: deque[gurps.Fight] = deque(maxlen=MAX_UNDOABLE)
    for entry, state in moments(case, first_of(seeded(case.seed), roller)):
        if not entry.refused:
            entries.append(entry)
            latest.extend([state] if isinstance(state, gurps.Fight) else [])
    folded = len(entries) - len(latest) + 1
    lines = [_line(entries[:folded]), *(_line([entry]) for entry in entries[folded:])]
    tables = (_marked(replace(table, fight=fight), hidden) for fight in latest)
    return Opened(_marked(table, hidden), tuple(map(Step, tables, lines)))


def _marked(table: GurpsTable, marks: dict[str, Marks]) -> GurpsTable:
    """With the marks of those who have come so far."""
    return (
        table.with_marks({name: marks[name] for name in sheets_of(table) if name in marks})
        if marks
        else table
    )


def _line(entries: Sequence[Entry]) -> LogLine:
    commands = tuple(entry.command for entry in entries if entry.command)
    rolled = tuple(each for entry in entries for each in entry.dice)
    if len(entries) == 1:
        return ruled((entries[0].why,), rolled, commands)
    line = ruled(tuple(entry.why for entry in entries if not entry.command), rolled, commands)
    return replace(line, text=f"{line.text} Then the first {len(commands):,} steps.") if commands else line


def to_case(title: str, table: Table, log: Sequence[LogLine]) -> Case:
    """A case with every die written in. No script can override, so it ends where the GM first did."""
    if not table.cast:
        raise InputError("", "There is nobody in this fight yet. Add someone first.")
    if isinstance(table, NoirTable):
        return noir_case.to_case(title, table)
    case = _gurps_case(title, table, log)
    names = (name for wave in waves_of(case) for name in wave.names)
    return replace(case, hidden=tuple(name for name in names if table.marks_of(name).hidden))


def _gurps_case(title: str, table: GurpsTable, log: Sequence[LogLine]) -> GurpsCase:
    case = GurpsCase(title=title, readings=table.readings, combatants=table.cast, surprise=scene_of(table))
    if table.fight is None:
        return replace(case, combatants=cast_with_own_wounds(table))
    by_the_rules = list(takewhile(lambda line: not line.override, log))
    try:
        return _replayed(replace(case, combatants=wounded_cast(table)), table, by_the_rules)
    except _Unrolled:  # In format 1, someone could come in at 0 HP and play on with no roll.
        return _replayed(
            replace(case, combatants=tuple(replace(it, wounds=0) for it in table.cast)), table, by_the_rules
        )


class _Unrolled(InputError):
    pass


def _replayed(case: GurpsCase, table: GurpsTable, log: Sequence[LogLine]) -> GurpsCase:
    """The case with the log as its script, which also deals any wounds that its entries lack."""
    carried = sheets_of(replace(table, fight=None))
    entered = sheets_of(GurpsTable(case.combatants))
    owed = Counter({name: carried[name].wounds - it.wounds for name, it in entered.items()})
    dice = queued(die for line in log for die in line.dice)

    def replay(roll: Roll) -> int:
        if (total := dice.take(roll)) is None:
            raise _Unrolled("", f"Today's rules ask for {roll}, which this fight lacks. Export it whole.")
        return total

    script = tuple(_script(log, owed, table.under_way.names))
    played = recorded(run(replace(case, script=script), replay))
    assert isinstance(played, GurpsCase)
    return played


def _script(log: Sequence[LogLine], owed: Counter[str], present: Sequence[str]) -> Iterator[gurps.Command]:
    """The commands of a log. Wounds that no rule saw are dealt only when one comes to read them."""
    for line in log:
        injuries = [it for it in line.commands if isinstance(it, gurps.Injure)]
        if not line.why:
            owed.update({it.who: it.by for it in injuries})
            continue
        read = [it.who for it in injuries] + [die.who for die in line.dice if die.purpose == "consciousness"]
        yield from (gurps.Injure(name, by) for name in read if (by := owed.pop(name, 0)))
        yield from line.commands
    yield from (gurps.Injure(name, owed[name]) for name in present if owed[name])


def ends_alike(case: Case, table: Table) -> bool:
    """Whether today's rules play an exported fight to where the table has it."""
    if not isinstance(table, GurpsTable) or table.fight is None:
        return True
    played = run(case).fight
    assert played is not None
    ours, theirs = (
        [(it.name, it.down, it.stun, it.combatant.wounds) for it in fight.order]
        for fight in (table.fight, played)
    )
    return ours == theirs
