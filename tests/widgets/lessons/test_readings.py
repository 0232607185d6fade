"""Lessons under other readings and house rules."""

import re
from fractions import Fraction

import pytest
from ipywidgets import link

from tests.widgets.driver import Driver
from tests.widgets.lessons import oracle
from tests.widgets.lessons.test_course import link_of
from tests.widgets.lessons.test_guesses import random_settings
from turnorder import InputError, gurps, house_rule, sword_noir
from turnorder.cases import GurpsCase, forecast
from turnorder.games import READINGS
from turnorder_widgets import Lesson, Lessons, ReadingsPicker
from turnorder_widgets.lessons.course import COURSE
from turnorder_widgets.lessons.questions import question


@house_rule("group_stealth")
def average(scores):
    """A side rolls its average Stealth."""
    return sum(scores) // len(scores)


@house_rule("quick_contest")
def low_roll(score, roll, rival_score, rival_roll):
    return rival_roll - roll


@house_rule("surprise_rules")
def numbers_count(side, other):
    return 30 * (len(side) - len(other))


@house_rule("surprise_contest", dice="1d6")
def dead_band(side, other):
    return other.has_chance and other.roll - side.roll >= 3


@house_rule("recovery")
def eases(combatant, kind, failures):
    return combatant.iq + 2 * failures


@house_rule("turn_order", dice="2d6", each_round=True)
def dice_alone(combatant, roll):
    return roll


@house_rule("outnumbered")
def one_each(opponents):
    return -opponents


HOUSE_RULES = (average, low_roll, numbers_count, dead_band, eases, dice_alone, one_each)


def stressed(lesson):
    return re.findall(r"\*\*(.+?)\*\*", lesson.sentence())


@pytest.mark.parametrize("name", oracle.STRESSED)
def test_a_lesson_follows_each_reading_that_it_consults(name):
    others = [(key, it.name) for key in COURSE[name].consults for it in READINGS[key].options[1:]]
    others += [(it.reading, it) for it in HOUSE_RULES if it.reading in COURSE[name].consults]
    for (key, choice), settings in zip(others * 3, random_settings(name, 3 * len(others)), strict=True):
        lesson = COURSE[name]({key: choice}, **settings)
        lesson.guess(lesson.choices[0])
        assert stressed(lesson) and all(lesson.charts()) and lesson.numbers().rows and lesson.working()
        assert not re.search("nobody who came|Quick Contest: her", lesson.sentence())


def test_a_house_rule_changes_the_sentence_the_chart_and_the_guess():
    page = Driver(Lesson("clumsy-knight", readings={"group_stealth": "average"}, house_rules=[average]))
    assert page.text(".sentence strong") == oracle.shown(oracle.contest(12, 11)[0])
    assert "at 12 against 11" in page.text(".sentence") and "worst" not in page.text(".chart")
    assert "its average Stealth" in page.text(".played-with") and "usual rules" in page.text(".remember")
    assert "which are equal" in page.send("guess", option="The scout's").text("#verdict.good")
    page.change(".played-with input", False)
    assert page.view.readings == {} and "worst" in page.text(".chart")


def test_basic_set_makes_stealth_count_for_nothing():
    page = Driver(Lesson("clumsy-knight", readings=gurps.Readings(surprise_rules="basic-set")))
    assert page.text(".sentence strong") == oracle.shown(Fraction(15, 36))
    assert "one die each" in page.text(".sentence") and "worst" not in page.text(".chart")
    assert page.send("guess", option="Nobody's").text("#verdict b") == "✓ Right: Nobody's."
    thief = Driver(Lesson("who-rolls", readings={"surprise_rules": "basic-set"}))
    assert thief.texts(".questions .figure") == ["Yes", "Yes"]


@pytest.mark.parametrize("rule", ["dfrpg", "dfrpg-with-leaders", numbers_count])
def test_the_thiefs_three_questions_are_answered_whatever_is_added_to_the_scores(rule):
    page = Driver(Lesson("who-rolls", readings={"surprise_rules": rule}, dog=True))
    assert page.texts(".questions .figure") == ["Yes"] * 3 and "Smell" in page.texts(".questions li")[2]


def test_a_lesson_that_compares_rules_adds_a_house_rule_beside_them():
    usual, own = Driver(Lesson(5)), Driver(Lesson(5, readings={"surprise_contest": dead_band}))
    assert own.texts(".sentence strong") == [*usual.texts(".sentence strong"), oracle.shown(Fraction(30, 36))]
    assert own.texts(".chart figcaption")[3].startswith("House rule dead-band")

    page = Driver(Lesson(9, opponents=6, readings=sword_noir.Readings(outnumbered=one_each)))
    assert page.texts(".key li") == [
        "house rule one-each 50.0%",
        "original rule no roll",
        f"later flat rule {oracle.shown(oracle.attacking(3, 6, flat=True))}",
    ]


