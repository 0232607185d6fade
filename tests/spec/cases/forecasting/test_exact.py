"""A forecast agrees with published answers, with brute force, and with icepool."""

import json
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import count, product
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, reject, settings
from hypothesis import strategies as st
from icepool import d6

from tests.spec.cases.forecasting.brute_force import brute_force
from turnorder import house_rule, strategies
from turnorder.cases import GurpsCase, NoirCase, forecast
from turnorder.gurps import (
    Act,
    Approach,
    Change,
    Combatant,
    Defend,
    Down,
    Haste,
    Injure,
    Join,
    MoveDown,
    Remove,
    Scene,
    Stun,
    Trigger,
    Wake,
)
from turnorder.gurps.inline_dice import without_dice
from turnorder.sword_noir import Character

KNOWN = Path(__file__).parent / "known"
EXPECTED = json.loads((KNOWN / "expected.json").read_text(encoding="utf-8"))
ADA, BO, ORC = (
    Combatant("Ada", "Party", 7, hp=10),
    Combatant("Bo", "Party", 6),
    Combatant("Orc", "Orcs", 5, iq=9),
)
AMBUSH = Scene(cover=True, sides={"Party": Approach(sneaking=True)})


@pytest.mark.parametrize("name", EXPECTED)
def test_the_known_answers(name):
    assert forecast(KNOWN / name, EXPECTED[name]["rounds"]).as_json() == EXPECTED[name]["forecast"]


def seen(fight):
    """All of a fight but its tie dice, which a forecast picks."""
    return (
        fight.round,
        fight.marker,
        tuple((it.name, it.down, it.stun, it.latest, it.initiative) for it in fight.order),
    )


def anyone_down(fight):
    return any(each.down for each in fight.order)


def check_against_brute_force(case, rounds, pulse=lambda: None):
    def note(noted, fight, turns):
        taken, was_down = noted or ((), False)
        new = [(it.who, it.round) for it in turns if it.maneuver != "do-nothing" and it.round <= rounds]
        return tuple(sorted([*taken, *new])), was_down or anyone_down(fight)

    acts, maneuvers, ends, ever = Counter(), Counter(), Counter(), 0
    for (fight, (taken, was_down)), chance in brute_force(case, rounds, note, pulse).items():
        acts.update(dict.fromkeys(taken, chance))
        for who, _ in taken:
            maneuvers[who] += chance
        ends[seen(fight)] += chance
        ever += chance * was_down
    found = forecast(case, rounds)
    assert {(who, n): p for who, each in found.acts.items() for n, p in enumerate(each, 1) if p} == acts
    assert {who: mean for who, mean in found.maneuvers.items() if mean} == maneuvers
    assert found.odds(seen) == ends
    assert found.ever(anyone_down) == ever


