import pytest

from tests.widgets.table.reading import cast
from turnorder_widgets.table.model import prospects


def test_a_party_and_six_orcs_are_typed_in_and_fight(open_table):
    table = open_table().click("#new-gurps")
    table.submit("#add-hero", who="Ada").submit("#add-hero", who="Bo").submit("#add", who="6 orcs")
    assert cast(table) == [("Ada", "Party", 1), ("Bo", "Party", 1), ("Orc", "Foes", 6)]
    table.change("#cast-1-basic_speed", "5,75").change("#cast-2-basic_speed", "5.5").click("#start")
    assert table.texts(".order th[scope=row] bdi") == ["Bo", *(f"Orc {n}" for n in range(1, 7)), "Ada"]


@pytest.mark.parametrize(
    ("field", "typed", "fix"),
    [
        ("basic_speed", "fast", "number"),
        ("basic_speed", "", "Speed: it is empty"),
        ("name", "Knight", "Rename"),
        ("count", "2000", "1,000"),
    ],
)
def test_a_bad_cell_says_why_and_changes_nothing(crypt, field, typed, fix):
    before = crypt.view.desk.saved
    crypt.change(f"#cast-0-{field}", typed)
    assert fix in crypt.toasts[0]
    assert crypt.view.desk.saves.read() == before


def test_the_odds_follow_the_scene_and_the_advice_can_be_taken(crypt):
    assert "Orcs 45.4%" in crypt.text("#odds")
    assert "Walking would hurt: Orcs surprised 45.4% → 0%" in crypt.text("#approach-1 .pace")
    assert "Knight: stays behind. Orcs surprised 45.4% → 54.6%" in crypt.texts("#approach-1 .change")[1]
    assert "Orcs 54.6%" in crypt.click("#approach-1 .change + .change button").text("#odds")
    assert "Nobody 100%" in crypt.submit("#approach-1", cover=False).text("#odds")
    assert "no difference" in crypt.text("#approach-1 .pace")


def test_advice_that_costs_more_maneuvers_than_it_gains_is_called_a_trade_off(crypt):
    lines = crypt.change("#cast-2-stealth", "3").texts("#approach-1 .change")
    losses = ["a net loss" in line for line in lines]
    assert [line.startswith("A trade-off") for line in lines] == losses == sorted(losses) and any(losses)


def test_readings_belong_to_one_fight(crypt):
    crypt.click("#readings").change("[data-key=turn_order] input", "fastest-side-first").send("dismiss")
    assert crypt.click("#start").texts(".order th[scope=row] bdi")[:3] == ["Scout", "Knight", "Wizard"]
    assert "defaults" in crypt.click("#new").click("#example-crypt").text("#readings")


def test_a_players_character_is_not_added_twice(crypt):
    assert "already in this fight" in crypt.submit("#add", who="knight").toasts[0]
    assert (
        "already in this fight"
        in crypt.click("#start").press("j").submit("#join-form", who="Knight", how="walking").toasts[0]
    )


def test_an_edit_begun_before_another_tab_removed_a_row_hits_nobody(crypt, open_table):
    cell = crypt.find("#cast-1-hp")
    other = open_table().click(".drop")
    crypt.poll()._emit(cell, ["change"], {"value": "99"})
    assert "Another tab" in crypt.toasts[0]
    assert crypt.view.desk.saves.read() == other.view.desk.saved


def test_a_prepared_fight_can_take_the_wounds_of_the_one_just_played(fight):
    played = fight.view.desk.saved.id
    prepared = fight.click("#new").click("#new-gurps").view.desk.saved.id
    fight.send("resume", fight=played).submit(".hp", hp="-9").send("resume", fight=prepared)
    assert fight.click("#bring-wounds").text("form.hp") == "3/12"
    assert not fight.soup.select("#bring-wounds")


