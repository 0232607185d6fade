from contextlib import suppress
from dataclasses import replace
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.widgets.table.model.sittings import ALLEY, rolling
from turnorder import InputError
from turnorder.cases import read_case, run, write_case
from turnorder.engine import with_dice
from turnorder.sword_noir import Character
from turnorder_widgets.table.model import noir, noir_case, noir_edits, noir_pairs, noir_rolls
from turnorder_widgets.table.model.noir_news import with_news
from turnorder_widgets.table.model.noir_state import NoirTable
from turnorder_widgets.table.model.player_view import board
from turnorder_widgets.table.model.state import LogLine, Step

ROLLED = rolling(partial(noir_rolls.roll, ALLEY, None), 12, 11, 11).table
"""Vesna attacks Captain and two guards. Two more attack Orsolo."""


def cards(table):
    return [record for _, record in noir.engagements(table)]


def attackers(table):
    return ["unarranged" if isinstance(it, str) else it.engagement.attacker for it in cards(table)]


def without(table, *names):
    for name in names:
        table = noir_pairs.mark_out(table, name, True).table
    return table


def test_a_tie_alone_is_rolled_again():
    tied = rolling(partial(noir_rolls.roll, ALLEY, None), 10, 10, 11).table
    assert attackers(tied) == ["tie", "Watch"]
    again = rolling(partial(noir_rolls.roll, tied, None), 12, 11)
    assert attackers(again.table) == ["Crew", "Watch"]
    assert [die.who for die in again.line.dice] == ["Vesna", "Captain, Guard 1 and Guard 2"]


def test_a_tick_rules_on_the_same_dice_again():
    sober = noir_edits.apply_quality(ROLLED, "Orsolo", "Drunk", False).table
    assert attackers(sober) == ["Crew", "Crew"]
    assert cards(sober)[1].engagement.modifiers["Crew"] == 2
    assert noir_edits.apply_quality(sober, "Orsolo", "Drunk", True).table == ROLLED


def test_pairs_may_pass_through_an_arrangement_that_cannot_be_rolled():
    crowded = noir_pairs.pair(ALLEY, "Guard 1", 1).table
    assert cards(crowded)[1].engagement.who == ("Orsolo", "Guard 1", "Guard 3", "Guard 4")
    halfway = noir_pairs.pair(crowded, "Vesna", 1).table
    assert "Nobody here faces anyone" in cards(halfway)[0]
    assert cards(noir_pairs.pair(halfway, "Orsolo", 0).table)[0].engagement.who[0] == "Orsolo"


@pytest.mark.parametrize("side", ["Crew", "Watch"])
def test_a_newcomer_waits_and_wipes_no_roll(side):
    joined = noir_edits.recast(ROLLED, (*ROLLED.cast, Character("Late", side)))
    assert attackers(joined) == ["Crew", "Watch", "unarranged"]
    assert attackers(noir_edits.recast(joined, ROLLED.cast)) == ["Crew", "Watch"]


def test_moving_one_character_leaves_the_other_engagement_alone():
    assert attackers(noir_pairs.pair(ROLLED, "Guard 4", 2).table) == ["Crew", None, "unarranged"]
    assert noir_pairs.pair(ROLLED, "Guard 4", 1) is None


def test_an_attempt_to_seize_outlasts_an_edit_elsewhere():
    failed = rolling(partial(noir_rolls.seize, ROLLED, 0), 12, 11).table
    edited = noir_edits.apply_quality(failed, "Orsolo", "Drunk", False).table
    assert edited.records[0] == failed.records[0]
    assert edited.records[0].engagement.undefended == "Watch"
    assert (
        noir_edits.ruled_again(noir_rolls.next_round(failed).table).records[0].engagement.undefended is None
    )


def test_falling_loses_no_roll_and_pairing_again_keeps_those_it_can():
    fallen = without(ROLLED, "Guard 1")
    assert attackers(fallen) == ["Crew", "Watch"]
    paired = noir_pairs.pair_again(fallen)
    assert not noir_pairs.needs_pairing(fallen) and paired.records == ROLLED.records
    anew = noir_rolls.new_test(paired).table
    assert noir.pairs_of(anew) == (("Vesna", "Captain", "Guard 2"), ("Orsolo", "Guard 3", "Guard 4"))
    assert attackers(noir_pairs.mark_out(anew, "Guard 1", False).table) == [None, None, "unarranged"]


def test_someone_left_with_no_opponent_takes_a_share():
    free = without(ROLLED, "Captain", "Guard 1", "Guard 2")
    assert noir_rolls.next_attempt(free, *noir.engagements(free)[0]) is None
    assert noir.pairs_of(noir_pairs.pair_again(free)) == (("Orsolo", "Guard 3"), ("Vesna", "Guard 4"))


def test_whoever_is_out_before_the_roll_is_no_opponent():
    assert noir.pairs_of(without(ALLEY, "Captain"))[0] == ("Vesna", "Guard 1", "Guard 2")


def test_a_scramble_outlasts_a_rival_who_leaves_and_a_new_modifier():
    ranked = rolling(
        partial(noir_rolls.scramble, replace(ALLEY, scramble=True)), 20, 2, 15, 9, 10, 11, 12
    ).table
    fewer = noir_edits.recast(ranked, ranked.cast[1:])
    assert fewer.ranking.order == ranked.ranking.order[1:]
    sober = noir_edits.apply_quality(ranked, "Orsolo", "Drunk", False).table
    assert sober.ranking.totals == ranked.ranking.totals


