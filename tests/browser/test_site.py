"""The static site, really built, on a plain host. Starting Python in a browser is slow, so tests are long."""

import tarfile
from collections import Counter
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.browser.helpers import axe_violations, idle
from tests.browser.hosting import hosted
from tests.browser.serving import eventually
from tests.widgets.lessons.oracle import STRESSED
from turnorder.cases import casebook, read_case
from turnorder.games import RULES
from turnorder_apps.site import downloads, runtime
from turnorder_apps.site.build import build
from turnorder_widgets.lessons.course import COURSE

pytestmark = pytest.mark.slow

PHONE = {"width": 390, "height": 800}


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    yield from hosted(tmp_path_factory.mktemp("host"))


def running(page, address=None):
    if address:
        page.goto(address)
    page.wait_for_selector("#page .view", timeout=180_000)
    return idle(page, seconds=180)


def packed_files(paths):
    return [path.rpartition("/")[2].rpartition("-")[0] for path in paths if path.endswith(".bin")]


def test_every_text_has_its_own_page_and_every_link_leads_somewhere(host):
    pages = {
        file.parent.relative_to(host.site).as_posix(): BeautifulSoup(file.read_bytes(), "html.parser")
        for file in host.site.rglob("index.html")
    }
    said = {
        **{f"rules/{id}": rule.summary for id, rule in RULES.items()},
        **{f"cases/{name}": read_case(text).answer for name, text in casebook().items()},
        **{f"lessons/{name}": getattr(topic, "remember", "") for name, topic in COURSE.items()},
    }
    assert [path for path, words in said.items() if words not in pages[path].main.get_text()] == []
    assert len({pages[path].title.text for path in said}) == len(said)
    assert [path for path in said if not pages[path].select_one("meta[name=description]")["content"]] == []

    for path, page in pages.items():
        for element in page.select("[href], [src]"):
            address = urlsplit(element.get("href", element.get("src")))
            if address.netloc:
                assert element.name == "a", (path, element)
            else:
                target = (host.site / path / address.path).resolve()
                assert target.is_relative_to(host.site.resolve()) and target.exists(), (path, element)
    assert "Mozilla Public License" in pages["licences"].get_text()


def test_the_code_and_the_templates_come_compiled(host):
    with tarfile.open(next(host.site.glob(f"assets/{runtime.OWN_CODE}-*"))) as archive:
        count = Counter(Path(name).suffix for name in archive.getnames())
        templates = [
            it for it in archive.getnames() if it.startswith("turnorder_widgets") and it.endswith(".html")
        ]
    assert (count[".pyc"], count[".cache"]) == (count[".py"], len(templates))


def test_a_lesson_on_a_phone_and_then_offline(page, host, complaints):
    def shown(**changes):
        defaults = {name: control.default for name, control in COURSE["clumsy-knight"].controls.items()}
        expect(page.locator(".sentence strong")).to_have_text(STRESSED["clumsy-knight"](**defaults | changes))

    host.sent.clear()
    page.set_viewport_size(PHONE)
    page.goto(f"{host.url}lessons/?lesson=2&knight=11")
    assert page.locator(".masthead").bounding_box()["height"] < 50
    running(page)
    shown(knight=11)
    page.get_by_role("slider", name="Knight's Stealth").press("ArrowRight")
    shown(knight=12)
    assert axe_violations(page) == []

    page.get_by_role("button", name="Copy link").click()
    expect(page.locator(".toast")).to_contain_text("Copied")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.startswith(f"{host.url}lessons/clumsy-knight/?")
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    assert sum(host.sent.values()) <= 12_000_000
    assert {name for name in packed_files(host.sent) if name.endswith(".tar")} == {
        "lessons.tar",
        "turnorder.tar",
    }

    host.is_down = True
    try:
        running(page, link)
        shown(knight=12)
        with page.context.expect_page() as opened:
            page.locator("a.rule").first.click()
        rule = RULES[page.locator("a.rule").first.get_attribute("href").split("/")[-2]]
        expect(opened.value.locator(f'[id="{rule.id}"] .summary')).to_be_in_viewport()
        page.goto(f"{host.url}licences/")
        expect(page.locator("h1")).to_have_text("You are offline")
    finally:
        host.is_down = False
    complaints[:] = [each for each in complaints if "net::" not in each and "Failed to fetch" not in each]


def test_until_python_runs_no_default_passes_for_a_links_setting(page, host):
    page.route("**/assets/worker-*", lambda route: route.fulfill(content_type="text/javascript", body=""))
    page.goto(f"{host.url}lessons/?lesson=2")
    expect(page.locator("#text h1")).to_contain_text(COURSE["clumsy-knight"].question)
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator(".sentence")).to_be_visible()

    for address in (
        "lessons/clumsy-knight/?knight=11",
        "lessons/?lesson=2&knight=11",
        "claims/?concept=allowed",
    ):
        page.goto(host.url + address)
        expect(page.get_by_text("This link has settings of its own")).to_be_visible()
        expect(page.locator("#text h1")).to_be_visible()
        assert page.locator("#text :is(.sentence, .claim)").count()
        expect(page.locator("#text :is(.sentence, .claim, output, svg):visible")).to_have_count(0)


