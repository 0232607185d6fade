"""The casebook: open or write a case, see its ruling, ask whether the reading matters, and share it."""

from turnorder_widgets.cases.view import Casebook as Casebook
