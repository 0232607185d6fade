from dataclasses import replace
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.widgets.table.model.sittings import ALLEY, CRYPT, ambush, draw_step, next_turn, rolling
from turnorder import gurps
from turnorder.cases import casebook, read_case, run, write_case
from turnorder_widgets.table.model import case_conversion, noir, noir_pairs, noir_rolls, overrides, play


def no_dice(roll):
    raise AssertionError(f"the case should have {roll}")


def exported(steps, table):
    case = case_conversion.to_case("Test", steps[-1].table if steps else table, [step.line for step in steps])
    return run(read_case(write_case(case))).fields


@pytest.mark.parametrize("name", casebook())
def test_a_case_gives_the_same_result_after_a_visit_to_the_table(name):
    case = read_case(casebook()[name])
    opened = case_conversion.from_case(case, no_dice)
    before, after = dict(run(case).fields), exported(opened.steps, opened.table)
    before.pop("refused", None)
    if "surprise" in before and not opened.steps:
        assert len(opened.spare) == (
            2 if before["surprise"]["scores"] and before["surprise"]["surprised"] is not None else 0
        )
        assert after["surprise"]["odds"] == before.pop("surprise")["odds"]
    assert {key: after[key] for key in before} == before


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.data())
def test_a_played_fight_replays_as_a_case(data):
    steps = [ambush()]
    for _ in range(20):
        steps += filter(None, [draw_step(data.draw, steps[-1].table, by_the_rules=True)])
    fight, result = steps[-1].table.fight, exported(steps, None)
    assert result["order"] == list(fight.names)
    assert result["stunned"] == [each.name for each in fight.order if each.stun]
    assert (result["up"], result["refused"]) == (gurps.up(fight).fighter.name, [])


def test_a_case_ends_before_the_first_override():
    first = next_turn(ambush().table)
    put = overrides.put(first.table, "Wizard", "Chief")
    assert exported([ambush(), first, put, next_turn(put.table)], None)["turns"] == [[1, "Scout", "attack"]]


def test_a_long_script_arrives_whole_with_its_latest_steps_undoable():
    case = replace(read_case(casebook()["order-speed-dx-die"]), script=(gurps.Act(times=500),), expect=None)
    opened = case_conversion.from_case(case, no_dice)
    assert len(opened.steps) == case_conversion.MAX_UNDOABLE
    assert exported(opened.steps, None)["turns"] == run(case).fields["turns"]


def test_a_case_keeps_the_wounds_that_were_carried_in_and_those_taken_since():
    table = CRYPT.with_wounds({"Scout": 12, "Orc 1": 2, "Orc 2": 5})
    before = case_conversion.to_case("Test", table, [])
    assert [each.wounds for each in before.combatants] == [12, 0, 0, 0, 2, 5]
    steps = [ambush(table)]
    steps.append(next_turn(steps[-1].table, 18))
    steps.append(play.command(steps[-1].table, gurps.Injure("Orc 2", -4)))
    result = exported(steps, None)
    assert result["hp"] == {"Scout": 0, "Chief": 18, "Knight": 15, "Orc 1": 12, "Orc 2": 13, "Wizard": 10}
    assert result["down"] == ["Scout"]


def test_a_sword_noir_case_has_the_attempts_to_seize_and_leaves_out_who_is_out():
    table = noir_pairs.pair_again(noir_pairs.mark_out(ALLEY, "Guard 2", True).table)
    table = rolling(partial(noir_rolls.roll, table, None), 20, 2, 2).table
    table = rolling(partial(noir_rolls.seize, table, 1), 2).table
    engagements = run(read_case(write_case(case_conversion.to_case("Test", table, [])))).engagements
    assert list(map(noir.to_keep, engagements)) == [record.engagement for record in table.records]
    assert engagements[1].undefended == "Crew"
