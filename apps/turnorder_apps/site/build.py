"""The whole site, as files."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from turnorder_apps.server import frame
from turnorder_apps.server.routes import ROUTES, Route
from turnorder_apps.site import bytecode, downloads, folder, runtime
from turnorder_apps.site.bytecode import Files
from turnorder_apps.site.downloads import PYODIDE, WHEELS, Progress
from turnorder_apps.site.texts import Text, texts
from turnorder_widgets.parts.links import ITEM_KEYS, ORIGIN_VARIABLE, SITE_VARIABLE
from turnorder_widgets.parts.markup import templates

_HERE = Path(__file__).parent
_ROOT = "https://root.invalid"
"""Stands for the site's address, until a page is written with the way from it to the top."""
_NEEDS = {"lessons": "lessons", "cases": "cases", "rules": "cases", "claims": "claims"}
"""For each section, the last page of `WHEELS` whose libraries it loads."""
_UNUSED_BY_LESSONS = ("advice", "cases", "claims", "rulebook", "search")
"""Half of our files are in these subpackages, which a lesson need not wait to have unpacked."""
_ROUTES = {name: route for name in _NEEDS for route in ROUTES if route.path == f"/{name}"}


def build(target: Path, progress: Progress) -> int:
    """Write the site, and say how many pages it has."""
    folder.written_before(target)
    archives = downloads.fetch(progress)
    site = _Site(runtime.packed(archives, progress))
    progress("Writing the pages")
    with _as_the_site():
        site.add_pages(list(texts()), runtime.licences(archives))
    folder.write(target, site.files)
    return sum(name.endswith(".html") for name in site.files)


@contextmanager
def _as_the_site() -> Iterator[None]:
    before = dict(os.environ)
    os.environ[ORIGIN_VARIABLE] = os.environ[SITE_VARIABLE] = _ROOT
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)


class _Site:
    def __init__(self, python: Files) -> None:
        self.files = {".nojekyll": b""}
        # A host would mark a .gz file as encoded, or not, as it pleased.
        self.python = {name: self.asset(f"{name}.bin", content) for name, content in python.items()}
        static = (_HERE / "static").iterdir()
        self.own = frame.assets() | {file.name: file.read_text(encoding="utf-8") for file in static}

    def asset(self, name: str, content: bytes | str = "") -> str:
        """Add a file under a name that changes with it, so that a browser may keep it for good."""
        data = content if isinstance(content, bytes) else (content or self.own[name]).encode()
        stem, _, suffix = name.rpartition(".")
        path = f"assets/{stem}-{sha256(data).hexdigest()[:10]}.{suffix}"
        self.files[path] = data
        return path

    def add_pages(self, all_texts: Sequence[Text], licences: Mapping[str, str]) -> None:
        about = (
            "Who acts first in GURPS and Sword Noir: lessons with sliders, and rulings with their sources."
        )
        self._page("", "site_home.html", Route("/", ""), description=about)
        self._page("licences/", "licences.html", Route("", "Licences"), licences=licences, pyodide=PYODIDE)
        self._page("offline/", "offline.html", Route("", "Offline"))
        for text in all_texts:
            contents = [each for each in all_texts if each.section == text.section and each.name]
            self._page(
                text.path,
                "text.html",
                _ROUTES[text.section],
                title=text.title,
                description=text.description,
                text=text,
                contents=contents,
                styles=self.asset(f"{text.section}.css", text.styles),
                boot=self._boot(text, contents) if text.script else None,
            )
        self._add_service_worker()

    def _add_service_worker(self) -> None:
        """Last, since it lists the other files, and must change whenever they do."""
        assets = [path for path in self.files if path.startswith("assets/")]
        site = {
            "edition": sha256(b"".join(self.files.values())).hexdigest()[:10],
            "assets": assets,
            "itemKeys": ITEM_KEYS,
            "texts": ["", "offline/", *(f"{section}/" for section in _NEEDS)]
            + [path for path in assets if not path.endswith(".bin")],
        }
        self.files["offline.js"] = f"const SITE = {json.dumps(site)};\n{self.own['offline.js']}".encode()

    def _boot(self, text: Text, contents: Sequence[Text]) -> dict[str, object]:
        """What `boot.js` is told."""
        pages = list(WHEELS)[: list(WHEELS).index(_NEEDS[text.section]) + 1]
        needed = (*runtime.PYODIDE_FILES, runtime.OWN_CODE, *(f"{page}.tar" for page in pages))
        return {
            "page": text.section,
            "query": text.query,
            "isTheView": text.is_the_view,
            "itemKey": ITEM_KEYS.get(text.section),
            "items": [each.name for each in contents],
            "view": self.asset(f"{text.section}.js", text.script),
            "worker": self.asset("worker.js"),
            "files": {name: self.python[name] for name in needed},
            "size": sum(len(self.files[self.python[name]]) for name in needed),
            "packages": bytecode.PACKAGES,
            "unused": _UNUSED_BY_LESSONS if text.section == "lessons" else (),
        }

    def _page(self, path: str, template: str, route: Route, **values: object) -> None:
        page = templates(_HERE / "templates", frame.TEMPLATES).get_template(template)
        html = page.render(
            route=route,
            routes=_ROUTES.values(),
            asset=lambda name: f"{_ROOT}/{self.asset(name)}",
            link=lambda to: f"{_ROOT}{to.rstrip('/')}/",
            root=_ROOT,
            **values,
        )
        to_the_top = "/".join([".."] * path.count("/")) or "."
        self.files[f"{path}index.html"] = html.replace(_ROOT, to_the_top).encode()
