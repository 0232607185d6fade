"""Reading the rows of tables, and refusing those whose cells may be in the wrong columns."""

import re
from collections.abc import Sequence

from turnorder.rosters.freeform.cells import LEVELS
from turnorder.rosters.freeform.columns import (
    LISTS,
    Header,
    field_of,
    has_own_numbers,
    heading_count,
    is_export,
    read_header,
    title_of,
)
from turnorder.rosters.freeform.grids import MOST_COLUMNS, SPACES, TITLE_ROWS, Grid, GridRow
from turnorder.rosters.freeform.rows import add_row, put_name
from turnorder.rosters.freeform.table_finder import WIDEST_HEADER, name_column
from turnorder.rosters.roster import TYPE_IT_IN, Draft, Row, located
from turnorder.rosters.traits import MENTION
from turnorder.ruling import listed
from turnorder.typed import is_number, key, plain, tidy
from turnorder.validation import InputError, check_headcount, shown

_RULE = re.compile(r'[\s":]*+-{3,}+[\s":]*+')
_NO_NAMES = 'the table has no column of names. Head one of them "Name".'
_TWO_MEANINGS = ("cr", "group", "hits")
"""Over numbers, these may be a challenge rating, a group's size and the damage taken."""
_LONGEST_NOTE = 500
_People = list[tuple[GridRow, dict[str, str]]]
"""Rows, each with its cells by field."""
_TOTALS = re.compile(
    r"(?:\b(?:(?:sub)?totals?|averages?|avg)|^(?:sum|mean|median|best|worst|highest|lowest|maximum|minimum))\W*$"
)


def is_roster(table: Grid) -> bool:
    """Whether a table is plainly of characters, by its columns or by a Sword Noir Level."""
    headings = table.rows[0].cells[:WIDEST_HEADER]
    levels = [n for n, heading in enumerate(headings) if field_of(heading) == "level"]
    return has_own_numbers(headings) or any(
        key(_cell(row, levels)) in LEVELS for row in table.rows[1:TITLE_ROWS]
    )


def read_tables(grids: Sequence[Grid], found: Sequence[Sequence[Grid]], draft: Draft) -> None:
    """Add everyone in the tables `found` in each grid. Beside a roster, any other table is skipped."""
    if not any(found):
        raise _why_no_table(grids)
    if any(is_roster(table) for tables in found for table in tables):
        found = [tables if any(map(is_roster, tables)) else [] for tables in found]
    for grid, tables in zip(grids, found, strict=True):
        for table in tables:
            _read_table(table, draft)
        if not tables and (grid.title or len(grid.rows) > 1):
            what = f"sheet {shown(grid.title)}" if grid.title else f"table at {grid.rows[0].place}"
            draft.warn(f"The {what} has no names with numbers for either game, and is skipped.")
    every_table = [table for tables in found for table in tables if len(table.rows) > 1]
    if len(titles := dict.fromkeys(shown(table.title) for table in every_table)) > 1:
        draft.warn(f"The sheets {listed(titles)} all hold rosters, and all are read.")
    if len(every_table) > 1 and sum("side" in defaults for defaults in draft.defaults) > 1:
        draft.warn('Separate tables do not make separate sides. Add a "Side" column for that.')


def _why_no_table(grids: Sequence[Grid]) -> InputError:
    for grid in grids:
        for row in grid.rows[:TITLE_ROWS]:
            if heading_count(row.cells[:WIDEST_HEADER]):
                return InputError(row.place, _NO_NAMES)
    return InputError(
        "",
        "this is not a character sheet, a stat block, or a table with a header. Start a table with a row "
        'such as "Name, Basic Speed, DX" or "Name, Agility, Wit", with commas or tabs between the cells; '
        f"or {TYPE_IT_IN}.",
    )


