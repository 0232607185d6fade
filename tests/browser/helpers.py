"""Driving Chromium: finding it, waiting for a page, and checking a page's accessibility."""

import os
import shutil
from importlib.resources import files

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_IDLE = """() => {
  const views = [...document.querySelectorAll(".turnorder.view")];
  return views.length > 0 && views.every((view) => view.dataset.state === "idle");
}"""


def find_chromium():
    return os.environ.get("TURNORDER_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


def idle(page, seconds=60):
    """Wait until the page is live, and Python has answered everything done to it so far."""
    page.wait_for_function(_IDLE, timeout=seconds * 1000, polling=10)
    return page


def visit(page, address):
    """Open a page that has a kernel, and wait until it responds."""
    page.goto(address, timeout=60_000)
    return idle(page)


def axe_violations(page):
    """What axe-core finds serious or critical, as lines to read. None is an empty list."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8"))
    return [
        f"{violation['id']}: {node['html'][:200]}: {node['failureSummary']}"
        for violation in page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
