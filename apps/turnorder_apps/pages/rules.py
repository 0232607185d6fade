"""/rules: the whole specification."""

from turnorder_apps.pages import Visit
from turnorder_widgets.rulebook import Rulebook


def page(visit: Visit) -> Rulebook:
    return Rulebook(link=visit.query)
