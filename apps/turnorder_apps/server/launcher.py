"""Voila's application, cut down to our routes and run on a socket that is already listening."""

import asyncio
import logging
import os
import signal
import socket
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_server.base.handlers import FileFindHandler
from jupyter_server.services.kernels.handlers import KernelHandler
from tornado.httpserver import HTTPServer
from tornado.web import Application, RedirectHandler, RequestHandler
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration

from turnorder_apps.server import handlers
from turnorder_apps.server.frame import TEMPLATES
from turnorder_apps.server.kernels import Kernels, OwnInterpreter
from turnorder_apps.server.page_handler import Page
from turnorder_apps.server.routes import ROUTES, Route
from turnorder_widgets.parts.markup import ORIGIN_VARIABLE

_KERNEL = r"(?P<kernel_id>[0-9a-f-]{36})"
_EXTENSIONS = ["anywidget", "@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets-manager8"]
_LONGEST_REQUEST = 4 << 20
"""Longer than any address that a browser sends, so that a link past our limit still gets an answer."""
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self' data: blob:; script-src 'self' blob: 'unsafe-eval'; "
        "style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "strict-origin",
}

_Rule = tuple[str, type[RequestHandler], dict[str, object]]


def _voila(scratch: str) -> Voila:
    """Configured only from here: the user's own Jupyter settings are not read."""
    config = Config(
        VoilaConfiguration=Config(
            allow_template_override="NO",
            allow_theme_override="NO",
            attempt_fix_notebook=False,
            extension_allowlist=_EXTENSIONS,
            http_keep_alive_timeout=3600,
            kernel_spec_manager_class=OwnInterpreter,
            multi_kernel_manager_class=Kernels,
        ),
        # A page whose kernel was quietly replaced would look alive, and be deaf.
        KernelManager=Config(autorestart=False),
        # Closed tabs are dealt with at once. This is for a browser that crashed, and spares a laptop that slept.
        MappingKernelManager=Config(cull_idle_timeout=12 * 3600, buffer_offline_messages=True),
        ZMQChannelsWebsocketConnection=Config(limit_rate=False),
    )
    voila = Voila(config=config, root_dir=scratch, connection_dir=scratch, log_level=logging.ERROR)
    voila.cookie_secret = os.urandom(32)
    voila.voila_configuration = VoilaConfiguration(parent=voila)
    voila.setup_template_dirs()
    return voila


def _rules(voila: Voila, routes: list[Route], data_dir: Path) -> list[_Rule]:
    page = {
        "data_dir": data_dir,
        "template_paths": [str(TEMPLATES / "voila")],
        "config": voila.config,
        "voila_configuration": voila.voila_configuration,
    }
    return [
        ("/", handlers.Home, {}),
        *((route.path, Page, {"route": route, **page}) for route in routes),
        *((f"{route.path}/", RedirectHandler, {"url": route.path, "permanent": False}) for route in routes),
        ("/assets/([a-z.]+)", handlers.Asset, {}),
        (f"/heartbeat/{_KERNEL}", handlers.Heartbeat, {}),
        (f"/api/kernels/{_KERNEL}", KernelHandler, {}),
        (f"/api/kernels/{_KERNEL}/channels", handlers.KernelSocket, {}),
        (f"/voila/api/shutdown/{_KERNEL}", handlers.Goodbye, {}),
        ("/voila/static/(.*)", FileFindHandler, {"path": voila.static_paths}),
        ("/voila/labextensions/(.*)", FileFindHandler, {"path": voila.labextensions_path}),
    ]


async def _serve(
    listener: socket.socket, routes: list[Route], data_dir: Path, ready: Callable[[], None]
) -> None:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if name in signal.Signals.__members__ and (
            name != "SIGHUP" or signal.getsignal(signal.Signals[name]) != signal.SIG_IGN
        ):
            signal.signal(signal.Signals[name], lambda *_: loop.call_soon_threadsafe(stop.set))

    with TemporaryDirectory(prefix="turnorder-", ignore_cleanup_errors=True) as scratch:
        # Kernels inherit this, and so run none of the user's IPython start-up files.
        os.environ["IPYTHONDIR"] = scratch
        voila = _voila(scratch)
        settings = voila.init_settings() | {
            "allow_remote_access": False,
            "allow_unauthenticated_access": True,
            "default_handler_class": handlers.NotFound,
            "headers": _HEADERS,
            "log_function": lambda _: None,
        }
        application = Application([*_rules(voila, routes, data_dir)], **settings)
        server = HTTPServer(application, max_header_size=_LONGEST_REQUEST, max_body_size=_LONGEST_REQUEST)
        server.add_socket(listener)
        try:
            ready()
            await stop.wait()
        finally:
            server.stop()
            await settings["kernel_manager"].end_all()


def run(
    listener: socket.socket, data_dir: Path, extra_pages: Mapping[str, Path], on_ready: Callable[[str], None]
) -> None:
    host, port = listener.getsockname()
    origin = os.environ[ORIGIN_VARIABLE] = f"http://{host}:{port}"
    extras = [
        Route(path, path.strip("/").capitalize(), str(file.absolute())) for path, file in extra_pages.items()
    ]
    logging.getLogger("tornado").setLevel(logging.ERROR)
    # ZeroMQ cannot use the loop that Windows has by default.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_serve(listener, [*ROUTES, *extras], data_dir, lambda: on_ready(f"{origin}/")))
