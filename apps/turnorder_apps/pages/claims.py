"""/claims: what always holds, what a table's readings break, and whether something can ever happen."""

from turnorder_apps.pages import Visit
from turnorder_widgets.claims import Claims


def page(visit: Visit) -> Claims:
    return Claims(visit.query)