@settings(max_examples=40, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(strategies.cases("gurps"), st.integers(1, 2))
def test_any_case_agrees_with_brute_force(case, rounds):
    """Its steps lose their dice. Everyone's tie dice differ, since brute force cannot end a tie."""
    dice, plays = product(range(1, 7), repeat=4), count()

    def untied(entry):
        return replace(entry, tie_dice=next(dice))

    def opened(step):
        is_new = isinstance(step, Join) and not isinstance(step.combatant, str)
        return replace(step, combatant=untied(step.combatant)) if is_new else without_dice(step)

    def give_up_if_large():
        if next(plays) > 1_000:
            reject()

    script = tuple(map(opened, case.script or ()))
    case = replace(case, combatants=tuple(map(untied, case.combatants)), script=script, expect=None)
    check_against_brute_force(case, rounds, give_up_if_large)


@house_rule("recovery")
def by_name(combatant, kind, failures):
    return 8 + failures + 3 * combatant.name.endswith("2")


@house_rule("surprise_contest", dice="1d3")
def by_margin(side, other):
    return max(0, other.roll - side.roll)


WOUNDED = replace(ADA, wounds=12)
UNTIED = [replace(each, tie_dice=(die,)) for die, each in enumerate((WOUNDED, BO, ORC), 1)]
SCRIPTED = {
    "a named maneuver that a stun may bar": (
        {},
        [ADA, ORC],
        [Stun("Ada"), Act(times=2), Act("aim"), Act(), Injure("Ada", 12)],
    ),
    "a Wait that fires in a later round": (
        {},
        [ADA, ORC],
        [Stun("Orc"), Act("wait", "attack"), Trigger("Ada"), Act(), Haste("Orc")],
    ),
    "an interrupted mover who may collapse": (
        {},
        [replace(BO, basic_speed=8), WOUNDED],
        [Act("wait", "attack"), Trigger("Bo", "attack"), Wake("Ada")],
    ),
    "a defense that may fell": (
        {},
        [WOUNDED, ORC],
        [Stun("Ada"), Act(), Defend("Ada"), Act(times=2), Haste("Orc")],
    ),
    "someone who leaves and walks back in": (
        {},
        [ADA, ORC],
        [Stun("Ada"), Act(times=3), Remove("Ada"), Join("Ada", "walking")],
    ),
    "a second slot in one round": (
        {"move_down_after_acting": "same-round"},
        [ADA, ORC],
        [Stun("Ada"), Act(times=3), MoveDown("Ada", "Orc")],
    ),
    "a sleeper woken after its place": (
        {},
        [replace(ADA, asleep=True), ORC],
        [Act("aim"), Wake("Ada", 1), Down("Orc")],
    ),
    "a rule that reads the name": (
        {"recovery": by_name},
        [replace(ORC, count=2)],
        [Stun("Orc 1"), Stun("Orc 2")],
    ),
    "initiative rolled once": ({"turn_order": "rolled"}, UNTIED[::2], [Act("aim"), Stun("Orc")]),
}


@pytest.mark.parametrize("name", SCRIPTED)
def test_a_script_that_ties_fates_together_agrees_with_brute_force(name):
    readings, cast, script = SCRIPTED[name]
    check_against_brute_force(GurpsCase(readings=readings, combatants=tuple(cast), script=tuple(script)), 2)


@house_rule("turn_order", dice="1d2", each_round=True)
def coin(combatant, roll):
    return roll


def test_initiative_rolled_each_round_agrees_with_brute_force():
    script = (Act("do-nothing"), Down("Bo"), Join(replace(ORC, name="Imp", tie_dice=(4,)), "summoned"))
    check_against_brute_force(
        GurpsCase(readings={"turn_order": coin}, combatants=tuple(UNTIED[:2]), script=script), 2
    )


def test_a_house_rules_contest_agrees_with_brute_force():
    case = GurpsCase(readings={"surprise_contest": by_margin}, combatants=(ADA, ORC), surprise=AMBUSH)
    check_against_brute_force(case, 3)


def test_a_roll_that_the_case_gives_stands_and_its_seed_is_ignored():
    scene = replace(AMBUSH, sides={"Party": Approach(sneaking=True, roll=4)})
    case = GurpsCase(combatants=(ADA, ORC), surprise=scene, seed=3)
    check_against_brute_force(case, 2)
    assert forecast(case, 2).acts == forecast(replace(case, seed=4), 2).acts


def test_stunned_orcs_against_icepool():
    case = GurpsCase(combatants=(ADA, replace(ORC, count=4)), surprise=Scene(declared=("Orcs",)))
    fails = (3 @ d6) > 9
    still_stunned = 4 @ (fails & fails).if_else(1, 0)
    ours = forecast(case, 2).odds(lambda fight: sum(bool(each.stun) for each in fight.order))
    assert ours == {n: still_stunned.probability(n) for n in range(5)}
    assert (ours.mean, ours[9]) == (still_stunned.mean(), 0)


def test_rolled_initiative_against_icepool():
    case = GurpsCase(readings={"turn_order": "rolled-each-round"}, combatants=(ADA, ORC))
    leads = forecast(case, 2).odds(lambda fight: fight.names[0])
    assert leads["Orc"] == (d6 + 5 > d6 + 7).probability(True)


def test_a_horde_is_exact_even_when_its_script_plays_a_round():
    cast, stunned = (ADA, replace(ORC, count=60)), Scene(declared=("Orcs",))
    script = (Act("aim"), Act(times=60), Join(BO, "walking"))
    found = forecast(GurpsCase(combatants=cast, surprise=stunned, script=script), 3)
    assert found.acts["Orc 60"] == (0, Fraction(3, 8), 1 - Fraction(5, 8) ** 2)
    assert found.maneuvers_by_side == {"Party": 6, "Orcs": 60 * found.maneuvers["Orc 1"]}


def test_it_names_everyone_who_is_ever_in_the_order():
    cast = (ADA, replace(BO, left_behind=True), ORC)
    found = forecast(
        GurpsCase(combatants=cast, script=(Remove("Orc"), Join(replace(ORC, name="Imp"), "summoned"))), 2
    )
    assert found.acts == {"Ada": (1, 1), "Orc": (0, 0), "Imp": (0, 1)}


def order_odds(*cast, script=()):
    return forecast(GurpsCase(combatants=cast, script=script), 1).odds(lambda fight: "".join(fight.names))


A, B, C = (Combatant(name, name, 6) for name in "ABC")


def test_a_tie_is_summed_exactly():
    assert list(order_odds(A, B, C).values()) == [Fraction(1, 6)] * 6
    assert order_odds(replace(A, tie_dice=(6,)), B)["BA"] == Fraction(1, 12)
    assert order_odds(replace(A, tie_dice=(3, 1)), B)["AB"] == Fraction(2, 6) + Fraction(1, 72)
    assert order_odds(replace(A, tie_dice=(2,)), replace(B, tie_dice=(2,)), replace(C, tie_dice=(3,))) == {
        "CAB": Fraction(1, 2),
        "CBA": Fraction(1, 2),
    }


def test_the_dice_that_stand_for_a_ranking_are_not_passed_off_as_rolled():
    def dice(fight):
        return fight.order[0].combatant.tie_dice

    assert forecast(GurpsCase(combatants=(A, B)), 1).odds(dice) == {(): 1}
    assert forecast(GurpsCase(combatants=(A, B)), 1).ever(dice) == 0
    settled = GurpsCase(combatants=(replace(A, tie_dice=(3,)), replace(B, tie_dice=(1,))))
    assert forecast(settled, 1).odds(dice) == {(3,): 1}


def test_a_newcomer_meets_the_tie_dice_that_were_kept():
    assert list(order_odds(A, B, script=(Join(C, "summoned"),)).values()) == [Fraction(1, 6)] * 6
    back = (Change("C", basic_speed=6), Remove("C"), Join("C", "summoned"))
    assert order_odds(A, replace(C, basic_speed=2), script=back) == {
        "AC": Fraction(1, 2),
        "CA": Fraction(1, 2),
    }


@pytest.mark.parametrize(
    ("rolls", "chance"),
    [
        ({}, Fraction(1, 2)),
        ({"A": 9, "B": 9}, Fraction(1, 2)),
        ({"A": 9, "B": 8}, 1),
        ({"A": 20}, Fraction(199, 200)),
    ],
)
def test_sword_noirs_ties_are_rolled_again(rolls, chance):
    case = NoirCase(characters=(Character("Ada", "A"), Character("Bo", "B")), rolls=(rolls,))
    assert forecast(case, 1).attacker == ({"A": chance, "B": 1 - chance},)
