"""A small SVG kit. A chart is a stack of layers, so that a view sends only the layers that change.

A view that draws with it lists `CHART_STYLES` in its styles, and puts the layers in an `<svg class="chart">`
of `WIDTH` by `HEIGHT`. Colours are the look's numbered series, where 0 is grey.
"""

from pathlib import Path

from turnorder_widgets.parts.charts.heat import heat_key, heat_map, stipple
from turnorder_widgets.parts.charts.marks import HEIGHT, WIDTH, box, chip, dot, layer, paragraph, path, text
from turnorder_widgets.parts.charts.plot import Axis, Plot, chance_axis, steps
from turnorder_widgets.parts.charts.shares import Share, share_axis, share_bar

CHART_STYLES = str(Path(__file__).parent / "charts.css")

__all__ = [
    "CHART_STYLES",
    "HEIGHT",
    "WIDTH",
    "Axis",
    "Plot",
    "Share",
    "box",
    "chance_axis",
    "chip",
    "dot",
    "heat_key",
    "heat_map",
    "layer",
    "paragraph",
    "path",
    "share_axis",
    "share_bar",
    "steps",
    "stipple",
    "text",
]
