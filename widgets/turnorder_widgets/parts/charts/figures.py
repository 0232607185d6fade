"""A whole chart as HTML: its title, drawing, key and numbers."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import count, groupby
from pathlib import Path
from typing import Any, cast

from markupsafe import Markup

from turnorder.display import Odds
from turnorder.estimate import margin
from turnorder.odds import Distribution, percent
from turnorder.ruling import listed
from turnorder_widgets.parts.charts.axes import Number, Plot
from turnorder_widgets.parts.charts.curves import COLOURS, Drawing, colour, dashes
from turnorder_widgets.parts.charts.values import (
    Chartable,
    Curves,
    Forecast,
    Points,
    is_number,
    number_text,
)
from turnorder_widgets.parts.markup import templates

_HERE = Path(__file__).parent
_GREY = ("nobody", "a tie", "tie")
"""The outcomes in which nothing happens."""


def chart(
    value: Chartable,
    title: str = "",
    *,
    across: str = "",
    up: str = "",
    at: object = None,
    columns: bool | None = None,
    percent: bool | None = None,
    notes: Mapping[tuple[Any, Any], str] | None = None,
    note: str = "",
    table: bool = True,
) -> Markup:
    """Odds, a `Distribution`, a `Forecast`, or curves as `{label: {x: y}}`.

    `note` goes below it, and `table` folds the numbers of curves away there. `Drawing` describes the rest.
    """
    if isinstance(value, Odds):
        return _shares(value.outcomes, title or value.heading, note)
    if not isinstance(value, Mapping):
        return _forecast(value, title)
    if all(isinstance(each, Mapping) for each in value.values()):
        drawing = Drawing(cast(Curves, value), across, up, at, columns, percent, notes or {})
        return _curves(drawing, title, table, note)
    points = cast(Points, value)
    if not isinstance(value, Distribution) and (percent is False or not _adds_up(points)):
        return _curves(
            Drawing({"": points}, across, up, at, columns, percent, notes or {}), title, table, note
        )
    if not all(map(is_number, points)):
        return _shares(points.items(), title, note)
    mean = f"The mean is {number_text(value.mean)}." if isinstance(value, Distribution) else ""
    drawing = Drawing({"": points}, across, up or "Chance", at, columns=True, percent=True, fitted=True)
    return _curves(drawing, title, table, note or mean)


def figure(title: str, plot: Plot, marks: Markup) -> Markup:
    """A chart that needs marks of its own."""
    return _figure(title, (), plot=plot, marks=marks)


def _figure(title: str, numbers: Iterable[Number], **parts: object) -> Markup:
    blank = dict.fromkeys(("shares", "key", "drawing", "rows", "note"))
    template = templates(_HERE).get_template("figure.html")
    estimated = any(map(margin, numbers))
    return Markup(template.render(blank | parts, title=title, estimated=estimated))


def _adds_up(points: Points) -> bool:
    return all(isinstance(y, Fraction) and y >= 0 for y in points.values()) and sum(points.values()) == 1


def _shares(outcomes: Iterable[tuple[object, Number]], title: str, note: str = "") -> Markup:
    """A colour stays with its outcome, even while another cannot happen."""
    colours = map(colour, count())
    every = [(it, chance, 0 if it in _GREY else next(colours)) for it, chance in outcomes]
    shares = [(it, float(p), percent(p), series) for it, p, series in every if p or margin(p)]
    return _figure(title, (chance for _, chance, _ in every), shares=shares, note=note)


def _curves(drawing: Drawing, title: str, table: bool, note: str = "", rows: object = None) -> Markup:
    if not drawing.ys:
        return _figure(title, (), note="There is nothing to chart.")
    key = [
        (
            label,
            colour(place),
            None if drawing.has_columns else dashes(place),
            drawing.words(label, drawing.at),
        )
        for place, label in enumerate(drawing.curves)
        if label != ""
    ]
    shown = drawing if table else None
    return _figure(
        title,
        drawing.ys,
        plot=drawing.plot,
        marks=drawing.marks,
        key=key,
        drawing=shown,
        note=note,
        rows=rows,
    )


def _forecast(forecast: Forecast, title: str) -> Markup:
    """A row for each run of combatants who are alike, and lines too while there are colours for them."""
    if forecast.attacker:
        several = len(forecast.attacker) > 1
        heading = title or "Odds of attacking, with ties rolled again"
        return Markup().join(
            _shares(each.items(), f"{heading}: engagement {number}" if several else heading)
            for number, each in enumerate(forecast.attacker, 1)
        )

    def alike(name: str) -> object:
        return name.rstrip("0123456789"), forecast.sides[name], forecast.acts[name], forecast.maneuvers[name]

    runs = [list(names) for _, names in groupby(forecast.acts, alike)]
    labels = {run[0]: f"{run[0]} to {run[-1]}, each" if run[1:] else run[0] for run in runs}
    sharing: dict[tuple[Fraction, ...], list[str]] = {}
    for name, label in labels.items():
        sharing.setdefault(forecast.acts[name], []).append(label.removesuffix(", each"))
    has_lines = 0 < len(sharing) <= COLOURS and forecast.rounds > 1
    sides = list(dict.fromkeys(forecast.sides.values()))
    rows = [
        (
            label,
            colour([*sharing].index(forecast.acts[name]) if has_lines else sides.index(forecast.sides[name])),
            [(float(chance), percent(chance)) for chance in forecast.acts[name]],
            number_text(forecast.maneuvers[name]),
        )
        for name, label in labels.items()
    ]
    title = title or "Who is able to act, round by round"
    if not has_lines:
        return _figure(title, forecast.maneuvers.values(), rows=rows, note="" if rows else "Nobody is in it.")
    curves = {listed(names): dict(enumerate(acts, 1)) for acts, names in sharing.items()}
    return _curves(Drawing(curves, "Round", "Chance of acting", percent=True), title, False, rows=rows)
