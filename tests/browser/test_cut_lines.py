"""What the page shows is what the disk holds, or the page says otherwise."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import idle, visit
from tests.browser.relay import Relay
from tests.browser.serving import eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def relay(server, page, complaints):
    relay = Relay(server.port)
    yield relay
    page.close()
    relay.close()
    complaints[:] = [each for each in complaints if "net::" not in each and "WebSocket" not in each]


def test_a_cut_line_drops_keys_and_mends_itself(page, server, relay):
    banner, heard = page.get_by_role("alertdialog"), page.locator("#heard")
    visit(page, f"{relay.url}/sampler")
    kernels = server.kernels()

    # The action is taken, and its reply is lost.
    relay.loses_replies = True
    page.keyboard.press("a")
    eventually(lambda: page.wait_for_timeout(10) or relay.replies_lost)
    relay.cut()
    expect(banner).to_contain_text("It will carry on by itself")
    expect(banner.get_by_role("button")).to_be_hidden()
    for key in ("a", "Space", "Enter"):
        page.keyboard.press(key)
    relay.mend()
    expect(banner).to_be_hidden()
    expect(page.locator(".toasts")).to_contain_text("was dropped")
    assert idle(page) and heard.inner_text() == "a"

    # Neither end is told, and a key is held up on its way.
    relay.stall()
    page.keyboard.press("a")
    page.keyboard.press("a")
    expect(banner).to_be_visible()
    relay.mend()
    expect(banner).to_be_hidden()
    assert idle(page) and heard.inner_text() == "a"

    page.keyboard.press("a")
    assert idle(page) and heard.inner_text() == "a a"
    assert server.kernels() == kernels


def test_no_field_goes_on_showing_what_was_dropped_and_typing_is_not_lost(page, relay):
    visit(page, f"{relay.url}/table").click("#example-crypt")
    speed, dark = idle(page).locator("#cast-0-basic_speed"), page.get_by_label("It is dark")
    before = speed.input_value(), dark.is_checked()
    relay.cut()
    expect(page.get_by_role("alertdialog")).to_be_visible()
    speed.fill("9")
    speed.press("Enter")
    dark.evaluate("box => box.click()")
    page.fill("#add-who", "6 rats")
    assert (speed.input_value(), dark.is_checked()) == ("9", not before[1])
    relay.mend()
    expect(page.locator("#adding")).to_contain_text("Rat ×6")
    assert (speed.input_value(), dark.is_checked()) == before


def hold_back(page, pattern):
    """The requests that match, each waiting for the test to let it go."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def test_the_view_shows_before_voila_has_started_and_what_is_done_meanwhile_is_kept(page):
    held = hold_back(page, "**/api/kernels/*")
    page.goto("/sampler")
    expect(page.locator(".view")).to_have_attribute("data-state", "starting")
    page.keyboard.press("a")
    page.click("#slow")
    page.click("#name")
    page.keyboard.type("half typed")
    assert page.inner_text("#heard") == ""
    eventually(lambda: page.wait_for_timeout(10) or held)[0].continue_()
    assert (idle(page).inner_text("#heard"), page.input_value("#name")) == ("a s", "half typed")
    expect(page.locator("#name")).to_be_focused()
    assert page.locator(".view").count() == 1


def test_a_key_pressed_before_there_is_anything_to_see_is_said_to_be_dropped(page):
    held = hold_back(page, "**/first.js*")
    page.goto("/sampler", wait_until="commit")
    expect(page.locator("#opening")).to_be_visible()
    page.keyboard.press("a")
    eventually(lambda: page.wait_for_timeout(10) or held)[0].continue_()
    expect(page.locator(".toasts")).to_contain_text("before the page had opened was dropped")
    assert idle(page).inner_text("#heard") == ""


def test_a_line_that_fails_before_the_page_has_opened_is_tried_again(page, relay, complaints):
    held = hold_back(page, "**/api/kernels/*")
    page.goto(f"{relay.url}/sampler")
    eventually(lambda: page.wait_for_timeout(10) or held)
    relay.cut()
    page.unroute("**/api/kernels/*")
    expect(page.get_by_role("alertdialog")).to_contain_text("It will carry on by itself")
    relay.mend()
    idle(page).keyboard.press("a")
    assert idle(page).inner_text("#heard") == "a"
    complaints.clear()  # Voila reports each of its plugins that could not start.


@pytest.mark.parametrize("script", ["first.js", "voila.js"])
def test_a_script_that_does_not_load_brings_up_the_banner(page, complaints, script):
    page.route(f"**/{script}*", lambda route: route.fulfill(content_type="text/plain", status=404))
    page.goto("/sampler")
    expect(page.get_by_role("alertdialog")).to_contain_text("One of its scripts did not load")
    expect(page.locator("#opening")).to_be_hidden()
    complaints.clear()


def test_a_page_that_was_nearly_left_says_that_its_kernel_is_gone(page):
    page.route("**/nowhere", lambda route: route.fulfill(status=204))
    visit(page, "/sampler").evaluate("location.href = '/nowhere'")
    expect(page.get_by_role("alertdialog")).to_contain_text("Reload to carry on")
