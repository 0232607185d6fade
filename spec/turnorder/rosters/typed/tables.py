"""Finding the table in a grid of cells, and reading its rows."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from turnorder.checks import InputError, check_headcount, shown
from turnorder.rosters.roster import TYPE_IT_IN, Draft, located
from turnorder.rosters.typed.columns import Header, field_of, heading_count, read_header
from turnorder.rosters.typed.grids import MOST_CELLS, MOST_COLUMNS, SPACES, TITLE_ROWS, Grid, Row, too_big
from turnorder.rosters.typed.rows import add_row
from turnorder.rosters.words import is_number, key, plain, tidy
from turnorder.ruling import listed

_TOTALS = ("total", "totals", "sum", "grandtotal")
_WIDEST_HEADER = 200


def read_tables(grids: Sequence[Grid], draft: Draft) -> bool:
    """Add everyone in the grids to the draft. False if no grid holds a table with names."""
    tables = [_table_in(grid) for grid in grids]
    if not any(tables):
        return False
    for grid, table in zip(grids, tables, strict=True):
        if table:
            _read_table(table, draft)
        elif grid.title:
            draft.warn(f"The sheet {shown(grid.title)} has no roster, and is passed over.")
        elif len(grid.rows) > 1:
            draft.warn(f"The table at {grid.rows[0].place} has no Name column, and is passed over.")
    if len(titles := [shown(table.title) for table in tables if table and table.title]) > 1:
        draft.warn(f"The sheets {listed(titles)} all hold rosters, and all are read.")
    return True


def why_no_table(grids: Sequence[Grid]) -> InputError:
    for grid in grids:
        for row in grid.rows[:TITLE_ROWS]:
            if heading_count(row.cells[:_WIDEST_HEADER]):
                return InputError(row.place, 'the table has no column of names. Head one of them "Name".')
    return InputError(
        "",
        "this is not a character sheet, a stat block, or a table with a header. Start a table with a row "
        f'such as "Name, Basic Speed, DX" or "Name, Agility, Wit", or {TYPE_IT_IN}.',
    )


def _table_in(grid: Grid) -> Grid | None:
    """The grid from its header down, turned first if it has a column for each character."""
    across, top = _best_header([row.cells for row in grid.rows[:TITLE_ROWS]])
    labelled = [row for row in grid.rows[:_WIDEST_HEADER] if len(row.cells) > 1]
    down, _ = _best_header([[row.cells[0] for row in labelled]])
    if down > across:
        return _turned(grid)
    return replace(grid, rows=grid.rows[top:]) if across else None


def _best_header(rows: list[list[str]]) -> tuple[int, int]:
    """The most headings in any row that has a place for names, and the first row with that many."""
    counts = [
        heading_count(cells[:_WIDEST_HEADER]) if _name_column(cells) is not None else 0 for cells in rows
    ]
    most = max(counts, default=0)
    # A later table may be wider than the first, but a title seldom has three headings in it.
    return most, next((n for n, count in enumerate(counts) if count >= min(most, 3)), 0)


def _name_column(headings: list[str]) -> int | None:
    """The column headed Name; or else an empty corner, as a table with labelled rows has."""
    fields = [field_of(heading) for heading in headings[:_WIDEST_HEADER]]
    if "name" in fields:
        return fields.index("name")
    first = next((n for n, heading in enumerate(headings[:_WIDEST_HEADER]) if heading.strip()), 0)
    return first - 1 if first else None


def _turned(grid: Grid) -> Grid:
    rows = [row.cells for row in grid.rows if "".join(row.cells[1:]).strip() or field_of(row.cells[0])]
    width = max(map(len, rows))
    if width > MOST_COLUMNS or width * len(rows) > MOST_CELLS:
        raise too_big()
    columns = enumerate(zip_longest(*rows, fillvalue=""), 1)
    return Grid(
        [Row(f"column {n}", list(cells)) for n, cells in columns if "".join(cells).strip()], "", grid.title
    )


def _read_table(table: Grid, draft: Draft) -> None:
    top, *rows = table.rows
    check_headcount("", len(rows) // 2)  # At a glance, allowing for rows that are not characters.
    if "".join(top.cells[_WIDEST_HEADER:]).strip():
        raise InputError(top.place, f"that is past the limit of {_WIDEST_HEADER} columns. Remove some.")
    headings = top.cells[:_WIDEST_HEADER]
    if (names := _name_column(headings)) is not None and not headings[names].strip():
        headings[names] = "Name"
    with located(top.place):
        header = read_header(headings, draft)
        _check_header(header, headings, rows, draft)
    unheaded = [n for n, heading in enumerate(headings) if not heading.strip()]
    people = []
    for row in rows:
        cells = {field: _cell(row, positions) for field, positions in header.columns.items()}
        if _is_aside(row, cells, top):
            draft.warn(f"{row.place[0].upper()}{row.place[1:]} is not a character, and is passed over.")
        else:
            people.append((row, cells))
            check_headcount(row.place, len(people))
    for row, cells in people:
        with located(row.place):
            _check_width(row, table, header, draft)
            add_row(header.game, cells, draft)
        for position in unheaded:
            if _cell(row, [position]):
                draft.warn(f"Column {position + 1} has no heading, and is passed over.")
        if "side" in cells and not cells["side"]:
            draft.warn(f"{draft.entries[-1].name}: the side is empty, so the default side stands in.")


def _cell(row: Row, positions: list[int]) -> str:
    return "; ".join(row.cells[n] for n in positions if n < len(row.cells) and row.cells[n].strip())


def _check_header(header: Header, headings: list[str], rows: list[Row], draft: Draft) -> None:
    columns = header.columns
    if "name" not in columns:
        raise InputError("", 'the table has no column of names. Head one of them "Name".')
    if header.game == "gurps" and "basic_speed" not in columns and not {"dx", "ht"} <= columns.keys():
        raise InputError(
            "", 'the table has no "Basic Speed" column. Add one; or, for Sword Noir, add "Agility" and "Wit".'
        )
    if "count" in columns and key(heading := headings[columns["count"][0]]).startswith("num"):
        counts = [plain(_cell(row, columns["count"])) for row in rows[:MOST_COLUMNS]]
        if len(rows) > 1 and counts == [str(n + 1) for n in range(len(counts))]:
            raise InputError(
                "", f'{shown(heading)} could number the rows or count copies. Call it "Count", or remove it.'
            )
    if {"basic_move", "encumbrance"} <= columns.keys() and "b" not in key(headings[columns["basic_move"][0]]):
        draft.warn("Move is read as Basic Move, before encumbrance.")


def _is_aside(row: Row, cells: dict[str, str], top: Row) -> bool:
    """Whether a row is the header again, a comment, a row of units or a row of totals."""
    filled = [tidy(cell[:_WIDEST_HEADER]) for cell in row.cells[:_WIDEST_HEADER] if cell.strip()]
    if filled == [tidy(cell) for cell in top.cells[:_WIDEST_HEADER] if cell.strip()]:
        return True
    if len(filled) == 1 and filled[0].startswith(("# ", "//")):
        return True
    is_total = key(cells["name"]) in _TOTALS and not cells.get("side")
    return is_total or not any(cell.strip("-=") for cell in filled)


def _check_width(row: Row, table: Grid, header: Header, draft: Draft) -> None:
    """Refuse a row whose cells may have slipped into the wrong columns."""
    width, cells = len(table.rows[0].cells), row.cells
    spills = "".join(cells[width:]).strip()
    if not table.separator:
        if spills:
            draft.warn("Cells to the right of the last heading are passed over.")
        return
    counted = f"it has {len(cells)} cells, but the header has {width}."
    if table.separator == "," and len(cells) > width and _has_split_speed(cells, header):
        raise InputError("", f"{counted} A decimal comma may have split Basic Speed: write it with a point.")
    if spills:
        raise InputError("", f'{counted} Put quotes around any cell with "{table.separator}" in it.')
    if len(cells) > max(n for n, heading in enumerate(table.rows[0].cells) if heading.strip()):
        return
    if table.separator == SPACES:
        raise InputError("", f"{counted} Put a dash in each empty cell, and two spaces between cells.")
    others_are_full = row is table.rows[-1] and all(len(other.cells) >= width for other in table.rows[:-1])
    if others_are_full and table.ends_abruptly and table.separator != "\t":
        raise InputError("", f"{counted} The file may be cut short: save it again, or finish the row.")
    draft.warn(f"{row.place.capitalize()} has fewer cells than the header. The last ones are taken as empty.")


def _has_split_speed(cells: list[str], header: Header) -> bool:
    return any(
        is_number(cells[n]) and re.fullmatch(r"0|00|25|50?|75", cells[n + 1].strip())
        for n in header.columns.get("basic_speed", ())
    )
