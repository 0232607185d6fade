"""Moving between lessons, links to them, and one lesson in a notebook."""

from urllib.parse import parse_qsl

import pytest

from tests.widgets.driver import Driver
from tests.widgets.lessons.oracle import STRESSED
from turnorder import InputError
from turnorder_widgets import Lesson, Lessons
from turnorder_widgets.lessons.course import COURSE

SCRIPT = '"><script>alert(1)</script>'


def link_of(page):
    return dict(parse_qsl(page.find("[data-query]")["data-query"]))


def test_the_course_opens_on_a_chart_and_leads_through_every_lesson_to_practice():
    page = Driver(Lessons())
    assert page.toasts == []
    for name in STRESSED:
        soup = page.soup
        assert soup.article["data-key"] == name
        for part in ("[type=range]", ".chart text", ".sentence strong", ".rules .cite", ".remember p"):
            assert soup.select(part), (name, part)
        assert "**" not in soup.text and "_" not in soup.select_one(".story").text
        page.click(".remember button")
    assert page.text("h1") == "You be the GM"
    assert link_of(page.press("p"))["lesson"] == "double-whammy"


def test_lessons_keep_their_own_settings_though_they_share_a_name():
    page = Driver(Lessons({"lesson": "clumsy-knight", "knight": "12"}))
    slider = "[data-region=control-knight] input"
    assert page.send("go", name="round-the-corner").find(slider)["value"] == "15"
    page.send("adjust", name="knight", value="12")
    assert page.find(slider)["min"] == "7"
    back = page.send("go", name="practice").send("go", name="clumsy-knight").find(slider)
    assert (back["min"], back["value"]) == ("6", "12")


@pytest.mark.parametrize("name", COURSE)
def test_a_link_reopens_every_setting(name):
    page = Driver(Lessons({"lesson": name})).send("project")
    for control in COURSE[name].controls.values():
        other = next(value for value in control.labels if value != control.default)
        page.send("adjust", name=control.name, value=other)
    reopened = Driver(Lessons(link_of(page)))
    assert reopened.regions == page.regions
    assert reopened.toasts == []


def test_copy_link_gives_the_whole_address(monkeypatch):
    monkeypatch.setenv("TURNORDER_ORIGIN", "http://127.0.0.1:8866")
    (effect,) = Driver(Lessons({"lesson": "6", "iq": "8"})).send("copy_link").effects
    assert effect["text"] == "http://127.0.0.1:8866/lessons?lesson=combat-reflexes&iq=8&speed=6"


@pytest.mark.parametrize(
    "bad",
    ["", "-1", "1e1", "12.5", "nan", "²", "9" * 5000, SCRIPT, "{{ 7 * 7 }}", "\x00", "\ud800", "__class__"],
    ids=lambda bad: ascii(bad[:12]),
)
def test_a_bad_link_says_what_it_ignored_and_keeps_the_rest(bad):
    page = Driver(
        Lessons({"lesson": "quick-contest", "score": bad, "rival": "7", bad: "1", "projector": bad})
    )
    assert link_of(page) == {"lesson": "quick-contest", "score": "12", "rival": "7"}
    (toast,) = page.toasts
    assert "score: " in toast and "Use a whole number from 3 to 18." in toast and len(toast) < 200

    lost = Driver(Lessons({"lesson": bad}))
    assert lost.regions == Driver(Lessons()).regions
    assert "lesson: " in lost.toasts[0]

    practice = Driver(Lessons({"lesson": "practice", "kind": bad, "question": bad}))
    assert "kind: " in practice.toasts[0] and "question: " in practice.toasts[0]
    assert "<script" not in "".join(practice.regions.values())


@pytest.mark.parametrize(
    ("action", "arguments"),
    [
        ("adjust", {"name": "score", "value": 99}),
        ("adjust", {"name": "score", "value": [12]}),
        ("adjust", {"name": "tally", "value": 3}),
        ("press", {"button": "1000000000"}),
        ("guess", {"option": SCRIPT}),
        ("go", {"name": "nowhere"}),
        ("unfold", {"part": "../frame", "value": True}),
        ("answer", {"option": "Ada"}),
    ],
)
def test_a_bad_request_is_refused_and_changes_nothing(action, arguments):
    page = Driver(Lessons()).send(action, **arguments)
    assert len(page.toasts) == 1
    assert page.replies[-1]["regions"] == {}


def test_a_lesson_stands_alone_in_a_notebook():
    page = Driver(Lesson(2, knight=12, load=2, behind=False))
    assert page.texts(".sentence strong") == STRESSED["clumsy-knight"](15, 13, 12, 2, False)
    assert page.soup.select("nav, a, .remember button") == []


@pytest.mark.parametrize(
    ("name", "settings", "fix"),
    [
        ("clumsy-night", {}, 'Did you mean "clumsy-knight"'),
        ("clumsy-knight", {"night": 9}, 'Did you mean "knight"'),
        ("clumsy-knight", {"knight": 40}, "from 6 to 18"),
        ("clumsy-knight", {"behind": "yes"}, "True or False"),
        ("three-ways", {"meeting": "duel"}, '"ambush" or "corner"'),
    ],
)
def test_a_teachers_slip_names_its_fix(name, settings, fix):
    with pytest.raises(InputError, match=fix):
        Lesson(name, **settings)