@pytest.mark.parametrize("name", ["double-whammy", "seize-or-defend"])
def test_the_flat_rule_agrees_with_counting_the_dice(name):
    for settings in random_settings(name, 30):
        lesson = COURSE[name]({"outnumbered": "flat"}, **settings)
        assert stressed(lesson) == oracle.STRESSED[name](**settings, flat=True)


@pytest.mark.parametrize("readings", [{}, {"surprise_rules": "basic-set"}, {"recovery": eases}])
def test_turns_lost_agree_with_a_forecast(readings):
    novice = gurps.Combatant("Novice", "Party", 6, iq=7)
    acts = forecast(
        GurpsCase(combatants=(novice,), surprise=gurps.Scene(declared=("Party",))), 10, readings=readings
    ).acts["Novice"]
    page = Driver(Lesson("combat-reflexes", iq=7, readings=readings)).send("unfold", part="numbers", value=1)
    lost = [acts[1], acts[2] - acts[1], acts[3] - acts[2], 1 - acts[3]]
    assert page.texts(".numbers td:nth-of-type(1)")[:5] == [
        *map(oracle.shown, lost),
        oracle.tenths(10 - sum(acts)),
    ]


def test_a_summoned_wolf_acts_at_once_where_the_table_plays_so():
    page = Driver(Lesson("haste-and-slow", readings={"summon_first_acts": "next-slot"}))
    assert "the wolf 3 times" in page.text(".sentence") and "sits out" not in page.text(".chart")
    page.view.readings = {"turn_order": "rolled"}
    assert "just one way" in page.text(".sentence") and "sits out" in page.text(".chart")


@pytest.mark.parametrize("order", ["rolled-each-round", "slowest-side-last", dice_alone])
def test_the_blows_that_are_counted_are_those_on_the_timeline(order):
    for settings in random_settings("haste-and-slow", 20):
        lesson = COURSE["haste-and-slow"]({"turn_order": order}, **settings)
        assert "".join(lesson.charts()).count("NO DEFENSE") == int(stressed(lesson)[1].split()[0])


def test_practice_is_marked_under_the_readings():
    practice = COURSE["practice"]({"group_stealth": average, "outnumbered": "flat"})
    for number in range(0, 30, 3):
        posed = question("surprise", number, practice)
        came = [re.findall(r"\d+", fact) for fact in posed.facts[1:] if "behind" not in fact]
        assert int(posed.answer) == sum(int(it) - sum(map(int, load)) for it, *load in came) // len(came)
        posed = question("noir", number, practice)
        assert "flat rule" in posed.facts[-1] and posed.answer != "Automatic loss"


def test_what_only_the_usual_rules_make_true_is_set_apart_under_others():
    page = Driver(Lesson("round-the-corner"))
    assert "cannot surprise anyone" in page.text(".story") and page.soup.select(".story details") == []
    page.change("[data-key=surprise_rules] [value=basic-set]", "basic-set")
    assert "one die each" in page.text(".chart")
    assert "cannot surprise anyone" in page.text(".story details")
    assert page.texts(".story > p") == list(COURSE["round-the-corner"].story)


def test_a_link_carries_the_readings_and_house_rules_in_force(monkeypatch):
    page = Driver(Lessons({"lesson": "2"}, house_rules=[average]))
    before = page.find("[data-query]")["data-query"]
    page.change(".played-with input", True).send("use_reading", name="quick_contest", value="margin-only")
    assert Driver(Lessons(link_of(page), house_rules=[average])).text(".lesson") == page.text(".lesson")

    elsewhere = Driver(Lessons(link_of(page)))
    assert "average" in elsewhere.toasts[0] and elsewhere.view.readings == {"quick_contest": "margin-only"}
    monkeypatch.setenv("TURNORDER_SITE", "https://example.org")
    assert "opens without yours" in page.send("copy_link").effects[0]["done"]
    assert page.send("revisit", query=before).view.readings == {}


def test_readings_are_a_trait_and_go_with_the_course():
    picker, course = ReadingsPicker(), Lessons({"lesson": "2"})
    page = Driver(course)
    link((picker, "value"), (course, "readings"))
    assert page.soup.select(".played-with") == []
    picker.value = {"group_stealth": "covered"}
    assert "at 15 against 11" in page.text(".sentence")
    assert "It plays no part here" in page.send("go", name="11").text(".played-with")
    assert page.change(".played-with input", False).view.readings == {}
    assert picker.value == gurps.Readings()


@pytest.mark.parametrize(
    ("readings", "fix"),
    [({"group_stealth": "average"}, "house_rules"), ({"stealth": "x"}, "not a reading"), ("flat", "dict")],
)
def test_a_slip_in_the_readings_names_its_fix(readings, fix):
    with pytest.raises(InputError, match=fix):
        Lesson("clumsy-knight", readings=readings)
