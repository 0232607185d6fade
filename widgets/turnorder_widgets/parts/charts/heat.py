"""A heat map of chances. All the cells of one shade are one path, which keeps it cheap to draw over."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from markupsafe import Markup

from turnorder_widgets.parts.charts.marks import layer, text
from turnorder_widgets.parts.charts.plot import Plot

SHADES = 10

Cell = tuple[int, int]


def _shaded(outline: str, shade: int, series: int) -> Markup:
    strength = (shade + 0.5) / SHADES
    return Markup(f'<path d="{outline}" class="heat series-{series}" fill-opacity="{strength:.2f}"/>')


def heat_map(plot: Plot, chances: Mapping[Cell, Fraction], series: int) -> Markup:
    """One hue that deepens with the chance, so that it reads without colour vision."""
    width, height = plot.x(1) - plot.x(0) - 1, plot.y(0) - plot.y(1) - 1
    outlines = [""] * SHADES
    for (x, y), chance in chances.items():
        cell = f"M{plot.x(x - 0.5):.0f} {plot.y(y + 0.5):.0f}h{width:.0f}v{height:.0f}h{-width:.0f}z"
        outlines[min(int(chance * SHADES), SHADES - 1)] += cell
    return layer(_shaded(outline, shade, series) for shade, outline in enumerate(outlines) if outline)


def heat_key(plot: Plot, series: int) -> Markup:
    """The scale of shades, to the right of the map."""
    left, height = plot.right + 10, (plot.bottom - plot.top) / SHADES
    return layer(
        (
            _shaded(f"M{left} {plot.bottom - shade * height:.1f}h10v{-height:.1f}h-10z", shade, series)
            for shade in range(SHADES)
        ),
        text(left + 14, plot.top + 10, "100%", "tick"),
        text(left + 14, (plot.top + plot.bottom) / 2 + 5, "50%", "tick"),
        text(left + 14, plot.bottom, "0%", "tick"),
    )


def stipple(plot: Plot, cells: Iterable[Cell]) -> Markup:
    """A dot in each of these cells."""
    dots = "".join(f"M{plot.x(x):.0f} {plot.y(y):.0f}h0" for x, y in cells)
    return Markup(f'<path d="{dots}" class="stipple"/>')
