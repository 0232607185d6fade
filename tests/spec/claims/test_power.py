"""False claims that only a rare case refutes. The benchmark `power` tries a hundred of each kind."""

import gc
from dataclasses import dataclass
from random import Random
from typing import Annotated, get_args

import pytest

from tests.spec.claims import power
from turnorder import gurps
from turnorder.cases import run
from turnorder.claims import about_fights, about_initiative, about_surprise, check
from turnorder.claims.search.draw import Seeded
from turnorder.claims.search.fights import Fights
from turnorder.claims.search.swarm import sheets
from turnorder.claims.search.trail import Trail
from turnorder.fields import Field, fields_of


def side(result, name):
    members = result.case.combatants if result.surprise else result.case.characters
    return [each for each in members if each.side == name for _ in range(each.count)]


@about_fights("A fight never has three sides.")
def never_three_sides(moment):
    return len({each.side for each in moment.after.order}) < 3


@about_surprise(
    "Two or more never go unopposed against watchers who see and hear.",
    given=lambda it: all(
        each.vision is not False and each.hearing is not False for each in it.case.combatants
    ),
)
def never_unopposed(result):
    sneaks = [it for it in side(result, "party") if not (it.asleep or it.left_behind or it.wounds)]
    return len(sneaks) < 2 or result.surprise.contest != "unopposed" or result.surprise.victims != "foes"


@about_initiative("Six opponents always deny a lone hero a bonus.")
def six_deny_a_bonus(result):
    modifier = result.engagements[0].modifiers["party"]
    return len(side(result, "foes")) < 6 or modifier == "automatic-loss" or modifier <= 0


@about_initiative("The foes never attack a party of three or more that has no hero.")
def never_attack_a_mob(result):
    party = side(result, "party")
    return len(party) < 3 or any(it.is_hero for it in party) or result.engagements[0].attacker != "foes"


@pytest.mark.parametrize(
    ("claim", "most_rows"),
    [(never_three_sides, 3), (never_unopposed, 3), (six_deny_a_bonus, 3), (never_attack_a_mob, 4)],
    ids=lambda it: getattr(it, "id", ""),
)
def test_a_claim_that_once_held_is_refuted_by_a_small_case(claim, most_rows):
    report = check(claim)
    assert run(report.counterexample).unmet == ()
    rows, steps = power.size(report.counterexample)
    assert (rows <= most_rows, steps <= 2) == (True, True), report


@pytest.mark.parametrize("number", range(2))
@pytest.mark.parametrize("kind", power.KINDS)
def test_three_rare_facts_are_brought_together(kind, number):
    claim = power.false_claim(kind, number, cases=100)
    assert check(claim).verdict == "refuted", claim.statement


def test_facts_that_are_all_worked_out_first_are_brought_together_too():
    @about_surprise("Mutual surprise never befalls a party of six and a laden foe.")
    def never(result):
        facts = [
            len(result.surprise.surprised) == 2 and result.surprise.contest == "two-sided",
            len(side(result, "party")) >= 6,
            any(it.encumbrance >= 3 for it in side(result, "foes")),
        ]
        return not all(facts)

    assert check(never).verdict == "refuted"


def test_a_case_that_gets_further_inside_a_comprehension_reaches_more_places():
    def places(numbers):
        trail = Trail()
        trail.following(lambda case: any(it > 1 and it > 2 and it > 9 for it in case), numbers)
        return trail.places.keys()

    assert places([1]) < places([2]) < places([3])


def test_what_the_garbage_collector_calls_is_no_part_of_a_trail():
    """Hypothesis leaves such a hook once it has shrunk a case. It must not steer the next search."""

    def judge(count):
        return [[] for _ in range(count)]

    plain, hooked, collections = Trail(), Trail(), []
    plain.following(judge, 100_000)
    gc.callbacks.append(lambda phase, details: collections.append(phase))
    try:
        hooked.following(judge, 100_000)
        judge(100_000)
    finally:
        gc.callbacks.pop()
    assert collections and hooked.places == plain.places


def test_a_new_field_is_searched_with_no_more_ado():
    @dataclass(frozen=True)
    class Lucky(gurps.Combatant):
        luck: Annotated[int, Field("Luck", "Levels of Luck.", low=0, high=3)] = 0

    random = Random(0)
    rows = [row for _ in range(300) for row in sheets(Seeded(random), Lucky, ["party"] * 3)]
    assert {row.get("luck") for row in rows} == {None, 0, 1, 2, 3}


def test_every_field_of_every_command_and_combatant_is_reached():
    unseen = {(cls, key) for cls in (*get_args(gurps.Command), gurps.Combatant) for key in fields_of(cls)}
    rolled_instead = {
        (gurps.Act, "times"),
        (gurps.Join, "initiative_dice"),
        (gurps.Combatant, "initiative_dice"),
    }
    random = Random(0)
    for _ in range(3_000):
        moments = list(Fights().wide(draw := Seeded(random), Fights().start(draw, gurps.Readings())))
        for value in (*moments[-1].case.combatants, *(it.command for it in moments if not it.refused)):
            table = fields_of(type(value))
            unseen -= {(type(value), key) for key, it in table.items() if getattr(value, key) != it.default}
        if unseen <= rolled_instead:
            break
    assert unseen <= rolled_instead
