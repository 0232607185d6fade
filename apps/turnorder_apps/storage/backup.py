"""Everything in the data folder as one zip file, and what can be read out of such a file."""

import zlib
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path, PurePosixPath, PureWindowsPath
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from turnorder.validation import MAX_BYTES, InputError, shown
from turnorder_apps.storage.connection import connect, copy_pages, snapshot
from turnorder_apps.storage.database import Database
from turnorder_apps.storage.errors import explaining
from turnorder_apps.storage.salvage import Copy, salvaged
from turnorder_apps.storage.schema import FILE_NAME
from turnorder_widgets.table.store import Backup

MAX_UNPACKED = 500 << 20
MAX_FILES = 10_000
CASES = "cases"

_LOSSES = "not-backed-up.txt"
_ANOTHER_COPY = "Use another copy of it."
_BAD_ZIP = (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error)

_Files = dict[PurePosixPath, bytes | None]
"""By their paths within the data folder. None for one that cannot be unzipped."""


def packed(database: Database) -> Backup:
    """The database is copied between two steps, and a case is always written whole, so play can go on."""
    content, folder = BytesIO(), database.file.parent
    with (
        explaining("the backup", "Try again."),
        closing(database.copy()) as copy,
        TemporaryDirectory() as scratch,
        ZipFile(content, "w", ZIP_DEFLATED, strict_timestamps=False) as zipped,
    ):
        lost = list(copy.losses())
        copy_pages(copy.sql, Path(scratch, FILE_NAME))
        zipped.write(Path(scratch, FILE_NAME), FILE_NAME)
        for file in case_files(folder):
            try:
                zipped.write(file, file.relative_to(folder).as_posix().encode(errors="replace").decode())
            except OSError as error:
                lost.append(f"the case {shown(file.name)} ({error.strerror})")
        if lost:
            zipped.writestr(_LOSSES, "\n".join(lost).encode(errors="replace"))
        is_within_limits = _is_within_limits(zipped.infolist())
    return Backup(content.getvalue(), tuple(lost), is_within_limits and content.tell() <= MAX_BYTES)


def _is_within_limits(members: Collection[ZipInfo]) -> bool:
    return len(members) <= MAX_FILES and sum(it.file_size for it in members) <= MAX_UNPACKED


def case_files(folder: Path) -> list[Path]:
    return sorted(it for it in (folder / CASES).rglob("*") if _is_case(it.name) and not it.is_dir())


def _is_case(name: str) -> bool:
    """macOS keeps a file's attributes in another, whose name starts with `._`."""
    return name.lower().endswith(".toml") and not name.startswith("._")


@dataclass(slots=True)
class Contents:
    """What can be read from a backup."""

    copy: Copy | None = None
    cases: dict[PurePosixPath, bytes] = field(default_factory=dict)
    """By their paths within the folder of cases."""
    lost: list[str] = field(default_factory=list)


@contextmanager
def unpacked(data: bytes) -> Iterator[Contents | None]:
    """None if this is no backup. A database by itself is one."""
    is_database = data.startswith(b"SQLite format 3\0")
    files = _Files({PurePosixPath(FILE_NAME): data}) if is_database else _unzipped(data)
    if files is None:
        yield None
        return
    noted = files.get(PurePosixPath(_LOSSES)) or b""
    contents = Contents(lost=noted[:100_000].decode(errors="replace").splitlines())
    for path, text in files.items():
        if path.parts[0] == CASES and text is None:
            contents.lost.append(f"the case {shown(path.name)}")
        elif path.parts[0] == CASES and text is not None:
            contents.cases[path.relative_to(CASES)] = text
    try:
        contents.copy = _database_in(files)
        contents.lost += contents.copy.losses()
    except InputError as error:
        if not contents.cases:
            raise
        contents.lost.append(f"every fight and character, since {error}")
    try:
        yield contents
    finally:
        if contents.copy:
            contents.copy.close()


def _database_in(files: _Files) -> Copy:
    if files[PurePosixPath(FILE_NAME)] is None:
        raise InputError("", f"this backup's database cannot be unzipped. {_ANOTHER_COPY}")
    with explaining("this backup's database", _ANOTHER_COPY), TemporaryDirectory() as scratch:
        # A data folder that was zipped after a crash has a journal, which takes back the unfinished step.
        for name in (FILE_NAME, f"{FILE_NAME}-journal"):
            if content := files.get(PurePosixPath(name)):
                Path(scratch, name).write_bytes(content)
        with closing(connect(file := Path(scratch, FILE_NAME))) as sql, snapshot(sql):
            copy = salvaged(sql, file)
    if not copy.format or (copy.damaged_tables and copy.is_empty()):
        copy.close()
        raise InputError(
            "", f"this backup's database is {'damaged' if copy.format else 'empty'}. {_ANOTHER_COPY}"
        )
    return copy


def _unzipped(data: bytes, is_inner: bool = False) -> _Files | None:
    """The data folder's files, wherever in the zip file it is, or in the one zip file within that."""
    try:
        zipped = ZipFile(BytesIO(data))
    except _BAD_ZIP:
        if data.startswith(b"PK") and FILE_NAME.encode() in data:
            raise InputError("", f"this backup is cut short or damaged. {_ANOTHER_COPY}") from None
        return None
    # Some Windows programs write backslashes.
    members = {PurePosixPath(PureWindowsPath(it.filename).as_posix()): it for it in zipped.infolist()}
    folders = [path.parent for path in members if path.name == FILE_NAME]
    inner = [it for path, it in members.items() if path.suffix == ".zip" and not path.name.startswith("._")]
    if (count := len(folders) or sum("turnorder" in it.filename for it in inner)) > 1:
        raise InputError("", f"it holds {count} backups. Unzip it, and bring in one at a time.")
    if not folders:
        if is_inner or len(inner) != 1 or inner[0].file_size > MAX_BYTES:
            return None
        return _unzipped(_member(zipped, inner[0]) or b"", is_inner=True)
    within = {path.relative_to(folders[0]): it for path, it in members.items() if folders[0] in path.parents}
    wanted = {
        path: it
        for path, it in within.items()
        if str(path) in (FILE_NAME, f"{FILE_NAME}-journal", _LOSSES)
        or (path.parts[0] == CASES and _is_case(path.name) and not it.is_dir())
    }
    if not _is_within_limits(wanted.values()):
        limit = f"{MAX_UNPACKED >> 20} MB or {MAX_FILES:,} files"
        fix = "Unzip it, and choose that folder with --data-dir."
        raise InputError("", f"it unpacks past the limit of {limit}. {fix}")
    return {path: _member(zipped, it) for path, it in wanted.items()}


def _member(zipped: ZipFile, member: ZipInfo) -> bytes | None:
    try:
        with zipped.open(member) as file:
            return file.read(member.file_size + 1)
    except _BAD_ZIP:
        return None
