"""The database's tables, and the version of all that is saved."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from turnorder_apps.storage.errors import Unusable, skipping_damage

FORMAT = 3
FILE_NAME = "turnorder.sqlite3"
PAGE_SIZE = 4096

Sql = sqlite3.Connection

_APPLICATION = int.from_bytes(b"TnOr")
_IMPLAUSIBLE = 100
"""A format this high is damage, and not a newer release."""

# `played` is set only for the fight on show. `cells` has each fight as it stands now, and a step's `swap` has
# the cells that it changed, as they are on the far side of it. The roster's `name` is for naming damage.
_TABLES = """
    CREATE TABLE fights (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, game TEXT NOT NULL, summary TEXT NOT NULL,
        touched REAL NOT NULL, played REAL, deleted INTEGER NOT NULL DEFAULT 0,
        revision INTEGER NOT NULL DEFAULT 0,
        done INTEGER NOT NULL DEFAULT 0, undone INTEGER NOT NULL DEFAULT 0, spare TEXT NOT NULL DEFAULT ''
    );
    CREATE TABLE cells (
        fight INTEGER NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (fight, key)
    ) WITHOUT ROWID;
    CREATE TABLE steps (
        fight INTEGER NOT NULL, number INTEGER NOT NULL, line TEXT NOT NULL, swap TEXT NOT NULL,
        PRIMARY KEY (fight, number)
    );
    CREATE TABLE roster (place INTEGER PRIMARY KEY, name TEXT NOT NULL, value TEXT NOT NULL);
    CREATE TABLE roster_steps (
        number INTEGER PRIMARY KEY, text TEXT NOT NULL, swap TEXT NOT NULL, undone INTEGER NOT NULL DEFAULT 0
    );
"""


def create_tables(sql: Sql, version: int = FORMAT) -> None:
    settings = f"PRAGMA application_id = {_APPLICATION}; PRAGMA user_version = {version};"
    sql.executescript(f"PRAGMA page_size = {PAGE_SIZE}; BEGIN; {_TABLES} {settings} COMMIT")


def first_page(version: int) -> bytes:
    """One that can stand in for the damaged first page of any of our files.

    That page says where each table starts. Every format has made its tables in the same order, so they start
    on the same pages, and SQLite never moves those. See https://www.sqlite.org/fileformat2.html.
    """
    with TemporaryDirectory() as scratch:
        with closing(sqlite3.connect(file := Path(scratch, FILE_NAME))) as sql:
            create_tables(sql, version)
        page = file.read_bytes()[:PAGE_SIZE]
    return page[:28] + bytes(4) + page[32:]  # With no count of pages, SQLite goes by the file's size.


def format_of(sql: Sql) -> int:
    """0 for a file with nothing in it."""
    application, version, tables = sql.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if (application, version, tables) == (0, 0, 0):
        return 0
    if application != _APPLICATION and not _has_tables(sql, 1):
        raise Unusable("belongs to another program")
    if application != _APPLICATION or not 0 < version < _IMPLAUSIBLE:
        raise sqlite3.DatabaseError("The header is damaged.")
    if version > FORMAT:
        cause = f"was saved by a newer Turn Order (format {version}; this one reads up to {FORMAT})"
        raise Unusable(cause, "Upgrade to open it.")
    return int(version)


def stated_format(sql: Sql) -> int | None:
    """None if the file's first page, which has its format and describes its tables, is damaged."""
    with skipping_damage():
        if not (version := format_of(sql)) or _has_tables(sql, version):
            return version
    return None


def _has_tables(sql: Sql, version: int) -> bool:
    """Format 1 had today's first three, and a roster of its own."""
    found = {"".join(str(text).split()) for (text,) in sql.execute("SELECT sql FROM sqlite_master")}
    return found.issuperset("".join(_TABLES.split()).split(";")[: 3 if version == 1 else -1])
