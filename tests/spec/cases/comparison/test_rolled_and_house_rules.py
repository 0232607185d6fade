"""Rolled initiative and the house rules that declare dice, in comparisons and switches of readings."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from tests.spec.cases.oversized import fight, orc, turns
from turnorder import house_rule
from turnorder.cases import Comparison, compare, forecast, read_case, run, write_case
from turnorder.cases.comparison.rerun import switched
from turnorder.cases.render.markdown import markdown
from turnorder.cases.render.verdict import verdict


@house_rule("turn_order", dice="2d6", each_round=True)
def two_dice(combatant, roll):
    """Initiative is 2d plus DX."""
    return combatant.dx + roll


@house_rule("surprise_contest", dice=("2d6", "2d6"))
def best_of_two(side, other):
    """A side whose better roll is 3 worse than the other's loses three maneuvers."""
    return 3 * (other.has_chance and min(side.roll) - min(other.roll) >= 3)


@house_rule("recovery")
def eases(combatant, kind, failures):
    """Each failure adds 2."""
    return combatant.iq + 2 * failures


RULES = [two_dice, best_of_two, eases]
EACH_ROUND = """game = "gurps"
readings.turn_order = "rolled-each-round"
combatants = [
  { name = "Ada", side = "Party", basic_speed = 6.25, initiative_dice = [1, 6, 2] },
  { name = "Orc", side = "Orcs", basic_speed = 6, initiative_dice = [5, 1, 4] },
]
script = [
  { do = "stun", who = "Ada" }, { do = "act" }, { do = "act", roll = 18 },
  { do = "act", roll = 3 }, { do = "act" },
]
"""
AMBUSH = """game = "gurps"
combatants = [
  { name = "Ada", side = "Party", basic_speed = 7, stealth = 12 },
  { name = "Orc", side = "Orcs", basic_speed = 5 },
]
script = [{ do = "act" }, { do = "act", roll = 12 }]
[surprise]
cover = true
sides.Party = { sneaking = true, roll = 5 }
sides.Orcs = { roll = 15 }
"""


def dice(case, purpose):
    rolled = (it for entry in run(case).log for it in entry.dice if it.roll.purpose == purpose)
    return sorted(((it.roll.who, it.total) for it in rolled), key=lambda it: it[0])


def option(comparison, name):
    return next(each for each in comparison.alternatives if each.name == name)


def test_a_recovery_roll_is_not_mixed_up_with_the_initiative_that_comes_in_its_step():
    comparison = compare(EACH_ROUND)
    for order in ("individual", "rolled"):
        rerun = comparison.rerunner.as_case({"turn_order": order})
        assert dice(rerun, "recovery") == [("Ada", 18), ("Ada", 3)]
    assert dice(rerun, "initiative") == [("Ada", 1), ("Orc", 5)]
    assert option(comparison, "feint_in_haste=whole-slot").effect == "none"


def test_the_initiative_that_a_seed_rolled_stays_with_its_round():
    case = read_case(EACH_ROUND)
    bare = tuple(replace(each, initiative_dice=()) for each in case.combatants)
    seeded = replace(case, seed=4, combatants=bare)
    comparison = compare(seeded)
    rerun = comparison.rerunner.as_case({"stun_penalty_ends": "next-turn"})
    assert dice(rerun, "initiative") == dice(seeded, "initiative") and len(dice(rerun, "initiative")) == 6
    assert option(comparison, "feint_in_haste=whole-slot").extra == ()


def test_totals_of_one_die_are_not_reused_for_two_and_everyones_are_asked_for_at_once():
    comparison = compare(EACH_ROUND, house_rules=RULES)
    found = option(comparison, "turn_order=two-dice")
    assert [it.name for it in found.missing] == ["Ada: initiative roll (2d6)", "Orc: initiative roll (2d6)"]
    totals = comparison.rerunner.rolled(found.chosen, Random(1))
    assert "Orc: initiative roll for round 3 (2d6)" in totals
    assert not option(Comparison(comparison.case, totals, house_rules=RULES), found.name).missing


