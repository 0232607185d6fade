import pytest

from tests.widgets.table.reading import ROWS, row, steps, typed


def test_newcomers_are_numbered_on_and_the_removed_come_back_wounded(fight):
    fight.press("j").submit("#join-form", who="orc", how="summoned", by_hand=True)
    fight.submit("#dice", die0="6", die1="1")
    assert fight.texts(ROWS)[3:6] == ["Orc 3", "Orc 1", "Orc 2"]
    fight.press("j").submit("#join-form", who="Ogre", how="walking")
    assert "Give it a Speed" in fight.toasts[0]
    fight.send("dismiss").submit(".hp", hp="-5").press("x")
    assert "7/12" in row(fight.press("j").submit("#join-form", back="Scout"), "Scout")


def test_a_later_wave_has_the_numbers_of_the_first_and_a_copy_does_not_join_twice(fight):
    fight.press("j").submit("#join-form", who="3 goblins", basic_speed="9", hp="7")
    assert "7/7" in row(fight.press("j").submit("#join-form", who="2 goblins"), "Goblin 5")
    assert "already in this fight" in fight.press("j").submit("#join-form", who="Goblin 3").toasts[0]


def test_the_button_for_someone_away_heeds_both_ticks(fight, tv):
    fight.send("remove_fighter", who="Chief").press("j").submit("#join-form", back="Chief", hidden=True)
    assert "hidden" in row(fight, "Chief") and "Chief" not in tv()
    fight.press("j").submit("#join-form", who="Imp", basic_speed="3").send("remove_fighter", who="Imp")
    fight.press("j").submit("#join-form", who="Elf", basic_speed="3")
    assert fight.press("j").submit("#join-form", back="Imp", by_hand=True).find("#dice")


def test_one_hidden_orc_who_has_left_hides_no_later_wave(fight, tv):
    fight.send("hide", who="Orc 1", value=True).send("remove_fighter", who="Orc 1")
    fight.press("j").submit("#join-form", who="2 orcs")
    assert "Orc 4" in tv()


def test_more_of_the_hidden_have_the_box_ticked_where_the_gm_can_see_it(fight, tv):
    fight.send("hide", who="Chief", value=True).press("j").submit("#join-form", who="chief")
    assert "Chief 2" not in fight.text(".order") and fight.find("[name=hidden]").has_attr("checked")
    fight.submit("#join-form", who="chief")
    assert "Chief 2" in fight.text(".order") and "Chief" not in tv()
    typed(fight.press("j"), who="chief").submit("#join-form", who="chief", hidden=False)
    assert "Chief 3" in tv()


def test_a_tick_made_by_hand_outlasts_whatever_is_typed(fight):
    typed(fight.send("hide", who="Chief", value=True).press("j"), hidden=True)
    assert typed(typed(fight, who="chief"), who="chief's dog").find("[name=hidden]").has_attr("checked")


@pytest.mark.parametrize(
    ("side", "shown", "used"),
    [
        ("", "the side of Orcs", "Orcs"),
        ("party", "the side of Party", "Party"),
        ("Imps", "a new side", "Imps"),
    ],
)
def test_the_dialog_shows_the_side_that_will_be_used(fight, side, shown, used):
    fields = {"who": "Imp", "basic_speed": "1", "side": side}
    assert shown in typed(fight.press("j"), **fields).text("#join-preview")
    assert fight.submit("#join-form", **fields).view.desk.table.fight.order[-1].side == used


def test_the_dialog_says_when_the_newcomer_is_first_up(fight):
    assert "in round 2, after Wizard" in typed(fight.press("j"), who="Imp", basic_speed="1").text(
        "#first-summoned"
    )
    assert "after Knight, or if it loses the tie, in round 2, after Orc 2" in typed(fight, who="orc").text(
        "#first-walking"
    )
    for _ in range(6):
        fight.send("act")
    typed(fight.press("j"), who="Imp", basic_speed="9")
    assert "arrives in round 1" in fight.text("dialog") and "at once, in round 2" in fight.text(
        "#first-summoned"
    )
    assert fight.submit("#join-form", who="Imp", basic_speed="9", how="summoned").text("#up") == "Imp"


def test_whoever_is_passed_over_has_a_badge_that_says_why(fight):
    fight.press("space").send("move_down", dragged="Scout", below="Knight")
    fight.press("j").submit("#join-form", who="Imp", basic_speed="2", how="summoned")
    fight.press("j").submit("#join-form", who="Elf", basic_speed="1", how="walking")
    reasons = [
        "has had its turn in round 1: Attack",
        "just joined: sits out round 1",
        "has had its turn in round 1: Move",
    ]
    assert fight.texts(".passed") == reasons
    for _ in range(5):
        fight.send("act")
    assert (fight.text("#round"), fight.texts(".passed")) == ("Round 2", reasons[1:])
    assert fight.send("act").texts(".passed") == []


def test_a_join_sent_twice_is_one_wave(fight):
    start, message = steps(fight.press("j")), {"who": "2 orcs", "hidden": False, "by_hand": False}
    assert steps(fight.send("join", **message).send("join", **message)) == start + 1


def test_the_dialog_settles_ties_with_a_wave_whose_first_copy_has_left(fight):
    fight.send("remove_fighter", who="Orc 1").press("j")
    assert "loses the tie" in typed(fight, who="2 orcs").text("#first-walking")
    fight.submit("#join-form", who="2 orcs").press("j")
    assert "round 2" in typed(fight, who="Orc 1").text("#first-walking")


@pytest.mark.parametrize("drops", [True, False])
def test_a_later_wave_drops_at_zero_if_the_first_does(fight, drops):
    fight.send("drop_at_zero", who="Orc 1", value=not drops).send("drop_at_zero", who="Orc 1", value=drops)
    fight.press("j").submit("#join-form", who="2 orcs")
    assert ("drops at 0" in row(fight, "Orc 4")) == drops
