"""The baseline for a lesson: a stock slider and a label."""

import ipywidgets


def page(visit):
    slider, label = ipywidgets.IntSlider(min=0, max=20), ipywidgets.Label("0")
    slider.observe(lambda change: setattr(label, "value", str(change["new"])), "value")
    return ipywidgets.VBox([slider, label.add_class("echo")])
