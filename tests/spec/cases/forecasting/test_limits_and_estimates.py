import copy
import pickle
from dataclasses import replace
from fractions import Fraction

import pytest

from turnorder import InputError
from turnorder.cases import GurpsCase, NoirCase, forecast
from turnorder.estimate import Estimate
from turnorder.gurps import Combatant, Scene
from turnorder.odds import Distribution, percent
from turnorder.sword_noir import Character

ADA, ORC = Combatant("Ada", "Party", 7), Combatant("Orc", "Orcs", 5, iq=9)
DUEL = NoirCase(characters=(Character("Ada", "A"), Character("Bo", "B")))


def ambushed(orcs):
    return GurpsCase(combatants=(ADA, replace(ORC, count=orcs)), surprise=Scene(declared=("Orcs",)))


def stunned(fight):
    return sum(bool(each.stun) for each in fight.order)


@pytest.mark.parametrize(
    "case",
    [
        ambushed(11),
        GurpsCase(combatants=tuple(replace(ORC, name=f"Orc{n}") for n in range(9))),
        GurpsCase(
            readings={"turn_order": "rolled"},
            combatants=tuple(replace(ORC, name=str(n), dx=n) for n in range(7)),
        ),
    ],
    ids=["stuns", "ties", "initiative"],
)
def test_too_many_states_are_refused_with_the_way_to_an_estimate(case):
    found = forecast(case, 3)
    for ask in (found.odds, found.ever):
        with pytest.raises(InputError, match=r"100,000 states.*forecast\(\.\.\., samples=N, seed=0\)"):
            ask(stunned)


def test_an_estimate_is_near_the_exact_answer_and_never_shows_as_exact():
    exact, rough = forecast(ambushed(3), 2), forecast(ambushed(3), 2, samples=300)
    pairs = [
        (exact.acts["Orc 1"][1], rough.acts["Orc 1"][1]),
        (exact.acts["Ada"][0], rough.acts["Ada"][0]),
        (exact.maneuvers["Orc 2"], rough.maneuvers["Orc 2"]),
        (exact.maneuvers_by_side["Orcs"], rough.maneuvers_by_side["Orcs"]),
        (exact.odds(stunned)[1], (odds := rough.odds(stunned))[1]),
        (exact.odds(stunned).mean, odds.mean),
        (0, odds[7]),
        (exact.ever(lambda fight: not stunned(fight)), rough.ever(lambda fight: not stunned(fight))),
    ]
    for truth, estimate in pairs:
        assert abs(truth - estimate) < 2 * estimate.margin < 0.4
        assert "±" in str(estimate)
    for shown in (repr(rough), rough._repr_html_(), repr(odds), odds._repr_html_()):
        assert "Estimated from 300 fights" in shown and "±" in shown
    assert "±" not in repr(exact)


@pytest.mark.parametrize(
    ("work", "value", "margin"),
    [
        (lambda it: 1 - it, 0.75, 0.05),
        (lambda it: Fraction(1, 2) + it, 0.75, 0.05),
        (lambda it: sum([it, it, it]), 0.75, 0.15),
        (lambda it: it - it, 0, 0.1),
        (lambda it: 100.0 * it, 25, 5),
        (lambda it: it / 5, 0.05, 0.01),
        (lambda it: 1 / it, 4, 1),
        (lambda it: 1 / (it - 0.21), 25, float("inf")),
        (lambda it: it**2, 0.0625, 0.0275),
        (lambda it: abs(-it), 0.25, 0.05),
        (lambda it: round(it, 1), 0.2, 0.1),
        (lambda it: Distribution.of([(2, it), (0, 1 - it)]).mean, 0.5, 0.1),
        (lambda it: pickle.loads(pickle.dumps(copy.deepcopy(it))), 0.25, 0.05),
    ],
)
def test_what_is_worked_out_from_an_estimate_is_an_estimate(work, value, margin):
    found = work(Estimate(1, 4, margin=0.05))
    assert (float(found), found.margin) == pytest.approx((value, margin))
    assert "±" in f"{found}" and "±" in percent(found)


def test_an_estimate_repeats_with_its_seed():
    first, again, other = (forecast(ambushed(5), 3, samples=20, seed=seed).maneuvers for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: forecast(ambushed(1), 0), "rounds: 0 is out of range"),
        (lambda: forecast(ambushed(1), "3"), "Give a whole number"),
        (lambda: forecast(ambushed(1), 3, samples=0), "samples: 0 is out of range"),
        (lambda: forecast(ambushed(1), 1).odds(3), "is not a function"),
        (lambda: forecast(ambushed(1), 1).odds(lambda fight: [fight.round]), "cannot be counted"),
        (lambda: forecast(ambushed(1), 1).odds(lambda fight: "Ada").mean, "is not a number"),
        (lambda: forecast(GurpsCase(combatants=(replace(ADA, extra_maneuvers=10**6),)), 1), "100,000 steps"),
        (lambda: forecast(DUEL, 1).ever(bool), "Read its attacker"),
        (lambda: forecast(replace(DUEL, scramble={}), 1), "no attacker to forecast"),
    ],
)
def test_a_slip_is_told_its_fix(attempt, message):
    with pytest.raises(InputError, match=message):
        attempt()


def test_names_stay_text_in_a_notebook():
    shown = forecast(GurpsCase(combatants=(replace(ADA, name="<b>"),)), 1)._repr_html_()
    assert "&lt;b&gt;" in shown
