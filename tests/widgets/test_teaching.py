"""`Chart` and `Guess`, as a teacher uses them in a notebook."""

import re
from fractions import Fraction

import pytest
from ipywidgets import IntSlider, dlink

from tests.widgets.driver import Driver
from turnorder import Dice, InputError, chances, gurps, sword_noir
from turnorder.cases import GurpsCase, NoirCase, forecast
from turnorder.estimate import Estimate
from turnorder_widgets import Chart, Guess

HOSTILE = '</text><script>"&'
CAST = (gurps.Combatant("Ada", "Party", 6), gurps.Combatant("Orc", "Orcs", 5, count=3))
AMBUSH = GurpsCase(combatants=CAST, surprise=gurps.Scene(declared=("Orcs",)))


def rows(page):
    return [[cell.text for cell in row.select("th, td")] for row in page.soup.select("tbody tr")]


def test_odds_are_a_bar_with_a_key():
    page = Driver(Chart(gurps.quick_contest_odds(12, 12)))
    assert page.texts(".key li") == ["win 45.4%", "tie 9.3%", "loss 45.4%"]
    page.view.value = chances(lambda total: total <= 10, Dice(3, 6))
    assert page.texts(".key li") == ["True 50.0%", "False 50.0%"]


def test_a_distribution_of_numbers_has_a_column_at_each_and_a_mean():
    page = Driver(Chart(chances(lambda die: (1, 1, 1, 2, 2, 5)[die - 1], Dice(1, 6))))
    xs, heights = ([float(each[it]) for each in page.soup.select("rect")] for it in ("x", "height"))
    assert xs[2] - xs[1] == pytest.approx(3 * (xs[1] - xs[0]), abs=0.5)
    assert heights == pytest.approx([3 * heights[2], 2 * heights[2], heights[2]], abs=0.3)
    assert rows(page) == [["1", "50.0%"], ["2", "33.3%"], ["5", "16.7%"]]
    assert "The mean is 2." in page.text()


def test_curves_are_lines_in_order_of_x_and_follow_a_slider():
    chart = Chart({"Ours": {3: Fraction(1), 1: Fraction(0), 2: Fraction(1, 4)}, "Theirs": {2: 0.5}})
    page, slider = Driver(chart), IntSlider(2)
    dlink((slider, "value"), (chart, "at"))
    x1, y1, x2, y2, x3, y3 = map(int, re.findall(r"\d+", page.find("figure > svg .line")["d"]))
    assert x1 < x2 < x3 and (y1 - y2) / (y1 - y3) == pytest.approx(0.25, abs=0.01)
    assert page.texts(".key li") == ["Ours 25.0%", "Theirs 50.0%"]
    assert rows(page) == [["1", "0%", ""], ["2", "25.0%", "50.0%"], ["3", "100%", ""]]


@pytest.mark.parametrize(
    ("ys", "percent", "words"),
    [([0, 1], None, ["0", "1"]), ([-2, 7.5], None, ["-2", "7.50"]), ([0.25, 0.5], False, ["0.25", "0.50"])],
)
def test_other_numbers_are_not_taken_for_chances(ys, percent, words):
    page = Driver(Chart({"Turns": dict(zip("ab", ys, strict=True))}, percent=percent))
    assert [row[1] for row in rows(page)] == words and "%" not in page.text()
    assert all(0 <= float(it["y"]) <= 310 - float(it["height"]) for it in page.soup.select("rect"))


def test_a_dict_of_numbers_is_odds_only_if_it_adds_up_and_may_be_chances():
    page = Driver(Chart({"Ada": Fraction(3, 4), "Orc": Fraction(1, 4)}))
    assert page.texts(".key li") == ["Ada 75.0%", "Orc 25.0%"]
    page.view.percent = False
    assert rows(page) == [["Ada", "0.75"], ["Orc", "0.25"]]


