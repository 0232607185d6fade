"""Slips that a GM makes in a hurry, and what they must not cost."""

import pytest

from tests.widgets.driver import Driver
from turnorder_apps.pages import Visit, players


@pytest.fixture
def tv(tmp_path):
    driver = Driver(players.page(Visit({}, tmp_path)))
    yield lambda: driver.poll().text()
    driver.view.close()


def test_preparing_or_importing_another_fight_leaves_the_players_on_theirs(fight, tv):
    shown = tv()
    assert "Scout" in shown
    fight.click("#new").click("#new-gurps").submit("#add", who="Lich")
    case = 'game = "gurps"\nscript = []\ncombatants = [{ name = "Spy", side = "Foes", basic_speed = 6 }]'
    assert fight.upload("import_fights", {"spy.toml": case.encode()}).text("#up") == "Spy"
    assert tv() == shown
    fight.press("space")
    assert "Spy" in tv()
    fight.send("delete", fight=fight.view.saved.id)
    assert "has not begun" in tv()


def test_more_of_the_hidden_arrive_hidden(fight, tv):
    fight.send("hide", who="Chief", value=True).press("j").submit("#join-form", who="chief", how="walking")
    assert "Chief 2" in fight.text(".order") and "Chief" not in tv()


def test_a_monster_on_the_wrong_side_is_put_right_mid_fight(crypt, tv):
    crypt.submit("#add", who="Ogre", side="Party").change("#cast-5-hp", "31").click("#start")
    assert "31 / 31" in tv()
    crypt.send("pick", who="Ogre").press("o").click(".change-side")
    assert "31" not in tv()
    assert "Ogre" not in crypt.click("#new").text("#new-gurps")


def test_a_players_character_is_not_added_twice(crypt):
    assert "already in this fight" in crypt.submit("#add", who="knight").toasts[0]
    assert (
        "already in this fight"
        in crypt.click("#start").press("j").submit("#join-form", who="Knight", how="walking").toasts[0]
    )


def test_a_second_press_of_remove_takes_nobody_else(fight):
    assert not fight.press("x").soup.select("[data-keys=x]")
    assert fight.press("arrowdown").text("#subject") == "Chief"


def test_numbers_that_the_roster_lost_can_be_put_back(crypt):
    crypt.click(".keep").change("#cast-0-dx", "3").click(".keep").send("switch", value="roster")
    assert crypt.click("#put-back").view.roster[0].dx == 15


def test_an_edit_begun_before_another_tab_removed_a_row_hits_nobody(crypt, open_table):
    cell = crypt.find("#cast-1-hp")
    other = open_table().click(".drop")
    crypt.poll()._emit(cell, ["change"], {"value": "99"})
    assert "Another tab" in crypt.toasts[0]
    assert crypt.view.saves.read() == other.view.saved


def test_a_note_saved_in_another_tab_is_not_overwritten_unseen(fight, open_table):
    fight.press("e")
    open_table().press("e").submit("#edit-form", note="theirs")
    assert "Another tab" in fight.poll().submit("#edit-form", note="mine").toasts[0]
    assert fight.text(".note") == "theirs"


def test_a_prepared_fight_can_take_the_wounds_of_the_one_just_played(fight):
    played = fight.view.saved.id
    prepared = fight.click("#new").click("#new-gurps").view.saved.id
    fight.send("resume", fight=played).submit(".hp", hp="-9").send("resume", fight=prepared)
    assert fight.click("#bring-wounds").text("form.hp") == "3/12"
    assert not fight.soup.select("#bring-wounds")


def test_a_side_keeps_its_approach_and_players_under_a_new_name(crypt):
    crypt.change("#approach-1 .title", "The Company")
    assert "Orcs 45.4%" in crypt.text("#odds")
    assert crypt.text("#party [selected]") == "The Company"


def test_sword_noir_pairs_and_rolls_outlast_a_rename(open_table):
    table = open_table().click("#example-alley").send("pair", dragged="Guard 1", value=1)
    roles = table.click("#roll-by-hand").submit("#dice", die0="9", die1="8", die2="13").texts(".role")
    table.change("#cast-2-name", "Sergeant")
    assert (table.texts(".role"), table.texts("#engagement-1 .chip bdi")) == (
        roles,
        ["Vesna", "Sergeant", "Guard 2"],
    )


def test_an_automatic_loss_reaches_the_players(open_table, tv):
    open_table().click("#new-sword-noir").submit("#add", who="Solo").submit("#add", who="2 guards").click(
        "#roll"
    )
    assert "Guard 1 and Guard 2 attacking Solo" in tv()
