"""Each lesson's numbers and charts, from one end of its controls to the other."""

import re
from itertools import product
from random import Random

import pytest
from bs4 import BeautifulSoup

from tests.widgets.driver import Driver
from tests.widgets.lessons import oracle
from turnorder import gurps
from turnorder.cases import GurpsCase, forecast
from turnorder_widgets import Lesson
from turnorder_widgets.lessons.course import COURSE

each_lesson = pytest.mark.parametrize("name", oracle.STRESSED)


def settings_of(name, samples):
    """Every combination of the controls' ends, and some of what lies between."""
    controls, random = COURSE[name].controls, Random(name)
    values = [list(control.labels) for control in controls.values()]
    ends = product(*((each[0], each[-1]) for each in values))
    between = ([random.choice(each) for each in values] for _ in range(samples))
    return [dict(zip(controls, each, strict=True)) for each in (*ends, *between)]


def unfolded(name, **settings):
    page = Driver(Lesson(name, **settings))
    return page.send("unfold", part="numbers", value=True).send("unfold", part="working", value=True)


@each_lesson
def test_the_sentence_agrees_with_counting_the_dice(name):
    for settings in settings_of(name, 100):
        stressed = re.findall(r"\*\*(.+?)\*\*", COURSE[name](**settings).sentence())
        assert stressed == oracle.STRESSED[name](**settings), settings


@each_lesson
def test_marks_stay_in_the_picture_and_tables_are_whole(name):
    for settings in Random(0).choices(settings_of(name, 10), k=12):
        lesson = COURSE[name](**settings)
        table = lesson.numbers()
        for drawing in BeautifulSoup("".join(lesson.charts()), "html.parser").select("figure > svg"):
            *_, width, height = map(float, drawing["viewbox"].split())
            for mark, (edge, size, most) in product(
                drawing, (("x", "width", width), ("y", "height", height))
            ):
                start = float(mark.get(edge) or mark.get(f"c{edge}") or 0)
                assert 0 <= start <= start + float(mark.get(size, 0)) <= most, (settings, mark)
        assert {len(row) for row in table.rows} == {len(table.head)}
        assert lesson.working()


@each_lesson
def test_a_slider_sends_little_and_leaves_the_page_as_if_opened_there(name):
    page, settings = Driver(Lesson(name)), {}
    sliders = [each for each in COURSE[name].controls.values() if each.kind == "slider"]
    assert 1 <= len(sliders) <= 3
    for slider in sliders:
        for value in (slider.high, slider.low):
            page.send("adjust", name=slider.name, value=str(value))
            settings[slider.name] = value
            sent = page.replies[-1]["regions"]
            assert "main" not in sent
            assert sum(map(len, sent.values())) < 9000
    assert page.regions == Driver(Lesson(name, **settings)).regions


def test_the_tally_approaches_the_exact_odds_and_starts_again_at_new_scores():
    page = Driver(Lesson("quick-contest", score=13, rival=10))
    page.view._topic.random.seed(1)
    assert re.search(r"won [01] of 1,", page.click(".buttons button").text(".sentence"))
    for _ in range(10):
        page.send("press", button="1000")
    won = int(re.search(r"won ([\d,]+) of 10,000", page.text(".sentence"))[1].replace(",", ""))
    assert won / 10_000 == pytest.approx(oracle.contest(13, 10)[0], abs=0.015)
    assert "of 1,000," in page.send("press", button="1000").text(".sentence")
    assert "So far" not in page.change("[type=range]", "14").text(".sentence")


def test_the_risk_of_sneaking_and_of_walking_at_each_stealth():
    rows = unfolded("round-the-corner", per=13).soup.select(".numbers tbody tr")
    curves = COURSE["round-the-corner"](per=13).curves().values()
    for knight, row in zip(range(7, 19), rows, strict=True):
        assert [oracle.shown(curve[knight]) for curve in curves] == oracle.round_the_corner(knight, 11, 13)
        assert [cell.text for cell in row.select("td")] == oracle.round_the_corner(knight, 11, 13)


@each_lesson
def test_our_own_words_are_explained_where_they_are_met(name):
    page = unfolded(name)
    for part in (".story", ".rules", ".working", ".guess", ".stage"):
        explained = " ".join(page.texts(f"{part} dfn, .story dfn"))
        used = re.findall(r"\b(post|our ruling|slot|reading|DFRPG)\b", page.text(part))
        assert [term for term in used if term not in explained] == []
    assert page.texts(".rules li > b") == [rule.title for rule in COURSE[name].rules]


def test_the_three_fights_in_words():
    page = unfolded("wait-or-move-down", plan="aim")
    assert page.texts(".numbers tbody tr:nth-child(2) td") == [
        "Scout: Aim, Orc: Attack, Knight: Attack",
        "Orc: Attack, Knight: Attack, Scout: Aim",
        "Scout: Aim (extra), Orc: Attack, Knight: Attack",
    ]
    assert "Refused" in page.text(".chart")
    assert "cannot Wait to Aim" in page.text(".sentence") and "by Waiting" not in page.text(".sentence")
    assert "Refused" not in page.send("adjust", name="plan", value="attack").text(".chart")
    assert page.text(".numbers td").endswith("Knight: Move, Scout: Attack (triggered)")


@pytest.mark.parametrize(("speed", "place"), [(8, 0), (7, 1), (5, 2), (4, 3)])
def test_the_wolf_sits_out_a_round_and_then_takes_its_place(speed, place):
    page = unfolded("haste-and-slow", haste=0, wolf=speed)
    others = ["Orc", "Fencer", "Ogre"]
    later = [*others[:place], "Wolf", *others[place:]]
    assert page.texts(".numbers td:nth-of-type(1)") == others + later + later


@pytest.mark.parametrize(("ht", "wounds", "bonus"), [(10, 10, 0), (8, 59, 0), (16, 19, 4), (12, 20, 1)])
def test_the_knight_stays_up_as_often_as_in_a_forecast(ht, wounds, bonus):
    knight = gurps.Combatant("Knight", "Party", 5, ht=ht, hp=10, wounds=wounds, consciousness_bonus=bonus)
    fights = forecast(GurpsCase(combatants=(knight,)), 10)
    once, _, thrice, *_ = map(oracle.shown, fights.acts["Knight"])
    page = Driver(Lesson("on-your-feet", ht=ht, wounds=wounds, bonus=bonus))
    assert page.texts(".sentence strong") == [once, oracle.tenths(fights.maneuvers["Knight"]), thrice]
    assert page.text(".chart text.figure") == once
