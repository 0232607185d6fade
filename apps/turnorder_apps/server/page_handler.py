"""Opens a page: Voila starts a kernel, runs a notebook of one call in it, and streams our template."""

from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode, from_dict
from tornado.web import HTTPError
from voila.handler import VoilaHandler

from turnorder_apps.server import frame
from turnorder_apps.server.handlers import MAX_QUERY, Handler
from turnorder_apps.server.kernels import KERNEL_NAME
from turnorder_apps.server.notebook import cell
from turnorder_apps.server.routes import Route

_SECONDS_TO_CONNECT = 300


@dataclass(frozen=True)
class _Notebook:
    """Stands in for Jupyter's contents manager, so that the server has no way to read a file."""

    code: str

    def get(self, path: str) -> dict[str, object]:
        only = {"cell_type": "code", "id": "page", "metadata": {}, "source": self.code}
        content: NotebookNode = from_dict(
            {
                "nbformat": 4,
                "nbformat_minor": 5,
                "metadata": {"kernelspec": {"name": KERNEL_NAME, "display_name": "", "language": "python"}},
                "cells": [{**only, "execution_count": None, "outputs": []}],
            }
        )
        return {"type": "notebook", "path": path, "content": content}


class Page(Handler, VoilaHandler):
    def initialize(self, *, route: Route, data_dir: Path, **voila: object) -> None:
        super().initialize(notebook_path="page.ipynb", **voila)
        self.route = route
        self.data_dir = data_dir
        self.kernel_id = ""
        self.abandoned = False

    @property
    def contents_manager(self) -> _Notebook:
        return self.notebook

    async def get(self) -> None:
        if len(self.request.query) > MAX_QUERY:
            raise HTTPError(414)
        if self.request.headers.get("Sec-Fetch-Dest", "document") not in ("document", "empty") or (
            self.request.headers.get("Sec-Fetch-Site", "none") in ("cross-site", "same-site")
            and self.request.headers.get("Sec-Fetch-Mode") != "navigate"
        ):
            # Another site may link here, but not start kernels with an image, a frame or a script.
            raise HTTPError(403)
        self.notebook = _Notebook(cell(self.route.source, self.request.query, self.data_dir))
        # Voila would copy these into the kernel's environment, which is too small for a shared case.
        self.request.query, self.request.uri, self.request.arguments = "", self.request.path, {}

        head, tail = frame.render("page.html", self.route).split("<!-- page -->")
        self.set_header("Cache-Control", "no-store")
        self.write(str(head))
        self.flush()
        async for html in self.get_generator():
            self.write(html)
            self.flush()
        self.finish(str(tail))
