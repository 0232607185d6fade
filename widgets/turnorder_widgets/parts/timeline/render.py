"""The timeline's HTML. A long or crowded fight shows a window round the current step."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from markupsafe import Markup

from turnorder.cases.case import GurpsCase
from turnorder_widgets.parts.markup import templates
from turnorder_widgets.parts.timeline.history import MOST_IN_ORDER, History, Mark

T = TypeVar("T")

_HERE = Path(__file__).parent
_MOST_MARKS = 8

TIMELINE_STYLES = str(_HERE / "timeline.css")
"""For the `styles` of a view that draws one."""


@dataclass(frozen=True, slots=True)
class _Cell:
    marks: Sequence[Mark]
    left_out: int
    conditions: tuple[str, ...]


def timeline(
    fight: GurpsCase | History,
    upto: int | None = None,
    *,
    action: str = "",
    preview: bool = False,
    rounds: int = 6,
    rows: int = 30,
) -> Markup:
    """The fight after step `upto` (0 is the opening order; by default the end).

    With `preview`, later steps show in outline. With `action`, a click on a mark calls `action(value=step)`.
    """
    history = fight if isinstance(fight, History) else History.of(fight)
    if not history.frames:
        return Markup()
    step = history.last if upto is None else max(0, min(upto, history.last))
    frame = history.frames[step]
    everyone, last_round = list(history.sides), max(history.round_ends)
    active = (
        row
        for row, name in enumerate(everyone)
        if any(mark.step == step for mark in history.marks.get((name, frame.round), ()))
    )
    names = _window(everyone, next(active, 0), rows)
    columns = _window(range(1, last_round + 1), frame.round - 1, rounds)
    sides = list(dict.fromkeys([*history.listed, *history.sides.values()]))
    return Markup(
        templates(_HERE)
        .get_template("timeline.html")
        .render(
            history=history,
            step=step,
            frame=frame,
            last_round=last_round,
            most_in_order=MOST_IN_ORDER,
            columns=columns,
            series={side: number % 6 + 1 for number, side in enumerate(sides)},
            cells={name: [_cell(history, name, each, step, preview) for each in columns] for name in names},
            action=action,
        )
    )


def _window(items: Sequence[T], centre: int, size: int) -> Sequence[T]:
    start = max(0, min(centre - size // 2, len(items) - size))
    return items[start : start + size]


def _cell(history: History, name: str, round_: int, step: int, preview: bool) -> _Cell:
    marks = [mark for mark in history.marks.get((name, round_), ()) if preview or mark.step <= step]
    shown = _window(marks, sum(mark.step < step for mark in marks), _MOST_MARKS)
    begun = round_ <= history.frames[step].round
    conditions = history.conditions(name, min(step, history.round_ends[round_])) if begun else ()
    return _Cell(shown, len(marks) - len(shown), conditions)