def test_pairing_again_changes_one_engagement_for_each_who_is_free():
    cast = (*(Character(name, "Crew") for name in "ABCD"), Character("Thug", "Gang", count=4))
    duels = rolling(partial(noir_rolls.roll, NoirTable(cast), None), *[15, 5] * 4).table
    for fallen, last in (("Thug 4", ("C", "Thug 3", "D")), ("A", ("D", "Thug 4", "Thug 1"))):
        paired = noir_pairs.pair_again(without(duels, fallen))
        assert (len(paired.records), noir.pairs_of(paired)[-1]) == (2, last)
        assert all(record in duels.records for record in paired.records)


def test_rolls_outlast_a_third_side_that_goes_again_but_not_a_scramble_that_is_rolled():
    third = noir_edits.recast(ROLLED, (*ROLLED.cast, Character("Late", "Guild")))
    assert not attackers(third) and board(third) is None
    united = noir_edits.recast(third, (*ROLLED.cast, Character("Late", "Watch")))
    assert attackers(united) == ["Crew", "Watch", "unarranged"]
    ranked = rolling(partial(noir_rolls.scramble, third), *range(2, 21), *range(2, 21)).table
    assert attackers(noir_edits.recast(ranked, ROLLED.cast)) == [None, None]


def test_a_failed_attempt_to_seize_is_the_only_one_of_its_round():
    failed = rolling(partial(noir_rolls.seize, ROLLED, 0), 12, 11).table
    with pytest.raises(InputError, match="Next round"):
        noir_rolls.seize(failed, 0, ())
    assert rolling(partial(noir_rolls.seize, noir_rolls.next_round(failed).table, 0), 2, 20).table.records


def corrected(table, place, **changes):
    cast = tuple(replace(it, **changes) if at == place else it for at, it in enumerate(table.cast))
    return noir_edits.recast(table, cast)


def test_an_edit_does_not_bring_back_a_failure_from_an_earlier_round():
    won = rolling(partial(noir_rolls.seize, ROLLED, 1), 13).table
    this_round, next_round = (
        corrected(table, 3, combat_target_number=14).records[1].engagement
        for table in (won, noir_rolls.next_round(won).table)
    )
    assert (this_round.undefended, next_round.undefended, next_round.attacker) == ("Crew", None, "Watch")


def test_someone_who_joins_an_engagement_does_not_face_its_fallen():
    joined = noir_pairs.pair(without(ROLLED, "Captain"), "Guard 4", 0).table
    assert cards(joined)[0].engagement.who == ("Vesna", "Guard 1", "Guard 2", "Guard 4")


def test_a_case_with_someone_out_opens_with_them_out():
    _, step = noir_case.from_case(run("noir-out").case, None)
    assert (step.table.out, step.table.records[0].engagement.undefended) == (("Captain",), "Watch")
    assert noir_edits.ruled_again(step.table) == step.table


NAMES = st.sampled_from([each.name for each in noir.everyone(ALLEY)])
CORRECTIONS = st.sampled_from(
    [
        ("agility", "poor"),
        ("agility", "legendary"),
        ("level", "minion"),
        ("level", "heroic"),
        ("target_number", None),
        ("target_number", 9),
        ("combat_target_number", 17),
        ("side", "Guild"),
        ("side", "Crew"),
        ("side", "Watch"),
    ]
)


@st.composite
def evenings(draw):
    """A table after any run of rolls, attempts, falls, moves and corrections."""

    def thrown(rule):
        return with_dice(rule, lambda roll: draw(st.integers(2, 20)))[0].table

    moves = [
        lambda: thrown(partial(noir_rolls.seize, table, draw(st.integers(0, 1)))),
        lambda: noir_pairs.mark_out(table, name := draw(NAMES), name not in table.out).table,
        lambda: noir_rolls.next_round(table).table,
        lambda: thrown(partial(noir_rolls.roll, table, None)),
        lambda: corrected(table, draw(st.integers(0, 3)), **dict([draw(CORRECTIONS)])),
        lambda: noir_pairs.pair_again(table),
    ]
    table = thrown(partial(noir_rolls.roll, ALLEY, None))
    for move in draw(st.lists(st.sampled_from([*moves, moves[0]]), min_size=2, max_size=10)):
        with suppress(InputError):
            table = move()
    return table


@settings(max_examples=40)
@given(evenings(), st.integers(0, 3), CORRECTIONS)
def test_a_correction_that_is_reversed_loses_nothing_and_a_changed_result_is_told(table, place, correction):
    field, value = correction
    wrong = corrected(table, place, **{field: value})
    back = corrected(wrong, place, **{field: getattr(table.cast[place], field)})
    assert [it.engagement for it in back.records] == [it.engagement for it in table.records]
    if not noir.is_scramble(wrong) and not noir.is_scramble(table) and field != "side":
        changed = [it.engagement.attacker for it in wrong.records] != [
            it.engagement.attacker for it in table.records
        ]
        assert with_news(table, Step(wrong, LogLine(""))).news or not changed


@settings(max_examples=40)
@given(evenings())
def test_the_table_agrees_with_its_case(table):
    if shown := [it.engagement for it in cards(table) if not isinstance(it, str)]:
        engagements = run(read_case(write_case(noir_case.to_case("", table)))).engagements
        assert [(it.who, it.attacker, it.out) for it in engagements] == [
            (it.who, it.attacker, it.out) for it in shown
        ]


def test_pairing_automatically_keeps_an_engagement_that_has_only_lost_someone():
    assert noir_pairs.pair_automatically(without(ROLLED, "Guard 1")).records == ROLLED.records
    assert noir_pairs.pair_automatically(noir_pairs.pair(ALLEY, "Guard 1", 1).table) == ALLEY
