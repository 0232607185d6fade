from dataclasses import replace

import pytest

from tests.spec.gurps.cast import BO, play, said
from turnorder import gurps
from turnorder.gurps import Act, Combatant, Defend, Down, Haste, Injure, Stun, Wake

DYING = Combatant("Ada", "Party", 7, ht=11, hp=10, wounds=20, ht_bonus=2, consciousness_bonus=1)
RESTS = Act("do-nothing")


def test_the_first_defense_after_do_nothing_brings_the_roll_with_every_bonus():
    (roll,) = gurps.step(play([DYING], RESTS), Defend("Ada")).rolls
    assert (roll.purpose, roll.target, roll.rule.id) == ("consciousness", 13, "injury.defend")


@pytest.mark.parametrize(
    ("sheet", "steps", "rolls"),
    [
        (DYING, [], False),
        (DYING, [Act(roll=3)], False),
        (DYING, [Stun("Ada"), Act(roll=18)], True),
        (DYING, [RESTS, Defend("Ada", 3)], False),
        (DYING, [RESTS, Defend("Ada", 3), RESTS], True),
        (DYING, [Down("Ada"), Wake("Ada"), RESTS], False),
        (DYING, [Down("Ada"), Wake("Ada"), RESTS, Injure("Ada", 1)], True),
        (replace(DYING, wounds=9), [RESTS], False),
        (replace(DYING, wounds=9), [RESTS, Defend("Ada"), Injure("Ada", 1)], True),
        (replace(DYING, traits=("supernatural-durability",)), [RESTS], False),
    ],
)
def test_whether_a_defense_needs_a_roll(sheet, steps, rolls):
    fight = play([sheet], *steps)
    answer = gurps.step(fight, Defend("Ada", 18))
    assert (answer.value.order[0].down, answer.value != fight) == (rolls, rolls)
    assert answer.why.text.endswith("collapses." if rolls else "with no roll to stay conscious.")


def test_a_collapse_in_the_middle_of_a_slot_ends_it_and_a_success_does_not():
    fight = play([DYING, BO], Haste("Ada"), RESTS)
    fell, stood = (gurps.step(fight, Defend("Ada", roll)) for roll in (14, 13))
    assert [gurps.up(each.value).fighter.name for each in (fell, stood)] == ["Bo", "Ada"]
    assert ("roll.success", "Ada rolled 13 against 13: a success (margin +0).") in said(stood)


@pytest.mark.parametrize("step", [Act("all-out-attack", roll=3), Down("Ada")])
def test_someone_with_no_defense_cannot_try_one(step):
    refusal = gurps.step(play([DYING], step), Defend("Ada"))
    assert (refusal.why.rule.id, refusal.why.text) == ("injury.defend", "Ada has no defense to try.")


@pytest.mark.parametrize(
    ("traits", "least"),
    [
        ((), 60),
        (("unkillable",), 110),
        (("unkillable", "drops-at-zero"), 10),
        (("supernatural-durability", "drops-at-zero"), 10),
    ],
)
def test_the_least_injury_that_fells(traits, least):
    sheet = replace(DYING, wounds=0, traits=traits)
    assert [play([sheet], Injure("Ada", by)).order[0].down for by in (least - 1, least)] == [False, True]


def test_supernatural_durability_reels_below_zero_never_falls_and_ignores_only_a_physical_stun():
    count = replace(DYING, wounds=10, traits=("supernatural-durability", "unkillable"))
    assert [gurps.move(replace(count, wounds=wounds)) for wounds in (10, 11)] == [7, 4]
    assert not play([count], Injure("Ada", 999)).order[0].down
    assert [bool(play([count], Stun("Ada", kind)).order[0].stun) for kind in ("physical", "mental")] == [
        False,
        True,
    ]


@pytest.mark.parametrize("hp", [None, 0])
def test_supernatural_durability_needs_hp_like_every_rule_of_injury(hp):
    count = replace(DYING, hp=hp, traits=("supernatural-durability",))
    assert play([count], Stun("Ada", "physical")).order[0].stun.kind == "physical"


def test_fit_helps_against_a_physical_stun_only():
    targets = [gurps.up(play([DYING], Stun("Ada", kind))).recovery.target for kind in ("physical", "mental")]
    assert targets == [13, 10]
