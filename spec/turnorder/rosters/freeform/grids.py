"""Text split into cells: CSV with any separator, Markdown tables, and columns lined up with spaces."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from turnorder.rosters.cell_text import unlinked
from turnorder.rosters.freeform.columns import heading_count
from turnorder.validation import MAX_COMBATANTS, MAX_NAME, InputError, check_headcount

TITLE_ROWS = 50
"""How far down a header is looked for."""
MOST_COLUMNS = MAX_COMBATANTS + 1
MOST_CELLS = 1_000_000
SPACES = "  "

_SEPARATORS = ("\t", ";", ",", "|", SPACES)
_MOST_LINES = 100_000
_HEAD = 20_000
_RULE = re.compile(r"[ \t|:+=-]*[-=][ \t|:+=-]*")
_EMPHASIS = re.compile(r'(\*\*|__|[*_`]|"(?=[^"]*+"$))(.*)\1')
"""Markdown's marks round a whole cell, or the quotes of a file that a program parted with bars."""


@dataclass(frozen=True, slots=True)
class GridRow:
    place: str
    """Where it is, for messages: "line 4"."""
    cells: list[str]
    is_hidden: bool = False

    @property
    def title(self) -> str:
        """Its place, to begin a sentence with."""
        return self.place[0].upper() + self.place[1:]


@dataclass(frozen=True, slots=True)
class Grid:
    rows: list[GridRow]
    """Those with anything in them."""
    separator: str = ""
    """Empty where cells cannot slip into the wrong column, as in a workbook."""
    title: str = ""
    ends_abruptly: bool = False
    """Whether the last row has no line end, as in a file that was cut short."""


def too_big() -> InputError:
    return InputError(
        "",
        f"it has far more rows or cells than a roster within the limit of {MAX_COMBATANTS:,} combatants. "
        "Copy only the roster into a new file.",
    )


def grids_of(text: str) -> list[Grid]:
    """The text split at whichever separator shows the most headings. Empty if none shows any."""
    head = [line for line in text.lstrip("\n")[:_HEAD].split("\n") if line.strip(" \t,;")][:TITLE_ROWS]
    scores = {separator: _headings_shown(head, separator) for separator in _SEPARATORS}
    separator = max(scores, key=scores.__getitem__)
    if not scores[separator]:
        return []
    last_line_end = text.find("\n", len(text.rstrip(" \t\n,;")))
    if last_line_end >= 0:  # Spreadsheets can save a million rows of bare separators.
        text = text[: last_line_end + 1]
    if text.count("\n") > _MOST_LINES or text.count(separator) > MOST_CELLS:
        raise too_big()
    if separator == "|":
        return _piped(text)
    rows = _unquoted(text, separator) if separator == SPACES else _delimited(text, separator)
    return [Grid(rows, separator, ends_abruptly=last_line_end < 0)]


def _headings_shown(lines: list[str], separator: str) -> int:
    rows = [_split(line, separator)[:MOST_COLUMNS] for line in lines if separator in line]
    first_column = [cells[0] for cells in rows if cells]
    return max(map(heading_count, [*rows, first_column]))


def _split(line: str, separator: str) -> list[str]:
    """A line's cells, taking no account of quotes."""
    if separator == SPACES:
        return re.split(" {2,}", line.strip())
    if separator != "|":
        return line.split(separator)
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
    if len(cells) > 1 and not cells[-1]:
        cells.pop()
    return [_unmarked(cell.strip()) for cell in cells]


def _unmarked(cell: str) -> str:
    cell = re.sub(r"\*\*([^*]++)\*\*", r"\1", cell)
    if emphasised := _EMPHASIS.fullmatch(cell):
        cell = emphasised[2].strip()
    return re.sub(r"\\([|*_\[\]])", r"\1", re.sub(r"<br ?/?>", "\n", unlinked(cell)))


def _lines(text: str) -> Iterator[tuple[str, str]]:
    return ((f"line {number}", line) for number, line in enumerate(text.split("\n"), 1))


def _piped(text: str) -> list[Grid]:
    """A grid for each Markdown table. Prose around the tables is not part of them."""
    tables: list[list[GridRow]] = [[]]
    is_markdown = False
    if text.count("\n|") > 5 * MAX_COMBATANTS:
        raise too_big()
    for place, line in _lines(text):
        if len(line) < _HEAD and ("--" in line or "|" in line) and _RULE.fullmatch(line):
            is_markdown = True
            if len(tables[-1]) > 1 and heading_count(tables[-1][-1].cells[:MOST_COLUMNS]):
                tables.append([tables[-1].pop()])
                check_headcount(place, len(tables))
        elif ("|" in line or not is_markdown) and line.strip(" \t|:-"):
            tables[-1].append(GridRow(place, _split(line, "|")))
    return [Grid(rows, "|") for rows in tables]


def _unquoted(text: str, separator: str) -> list[GridRow]:
    filled = ((place, line) for place, line in _lines(text) if line.strip(f" -={separator}"))
    return [GridRow(place, _split(line, separator)) for place, line in filled]


def _delimited(text: str, separator: str) -> list[GridRow]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows = []
    line = 1
    try:
        for cells in islice(reader, _MOST_LINES + 1):
            if "".join(cells).strip():
                rows.append(GridRow(f"line {line}", cells))
            line = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            problem = f"a cell is far too long (the limit for a name is {MAX_NAME} characters). Shorten it."
            raise InputError(f"line {line}", problem) from None
        return _with_literal_quotes(text, separator, f"line {line}")
    return rows


def _with_literal_quotes(text: str, separator: str, place: str) -> list[GridRow]:
    """For text such as `"Lucky" Jim`, typed with no thought of CSV. Quotes must pair up in each cell."""
    rows = _unquoted(text, separator)
    if any(cell.count('"') % 2 for row in rows for cell in row.cells):
        raise InputError(
            place, 'a quote (") is not closed where its cell ends. Close it, or save the file again.'
        )
    return [
        GridRow(row.place, [re.sub(r'^ *"([^"]*)" *$', r"\1", cell) for cell in row.cells]) for row in rows
    ]
