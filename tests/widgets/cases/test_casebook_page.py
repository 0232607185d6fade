"""Finding a case, reading its ruling, comparing readings, sharing it and keeping it."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import pytest
from bs4 import BeautifulSoup

from tests.spec.cases.oversized import waits
from tests.widgets.driver import Driver
from turnorder import InputError
from turnorder.cases import casebook, read_case, run
from turnorder.cases.render.excerpts import clipped
from turnorder.cases.text.links import pack, unpack
from turnorder_widgets import Casebook
from turnorder_widgets.cases.presenters import marked
from turnorder_widgets.cases.web_page import web_page
from turnorder_widgets.parts.links import SITE_VARIABLE
from turnorder_widgets.parts.timeline import History, timeline

TIED = """game = "gurps"
seed = 3
combatants = [{ name = "Ada", side = "A", basic_speed = 5 }, { name = "Bo", side = "B", basic_speed = 5 }]
script = []
"""
HORDE = """game = "gurps"
combatants = [
  { name = "Orc", side = "Orcs", basic_speed = 5, count = 998 },
  { name = "Ada", side = "Party", basic_speed = 6 },
  { name = "Mule", side = "Party", basic_speed = 4 },
]
script = [{ do = "act", times = %d }]
"""


def effect(page, kind):
    return [each for each in page.effects if each["do"] == kind][-1]


def address(page):
    return dict(parse_qsl(effect(page, "query")["query"]))


def test_a_search_lists_related_questions_and_keeps_their_answers_for_the_opened_case(visit):
    page = visit().change("#case-search", "do I get to dodge when I am surprised")
    assert page.texts(".question") == page.texts(".question strong") != []
    assert visit(**address(page)).texts(".question") == page.texts(".question")
    assert page.submit("[role=search] form").text("h1") == "Settle an argument"
    assert page.click(".question").text("#answer")
    assert page.send("revisit", link={"q": "torch"}).texts(".question strong")[0].endswith("a lit torch?")


def test_enter_opens_only_the_case_that_asks_the_very_question(visit):
    page = visit().change("#case-search", "does heavy armor make me go later")
    assert page.submit("[role=search] form").text("h1") == "Does heavy armor make me go later?"


def test_a_note_on_what_is_left_out_hides_no_match(visit):
    page = visit().change("#case-search", "can I grapple and go again")
    assert "grappling" in page.text("#search-notes") and page.soup.select(".question")


def test_every_case_is_listed_and_an_empty_search_says_what_to_do(visit):
    page = visit()
    assert {each["data-key"] for each in page.soup.select(".question")} == set(casebook())
    assert "start a new case" in page.change("#case-search", "zzz").text(".empty")
    assert page.submit("[role=search] form").text("h1") == "Settle an argument"


def test_right_to_left_names_keep_their_order_in_a_sentence(visit):
    case = TIED.replace('"Ada"', '"דוד\\u202e"').replace('"Bo"', '"محمد"').replace("5 }, {", "6 }, {")
    page = visit(case=pack(case))
    assert "The order is דוד\N{LEFT-TO-RIGHT MARK}, محمد." in page.text(".why")
    assert page.text("#ruling").endswith("The order is דוד and then محمد.")


def test_the_slider_scrubs_and_each_step_cites_its_rule(visit):
    page = visit(open="fight-ambush-in-the-crypt").change("#fight [type=range]", "1")
    assert page.texts(".timeline .mark[aria-current]") == ["↓ Below Knight"]
    assert page.texts(".timeline .order-now bdi")[:3] == ["Chief", "Knight", "Scout"]
    assert page.find(".steps [aria-current] a")["href"] == "/rules?rule=order.move-down"
    assert page.texts(".steps [aria-current] .cite .badge")[0] == "post + our ruling"
    assert "editor" not in page.replies[-1]["regions"]


def test_readings_are_compared_and_missing_dice_are_asked_for(visit):
    page = visit(open="surprise-mutual").send("look_at", value="readings")
    basic = '[data-key="surprise_rules=basic-set"]'
    assert "nobody 16.7% (1/6)" in page.texts(f"{basic} mark")
    assert "quick_contest=margin-only" in page.text("#idle")
    assert "Give its total first" in page.click(f"{basic} .adopt").toasts[0]
    assert "1d6 cannot roll 9" in page.change(f"{basic} input", "9").toasts[0]

    page.change(f"{basic} label:first-child input", "6").change(f"{basic} label:nth-child(2) input", "1")
    assert page.text(f"{basic} .badge") == "changes the outcome"
    assert "Goblins are surprised." in page.click(f"{basic} .adopt").text("#ruling")
    assert "surprise_rules=basic-set" in page.text("#verdict")


def test_the_tab_says_no_only_where_nothing_changes(visit):
    page = visit(case=pack(TIED.replace("5 }, {", "6 }, {")))
    assert page.text("#matters") == "Only if initiative is rolled"
    assert visit(open="noir-tie").text("#matters") == "No"
    page.send("add_item", row="r-script", what="act").send("add_item", row="r-script", what="move-down")
    assert page.text("#matters").startswith("Yes")
    assert "move_down_after_acting=same-round" not in page.send("look_at", value="readings").text("#idle")


def test_a_late_difference_in_a_long_list_is_brought_into_view():
    before = [str(n) for n in range(500)]
    left, right = marked(before, [*before[:300], "new", *before[300:]])
    assert right[:4] == [("…", False), ("298", False), ("299", False), ("new", True)]
    assert [item for item, differs in left if differs] == []


def test_each_way_of_sharing_carries_the_dice_in_place_of_the_seed(visit):
    page = visit(case=pack(TIED))
    link = effect(page.click("#copy-link"), "copy")["text"]
    post = effect(page.click("#copy-markdown"), "copy")["text"]
    forum = effect(page.click("#copy-bbcode"), "copy")["text"]
    file = effect(page.click("#download"), "download")["text"]
    to_table = urlsplit(page.find("#to-table")["href"])
    assert to_table.path == "/table"
    for text in [
        visit(**dict(parse_qsl(urlsplit(link).query))).view.text,
        visit().change("#case-search", link).view.text,
        visit().send("open_pasted", text=post).view.text,
        visit().change("#case-search", post).view.text,
        visit().change("#case-search", forum).view.text,
        visit().upload("open_files", {"case.toml": file.encode("utf-16")}).view.text,
        unpack(dict(parse_qsl(to_table.query))["case"]),
    ]:
        assert "seed" not in text
        assert run(read_case(text)).fields == page.view.result.fields


def test_a_post_that_has_lost_its_lines_never_opens_another_case(visit):
    page = visit(open="order-move-down-after-acting")
    post = " ".join(effect(page.click("#copy-markdown"), "copy")["text"].split())
    assert visit().change("#case-search", post).submit("[role=search] form").view.text == ""


def test_with_a_site_links_and_posts_lead_there(visit, monkeypatch):
    monkeypatch.setenv(SITE_VARIABLE, "https://example.org/games/")
    page = visit(open="noir-tie")
    link = effect(page.click("#copy-link"), "copy")["text"]
    assert link == "https://example.org/games/cases/noir-tie/"
    edited = visit(open="noir-tie")
    edited.view.text = page.view.text.replace('title = "', 'title = "My ')
    assert effect(edited.click("#copy-link"), "copy")["text"].startswith(
        "https://example.org/games/cases/?case=1."
    )
    assert page.find("#to-table")["href"].startswith("/table?case=")
    for pasted in (
        link,
        *(effect(page.click(it), "copy")["text"] for it in ("#copy-markdown", "#copy-bbcode")),
    ):
        assert link in pasted
        assert visit().change("#case-search", pasted).view.result.fields == page.view.result.fields


def test_a_saved_web_page_stands_alone_and_keeps_names_as_text(visit):
    name = "</title><script>x</script>"
    text = casebook()["fight-ambush-in-the-crypt"].replace("Knight", name).replace("How does", name)
    page = visit(case=pack(text))
    saved = effect(page.click("#save-page"), "download")
    soup = BeautifulSoup(saved["text"], "html.parser")
    assert saved["name"].endswith(".html") and soup.title.text == soup.h1.text == page.text("h1")
    assert not soup.select("script, link, img, button, [src]") and "127.0.0.1" not in saved["text"]
    assert " ".join(soup.select_one(".verdict").text.split()) == page.text("#verdict")
    assert name in [each.text for each in soup.select(".timeline th bdi")]
    cited = {each["href"] for each in soup.select("a.rule")}
    assert cited and cited <= {f"#{each['id']}" for each in soup.select(".sources dt")}
    assert all(rule.summary in soup.text for rule in page.view.result.cites)
    assert read_case(soup.pre.text) == read_case(text)


def test_every_built_in_case_makes_a_web_page_with_each_of_its_rulings():
    for name, text in casebook().items():
        result = run(read_case(text))
        page = unescape(web_page(result))
        assert all(clipped(entry.why.text) in page for entry in result.log), name


@pytest.mark.parametrize(
    ("name", "marks"),
    [
        ("injury-collapse", ["Collapses"]),
        ("injury-fall", ["Falls"]),
        ("down-is-passed-over", ["Goes down", "Wakes"]),
        ("surprise-night-camp", ["Asleep", "Wakes"]),
        ("stun-with-a-penalty", ["Stunned", "Stun ends"]),
        ("wait-cascade", ["Cascade: 1 of 2", "Cascade: 2 of 2"]),
        ("wait-interrupts", [", interrupted", "Triggered: "]),
    ],
)
def test_the_timeline_shows_real_play(name, marks):
    drawn = timeline(read_case(casebook()[name]))
    assert all(mark in drawn for mark in marks)


def test_a_newcomers_row_never_stands_above_those_who_opened_the_fight():
    drawn = timeline(read_case(casebook()["fight-ambush-in-the-crypt"]))
    rows = re.findall(r'<tr data-key="(.*?)"', drawn)
    assert rows == ["Scout", "Chief", "Knight", "Orc 1", "Orc 2", "Wizard", "Elemental"]


def test_the_timeline_numbers_every_maneuver_in_the_order_taken():
    for name, text in casebook().items():
        if (result := run(read_case(text))).fight:
            marks = History.of(result.case).marks
            numbered = sorted(
                (at, it.place, who) for (who, at), row in marks.items() for it in row if it.place
            )
            assert [(at, who) for at, _, who in numbered] == [(it.round, it.who) for it in result.turns], name


@pytest.mark.parametrize(
    "link",
    [
        {"case": "1.AAAA"},
        {"case": pack(TIED)[:-9]},
        {"open": "../x"},
        {"draft": "../../x"},
        {"draft": "0" * 12},
    ],
)
def test_a_bad_link_explains_itself_over_the_casebook(visit, tmp_path, link):
    page = visit(**link)
    assert page.text("[role=alert]").startswith("The link did not open")
    assert page.soup.select(".question") and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "past",
    [
        TIED.replace("[]", f"[{waits('x' * 400_000, 100_000)}]"),
        TIED.replace("5 }", "5, tie_dice = [" + "1," * 1000 + "] }"),
        TIED + "\n" * 1_100_000,
    ],
    ids=["a trigger repeated", "tie dice", "lines"],
)
def test_a_limit_holds_for_a_link_a_file_and_a_paste(visit, past):
    for page in (
        visit(case=pack(past)),
        visit().upload("open_files", {"case.toml": past.encode()}),
        visit().send("open_pasted", text=past),
    ):
        assert "past the limit" in page.text("#case-error") and page.view.result is None


def test_a_number_too_long_to_print_is_an_ordinary_error(visit):
    page = visit(case=pack(TIED.replace("seed = 3", "seed = 0x" + "F" * 5000)))
    assert "Use a smaller one" in page.text("#case-error")


def test_an_edit_survives_a_reload_even_with_an_error_in_it(visit):
    page = visit(open="noir-tie").send("type_text", value="game = [\0")
    assert visit(**address(page)).view.text == "game = [\0"


def test_two_tabs_on_one_draft_lose_neither_edit(visit):
    first = visit(new="gurps").change("#f-question", "Start?")
    second = visit(**address(first))
    first.change("#f-question", "First?")
    second.change("#f-question", "Second?")
    assert sorted(visit().texts(".draft a")) == ["First?", "Second?"]


def test_edited_copies_of_one_case_are_dated_and_told_apart(visit):
    visit(open="order-move-down-after-acting").change("#f-combatants-2-basic_speed", "6.5")
    visit(open="order-move-down-after-acting").click("#r-script-add-stun")
    page = visit()
    assert sorted(page.texts(".draft .changes")) == ["+ step 4 stun", "Orc Speed: 6.5"]
    assert all(datetime.fromisoformat(it["datetime"]) <= datetime.now() for it in page.soup.select("time"))
    assert len(page.soup.select(".draft time")) == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_is_put_in_the_folder_is_one_of_your_cases(visit, tmp_path, encoding):
    (file := tmp_path / "cases" / "Zoë's ambush v1.2.toml").parent.mkdir()
    text = f'question = "Is Zoë first?"\n{TIED}' + "# é\n" * 3000
    file.write_text(text, encoding, newline="\r\n")
    (file.parent / "._litter.toml").write_bytes(b"\0\5")
    page = visit()
    assert (page.texts(".draft a"), page.texts(".changes")) == (["Is Zoë first?"], [file.name])
    assert page.click(".draft a").view.text == text and page.view.result
    page.change("#f-question", "Is she?").click("#browse").click(".draft button").click("#restore")
    assert [*file.parent.glob("[!.]*")] == [file] and read_case(file).question == "Is she?"


def test_a_deleted_draft_can_be_brought_back(visit):
    page = visit(new="gurps").change("#f-question", "Mine?").click("#browse").click(".draft button")
    assert not visit().soup.select(".draft")
    assert page.click("#restore").text("h1") == "Mine?"
    assert visit().texts(".draft a") == ["Mine?"]


def test_a_failure_to_save_is_said_and_the_edit_stays(visit, tmp_path):
    (tmp_path / "cases").write_text("in the way", encoding="utf-8")
    page = visit(new="gurps").change("#f-question", "Mine?")
    assert "not being saved" in page.text("[role=alert]")
    assert page.click("#browse").click("#go-back").text("h1") == "Mine?"


def test_a_long_case_is_shown_in_part_and_compared_on_request(visit, monkeypatch):
    monkeypatch.setattr("turnorder.cases.Comparison.forecasts", lambda *_: {})  # Most of the time taken.
    page = visit(case=pack(HORDE % 300))
    assert "300 maneuvers" in page.text("#ruling")
    assert len(page.html) < 150_000
    assert "Orc 199" in page.change("#fight [type=range]", "200").text("#now")
    page.send("look_at", value="readings").click("#compare")
    assert page.text("#matters") == "Yes: 4 options"
    assert len(page.html) < 150_000


def test_the_page_answers_while_a_case_at_the_limits_plays_and_an_edit_stops_it(visit):
    async def use():
        page = visit(case=pack(HORDE % 100_000))
        job = page.view._session.opened.job
        while not job.steps:
            await asyncio.sleep(0.01)
        assert "Playing a long case" in page.send("edit_as", value="text").text("#pending")
        page.change("#case-text", TIED)
        await asyncio.gather(*page.view._tasks)
        assert job.steps < 100_000
        assert page.view.result.case == read_case(TIED) and page.text("#matters") != "…"

    with ThreadPoolExecutor() as apart:  # Playwright may have left a loop running in this thread.
        apart.submit(asyncio.run, use()).result()


def test_a_notebook_opens_a_name_a_file_a_text_a_link_or_a_case(tmp_path):
    text = casebook()["noir-tie"]
    file = tmp_path / "mine.toml"
    file.write_text(text, encoding="utf-8")
    for given in (
        "noir-tie",
        file,
        str(file),
        text,
        f"http://localhost/cases?case={pack(text)}",
        "http://localhost/cases?open=noir-tie",
        "https://example.org/games/cases/noir-tie/",
        read_case(text),
    ):
        assert Casebook(given).result.case == read_case(text)
    assert not Driver(Casebook("noir-tie")).soup.select('#copy-link, a[href^="/"]')
    with pytest.raises(InputError, match='Did you mean "noir-tie"'):
        Casebook("noir-ti")
