"""A panel with two fixed axes, and marks placed by their values."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from markupsafe import Markup, escape

from turnorder_widgets.parts.charts.marks import box, dot, layer, path, text

Number = float | Fraction

CHANCES = tuple((quarter / 4, f"{25 * quarter}%") for quarter in range(5))


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...]

    def share(self, value: Number) -> float:
        """How far along a value lies, from 0 to 1."""
        return (float(value) - self.low) / (self.high - self.low)


def chance_axis(title: str, headroom: float = 0) -> Axis:
    """From 0% to 100%, and so much further as the labels of a tall column need."""
    return Axis(title, 0, 1 + headroom, CHANCES)


def steps(title: str, values: range, labels: Iterable[object] | None = None) -> Axis:
    """An axis of whole numbers, each with room for a bar or a cell."""
    ticks = tuple(zip(values, map(str, values if labels is None else labels), strict=True))
    return Axis(title, values[0] - 0.5, values[-1] + 0.5, ticks)


@dataclass(frozen=True)
class Plot:
    """The edges are those of the data. Ticks and titles take about 60 units to the left and 45 below."""

    title: str
    left: int
    top: int
    right: int
    bottom: int
    across: Axis
    up: Axis
    grid: bool = True

    def x(self, value: Number) -> float:
        return self.left + self.across.share(value) * (self.right - self.left)

    def y(self, value: Number) -> float:
        return self.bottom - self.up.share(value) * (self.bottom - self.top)

    @cached_property
    def frame(self) -> Markup:
        """The title, the axes and the grid, which never change."""
        return layer(self._frame())

    def _frame(self) -> Iterator[Markup]:
        middle = (self.left + self.right) / 2
        yield text(middle, self.top - 26, self.title, "middle strong")
        for value, label in self.up.ticks:
            y = self.y(value)
            if self.grid:
                yield path([(self.left, y), (self.right, y)], "rule")
            yield text(self.left - 6, y + 5, label, "tick last")
        for value, label in self.across.ticks:
            yield text(self.x(value), self.bottom + 19, label, "tick middle")
        yield path([(self.left, self.bottom), (self.right, self.bottom)], "axis")
        yield text(middle, self.bottom + 41, self.across.title, "quiet middle")
        if self.up.title:
            turn = f"translate({self.left - 50} {(self.top + self.bottom) // 2}) rotate(-90)"
            yield Markup(f'<text transform="{turn}" class="quiet middle">{escape(self.up.title)}</text>')

    def column(self, at: float, value: Number, series: int, width: float = 0.8, look: str = "") -> Markup:
        left, top = self.x(at - width / 2), self.y(value)
        return box(left, top, self.x(at + width / 2) - left, self.bottom - top, look, series)

    def span(self, across: tuple[float, float], up: tuple[float, float], look: str, series: int) -> Markup:
        """The box between two values on each axis, lower first."""
        left, top = self.x(across[0]), self.y(up[1])
        return box(left, top, self.x(across[1]) - left, self.y(up[0]) - top, look, series)

    def line(self, points: Iterable[tuple[Number, Number]], series: int, look: str = "") -> Markup:
        return path(((self.x(x), self.y(y)) for x, y in points), f"line {look}".rstrip(), series)

    def dot(self, x: Number, y: Number, series: int, radius: float = 7, look: str = "") -> Markup:
        return dot(self.x(x), self.y(y), radius, look, series)

    def label(self, x: Number, y: Number, words: str, series: int | None = None, look: str = "") -> Markup:
        """Words centred just above a point, such as the top of a column."""
        return text(self.x(x), self.y(y) - 6, words, f"middle {look}".rstrip(), series)

    def callout(self, x: Number, y: Number, words: str, series: int) -> Markup:
        """A point of a rising curve, with a line down to its axis and words on the side that is clear."""
        left, top = self.x(x), self.y(y)
        before = left - self.left > 80
        baseline = top + 28 if top - self.top < 5 else top - 13
        return layer(
            path([(left, top), (left, self.bottom)], "guide"),
            dot(left, top, 8, "", series),
            text(
                left - 10 if before else left + 6, baseline, words, f"figure halo{' last' * before}", series
            ),
        )
