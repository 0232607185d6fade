"""/lessons: both games, taught with sliders."""

from turnorder_apps.extensions import served
from turnorder_apps.pages import Visit
from turnorder_widgets.lessons import Lessons


def page(visit: Visit) -> Lessons:
    return Lessons(visit.query, house_rules=served().house_rules)
