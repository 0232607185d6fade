"""The kit's browser half, on a page with one of everything. Opening a page is slow, so tests are long."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import axe_violations, idle, visit

pytestmark = pytest.mark.slow

HAND_OVER = """([kind, selector, name, text]) => {
  const data = new DataTransfer();
  if (name) data.items.add(new File([text], name));
  else data.setData("text/plain", text);
  const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
  const Kind = kind === "drop" ? DragEvent : ClipboardEvent;
  document.querySelector(selector).dispatchEvent(new Kind(kind, options));
}"""


def heard(page):
    return idle(page).inner_text("#heard").split()


def names(page):
    return idle(page).locator("tbody th").all_inner_texts()


def test_keys_clicks_and_sliders_arrive_in_order(page):
    visit(page, "/sampler?dawdle=0.4")
    for key in "sa?ya":
        page.keyboard.press(key)
    # The last key came while the dialog was open, where only the dialog's keys count.
    assert heard(page) == ["s", "a", "yes"]
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.click("#ask")
    page.get_by_label("Close").click()
    expect(page.locator("#ask")).to_be_focused()

    page.click("#barred", force=True)
    expect(page.locator(".toast")).to_have_text("It is not your turn.")
    page.get_by_role("tab", name="One").press("ArrowRight")
    expect(page.get_by_role("tab", name="Two")).to_have_attribute("aria-selected", "true")

    page.get_by_role("slider").evaluate("""(slider) => {
      for (let value = 11; value <= 310; value++) {
        slider.value = value;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
      }
    }""")
    assert heard(page) == ["s", "a", "yes", "slid", "slid"]
    assert (page.inner_text("output"), page.get_by_role("slider").input_value()) == ("310", "310")

    page.click("#reverse")
    page.keyboard.press("Space")
    assert (heard(page)[-1], names(page)) == ("a", ["Cy", "Bo", "Ada"])

    # Letters typed before their field has the focus still land in it.
    page.keyboard.type("snDi")
    assert idle(page).input_value("#name") == "Di"

    page.dblclick("h1")
    assert heard(page)[-1] == "twice"
    expect(page.locator("#heard")).to_have_css("letter-spacing", "1px")


def test_redrawing_keeps_what_the_reader_is_doing(page, server):
    visit(page, "/sampler")
    page.get_by_text("Sir Hugh has Stealth 7.").click()
    page.fill("#name", "half typed")
    note = page.get_by_label("Note on Cy")
    note.press_sequentially("ars")
    note.press("ArrowLeft")
    page.locator("#reverse").dispatch_event("click")
    assert names(page) == ["Cy", "Bo", "Ada"]
    page.locator("#reverse").dispatch_event("click")
    assert names(page) == ["Ada", "Bo", "Cy"]
    (server.data_dir / "watched.txt").write_text("news", encoding="utf-8")
    expect(page.locator("#seen")).to_have_text("news")
    page.keyboard.type("-")
    assert (note.input_value(), page.input_value("#name"), heard(page)) == ("ar-s", "half typed", [])
    expect(page.get_by_text("Stealth 9, less 2")).to_be_visible()

    page.locator("#note").press_sequentially("quiet words", delay=15)
    assert (idle(page).input_value("#note"), page.inner_text("#echo")) == ("quiet words", "QUIET WORDS")

    page.fill("#name", "Ada")
    page.press("#name", "Enter")
    expect(page.locator(".toast")).to_have_text("name: Ada is taken. Choose another.")
    assert page.input_value("#name") == "Ada"
    page.fill("#name", "<i>Di</i>")
    page.get_by_label("Brave").check()
    page.press("#name", "Enter")
    assert (names(page)[-1], heard(page), page.input_value("#name")) == ("<i>Di</i>", ["None", "True"], "")

    page.click("#stubborn")
    assert not idle(page).is_checked("#stubborn")
    page.get_by_label("Heroes go first").check()
    assert idle(page).get_by_label("Heroes go first").is_checked()

    page.drag_and_drop("[data-drag=Ada] th", "[data-drag=Cy] th")
    assert names(page) == ["Bo", "Cy", "Ada", "<i>Di</i>"]


def test_files_and_text_pass_in_and_out(page, tmp_path):
    visit(page, "/sampler")
    sizes = {"big": 12_000_000, "huge": 21 << 20, "empty": 0, "small": 3}
    for name, size in sizes.items():
        (tmp_path / name).write_bytes(b"end"[:size].rjust(size))
    page.set_input_files("[type=file]", [tmp_path / name for name in sizes])
    expect(page.locator(".toast")).to_contain_text("huge: it is past the limit of 20 MB")
    assert heard(page) == ["big=12000000:end", "empty=0:", "small=3:end"]

    page.evaluate(HAND_OVER, ["drop", "footer", "dropped", "abc"])
    page.evaluate(HAND_OVER, ["paste", "body", "pasted", "xyz"])
    page.evaluate(HAND_OVER, ["paste", "body", "", "é" * 600_000])
    assert heard(page)[3:] == ["dropped=3:abc", "pasted=3:xyz", "600000", "characters"]

    with page.expect_download() as download:
        page.click("#share")
    assert download.value.suggested_filename == "names.txt"
    assert download.value.path().read_text(encoding="utf-8") == "Zoë"
    expect(page.locator(".toast.good")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == "Zoë"
    assert page.url.endswith("/sampler?who=Zo%C3%AB+%26+co")
    expect(page.locator("#name")).to_be_focused()

    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("html")).to_have_attribute("data-theme", scheme)
        assert axe_violations(page) == []
