"""What a side could choose to do before surprise is rolled, and doing it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile

from turnorder.advice import Change, Encounter, advise
from turnorder.advice.changes import compared
from turnorder.advice.consulted import has_many_falls
from turnorder.gurps import Combatant
from turnorder.gurps.scene import muster
from turnorder.names import sides_of
from turnorder.validation import InputError
from turnorder_widgets.table.model.prospects import maneuvers
from turnorder_widgets.table.model.scene_edits import cast_with_own_wounds, scene_of
from turnorder_widgets.table.model.state import GurpsTable, LogLine, Step, names_of

_MAX_LINES = 3
_MAX_WORK = 1_000
"""A side's entries, times everyone there. Past it only its pace is tried, to keep up with typing."""


@dataclass(frozen=True, slots=True)
class Advice:
    changes: tuple[Change[Encounter], ...] = ()
    """The best first, and trade-offs last. A change of pace is always among them if it helps."""
    pace: Change[Encounter] | None = None
    """What a change of pace would do, if it does not help."""
    is_whole: bool = True
    """False if some choices would take too long to try."""


def advice_for(table: GurpsTable) -> Mapping[str, Advice]:
    """By side, where there is to be a contest."""
    if (scene := scene_of(table)) is None or scene.declared is not None:
        return {}
    return _advice(Encounter(cast_with_own_wounds(table), scene, table.readings))


@lru_cache(maxsize=8)
def _advice(now: Encounter) -> Mapping[str, Advice]:
    is_slow = has_many_falls(now.readings) or not maneuvers(now.combatants, now.scene, now.readings)
    return {
        side: Advice(is_whole=False) if is_slow else _for_side(now, side) for side in sides_of(now.combatants)
    }


def _for_side(now: Encounter, side: str) -> Advice:
    option = now.other_pace(side)
    pace = compared(now, option.make(), side, option.who, option.what)
    is_whole = sum(it.side == side for it in now.combatants) * len(now.meeting.everyone) <= _MAX_WORK
    helpful = advise(now, side, choices_only=True) if is_whole else [pace] * (pace.gain.edge > 0)
    ranked = sorted(helpful, key=lambda it: it.is_net_loss)
    shown = (it for at, it in enumerate(ranked) if at < _MAX_LINES or it.after == pace.after)
    changes = tuple(it for it in shown if it.shifts)
    return Advice(changes, None if any(it.after == pace.after for it in changes) else pace, is_whole)


def taken(table: GurpsTable, side: str, who: str, what: str) -> Step[GurpsTable]:
    for change in advice_for(table).get(side, Advice()).changes:
        if (change.who, change.what) == (who, what):
            scene = replace(table.scene, sides={**table.scene.sides, **change.after.scene.sides})
            cast = tuple(_in_the_roles_of(table, change.after.meeting.everyone))
            muster(cast)
            return Step(replace(table, cast=cast, scene=scene), LogLine(f"{who}: {what}."))
    raise InputError("", "The scene has changed, and that advice no longer holds. Look at it again.")


def _in_the_roles_of(table: GurpsTable, everyone: Iterable[Combatant]) -> Iterator[Combatant]:
    """The cast, leading, asleep and left behind as these are. Copies that agree stay one group."""
    roles = {
        it.name: {key: getattr(it, key) for key in ("leader", "asleep", "left_behind")} for it in everyone
    }
    for entry, names in zip(table.cast, names_of(table), strict=True):
        alike = len(list(takewhile(roles[names[0]].__eq__, map(roles.get, names))))
        yield replace(entry, name=entry.name if alike > 1 else names[0], count=alike, **roles[names[0]])
        yield from (replace(entry, name=name, count=1, **roles[name]) for name in names[alike:])