def _read_table(table: Grid, draft: Draft) -> None:
    top, *rows = table.rows
    if "".join(top.cells[WIDEST_HEADER:]).strip():
        raise InputError(top.place, f"that is past the limit of {WIDEST_HEADER} columns. Remove some.")
    headings = top.cells[:WIDEST_HEADER]
    if (names := name_column(headings)) is not None and field_of(headings[names]) != "name":
        headings[names] = "Name"
    with located(top.place):
        header = read_header(headings, draft)
        _check_header(header, headings, rows, draft)
    draft.is_export = is_export(headings, header.game)
    people = []
    for row in rows:
        cells = {field: _cell(row, positions) for field, positions in header.columns.items()}
        if _is_aside(row, cells, top):
            draft.warn(f"{row.title} is not a character, and is skipped.")
        else:
            people.append((row, cells))
            check_headcount(row.place, len(people))
            draft.count_lists({field: cells[field] for field in LISTS if field in cells})
    if header.game == "gurps" and has_own_numbers(headings) and "side" not in header.columns:
        people = _sides_from_titles(people, draft)
    skipped = sorted(set(range(len(headings))).difference(*header.columns.values()))
    columns = {field: shown(tidy(headings[positions[0]])) for field, positions in header.columns.items()}
    for row, cells in people:
        with located(row.place):
            _check_width(row, table, header, draft)
            origins = {field: f"{row.place}, under {columns.get(field, columns['name'])}" for field in cells}
            read = Row(cells, origins)
            if "count" not in cells:
                put_name(read, cells["name"])
            add_row(header.game, read, draft)
        if row.is_hidden:
            draft.warn(
                f"{draft.entries[-1].name}: {row.place} is hidden, but is read. Leave it out if unwanted."
            )
        if len(cells) > 1 and _has_only_a_name(cells):
            draft.warn(f"{draft.entries[-1].name}: the row has only a name. Leave it out if it is a title.")
        for position in skipped:
            if (cell := _cell(row, [position])) and not headings[position].strip():
                draft.warn(f"Column {position + 1} has no heading, and is skipped.")
            for found in MENTION.finditer(cell, 0, _LONGEST_NOTE):
                draft.warn(
                    f"{draft.entries[-1].name}: {tidy(found[0])} is in a skipped column, and is not set."
                )
        if "side" in cells and not cells["side"]:
            draft.warn(f"{draft.entries[-1].name}: the side is empty, so the default side is used.")


def _has_only_a_name(cells: dict[str, str]) -> bool:
    return not any(cell for field, cell in cells.items() if field != "name")


def _sides_from_titles(people: _People, draft: Draft) -> _People:
    """If the first row is a title, such as "Enemies", each title is the side of the rows under it."""
    if not people[1:] or not _has_only_a_name(people[0][1]):
        return people
    members, side = [], ""
    for row, cells in people:
        if _has_only_a_name(cells):
            side = cells["name"].strip(" :")
            draft.warn(f"{shown(tidy(side))} is taken as the side of the rows under it.")
        else:
            members.append((row, cells | {"side": side}))
    return members


def _cell(row: GridRow, positions: list[int]) -> str:
    return " • ".join(row.cells[n] for n in positions if n < len(row.cells) and row.cells[n].strip())


def _check_header(header: Header, headings: list[str], rows: list[GridRow], draft: Draft) -> None:
    columns = header.columns
    if "name" not in columns:
        raise InputError("", _NO_NAMES)
    if header.game == "gurps" and not has_own_numbers(headings) and not draft.may_update:
        raise InputError(
            "", 'the table has no "Basic Speed" column. Add one; or, for Sword Noir, add "Agility" and "Wit".'
        )
    if "count" in columns and key(heading := headings[columns["count"][0]]).startswith("num"):
        counts = [plain(_cell(row, columns["count"])) for row in rows[:MOST_COLUMNS]]
        if len(rows) > 1 and counts == [str(n + 1) for n in range(len(counts))]:
            raise InputError(
                "", f'{shown(heading)} could number the rows or count copies. Call it "Count", or remove it.'
            )
    for field, (position, *_) in columns.items():
        if key(headings[position]) in _TWO_MEANINGS and any(is_number(_cell(it, [position])) for it in rows):
            heading = shown(headings[position])
            draft.warn(f"The column {heading} is read as {title_of(field)}. Rename it if it is not.")


def _is_aside(row: GridRow, cells: dict[str, str], top: GridRow) -> bool:
    """Whether a row is the header again, a comment, a row of units or a row of totals."""
    filled = [tidy(cell[:WIDEST_HEADER]) for cell in row.cells[:WIDEST_HEADER] if cell.strip()]
    if filled == [tidy(cell) for cell in top.cells[:WIDEST_HEADER] if cell.strip()]:
        return True
    if len(filled) == 1 and filled[0].startswith(("# ", "//", "* ")):
        return True
    is_total = _TOTALS.search(plain(cells["name"])) and not cells.get("side")
    is_rule = sum(bool(_RULE.fullmatch(cell)) for cell in cells.values()) == len(cells) > 1
    return bool(is_total) or is_rule or not any(cell.strip("-=") for cell in filled)


def _check_width(row: GridRow, table: Grid, header: Header, draft: Draft) -> None:
    """Refuse a row whose cells may have slipped into the wrong columns."""
    width, cells = len(table.rows[0].cells), row.cells
    spills = "".join(cells[width:]).strip()
    if not table.separator:
        if spills:
            draft.warn("Cells to the right of the last heading are skipped.")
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
    draft.warn(f"{row.title} has fewer cells than the header. The last ones are taken as empty.")


def _has_split_speed(cells: list[str], header: Header) -> bool:
    return any(
        is_number(cells[n]) and re.fullmatch(r"0|00|25|50?|75", cells[n + 1].strip())
        for n in header.columns.get("basic_speed", ())
    )