def test_a_forecast_shows_who_can_act_in_each_round():
    page = Driver(Chart(forecast(AMBUSH, 3)))
    assert rows(page) == [
        ["Ada", "100%", "100%", "100%", "3"],
        ["Orc 1 to Orc 3, each", "0%", "50.0%", "75.0%", "1.25"],
    ]
    assert page.texts(".key li") == ["Ada", "Orc 1 to Orc 3"] and "Estimated" not in page.text()
    duel = NoirCase(characters=(sword_noir.Character("A", "Us"), sword_noir.Character("B", "Them")))
    assert Driver(Chart(forecast(duel, 1))).texts(".key li") == ["Us 50.0%", "Them 50.0%"]


def test_an_estimate_is_never_drawn_as_exact():
    rough = forecast(AMBUSH, 2, samples=20)
    stunned = rough.odds(lambda fight: sum(bool(it.stun) for it in fight.order))
    curves = {"Orc": dict(enumerate(rough.acts["Orc 1"]))}
    worked_out = {"Still stunned": {x: 1 - y for x, y in curves["Orc"].items()}}
    unbounded = {"Odds": {1: 3 / Estimate(1, 20, margin=0.1)}}
    forecasts = rough, forecast(AMBUSH, 1, samples=20)
    for value in (*forecasts, stunned, rough.odds(bool), curves, worked_out, unbounded):
        page = Driver(Chart(value, at=1))
        assert "Estimated, not exact" in page.text(".estimated")
        numbers = [it for it in page.texts("td, .key b, text:not(.tick, .quiet)") if it]
        assert numbers and all("±" in each for each in numbers)


@pytest.mark.parametrize("value", [{}, {"a": {}}, {"a": {0: 0}}, {"a": {1e-9: 1e-9, 1e9: -1e9}}, {None: 2}])
def test_odd_curves_still_draw(value):
    assert Driver(Chart(value)).find("figure").text.strip()


@pytest.mark.parametrize(
    ("value", "fix"),
    [
        ([1, 2], "Give odds"),
        (None, "Give odds"),
        (gurps.surprise(CAST, gurps.Scene()).value, "Give its odds"),
        ({"a": {1: "high"}}, '"high", at 1'),
        ({"a": {1: float("nan")}}, "Give a number"),
        ({"a": dict.fromkeys(range(10_001), 1)}, "10,000 points"),
    ],
)
def test_what_cannot_be_charted_names_its_fix(value, fix):
    with pytest.raises(InputError, match=fix):
        Chart(value)


def test_words_stay_words():
    chart = Chart({HOSTILE: {HOSTILE: 1}}, title=HOSTILE, across=HOSTILE, up=HOSTILE)
    guess = Guess(HOSTILE, [HOSTILE, "b"], HOSTILE, explanation=HOSTILE, value="b")
    for page in map(Driver, (chart, Chart({HOSTILE: Fraction(1)}), guess)):
        assert page.soup.select("script") == [] and HOSTILE in page.text()


def test_a_guess_keeps_its_answer_until_one_is_chosen():
    guess = Guess("Which?", [5, 10, 15], 10, explanation="The middle.")
    page, heard = Driver(guess), []
    guess.observe(lambda change: heard.append(change.new), "value")
    assert guess.value is None and "middle" not in page.html and page.texts("button") == ["5", "10", "15"]
    assert page.click("button").text("#verdict") == "✗ Not quite. The answer: 10. You chose “5”. The middle."
    guess.answer = 5
    assert page.text("#verdict b") == "✓ Right: 5."
    page.click("button").send("guess", option="20")
    assert heard == [5, None] and "one of the choices" in page.toasts[0]


@pytest.mark.parametrize(
    ("choices", "answer", "fix"),
    [(["Yes", "No"], "yes", 'Did you mean "Yes"'), ("ab", "a", "two or more"), ([1, "1"], 1, "differently")],
)
def test_a_slip_in_a_guess_names_its_fix(choices, answer, fix):
    with pytest.raises(InputError, match=fix):
        Guess("Which?", choices, answer)