def test_a_side_that_rolls_twice_has_a_list_of_totals():
    found = option(compare(AMBUSH, house_rules=RULES), "surprise_contest=best-of-two")
    names = [it.name for it in found.missing]
    assert (found.effect, names[:2]) == (
        "odds",
        ["Party: surprise roll (2d6)", "Party: surprise roll 2 (2d6)"],
    )
    supplied = Comparison(read_case(AMBUSH), dict(zip(names, (4, 9, 12, 8), strict=True)), house_rules=RULES)
    text = write_case(supplied.rerunner.as_case(found.chosen))
    assert "roll = [4, 9]" in text
    result = run(text, house_rules=RULES)
    assert verdict(result)[0] == "Orcs are surprised for at least 3 maneuvers."
    assert read_case(markdown(result), RULES) == result.case


def test_a_rule_for_recovery_shows_in_the_next_roll():
    found = option(compare(AMBUSH, house_rules=[eases]), "recovery=eases")
    assert (found.effect, "against 12" in found.notable[0].after[0]) == ("outcome", True)


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        (AMBUSH, {"surprise_rules": "basic-set"}),
        (AMBUSH, {"surprise_contest": "best-of-two"}),
        (EACH_ROUND, {"turn_order": "two-dice"}),
    ],
)
def test_switching_back_brings_back_the_typed_rolls(text, chosen):
    case = read_case(text)
    there = switched(case, chosen, RULES)
    assert (
        switched(there, case.readings, RULES, earlier=[case])
        == case
        != replace(there, readings=case.readings)
    )


def test_expected_maneuvers_are_those_of_the_case_before_any_roll():
    comparison, unrolled = compare(AMBUSH), AMBUSH.replace(", roll = 12", "").replace("roll = 15", "")
    unrolled = unrolled.replace(", roll = 5", "")
    for row in comparison.as_json():
        theirs = forecast(unrolled, 3, readings={row["reading"]: row["option"]}).maneuvers_by_side
        assert {side: Fraction(it) for side, it in row["maneuvers"]["after"].items()} == theirs
    assert comparison.changes_maneuvers("surprise_rules=basic-set")
    assert "Expected maneuvers in 3 rounds, before any roll, as it is: Party 3.00" in str(comparison)


def test_a_forecast_that_would_take_long_is_left_out_and_says_so():
    cast = ", ".join(f'{{ name = "N{n}", side = "S", basic_speed = {5 + n / 4} }}' for n in range(9))
    comparison = compare(
        f'game = "gurps"\ncombatants = [{cast}]\nscript = [{{ do = "act", maneuver = "aim" }}]'
    )
    assert comparison.maneuvers() == "S 27.00."
    assert "too many ways" in comparison.maneuvers("turn_order=rolled")


def test_whatever_can_be_played_can_be_compared(monkeypatch):
    monkeypatch.setattr("turnorder.cases.play.budget.MAX_WORK", 100_000)
    comparison = compare(fight([orc()], turns(50)))
    assert option(comparison, "turn_order=fastest-side-first").effect == "none"
    costly = option(comparison, "turn_order=rolled-each-round")
    assert costly.effect == "unknown" and "limit on work" in costly.fault[0].after[0]


def test_only_the_readings_that_a_case_consults_are_played():
    played = {it.reading.name for it in compare(fight([orc()], turns(3))).alternatives if it.is_consulted}
    assert played == {"turn_order"}


def test_a_seeded_case_too_gets_its_typed_rolls_back():
    case = read_case("seed = 2\n" + AMBUSH)
    back = switched(switched(case, {"surprise_rules": "basic-set"}), case.readings, earlier=[case])
    assert (back.surprise, run(back).log) == (case.surprise, run(case).log)


@pytest.mark.parametrize(("speed", "effect"), [(7, "odds"), (9.75, "odds"), (10, "unknown")])
def test_rolling_initiative_changes_the_odds_only_where_it_could_change_the_order(speed, effect):
    text = AMBUSH.replace("basic_speed = 7", f"basic_speed = {speed}")
    assert option(compare(text), "turn_order=rolled").effect == effect
