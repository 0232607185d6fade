from dataclasses import replace

import pytest

from tests.widgets.table.model.sittings import CRYPT, ambush, next_turn
from turnorder import InputError, gurps, house_rule
from turnorder_widgets.table.model import (
    carry_over,
    cast_requests,
    conditions,
    injuries,
    marks,
    overrides,
    play,
    player_view,
)
from turnorder_widgets.table.model.advice import advice_for, taken
from turnorder_widgets.table.model.state import GurpsTable, sheets_of, with_players


def turns(table, count):
    taken = []
    for _ in range(count):
        now = gurps.up(table.fight)
        taken.append((now.round, now.fighter.name, now.is_lost))
        table = next_turn(table).table
    return taken, table


def duel():
    cast = (gurps.Combatant("Ada", "Party", 7), gurps.Combatant("Bo", "Foes", 5))
    return play.start(GurpsTable(cast)).table


def test_haste_for_two_rounds_doubles_two_slots_and_ends():
    taken, table = turns(play.tempo(duel(), gurps.Haste("Bo"), 2).table, 10)
    assert [round for round, name, _ in taken if name == "Bo"] == [1, 1, 2, 2, 3, 4]
    assert not table.fight.order[1].hasted


def test_a_slot_that_has_begun_does_not_count_against_a_timer():
    table = next_turn(play.tempo(duel(), gurps.Haste("Ada")).table).table
    taken, _ = turns(play.tempo(table, gurps.Haste("Ada"), 1).table, 7)
    assert [round for round, name, _ in taken if name == "Ada"] == [1, 2, 2, 3]


def test_slowness_expires_and_says_so():
    table = play.tempo(duel(), gurps.Slow("Ada"), 1).table
    assert "no longer slowed" in next_turn(table).line.text
    assert [lost for _, name, lost in turns(table, 6)[0] if name == "Ada"] == [True, False, False]


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        (["-7"], 8),
        (["− 7"], 8),
        (["-7", "+3"], 11),
        (["-2", "+9"], 15),
        (["4"], 11),
        (["=-2"], -2),
        (["-20"], -5),
    ],
)
def test_hp_takes_damage_healing_or_a_number(typed, left):
    table = ambush().table
    for text in typed:
        table = injuries.wound(table, ["Knight"], text).table
    assert 15 - sheets_of(table)["Knight"].wounds == left


@pytest.mark.parametrize("typed", ["2d6", "--1", "", "-1.5"])
def test_other_hp_is_an_error_with_the_fix(typed):
    with pytest.raises(InputError, match="-7 to wound"):
        injuries.wound(ambush().table, ["Knight"], typed)


def test_an_override_moves_someone_up_without_a_second_slot():
    _, table = turns(ambush().table, 3)
    step = overrides.put(table, "Wizard", "Orc 1")
    assert step.line.override
    assert [name for _, name, _ in turns(step.table, 4)[0]] == ["Wizard", "Orc 1", "Orc 2", "Scout"]
    last = overrides.put(table, "Scout", None).table
    assert [name for _, name, _ in turns(last, 4)[0]] == ["Orc 1", "Orc 2", "Wizard", "Chief"]


def test_overrides_clear_a_stun_and_give_the_turn():
    table = overrides.give_turn(overrides.clear_stun(ambush().table, "Orc 2").table, "Orc 2").table
    now = gurps.up(table.fight)
    assert (now.fighter.name, now.forced) == ("Orc 2", None)


def test_taking_advice_keeps_each_ones_wounds():
    table = replace(CRYPT, readings=gurps.Readings(surprise_rules="basic-set")).with_wounds({"Orc 1": 3})
    leads = next(it for it in advice_for(table)["Orcs"].changes if it.who.startswith("Orc "))
    after = sheets_of(taken(table, "Orcs", leads.who, leads.what).table)
    assert [name for name, it in after.items() if it.leader and it.side == "Orcs"] == [leads.who]
    assert {name: it.wounds for name, it in after.items() if it.wounds} == {"Orc 1": 3}
    with pytest.raises(InputError, match="no longer holds"):
        taken(CRYPT, "Orcs", leads.who, leads.what)


def test_the_set_up_does_not_try_every_choice_on_a_rule_with_many_dice():
    @house_rule("surprise_contest", dice=("3d6", "3d6"))
    def never_asked(side, other):
        raise AssertionError

    advice = advice_for(replace(CRYPT, readings=gurps.Readings(surprise_contest=never_asked)))
    assert [(it.changes, it.is_whole) for it in advice.values()] == [((), False)] * 2


def test_the_next_fight_keeps_the_party_and_its_wounds_but_no_summons():
    table = injuries.wound(ambush().table, ["Knight", "Chief"], "-7").table
    for name, how in (("Elemental", "summoned"), ("Cleric", "walking")):
        table = play.join(table, gurps.Join(gurps.Combatant(name, "Party", len(name)), how), False).table
    table = with_players(table, ["Elemental", "Cleric"])
    fresh = carry_over.next_fight(play.command(table, gurps.Remove("Knight")).table)
    assert [each.name for each in fresh.cast] == ["Scout", "Knight", "Wizard", "Cleric"]
    assert (fresh.fight, fresh.wounds) == (None, {"Knight": 7})


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("6 ORCS", ("Orc", 6)),
        ("orc", ("Orc", None)),
        ("2 zombies", ("Zombie", 2)),
        ("2 harpies", ("Harpy", 2)),
        ("3 lizard men", ("Lizard man", 3)),
    ],
)
def test_a_request_finds_the_name_and_the_number(typed, wanted):
    assert cast_requests.requested(typed, [each.name for each in CRYPT.cast]) == wanted


def test_players_see_the_fight_as_if_the_hidden_were_not_there():
    hidden = ambush(marks.hide(CRYPT, ["Orc 1", "Orc 2"], True).table).table
    for _ in range(8):
        board = player_view.board(hidden)
        assert [row.name for row in board.rows] == ["Scout", "Chief", "Knight", "Wizard"]
        assert "Orc" not in repr(board)
        hidden = next_turn(hidden).table


def test_players_see_no_foes_numbers_or_waits():
    def seen(hp, trigger):
        table = overrides.clear_stun(next_turn(ambush().table).table, "Chief").table
        table = play.command(table, gurps.Act("wait", "attack", trigger) if trigger else gurps.Act()).table
        table = conditions.annotated(
            injuries.wound(table, ["Chief"], hp).table, "Chief", trigger, trigger
        ).table
        return player_view.board(conditions.annotated(table, "Knight", "prone", trigger).table)

    assert seen("-9", "the knight comes near") == seen("-1", "")
    assert seen("-1", "").rows[2] == player_view.Seen("Knight", True, ("prone",), "15 / 15")
