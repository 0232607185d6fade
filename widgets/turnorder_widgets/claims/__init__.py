"""The claims, what a table's readings do to them, and a finder for "can this ever happen?"."""

from turnorder_widgets.claims.view import Claims as Claims
