import pytest

from tests.widgets.table.reading import cast, row
from turnorder_widgets.table.model.player_view import board

CASE = """game = "gurps"
script = []
combatants = [
  { name = "Ada", side = "Party", basic_speed = 6, hp = 11 },
  { name = "Orc", side = "Foes", basic_speed = 5, hp = 12 },
]"""


def with_numbers(table):
    return [it.name for it in board(table.view.desk.table).rows if it.hp]


def test_preparing_or_importing_another_fight_leaves_the_players_on_theirs(fight, tv):
    shown = tv()
    assert "Scout" in shown
    fight.click("#new").click("#new-gurps").submit("#add", who="Lich")
    case = 'game = "gurps"\nscript = []\ncombatants = [{ name = "Spy", side = "Foes", basic_speed = 6 }]'
    assert fight.upload("bring_in", {"spy.toml": case.encode()}).text("#up") == "Spy"
    assert tv() == shown
    fight.press("space")
    assert "Spy" in tv()
    fight.send("delete", fight=fight.view.desk.saved.id)
    assert "has not begun" in tv()


def test_a_monster_that_was_typed_as_a_hero_is_put_right_mid_fight(crypt, tv):
    crypt.submit("#add-hero", who="Ogre").change("#cast-5-hp", "31").click("#start")
    assert "31 / 31" in tv() and "PC" in row(crypt, "Ogre")
    crypt.send("pick", who="Ogre").press("shift+y")
    assert "31" not in tv() and "PC" not in row(crypt, "Ogre")
    assert "Ogre" not in crypt.click("#new").text("#new-gurps")


@pytest.mark.parametrize("side", ["Party", "Crew", "Adventurers", "Monsters"])
def test_no_name_of_a_side_makes_a_foe_a_player(open_table, tv, side):
    table = open_table().click("#new-gurps").submit("#add", who="Dragon").change("#cast-0-hp", "77")
    table.submit("#add-hero", who="Ada").change("#approach-2 .title", "Us").change("#approach-1 .title", side)
    table.submit("#add", who="3 pirates").submit("#add", who="Ogre").change("#cast-3-side", "Us")
    assert cast(table)[2] == ("Pirate", side, 3)
    table.click("#start").press("j").submit("#join-form", who="Imp", side="Us", basic_speed="1")
    assert with_numbers(table) == ["Ada"] and "77" not in tv()
    assert cast(table.click("#new").click("#new-gurps")) == [("Ada", "Us", 1)]


def test_more_of_a_name_in_the_other_box_are_not_counted_with_it(open_table):
    table = (
        open_table().click("#new-gurps").submit("#add-hero", who="2 wolves").submit("#add", who="3 wolves")
    )
    table.change("#cast-1-side", "Party").submit("#add-hero", who="2 wolves").click("#start")
    assert sorted(with_numbers(table)) == ["Wolf 1", "Wolf 2", "Wolf 3", "Wolf 4"]


def test_a_case_marks_nobody_until_the_gm_does(open_table):
    table = open_table().upload("bring_in", {"case.toml": CASE.encode()})
    assert with_numbers(table) == []
    assert with_numbers(table.click("#no-players button")) == ["Ada"]
    assert not table.soup.select("#no-players")


def test_the_roster_remembers_and_follows_a_correction_and_its_undo(crypt):
    def remembered():
        return [it.entry.name for it in crypt.view.desk.roster.kept if it.is_player]

    crypt.click("[aria-label='To roster: Scout']").click("[aria-label='To roster: Chief']").click("#start")
    assert remembered() == ["Scout"]
    assert "now has Chief as a player's" in crypt.send("mark_players", who="Chief", value=True).toasts[0]
    crypt.press("u")
    assert remembered() == ["Scout"]
    crypt.click("#new").send("take_party_from", value=None).click("#new-gurps").submit("#add", who="Rat")
    assert "the roster has it as a player’s" in crypt.change("#add-who", "scout").text("#adding")
    crypt.click("#start")
    for who in ("Scout", "Chief", "2 scouts"):
        crypt.press("j").submit("#join-form", who=who)
    assert with_numbers(crypt) == ["Scout"]


def test_a_sword_noir_hero_is_marked_in_the_same_way(open_table):
    table = open_table().click("#new-sword-noir").submit("#add", who="3 thugs").change("#cast-0-side", "Crew")
    table.submit("#add-hero", who="Vesna").send("roll_test")
    assert {it.name for it in board(table.view.desk.table).rows if it.is_player} <= {"Vesna"}
    assert cast(table.click("#new").click("#new-sword-noir")) == [("Vesna", "Party", 1)]


def test_the_table_says_which_fight_the_players_see_and_can_show_another(fight, tv):
    assert fight.text("#on-show") == "Players see this fight"
    fight.click("#new").click("#new-gurps")
    assert fight.text("#on-show") == "Players see “Ambush in the crypt”"
    assert fight.click("#show-players").text("#on-show") == "Players see this fight"
    assert "has not begun" in tv()


def test_a_hero_with_no_hp_shows_its_wounds_and_a_foe_only_that_it_is_down(crypt, tv):
    crypt.change("#cast-0-hp", "").click("#start").send("wound", who=["Scout", "Chief"], hp="-4")
    crypt.send("down", who="Chief")
    assert tv().count("4 HP lost") == 1 and "Chief down" in tv() and "14" not in tv()


@pytest.mark.parametrize("is_under_way", [False, True])
def test_whoever_is_hidden_stays_so_in_a_fight_that_goes_through_a_case(crypt, tv, is_under_way):
    crypt.send("hide_entry", row=["cast", 3, 0], value=True)
    if is_under_way:
        crypt.click("#start").send("hide", who="Orc 2", value=True).press("space")
        crypt.press("j").submit("#join-form", who="Assassin", basic_speed="9", hidden=True)
    crypt.send("export_case", fight=crypt.view.desk.saved.id)
    assert "names those who are hidden" in crypt.toasts[0]
    (text,) = (it["text"] for it in crypt.effects if it["do"] == "download")
    crypt.upload("bring_in", {"crypt.toml": text.encode()}).press("space")
    assert crypt.view.desk.saves.on_show().name == "Ambush in the crypt 2"
    while crypt.view.desk.is_fighting:
        assert "Orc 1" in tv() and ("Orc 2" in tv()) != is_under_way
        assert "Chief" not in tv() and "Assassin" not in tv()
        crypt.send("undo")
