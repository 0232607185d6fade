"""Rendering only the rows that have changed."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar, TypeVarTuple

from markupsafe import Markup

Key = TypeVar("Key")
Values = TypeVarTuple("Values")


class Memo(Generic[Key, *Values]):
    """Remembers the HTML of one list, row by row."""

    def __init__(self, render: Callable[[Key, *Values], Markup]) -> None:
        self._render = render
        self._rows: dict[Key, tuple[tuple[Key, *Values], Markup]] = {}

    def __call__(self, rows: Iterable[tuple[Key, *Values]]) -> list[Markup]:
        before, self._rows = self._rows, {}
        for row in rows:
            old = before.get(row[0])
            self._rows[row[0]] = old if old and old[0] == row else (row, self._render(*row))
        return [html for _, html in self._rows.values()]
