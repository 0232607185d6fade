"""Corners of the rules that random fights seldom reach."""

from dataclasses import replace

import pytest

from tests.spec.gurps.cast import ADA, BO, CY, ORCS, play
from turnorder import InputError, gurps, house_rule
from turnorder.gurps import Act, Down, Haste, Injure, Join, MoveDown, Remove, Slow, Stun, Wake
from turnorder.gurps.state import maneuver_name


def test_going_down_ends_an_arrival_that_is_owed():
    fight = play([BO], Join(ADA, "walking"), Down("Ada"), Wake("Ada"), arrival_moves="in-own-slot")
    assert gurps.step(fight, Act()).turns[0].maneuver == "attack"


def test_someone_removed_when_felled_comes_back_down():
    fight = play([replace(ADA, hp=10), BO], Injure("Ada", 60), Remove("Ada"), Join("Ada", "walking"))
    assert fight.order[0].down


def test_copies_that_come_back_by_name_each_roll_for_themselves():
    cast = [replace(ORCS, initiative_dice=(1, 1))]
    steps = Remove("Orc 1"), Remove("Orc 2"), Join("Orc 1", "walking", (1,)), Join("Orc 2", "summoned", (1,))
    fight = play([replace(ADA, initiative_dice=(1,)), *cast], *steps, turn_order="rolled-each-round")
    rolls = gurps.step(fight, Act()).rolls
    assert sorted((it.who, it.rule.id) for it in rolls) == [
        (who, "order.rolled") for who in sorted(fight.names)
    ]


def test_a_leader_may_join_a_side_without_one_whoever_leads_the_other():
    fight = play([replace(ADA, leader=True), ORCS], Join(replace(CY, leader=True), "summoned"))
    refusal = gurps.step(fight, Join(replace(BO, leader=True), "summoned"))
    assert refusal.why.rule.id == "join.place"


def test_a_move_down_that_stays_above_the_marker_gives_no_second_slot():
    fight = play([ADA, BO, CY], Act(), Act(), move_down_after_acting="same-round")
    assert gurps.step(fight, MoveDown("Ada", "Bo")).value.order[1].had_slot_in == 1
    assert gurps.up(gurps.step(fight, MoveDown("Ada", "Cy")).value).fighter.name == "Cy"


def test_slowness_that_comes_in_the_middle_of_a_slot_takes_the_next_one():
    fight = play([ADA], Haste("Ada"), Act(), Haste("Ada", on=False), Slow("Ada"), Act())
    assert gurps.up(fight).is_lost


def test_a_recovery_rule_holds_for_a_slot_to_come_in_the_middle_of_one_and_in_a_new_round():
    @house_rule("recovery")
    def five(combatant, kind, failures):
        return 5

    for steps in ([], [Haste("Ada"), Act()], [Act()]):
        assert gurps.up(play([ADA], *steps, Stun("Ada"), recovery=five)).recovery.target == 5


def test_a_fight_takes_a_list_of_fighters_and_finds_a_name_in_either_unicode_form():
    (zoe,) = play([replace(ADA, name="Zo\u00eb")]).order
    assert gurps.Fight({}, [zoe]).order == (zoe,)
    assert gurps.Fight({}, [zoe]).place_of("Zoe\u0308") == 0
    with pytest.raises(InputError, match=r"order\[1\]: .* Give a Fighter"):
        gurps.Fight({}, [ADA])


def test_a_maneuver_is_named_as_the_books_print_it():
    assert maneuver_name("move-and-attack") == "Move and Attack"


def test_a_sense_at_0_is_not_a_sense_that_is_lacking():
    dim, blind = replace(ADA, vision=0), replace(ADA, vision=False)
    assert len({dim, blind, replace(ADA, vision=0), replace(BO, vision=0)}) == 3
    assert dim != dim.name


def test_slowing_the_slowed_does_not_cost_a_second_slot_running():
    assert not gurps.up(play([ADA], Slow("Ada"), Act(), Slow("Ada"))).is_lost


def test_an_initiative_of_0_ranks_below_one_of_1_and_no_dice_roll_0():
    @house_rule("turn_order")
    def slowest_first(combatant, roll):
        return 7 - combatant.basic_speed + roll

    assert [(it.name, it.initiative) for it in play([ADA, BO], turn_order=slowest_first).order] == [
        ("Bo", 1),
        ("Ada", 0),
    ]


def test_a_fighters_sheet_holds_no_dice_that_it_has_yet_to_roll():
    (ada,) = play([replace(ADA, initiative_dice=(3, 4))], turn_order="rolled").order
    assert (ada.combatant.initiative_dice, ada.spare_initiative_dice) == ((), (4,))
