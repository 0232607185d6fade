"""Finding the tables in a grid of cells: under titles, one below another, or turned on their side."""

from dataclasses import replace
from itertools import pairwise, zip_longest

from turnorder.rosters.freeform.columns import field_of, heading_count
from turnorder.rosters.freeform.grids import MOST_CELLS, MOST_COLUMNS, TITLE_ROWS, Grid, GridRow, too_big
from turnorder.rosters.freeform.sheet_tables import heads_attributes
from turnorder.rosters.roster import Draft
from turnorder.typed import is_number, key, tidy
from turnorder.validation import check_headcount, shown

WIDEST_HEADER = 200

_NAMES_WITHIN = 8
"""How far along a further header its column of names is looked for."""
_SCORES = {"dx", "ht", "level", "agility", "wit", "qualities", "target_number"}


def tables_in(grid: Grid, draft: Draft) -> list[Grid]:
    """Each table from its header down, turned first if it has a column for each character."""
    across, top = _best_header([row.cells for row in grid.rows[:TITLE_ROWS]])
    labelled = [row for row in grid.rows[:WIDEST_HEADER] if len(row.cells) > 1]
    down, _ = _best_header([[row.cells[0] for row in labelled]])
    if down > across:
        is_one_sheet = grid.separator in ("|", "\t") and any(heads_attributes(it.cells) for it in labelled)
        return [] if is_one_sheet else [_turned(grid)]
    if not across:
        return []
    check_headcount("", (len(grid.rows) - top) // 2)  # At a glance, allowing for rows of other things.
    starts = [n for n, row in enumerate(grid.rows) if n == top or _is_surely_header(row.cells)]
    for row in grid.rows[: starts[0]]:
        if _filled(row) > max(1, _filled(grid.rows[starts[0]]) // 2):
            draft.warn(f"{row.title} is above the header, and is skipped.")
    tables = []
    for start, end in pairwise([*starts, len(grid.rows)]):
        rows, is_last = grid.rows[start:end], end == len(grid.rows)
        if not is_last and _filled(rows[-1]) == 1:
            draft.warn(f"{shown(tidy(''.join(rows.pop().cells)))} is taken as a title, and is skipped.")
        tables.append(replace(grid, rows=rows, ends_abruptly=grid.ends_abruptly and is_last))
    return tables


def _filled(row: GridRow) -> int:
    return sum(bool(cell.strip()) for cell in row.cells[:WIDEST_HEADER])


def _is_surely_header(cells: list[str]) -> bool:
    """Strict enough that a character called "Hero", on the side "Party", is not one."""
    if "name" not in map(field_of, cells[:_NAMES_WITHIN]) or any(map(is_number, cells[:WIDEST_HEADER])):
        return False
    fields = set(map(field_of, cells[:WIDEST_HEADER]))
    return "basic_speed" in fields or len(fields & _SCORES) > 1


def _best_header(rows: list[list[str]]) -> tuple[int, int]:
    """The most headings in any row that has a place for names, and the first row with that many."""
    counts = [heading_count(cells[:WIDEST_HEADER]) if name_column(cells) is not None else 0 for cells in rows]
    most = max(counts, default=0)
    # A later table may be wider than the first, but a title seldom has three headings in it.
    return most, next((n for n, count in enumerate(counts) if count >= min(most, 3)), 0)


def name_column(headings: list[str]) -> int | None:
    """The column headed Name; or else the corner of a table with labelled rows."""
    fields = [field_of(heading) for heading in headings[:WIDEST_HEADER]]
    if "name" in fields:
        return fields.index("name")
    if headings and key(headings[0]) in ("stat", "stats", "attribute", "attributes", "trait"):
        return 0
    first = next((n for n, heading in enumerate(headings[:WIDEST_HEADER]) if heading.strip()), 0)
    return first - 1 if first else None


def _turned(grid: Grid) -> Grid:
    rows = [row.cells for row in grid.rows if "".join(row.cells[1:]).strip() or field_of(row.cells[0])]
    width = max(map(len, rows))
    if width > MOST_COLUMNS or width * len(rows) > MOST_CELLS:
        raise too_big()
    columns = enumerate(zip_longest(*rows, fillvalue=""), 1)
    return Grid(
        [GridRow(f"column {n}", list(cells)) for n, cells in columns if "".join(cells).strip()],
        "",
        grid.title,
    )
