"""The file on the disk: its transactions, and going on when it is old, damaged or replaced."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from datetime import date
from itertools import count
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from turnorder.ruling import listed
from turnorder.validation import InputError
from turnorder_apps.storage.connection import connect, copy_pages, snapshot
from turnorder_apps.storage.errors import explaining, skipping_damage
from turnorder_apps.storage.salvage import Copy, salvaged
from turnorder_apps.storage.schema import FORMAT, Sql, first_page, format_of, stated_format
from turnorder_widgets.files import write_file

P = ParamSpec("P")
T = TypeVar("T")

_MAX_NAMED = 8
_IF_UNUSABLE = (
    "It has been left alone. Stop Turn Order, move the file away, start again and restore a backup. "
    "Or choose another folder with --data-dir."
)


class Database:
    """Uses SQLite's rollback journal, so that all that is stored is in the one file.

    Reading never changes the file: one that is damaged or of an older format is read through a salvaged copy.
    Before a write, the file is kept under another name, and that copy takes its place.
    """

    def __init__(self, file: Path) -> None:
        self.file = file
        self._daily_copy = file.with_stem(f"{file.stem}-previous")
        self.generation = 0
        """Rises whenever the file has been changed by anything but this object's own writes."""
        self.damage = ""
        """What to tell the GM, once a damaged page has been met."""
        self._copy: Copy | None = None
        self._is_checked = False
        with self._explaining():
            self._connection = connect(file)
        try:
            with self._explaining():
                self._state, self._version = self._file_state(), self._data_version()
                # A damaged one waits for a write, so that it is the GM who is told what is lost.
                if stated_format(self._connection) in range(FORMAT) and self._is_intact():
                    self._rebuild()
        except InputError:
            self.close()
            raise

    def close(self) -> None:
        self._connection.close()
        if self._copy:
            self._copy.close()
            self._copy, self.damage = None, ""

    def follow(self) -> None:
        """Open the file again if anyone else has written to it, or put another in its place."""
        with self._explaining():
            # In this order: a connection to a replaced file would take the new file's journal for its own.
            if self._file_state() != self._state or self._data_version() != self._version:
                self._reopen()

    def _reopen(self) -> None:
        if not (state := self._file_state()):
            return  # It has moved. The old connection can still read it, and SQLite refuses to write.
        connection = connect(self.file)
        self.close()
        self._connection, self._state, self._is_checked = connection, state, False
        self.generation += 1
        self._version = self._data_version()

    def _file_state(self) -> tuple[int, ...]:
        try:
            status = self.file.stat()
        except OSError:
            return ()
        return status.st_ino, status.st_mtime_ns, status.st_size

    def _data_version(self) -> int | None:
        """Tells of another's write that came too soon after the last to change the file's time."""
        with skipping_damage():
            return int(self._connection.execute("PRAGMA data_version").fetchone()[0])
        return None

    def read(self, query: Callable[Concatenate[Sql, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        self.follow()
        with self._explaining():
            if self._copy is None:
                with snapshot(self._connection) as sql:
                    with skipping_damage():
                        if format_of(sql) == FORMAT:
                            return query(sql, *args, **kwargs)
                    self._copy = salvaged(sql, self.file)
                if self._copy.damaged_tables:
                    self.damage = (
                        f"{self.file.name} is damaged. {_losses(self._copy, self._daily_copy)} "
                        "Play on: your next change repairs the file."
                    )
            return query(self._copy.sql, *args, **kwargs)

    def copy(self) -> Copy:
        self.follow()
        with self._explaining(), snapshot(self._connection) as sql:
            return salvaged(sql, self.file)

    @contextmanager
    def writing(self) -> Iterator[Sql]:
        """All or nothing, and on the disk when the block ends."""
        self.follow()
        with self._explaining():
            # Checked at the first write and not on opening, since it reads the whole file.
            if self._copy or not (self._is_checked or self._is_current()):
                self._rebuild()
            elif not self._is_checked:
                self._keep_daily_copy()
        self._is_checked = True
        with explaining(str(self.file), "Nothing was changed. Try again, and it will be repaired first."):
            self._connection.execute("PRAGMA synchronous = EXTRA")
            try:
                with self._connection as sql:
                    sql.execute("BEGIN IMMEDIATE")
                    yield sql
            except sqlite3.DatabaseError:
                self._is_checked = False
                raise
        # The new time and size are our own doing. A new inode would not be.
        self._state = self._state[:1] + self._file_state()[1:]

    def _is_intact(self) -> bool:
        with skipping_damage():
            return self._connection.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
        return False

    def _is_current(self) -> bool:
        return stated_format(self._connection) == FORMAT and self._is_intact()

    def _keep_daily_copy(self) -> None:
        """Before the first change of a day. A full disk is no reason to stop play."""
        with suppress(OSError, sqlite3.Error), snapshot(self._connection) as sql:
            if date.fromtimestamp(self.file.stat().st_mtime) < date.today():
                format_of(sql)  # Takes the lock, which `backup` would wait for without end.
                copy_pages(sql, self._daily_copy)

    def _replace_first_page(self) -> Path:
        """SQLite cannot even lock a file without one. Gives the name under which the old file is kept."""
        with closing(salvaged(self._connection, self.file)) as copy:
            write_file(kept := self._unused_name("damaged"), self.file.read_bytes())
        if self._file_state() == self._state:  # Or else another tab has got here first.
            with self.file.open("rb+") as file:
                file.write(first_page(copy.format))
        self._reopen()
        return kept

    def _rebuild(self) -> None:
        """One transaction on the file itself, so a kill leaves it as it was, and other tabs follow."""
        kept = self._replace_first_page() if stated_format(self._connection) is None else None
        sql, damage = self._connection, ""
        sql.execute("PRAGMA synchronous = EXTRA")
        sql.execute("BEGIN EXCLUSIVE")
        sql.execute("PRAGMA locking_mode = EXCLUSIVE")  # `backup` takes no transaction, so keep the lock.
        sql.rollback()
        try:
            with closing(salvaged(sql, self.file)) as copy:
                is_damaged = bool(kept or copy.damaged_tables) or not self._is_intact()
                if is_damaged or copy.format != FORMAT:  # Or else another tab has got here first.
                    if copy.format and not kept:
                        kept = self._unused_name("damaged" if is_damaged else f"format-{copy.format}")
                        copy_pages(sql, kept)
                    copy.sql.backup(sql)
                if is_damaged and kept:
                    if (earlier := self._daily_copy).exists():  # Or tomorrow's copy would replace it.
                        earlier = earlier.replace(self._unused_name("before-damage"))
                    damage = (
                        f"{self.file.name} was damaged, and has been repaired. {_losses(copy, earlier)} "
                        f"The damaged file is kept as {kept.name}."
                    )
        finally:
            sql.execute("PRAGMA locking_mode = NORMAL")
            self._reopen()
        self.damage = damage

    def _unused_name(self, label: str) -> Path:
        names = (f"{self.file.stem}-{label}{f'-{n}' if n > 1 else ''}{self.file.suffix}" for n in count(1))
        return next(it for it in map(self.file.with_name, names) if not (it.exists() and it.stat().st_size))

    def _explaining(self) -> AbstractContextManager[None]:
        return explaining(str(self.file), _IF_UNUSABLE)


def _losses(copy: Copy, earlier: Path) -> str:
    if not (lost := list(copy.losses())):
        return "Nothing is lost."
    if len(lost) > _MAX_NAMED:
        lost[_MAX_NAMED - 1 :] = [f"{len(lost) - _MAX_NAMED + 1} more, which Back up everything lists"]
    fix = f" An earlier day's copy is {earlier}. Drop it on this page to restore it."
    return f"Lost, unless you have a backup: {listed(lost)}.{fix if earlier.exists() else ''}"
