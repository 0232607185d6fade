"""A server and a browser. A test fails if a page logs an error, opens an alert or asks another machine."""

import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.helpers import find_chromium
from tests.browser.serving import Server

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"))
    yield server
    server.stop()


@pytest.fixture
def server(shared_server):
    """Running, with an empty data folder. A test may kill, stop or restart it."""
    yield shared_server.reset()
    assert "Traceback" not in shared_server.output(), shared_server.output()


# Playwright keeps an event loop running in this thread, which must not outlast the tests that need it.
@pytest.fixture(scope="module")
def browser():
    chromium = find_chromium()
    if not chromium:
        reason = "Chromium is not on the PATH. Install it, or set TURNORDER_CHROMIUM to a Chrome executable."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()


@pytest.fixture
def complaints():
    """What has gone wrong in the browser. A test that expects some clears them."""
    return []


@pytest.fixture
def context(browser, server, complaints):
    """A fresh profile, where `page.goto("/table")` goes to the server. `new_page()` opens another tab."""
    context = browser.new_context(
        base_url=server.url,
        viewport={"width": 1366, "height": 768},
        permissions=["clipboard-read", "clipboard-write"],
    )
    first_process = server.process

    def on_console(message):
        # Once a test has ended the server, failures to reach it are no news.
        if message.type == "error" and first_process.poll() is None:
            complaints.append(f"console: {message.text} ({message.location['url']})")

    def on_error(failure):
        if first_process.poll() is None:
            complaints.append(f"uncaught: {failure.error.stack or failure.error}")

    def on_request(request):
        address = urlsplit(request.url)
        if address.scheme not in ("blob", "data") and address.hostname not in ("127.0.0.1", "localhost"):
            complaints.append(f"request: {request.url}")

    def on_dialog(dialog):
        complaints.append(f"dialog: {dialog.message}")
        dialog.dismiss()

    context.on("console", on_console)
    context.on("weberror", on_error)
    context.on("request", on_request)
    context.on("dialog", on_dialog)
    yield context
    found = list(complaints)
    context.close()
    assert not found


@pytest.fixture
def page(context):
    return context.new_page()
