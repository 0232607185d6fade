"""Long seeded fights, under every reading, agree step by step with a naive model."""

from copy import deepcopy
from random import Random

import pytest

from tests.spec.gurps.model import Model, Refused
from turnorder import Refusal, gurps
from turnorder.gurps import Act, Change, Combatant, Gather, Haste, Join, MoveDown, Remove, Slow, Stun, Trigger
from turnorder.gurps.turn import on_deck

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed"]


def anyone(random, name, die):
    return Combatant(
        name,
        "Party" if name in ("Ada", "Ed") else random.choice(["Party", "Orcs", "Bats"]),
        random.choice([5, 5.25, 6]),
        dx=random.choice([10, 11]),
        iq=random.randint(2, 14),
        ht=random.randint(8, 18),
        extra_maneuvers=random.choice([0, 0, 0, 1]),
        traits=random.choice([(), ("combat-reflexes",)]),
        left_behind=name == "Ed",
        tie_dice=(3, die),
    )


def any_step(random):
    who, roll = random.choice(NAMES), random.randint(3, 18)
    return random.choice(
        [
            *[Act(roll=roll)] * 6,
            Act(random.choice(["all-out-attack", "move", "do-nothing"]), roll=roll),
            *[
                Act(
                    "wait",
                    random.choice([None, "move", "feint", "attack", "ready", "all-out-attack"]),
                    roll=roll,
                )
            ]
            * 2,
            Act(who=who, roll=roll),
            *[Trigger(who)] * 2,
            *[MoveDown(who, random.choice(NAMES))] * 3,
            Gather(tuple(random.sample(NAMES, random.randint(1, 3)))),
            *[Join(who, random.choice(["summoned", "walking", "teleporting"]))] * 3,
            Remove(who),
            Stun(who, random.choice(["mental", "physical"])),
            Haste(who, random.random() < 0.4),
            Slow(who, random.random() < 0.7),
            Change(who, basic_speed=random.choice([4, 7]), extra_maneuvers=random.choice([0, 0, 2])),
            Change(who, dx=random.choice([9, 12])),
        ]
    )


@pytest.mark.parametrize("batch", range(4))
def test_the_spec_and_the_model_agree(batch):
    random = Random(batch)
    for _ in range(30):
        readings = gurps.Readings(**{each.name: random.choice(each.options).name for each in gurps.READINGS})
        cast = [
            anyone(random, name, die) for name, die in zip(NAMES, random.sample(range(1, 7), 5), strict=True)
        ]
        fight, model, turns = gurps.start(cast, readings=readings).value, Model(cast, readings), []
        for _ in range(60):
            step, trial = any_step(random), copy_of(model)
            answer = gurps.step(fight, step)
            assert "None" not in str(answer)
            try:
                trial.play(step)
            except Refused:
                assert isinstance(answer, Refusal), step
                continue
            fight, model = answer.value, trial
            turns += [[turn.round, turn.who, turn.maneuver] for turn in answer.turns]
            now = gurps.up(fight)
            assert (list(fight.names), turns, now and now.fighter.name) == (
                model.order,
                model.turns,
                model.up(),
            )
            for each in fight.order:
                theirs = model.people[each.name]
                assert (each.stun and each.stun.kind, each.wait and each.wait.response) == (
                    theirs.stun,
                    theirs.wait,
                )
                assert gurps.defense(each, readings) == model.defense(each.name)
            following = on_deck(fight)
            assert (following and following.name) == after_this_slot(model)


def copy_of(model):
    shared = [model.readings, *(each.sheet for each in model.people.values()), *model.turns]
    return deepcopy(model, {id(each): each for each in shared})


def after_this_slot(model):
    if not model.order:
        return None
    model = copy_of(model)
    model.play(Act(roll=10))
    while model.slot:
        model.play(Act(roll=10))
    return model.up()
