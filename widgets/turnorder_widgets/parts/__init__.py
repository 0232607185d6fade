"""The kit that every page is built from: a view that Python renders, and the look that all share."""

from turnorder_widgets.parts.actions import Upload, action
from turnorder_widgets.parts.markup import origin, percent
from turnorder_widgets.parts.view import View

__all__ = ["Upload", "View", "action", "origin", "percent"]