def test_after_publishing_again_a_reader_fetches_only_what_has_changed(page, host, monkeypatch):
    def caches():
        return page.evaluate("caches.keys()")

    running(page, f"{host.url}lessons/")
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    before, packed = caches(), runtime.packed(downloads.fetch(print), print)
    changed = packed | {runtime.OWN_CODE: packed[runtime.OWN_CODE][:4] + b"\1" + packed[runtime.OWN_CODE][5:]}
    monkeypatch.setattr(runtime, "packed", lambda *_: changed)  # The same code, with a date on its archive.
    build(host.site, print)

    host.sent.clear()
    running(page, f"{host.url}lessons/")
    eventually(lambda: len(now := caches()) == len(before) and now != before)
    running(page, f"{host.url}lessons/")
    assert packed_files(host.sent) == [runtime.OWN_CODE]


def test_a_case_is_edited_kept_and_shared(page, host, complaints):
    running(page, f"{host.url}cases/order-move-down-after-acting/")
    page.get_by_role("group", name="Orc", exact=True).get_by_label("Speed").fill("6.5")
    expect(page.locator("#ruling")).to_contain_text("Round 1 goes Ada, Orc, Bo.")
    page.get_by_role("tab", name="Does the reading matter?").click()
    expect(page.locator(".alternative", has_text="move_down_after_acting=same-round")).to_be_visible()
    page.click("#copy-link")
    expect(page.locator(".toast")).to_contain_text("Copied")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.startswith(f"{host.url}cases/?case=")

    running(page, link)
    expect(page.locator("#ruling")).to_contain_text("Round 1 goes Ada, Orc, Bo.")
    page.click("#browse")
    expect(page.locator("#page")).to_contain_text("Your cases")
    expect(page).to_have_title("Settle an argument · Turn Order")

    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    host.is_down = True
    try:
        running(page, f"{host.url}cases/surprise-guard-dog/")
        expect(page).to_have_title("Can a dog notice an invisible, silent assassin? · Turn Order")
    finally:
        host.is_down = False
    complaints[:] = [each for each in complaints if "net::" not in each]


FILL_STORAGE = """() => {
  localStorage.setItem("filler", "");
  for (let size = 2 ** 22; size; size >>= 1) {
    try { localStorage.filler += "x".repeat(size) } catch {}
  }
}"""


def set_speed(page, who, speed):
    page.get_by_role("group", name=who, exact=True).get_by_label("Speed").fill(speed)
    page.wait_for_function(f"document.querySelector('#page').textContent.includes('{speed}')")
    idle(page)


def saved_cases(page):
    return [text for key, text in page.evaluate("({...localStorage})").items() if " cases/" in key]


def test_no_edit_is_lost_to_full_storage_or_to_another_tab(page, host):
    running(page, f"{host.url}cases/order-move-down-after-acting/")
    page.evaluate(
        "([key]) => localStorage.setItem(key, JSON.stringify(['x'.repeat(5000), 0]))",
        [f"turnorder {host.url} checks/a.json"],
    )
    page.evaluate(FILL_STORAGE)
    set_speed(page, "Orc", "6.25")
    eventually(lambda: any("6.25" in it for it in saved_cases(page)))
    expect(page.locator("#unsaved")).to_be_hidden()

    page.evaluate(FILL_STORAGE)
    set_speed(page, "Bo", "4.125")
    expect(page.locator("#unsaved")).to_be_in_viewport()
    assert not page.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")
    page.evaluate("localStorage.removeItem('filler')")
    page.click("#browse")
    expect(page.locator("#unsaved")).to_be_hidden()
    assert any("4.125" in it for it in saved_cases(page))

    (key,) = page.evaluate("Object.keys(localStorage)")
    address = f"{host.url}cases/?draft={Path(key).stem}"
    one, other = running(page, address), running(page.context.new_page(), address)
    set_speed(one, "Ada", "8.25")
    eventually(lambda: any("8.25" in it for it in saved_cases(other)))
    set_speed(other, "Ada", "9.75")
    eventually(lambda: any("9.75" in it for it in saved_cases(other)))
    assert any("8.25" in it for it in saved_cases(other))


def test_a_check_runs_and_can_be_stopped(page, host):
    running(page, f"{host.url}claims/?move_down_after_acting=same-round")
    page.get_by_role("button", name="Check these readings").click()
    broken = page.locator(".news li", has_text="Nobody gets two slots in one round")
    expect(broken).to_contain_text("second slot in round 1", timeout=180_000)
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("button", name="Check the rest")).to_be_visible()
    assert broken.get_by_role("link", name="Open in Cases").get_attribute("href").startswith(host.url)
