"""A sound copy, in today's format, of all that can be read from a database.

Migrating, repairing, backing up and restoring all start from one.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from turnorder.ruling import counted
from turnorder.validation import shown
from turnorder_apps.storage import fight_rows, migrations, roster_rows
from turnorder_apps.storage.connection import connect
from turnorder_apps.storage.errors import skipping_damage
from turnorder_apps.storage.fight_rows import HUGE
from turnorder_apps.storage.schema import (
    FILE_NAME,
    FORMAT,
    PAGE_SIZE,
    Sql,
    create_tables,
    first_page,
    stated_format,
)
from turnorder_widgets.table.store import Damaged

_WIDEST_GAP = 1 << 32
_RECOVERED = "Recovered fight"
_COLUMNS = {
    "fights": "rowid, name, game, summary, touched, played, deleted, revision, done, undone, spare",
    "steps": "fight, number, line, swap",
    "roster": "rowid, name, value",
    "roster_steps": "number, text, swap, undone",
}


@dataclass(frozen=True, slots=True)
class Copy:
    sql: Sql
    """A temporary database, which is gone once it is closed."""
    format: int
    """That of the original."""
    damaged_tables: frozenset[str]
    """Those of the original that have a page which cannot be read."""

    def close(self) -> None:
        self.sql.close()

    def is_empty(self) -> bool:
        return not self.sql.execute("SELECT 1 FROM fights UNION SELECT 1 FROM roster").fetchone()

    def losses(self) -> Iterator[str]:
        """Everything that cannot be read, by name. This reads every step of every fight."""
        fights = self.sql.execute("SELECT id, CAST(name AS TEXT), deleted FROM fights").fetchall()
        for fight, name, deleted in fights:
            if deleted and not self.damaged_tables:
                continue  # Deleting a damaged fight is how the GM stops hearing of it.
            try:
                fight_rows.read(self.sql, fight)
                if lost := fight_rows.record(self.sql, fight).lost_steps():
                    yield f"{counted(lost, 'step')} of the history of {shown(name)}"
            except Damaged:
                yield f"the fight {shown(name)}"
        if "fights" in self.damaged_tables and any(name.startswith(_RECOVERED) for _, name, _ in fights):
            yield f"the name and history of each fight that is now called {shown(_RECOVERED)}"
        if {"fights", "cells"} <= self.damaged_tables:
            yield "any other fight that is not listed" if fights else "every fight"
        yield from (f"the character {shown(name)}" for name in roster_rows.read(self.sql).damaged)
        if "roster" in self.damaged_tables:
            yield "any character that the roster no longer lists"
        if "roster_steps" in self.damaged_tables:
            yield "the roster's Undo history"


def salvaged(source: Sql, file: Path) -> Copy:
    """The caller holds a transaction on `source`, which is open on `file`, so the copy is of one moment."""
    version = stated_format(source)
    return _without_first_page(file.read_bytes()) if version is None else _copied(source, version)


def _without_first_page(content: bytes) -> Copy:
    """The format's number is gone too, so take the newest under which the least is lost.

    An older one must do better, since migrating a newer file could mark a foe as a player's character.
    Format 1 alone has an index on page 7, and the first byte of a page says if it is part of one.
    """
    is_format_1 = content[6 * PAGE_SIZE :].startswith((b"\x02", b"\x0a"))
    versions = sorted(range(FORMAT, 0, -1), key=lambda it: not (is_format_1 and it == 1))
    with TemporaryDirectory() as scratch:
        (file := Path(scratch, FILE_NAME)).write_bytes(first_page(FORMAT) + content[PAGE_SIZE:])
        with closing(connect(file)) as source:
            copies = [_copied(source, versions[0])]
            if not copies[0].is_empty() and any(copies[0].losses()):
                copies += [_copied(source, version) for version in versions[1:]]
    best, *others = sorted(copies, key=lambda it: len(list(it.losses())))
    for copy in others:
        copy.close()
    return replace(best, damaged_tables=best.damaged_tables | {"sqlite_master"})


def _copied(source: Sql, version: int) -> Copy:
    sql = sqlite3.connect("", check_same_thread=False)
    create_tables(sql)
    reader = _Reader(source)
    if version:
        with sql:
            for table in _COLUMNS:
                if version > 1 or table != "roster_steps":
                    _copy_rows(reader, sql, table)
            _copy_cells(reader, sql)
            if reader.damaged & {"roster", "roster_steps"}:
                sql.execute("DELETE FROM roster_steps")  # With a gap, Undo could bring back the wrong entry.
            if version < FORMAT:
                migrations.upgrade(sql, version)
    return Copy(sql, version, frozenset(reader.damaged))


class _Reader:
    """Reads around damaged pages, and notes the tables that have one."""

    def __init__(self, source: Sql) -> None:
        self._source, self.damaged = source, set[str]()

    def select(self, table: str, columns: str, where: str, key: int) -> list[Any] | None:
        """None if a page is in the way."""
        with skipping_damage():
            return self._source.execute(f"SELECT {columns} FROM {table} WHERE {where}", (key,)).fetchall()
        self.damaged.add(table)
        return None

    def scan(self, table: str, key: str, columns: str) -> Iterator[list[Any]]:
        """A row for each value of an integer key.

        One query would end at the first damaged page. So each row is looked up by itself, and a run of
        failures is crossed in growing jumps, the last of which is then taken again in small ones.
        """
        where = f"{key} BETWEEN ? AND {HUGE} ORDER BY {key} LIMIT 1"
        at = gap = 0
        while gap < _WIDEST_GAP:
            jump = gap // 64
            rows = self.select(table, f"CAST({key} AS INTEGER), {columns}", where, at + jump)
            if rows is None:
                at, gap = at + jump + 1, gap + jump + 1
            elif jump:
                gap = 0
            elif rows:
                found, *row = rows[0]
                yield row
                at, gap = max(at, found) + 1, 0
            else:
                return


def _copy_rows(reader: _Reader, sql: Sql, table: str) -> None:
    columns = _COLUMNS[table]
    places = ", ".join("?" for _ in columns.split(","))
    for row in reader.scan(table, "rowid", columns):
        if not sql.execute(f"INSERT OR IGNORE INTO {table} ({columns}) VALUES ({places})", row).rowcount:
            reader.damaged.add(table)


def _copy_cells(reader: _Reader, sql: Sql) -> None:
    """All of a fight's cells, or none. With only some it could open, and show the players a hidden foe."""
    sql.execute("DELETE FROM steps WHERE fight NOT IN (SELECT id FROM fights)")
    for (fight,) in reader.scan("cells", "fight", "CAST(fight AS INTEGER)"):
        cells = reader.select("cells", "fight, key, value", "fight = ?", fight)
        sql.executemany("INSERT OR IGNORE INTO cells VALUES (?, ?, ?)", cells or ())
        query = "INSERT OR IGNORE INTO fights (id, name, game, summary, touched) VALUES (?, ?, '', '', 0)"
        if sql.execute(query, (fight, f"{_RECOVERED} {fight}")).rowcount:
            reader.damaged.add("fights")
