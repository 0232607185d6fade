"""Opening a database file, reading it as of one moment, and copying it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from turnorder_apps.storage.schema import Sql
from turnorder_widgets.files import replacing

_WAIT_SECONDS = 10


def connect(file: Path) -> Sql:
    # A notebook may call from two threads, though never at once.
    sql = sqlite3.connect(file, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False)
    sql.text_factory = lambda text: text.decode(errors="replace")
    sql.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync stops at the drive's cache.
    sql.execute("PRAGMA writable_schema = ON")  # Otherwise SQLite reads nothing of a file that is cut short.
    return sql


@contextmanager
def snapshot(sql: Sql) -> Iterator[Sql]:
    """A transaction that only reads. It is rolled back, since one that has met damage cannot be committed."""
    sql.execute("BEGIN")
    try:
        yield sql
    finally:
        sql.rollback()


def copy_pages(source: Sql, file: Path) -> None:
    """Page for page, damage and all."""
    with replacing(file) as temporary, closing(sqlite3.connect(temporary)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        source.backup(copy)