def test_a_side_keeps_its_approach_under_a_new_name(crypt):
    crypt.change("#approach-1 .title", "The Company")
    assert "Orcs 45.4%" in crypt.text("#odds")


def test_the_form_shows_the_side_that_will_be_used_and_any_letter_case_will_do(open_table):
    table = open_table().click("#new-gurps").submit("#add-hero", who="Ada")
    assert table.change("#add-who", "6 orcs").text("#adding") == "Enter adds Orc ×6 to Foes a new side"
    assert table.submit("#add", who="6 orcs").text("#adding") == ""
    assert "Bo, a player’s character, to Party" in table.change("#add-hero-who", "Bo").text("#adding")
    assert table.submit("#add", who="Bo").change("#cast-2-side", "party").toasts == []
    assert cast(table)[2] == ("Bo", "Party", 1)
    assert table.change("#cast-2-side", "Prty").toasts == ["Prty is a new side."]
    assert "already a side called Party" in table.change("#approach-3 .title", "PARTY").toasts[0]


def stunned(table):
    return sorted(each.name for each in table.view.desk.gurps.fight.order if each.stun)


def test_the_gm_says_who_is_surprised_among_any_number_of_sides(crypt):
    crypt.submit("#add", who="2 rats", side="Vermin").change("#declaring", True)
    crypt.change("#approach-1 [data-key=Wizard] input", True).change("#approach-2 .surprised", True)
    crypt.change("#approach-2 [data-key=Chief] input", False).change("#approach-3 .surprised", True)
    crypt.change("#cast-4-name", "Goblin").change("#approach-3 .title", "Pests").change("#cast-4-count", "1")
    assert crypt.text("#declared") == "Surprised: Wizard, Goblin, Rat 1, Rat 2"
    assert stunned(crypt.click("#start")) == ["Goblin", "Rat 1", "Rat 2", "Wizard"]


def test_a_camp_is_attacked_at_night_with_one_sentry_awake(crypt):
    assert "Nobody 100%" in crypt.change("#approach-2 .asleep", True).text("#odds")
    crypt.click("#cast-3-more").change("#tick-asleep", False).send("dismiss")
    assert "Orcs 45.4%" in crypt.text("#odds")
    order = crypt.click("#start-by-hand").submit("#dice", die0="9", die1="12").view.desk.gurps.fight.order
    assert ([each.name for each in order if each.down], stunned(crypt)) == (["Orc 1", "Orc 2"], ["Chief"])


@pytest.mark.parametrize("example", ["crypt", "alley"])
def test_the_explorer_opens_on_these_very_characters(open_table, example):
    table = open_table().click(f"#example-{example}").change("#cast-0-name", "Mine").click("#explore")
    explorer = table.view._guest
    assert (explorer.combatants if example == "crypt" else explorer.characters) == table.view.desk.table.cast


def test_a_side_that_is_emptied_into_another_says_that_its_scene_is_gone(crypt):
    for place in range(3):
        crypt.change(f"#cast-{place}-side", "Heroes")
    assert "Check what the scene says of Heroes" in crypt.toasts[0]


def test_the_form_gives_the_refusal_that_enter_would(crypt):
    crypt.send("preview_add", value="999 rats")
    assert "past the limit" in crypt.text("#adding")


def test_each_side_is_told_how_many_maneuvers_to_expect(crypt, monkeypatch):
    assert crypt.text("#maneuvers p") == "Party 9.0 Orcs 6.7 (9.0 if not surprised)"
    # The Knight recovers on 16, and so loses one maneuver, and only rarely more.
    crypt.change("#declaring", True).change("#approach-1 [data-key=Knight] input", True)
    assert crypt.text("#maneuvers p") == "Party 8.0 (9.0 if not surprised) Orcs 9.0"
    monkeypatch.setattr(prospects, "_MAX_MANEUVERS", 2)
    assert "Too much to work out" in crypt.submit("#add", who="Rat").text("#maneuvers")
