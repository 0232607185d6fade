"""What runs in the reader's browser: one page's view, with a web worker in place of a kernel."""

import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from urllib.parse import parse_qsl

from turnorder_apps.pages import Visit
from turnorder_widgets.parts import View
from turnorder_widgets.parts.links import ORIGIN_VARIABLE, SITE_VARIABLE

Kept = dict[str, tuple[str, float]]
"""By its path in the data folder, a file's text and when it was written."""


class Page:
    """`opening` and all that goes to `post` is JSON. The data folder is kept in the browser's storage."""

    def __init__(self, opening: str, post: Callable[[str], None], folder: Path = Path("/data")) -> None:
        asked = json.loads(opening)
        os.environ[ORIGIN_VARIABLE] = os.environ[SITE_VARIABLE] = asked["site"]
        self._post, self._folder = post, folder
        self._kept: Kept = {}
        self.restore(asked["kept"])
        visit = Visit(dict(parse_qsl(asked["query"], keep_blank_values=True)), folder)
        self._view: View = import_module(f"turnorder_apps.pages.{asked['page']}").page(visit)
        self._view.send = self._reply
        post(json.dumps({"page": self._view._page}))

    def receive(self, content: str, buffers: Iterable[bytes]) -> None:
        message = {"data": {"method": "custom", "content": json.loads(content)}}
        self._view._handle_msg({"content": message, "buffers": [memoryview(each) for each in buffers]})

    def _reply(self, reply: Mapping[str, object], buffers: Sequence[bytes] | None = None) -> None:
        """With each file that has changed, and None for one that is gone, so that tabs spare each other's."""
        before, self._kept = self._kept, self._files()
        changed = {
            name: self._kept.get(name)
            for name in before | self._kept
            if before.get(name) != self._kept.get(name)
        }
        self._post(json.dumps({"reply": reply, "keep": changed}))

    def restore(self, kept: str) -> None:
        """Take files from the browser's storage, and None for one that another tab has deleted."""
        for name, saved in json.loads(kept).items():
            (file := self._folder / name).parent.mkdir(parents=True, exist_ok=True)
            if saved is None:
                file.unlink(missing_ok=True)
            else:
                text, written = saved
                file.write_bytes(text.encode())
                os.utime(file, (written, written))
        self._kept = self._files()

    def _files(self) -> Kept:
        return {
            file.relative_to(self._folder).as_posix(): (file.read_bytes().decode(), file.stat().st_mtime)
            for file in self._folder.rglob("*")
            if file.is_file()
        }
