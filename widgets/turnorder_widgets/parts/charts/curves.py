"""Curves, as lines or as columns, on axes that fit them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any

from markupsafe import Markup

from turnorder.estimate import margin
from turnorder.odds import percent
from turnorder_widgets.parts.charts.axes import Axis, Number, Plot, round_numbers, steps
from turnorder_widgets.parts.charts.marks import layer, text
from turnorder_widgets.parts.charts.values import Curves, is_number, number_text

COLOURS = 6
_DASHES = ("", "dashed", "dotted", "long-dashed")
"""So that a line which lies on another leaves it in sight."""


def colour(place: int) -> int:
    return place % COLOURS + 1


def dashes(place: int) -> str:
    return _DASHES[place % len(_DASHES)]


@dataclass(frozen=True)
class Drawing:
    curves: Curves
    across: str = ""
    up: str = ""
    at: object = None
    """The x to pick out."""
    columns: bool | None = None
    """By default, only where some x is not a number."""
    percent: bool | None = None
    """Whether the ys are chances. By default they are if all lie from 0 to 1, and not all are ints."""
    notes: Mapping[tuple[Any, Any], str] = field(default_factory=dict)
    """By label and x, words to show in place of a number."""
    fitted: bool = False
    """Whether an axis of chances may stop short of 100%."""

    @cached_property
    def places(self) -> dict[object, float]:
        """Where each x lies along the axis, in order."""
        xs = list(dict.fromkeys(x for curve in self.curves.values() for x in curve))
        if all(map(is_number, xs)):
            return {x: float(x) for x in sorted(xs)}
        return {x: place for place, x in enumerate(xs)}

    @cached_property
    def ys(self) -> list[Number]:
        return [y for curve in self.curves.values() for y in curve.values()]

    @cached_property
    def has_columns(self) -> bool:
        return not all(map(is_number, self.places)) if self.columns is None else self.columns

    @cached_property
    def has_chances(self) -> bool:
        if self.percent is not None:
            return self.percent
        return all(0 <= float(y) <= 1 for y in self.ys) and not all(isinstance(y, int) for y in self.ys)

    def words(self, label: object, x: object) -> str:
        if (y := self.curves[label].get(x)) is None:
            return ""
        return self.notes.get((label, x)) or (percent if self.has_chances else number_text)(y)

    @cached_property
    def _gap(self) -> float:
        return min((b - a for a, b in pairwise(self.places.values()) if b > a), default=1)

    def _across(self) -> Axis:
        if not all(map(is_number, self.places)):
            return steps(self.across, [*self.places])
        xs = list(self.places.values())
        if len(xs) > 17 or xs[-1] - xs[0] > 17 * self._gap:
            ticks = round_numbers(xs[0], xs[-1], 8, whole=all(x % 1 == 0 for x in xs))
            xs = [x for x in ticks if xs[0] <= x <= xs[-1]]
        low, high = min(self.places.values()), max(self.places.values())
        pad = max(self._gap / 2, (high - low) / 30)
        return Axis(self.across, low - pad, high + pad, tuple((x, _tick(x)) for x in xs))

    def _up(self) -> Axis:
        tops = (float(y) + (margin(y) if is_number(margin(y)) else 0) for y in self.ys)
        low, high = min(0, *map(float, self.ys)), max(0, *tops)
        if not self.has_chances:
            ticks = round_numbers(low, high, 5, whole=all(isinstance(y, int) for y in self.ys))
            return Axis(self.up, ticks[0], ticks[-1], tuple((y, _tick(y)) for y in ticks))
        top = min(high, 1) if self.fitted else 1
        ticks = round_numbers(low, max(top, *map(float, self.ys)), 5)
        return Axis(self.up, ticks[0], ticks[-1], tuple((y, f"{_tick(100 * y)}%") for y in ticks))

    @cached_property
    def plot(self) -> Plot:
        return Plot(self._across(), self._up())

    @property
    def marks(self) -> Markup:
        return layer(self._columns() if self.has_columns else self._lines())

    def _margin(self, x: float, y: Number) -> Markup:
        """An estimate's bar, as far as the plot reaches."""
        low, high = max(float(y) - margin(y), self.plot.up.low), min(float(y) + margin(y), self.plot.up.high)
        return self.plot.line([(x, low), (x, high)], None, "margin")

    def _lines(self) -> Iterator[Markup]:
        plot, picked = self.plot, []
        for place, curve in enumerate(self.curves.values()):
            points = [(at, curve[x]) for x, at in self.places.items() if x in curve]
            yield plot.line(points, colour(place), f"line {dashes(place)}".rstrip())
            for x, y in points:
                if margin(y):
                    yield layer(self._margin(x, y), plot.dot(x, y, colour(place), 3.5, "hollow"))
                elif len(points) == 1:
                    yield plot.dot(x, y, colour(place), 4)
            if self.at in curve:
                picked.append((curve[self.at], place))
        if picked:
            x, highest = self.places[self.at], max(picked)[0]
            yield plot.line([(x, plot.up.low), (x, highest)], None, "guide")
            for y, place in picked:
                yield plot.dot(x, y, colour(place), max(8 - 2 * place, 4), "hollow" if margin(y) else "")
            if len(self.curves) == 1:
                words = self.words(next(iter(self.curves)), self.at)
                left = min(max(plot.x(x), plot.left + 5 * len(words)), plot.right - 5 * len(words))
                top = plot.y(highest)
                yield text(
                    left, top + 30 if top < plot.top + 14 else top - 15, words, "figure middle halo", 1
                )

    def _columns(self) -> Iterator[Markup]:
        plot, width = self.plot, 0.88 * self._gap / len(self.curves)
        room, labels = plot.x(width) - plot.x(0), []
        for place, (label, curve) in enumerate(self.curves.items()):
            for x, y in curve.items():
                at = self.places[x] + (place - (len(self.curves) - 1) / 2) * width
                look = "hollow" if margin(y) else "" if self.at in (None, x) else "faint"
                yield plot.column(at, y, colour(place), width * 0.92, look)
                if margin(y):
                    yield self._margin(at, y)
                elif room > 36 or (self.at == x and len(self.curves) == 1):
                    look = "strong halo" if self.at == x else "fine halo"
                    labels.append(plot.label(at, max(y, 0), self.words(label, x), None, look))
        yield from labels


def _tick(number: float) -> str:
    return f"{number + 0:g}".replace("-", "−")
