"""The baseline for opening a page: one stock button that answers a click."""

import ipywidgets


def page(visit):
    button = ipywidgets.Button(description="Press")
    button.on_click(lambda _: setattr(button, "button_style", "success"))
    return button
