"""Each guess is marked on the settings that are shown. The answers here are counted from the dice."""

from random import Random

import pytest

from tests.widgets.driver import Driver
from tests.widgets.lessons import oracle
from turnorder_widgets import Lesson, Lessons
from turnorder_widgets.lessons.course import COURSE


def best(scores):
    return tuple(choice for choice, score in scores.items() if score == max(scores.values()))


def best_change(measure, settings, changes, otherwise):
    scores = {choice: measure(**settings | change) for choice, change in changes.items()}
    return best(scores) if max(scores.values()) > measure(**settings) else (otherwise,)


def clumsy_knight(**now):
    changes = {f"The {it}'s": {it: min(now[it] + 3, 18)} for it in ("scout", "wizard", "knight")}
    return best_change(oracle.ambush, now, changes, "Nobody's")


def who_rolls(**now):
    changes = {"Stealth 18": {"stealth": 18}, "Darkvision": {"darkvision": 1}, "Total silence": {"silent": 1}}
    return best_change(oracle.thief, now | {"cover": 0, "dark": 1, "sneaking": 0}, changes, "None of them")


def round_the_corner(knight, goblins, per):
    return best({"Sneaking": oracle.contest(7, goblins)[0] - 1, "Walking": -oracle.contest(goblins, per)[0]})


def haste_and_slow(**now):
    changes = {"Cure the ogre's slowness": {"slow": 0}, "Have the orc Wait": {"waits": True}}
    return best_change(oracle.open_blows, now, changes, "Neither adds any")


def outnumbered(opponents, agility, footwork, flat=False):
    odds = [oracle.attacking(agility + footwork, count, flat=flat) for count in range(1, 5)]
    return best({f"The {nth}": odds[n] - odds[n + 1] for n, nth in enumerate(("second", "third", "fourth"))})


def double_whammy(size, fast, talent, flat=False):
    def risk(opponents, theirs):
        return -oracle.attacking(5, opponents, theirs, flat)

    changes = {
        "One more minion": {"opponents": size + 1},
        "The same gang, as heroes": {"theirs": 2 * fast * size},
    }
    return best_change(risk, {"opponents": size, "theirs": 0}, changes, "Neither costs anything")


def seize_or_defend(**now):
    chance = oracle.seizing(**now | {"tries": 3}) or 0
    return best({"She falls": 1 - chance, "She seizes it": chance})


RIGHT = {
    "quick-contest": (lambda **_: ("Score 10",), "score"),
    "clumsy-knight": (clumsy_knight, "scout wizard knight"),
    "who-rolls": (who_rolls, "cover dark sneaking stealth darkvision silent"),
    "round-the-corner": (round_the_corner, "knight"),
    "three-ways": (lambda **_: ("Basic Set",), "meeting"),
    "combat-reflexes": (lambda **_: ("A brute with IQ 8 and Combat Reflexes",), "iq"),
    "wait-or-move-down": (lambda **_: ("Moving down",), "plan time"),
    "haste-and-slow": (haste_and_slow, "slow waits"),
    "outnumbered": (outnumbered, "opponents"),
    "double-whammy": (double_whammy, "size"),
    "on-your-feet": (lambda **_: ("HT 14, at −25 HP",), "ht wounds"),
    "seize-or-defend": (seize_or_defend, "tries"),
}
"""By lesson, the right choices at any settings, and the settings that its question names."""


def random_settings(name, count):
    controls, random = COURSE[name].controls, Random(name)
    return [{key: random.choice([*it.labels]) for key, it in controls.items()} for _ in range(count)]


@pytest.mark.parametrize("name", oracle.STRESSED)
def test_a_guess_is_marked_on_the_settings_shown(name):
    right, named = RIGHT[name]
    for settings in random_settings(name, 40):
        lesson = COURSE[name](**settings)
        lesson.guess(lesson.choices[0])
        assert lesson.guessed.right == right(**settings), settings
        assert set(lesson.guessed.answer.shown_by) <= set(named.split())
        lesson.set_to(lesson.guessed.answer.shown_by)


@pytest.mark.parametrize("name", ["outnumbered", "double-whammy", "seize-or-defend"])
def test_a_guess_is_marked_under_the_reading_in_force(name):
    for settings in random_settings(name, 30):
        lesson = COURSE[name]({"outnumbered": "flat"}, **settings)
        lesson.guess(lesson.choices[0])
        assert lesson.guessed.right == RIGHT[name][0](**settings, flat=True), settings


@pytest.mark.parametrize("name", oracle.STRESSED)
def test_a_guess_is_marked_and_then_shown(name):
    page = Driver(Lesson(name))
    opening, (right,) = dict(page.regions), RIGHT[name][0](**COURSE[name]().settings)
    wrong = next(option for option in page.texts(".guess button") if option != right)
    assert page.send("guess", option=wrong).text("#verdict b") == f"✗ Not quite. The answer: {right}."
    assert page.send("guess", option=right).text("#verdict b") == f"✓ Right: {right}."
    shown = page.click("#show-me").texts(".sentence strong")
    if name == "double-whammy":  # The answer is already on the chart.
        assert shown[1] in page.text("#verdict")
    else:
        assert page.regions["sentence"] != opening["sentence"]
    assert page.send("start_over").regions == opening


def test_a_teachers_link_is_marked_on_its_own_numbers_and_keeps_them():
    page = Driver(Lessons({"lesson": "clumsy-knight", "wizard": "8", "knight": "13", "load": "1"}))
    opening = dict(page.regions)
    assert page.send("guess", option="The wizard's").text("#verdict b") == "✓ Right: The wizard's."
    page.click("#show-me").click("#show-me")
    assert [it["value"] for it in page.soup.select("[type=range]")] == ["15", "11", "13"]
    assert page.text(".sentence strong") in page.text("#verdict")
    assert page.send("start_over").regions == opening


def test_a_verdict_says_when_the_numbers_have_moved_on():
    page = Driver(Lesson("clumsy-knight")).send("guess", option="The knight's")
    page.view.wizard = 6
    assert page.text(".moved") == "That was marked with “Wizard's Stealth” at 13."
    assert page.texts(".guess button") == ["Guess again", "Start over"]
    assert "Not quite" in page.click(".guess button").send("guess", option="The knight's").text("#verdict")
    page.view.readings = {"group_stealth": "covered"}
    assert page.soup.select("#verdict") == []
