"""The whole specification as a page, generated from the code."""

from turnorder_widgets.rulebook.view import Rulebook as Rulebook
