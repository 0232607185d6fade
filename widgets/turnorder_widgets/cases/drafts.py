"""Your cases: a folder of ordinary case files, where each edit is saved so that a reload loses nothing."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from secrets import token_hex

from turnorder.encoding import bytes_of, decode
from turnorder.validation import InputError
from turnorder_widgets.files import write_file

_OUR_NAME = re.compile(r"[0-9a-f]{12}")
_GLANCE = 8_000


@dataclass(frozen=True, slots=True)
class Draft:
    name: str
    saved: datetime
    start: str
    """Enough of its text to name it by."""

    @property
    def file_name(self) -> str:
        """Empty unless someone chose it."""
        return "" if _OUR_NAME.fullmatch(self.name) else f"{self.name}.toml"


class Drafts:
    """Every case file in one folder, each known by its name without the suffix."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _file(self, name: str) -> Path:
        if not name or name.startswith(".") or "\0" in name or Path(name).name != name:
            raise InputError("", "this link names none of your cases. Choose one from the list.")
        return self._folder / f"{name}.toml"

    def read(self, name: str) -> str:
        if not Path(file := self._file(name)).is_file():
            problem = "that case is not saved on this computer. Ask its author for a link from Copy link."
            raise InputError("", problem)
        return _text_of(file)

    def save(self, name: str, before: str, text: str) -> str:
        """Write over a draft that still says `before`, or else start another. Gives the name used.

        So two tabs that edit one draft end up with one each.
        """
        try:
            is_ours = not Path(self._file(name)).exists() or self.read(name) == before
        except InputError:
            is_ours = False
        name = name if is_ours else token_hex(6)
        write_file(self._file(name), text.encode())
        return name

    def delete(self, name: str) -> None:
        try:
            self._file(name).unlink(missing_ok=True)
        except OSError as error:
            raise InputError("", f"It cannot be deleted ({error.strerror}). Check {self._folder}.") from None

    def listed(self) -> list[Draft]:
        """The latest first."""
        found = []
        for path in self._folder.glob("*.toml"):
            with suppress(OSError, InputError):
                stat = self._file(path.stem).stat()
                start = _start_of(path, (stat.st_mtime_ns, stat.st_ino))
                found.append(Draft(path.stem, datetime.fromtimestamp(stat.st_mtime), start))
        return sorted(found, key=lambda each: each.saved, reverse=True)


def _text_of(file: Path) -> str:
    """Our own files are UTF-8, and may hold anything that was typed. Others are read as any file is."""
    content = bytes_of(file)
    try:
        return decode(content.decode())
    except UnicodeDecodeError:
        return decode(content)


@lru_cache(maxsize=1024)
def _start_of(file: Path, version: tuple[int, int]) -> str:
    """`version` is there so that a file that has changed is read again."""
    return _text_of(file)[:_GLANCE]
