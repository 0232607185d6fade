"""Changing a case with forms and as text."""

import re
import tomllib
from dataclasses import fields
from random import Random

import pytest

from turnorder import InputError, gurps, sword_noir
from turnorder.cases import casebook, read_case, run
from turnorder.cases.case import STEPS
from turnorder.cases.text.dump import toml_of
from turnorder.cases.text.links import pack
from turnorder.cases.text.load import case_from_table
from turnorder_widgets import Casebook
from turnorder_widgets.cases.form_edits import added, changed, moved_up, removed
from turnorder_widgets.cases.forms import Form
from turnorder_widgets.cases.text_places import line_of

pytestmark = pytest.mark.usefixtures("uncompared")


def test_a_fight_is_built_with_forms_alone(visit):
    page = visit().click("#new-gurps").click("#r-combatants-add-combatant")
    page.change("#f-combatants-2-name", "Bo").change("#f-combatants-2-basic_speed", "6,25")
    page.click("#r-script-add-act").click("#r-script-add-move-down").click("#r-script-add-act")
    page.change("#f-script-1-below", "Bo").click("#r-script-2-more").change("#f-script-2-times", "3")
    assert "Round 1 goes Ada, Bo, Orc. Round 2 goes Bo." in page.text("#ruling")
    assert page.texts(".called .hint") == ["Ada", "Bo…"]

    page.click("#r-readings-more").change("#f-readings-move_down_after_acting", "same-round")
    assert "Round 1 goes Ada, Bo, Ada, Orc." in page.text("#ruling")
    assert "Round 2 goes Bo." in page.click("#undo").text("#ruling")
    assert "same-round" in page.click("#redo").view.text

    page.click("#r-script-add-join").change("#f-script-3-combatant", "Bo")
    assert page.texts("#f-script-3-combatant option") == ["A newcomer", "Ada", "Orc", "Bo"]
    assert page.view.result.case.script[3].combatant == "Bo"


def test_a_sword_noir_case_is_built_with_forms_alone(visit):
    page = visit(new="sword-noir").change("#f-characters-1-count", "3")
    assert "automatic loss for Crew" in page.text("#ruling")
    page.click("#r-characters-0-add-qualities").change("#f-rolls-0-Crew", "12").change(
        "#f-rolls-0-Thugs", "11"
    )
    assert "The attack goes to Crew, at Crew +0" in page.text("#ruling")
    assert "automatic loss" in page.change("#f-characters-0-qualities-0-reserved", True).text("#ruling")
    assert "The order is" in page.change("#f-scramble", True).click("#roll-missing").text("#ruling")


def test_the_forms_reach_every_field_of_a_case():
    people = [{"name": "Ada", "side": "A", "qualities": [{}]}]
    steps = [{"do": do, "waits": [{}]} for do in STEPS]
    fight = Form({"game": "gurps", "combatants": people, "surprise": {}, "script": steps}, [])
    noir = Form({"game": "sword-noir", "characters": people}, [])
    for kind, row in [
        (gurps.Combatant, fight.rows["r-combatants-0"]),
        (gurps.Scene, fight.rows["r-surprise"]),
        (gurps.Approach, fight.rows["r-surprise-sides-A"]),
        (gurps.Waiter, fight.rows[f"r-script-{[*STEPS].index('cascade')}-waits-0"]),
        (sword_noir.Character, noir.rows["r-characters-0"]),
        (sword_noir.Quality, noir.rows["r-characters-0-qualities-0"]),
        *zip(STEPS.values(), fight.rows["r-script"].rows, strict=True),
    ]:
        shown = {each.field.key for each in row.controls} | set(row.adds)
        assert shown - {"surprise"} == {each.name for each in fields(kind)} - {"do", "sides"}


def test_entering_what_each_control_shows_changes_no_case():
    for name, text in list(casebook().items())[::6]:
        form, case = Form(tomllib.loads(text), []), read_case(text)
        for control in form.controls.values():
            if control.is_set and control.kind not in ("switch", "member") and control.text:
                shown = control.is_ticked if control.kind == "flag" else control.text
                after = case_from_table(changed(form, control, shown))
                assert after == case or run(after).as_json() == run(case).as_json(), (name, control.id)


def test_an_error_shows_at_its_field_while_the_last_good_ruling_stays(visit):
    page = visit(open="order-move-down-after-acting")
    ruling = page.change("#f-combatants-1-dx", "twelve").text("#ruling")
    assert [each["id"] for each in page.soup.select("[aria-invalid]")] == ["f-combatants-1-dx"]
    assert page.text("#problem") == '"twelve" is not allowed here. Write a whole number.'
    assert page.text("#case-error p").startswith(
        'Bo, DX: "twelve" is not allowed here. Write a whole number.'
    )
    assert "Round 1 goes Ada, Bo, Orc." in ruling and page.view.result is None
    assert page.click("#find-error").effects[0]["selector"] == "#f-combatants-1-dx"
    assert not page.change("#f-combatants-1-dx", "12").soup.select("#problem, #case-error")


@pytest.mark.parametrize(
    ("name", "control", "typed", "said"),
    [
        ("order-move-down-after-acting", "script-1-below", "Zed", 'Step 2 (Move down), Below: "Zed" is not'),
        (
            "order-move-down-after-acting",
            "combatants-0-basic_speed",
            "",
            "Ada, Speed: it is missing. Fill it in.",
        ),
        ("surprise-mutual", "surprise-sides-Party-roll", "x", 'Party, Roll: "x" is not allowed here.'),
        ("noir-three-opponents", "characters-0-qualities-0-rank", "poor", "or set its kind to flaw."),
        ("noir-seize", "seize-0-engagement", "9", "Attempt 1, Engagement: 9 is out of range."),
    ],
)
def test_a_forms_error_speaks_of_the_screen(visit, name, control, typed, said):
    shown = visit(open=name).send("fill", control=f"f-{control}", value=typed).text("#case-error")
    assert said in shown and not re.search(r"quotes|[][=]", shown)


def test_real_play_is_built_with_forms_alone(visit):
    page = visit(new="gurps").send("fill", control="f-combatants-1-hp", value="10")
    page.change("#f-surprise", True).change("#f-surprise-declared", True)
    assert page.view.result.surprise.surprised == ("Orcs",)
    page.change("#f-surprise-declared-Orcs", False)
    assert (page.view.result.surprise.contest, page.view.result.surprise.surprised) == ("declared", ())
    page.change("#f-surprise-declared-Orc", True).click("#r-script-add-injure").click("#r-script-add-cascade")
    page.change("#f-script-0-who", "Orc").change("#f-script-0-by", "60").change(
        "#f-combatants-1-name", "Ogre"
    )
    assert page.view.result.fields["down"] == ["Ogre"] and '"Orc"' not in page.view.text
    assert len(page.click("#r-script-1-add-waits").view.result.case.script[1].waits) == 3


def test_an_attempt_to_seize_is_added_and_follows_a_renamed_side(visit):
    page = visit(new="sword-noir").change("#f-rolls-0-Crew", "2").change("#f-rolls-0-Thugs", "20")
    page.click("#r-seize-add-attempt")
    page.change("#f-seize-0-rolls-Crew", "3").change("#f-seize-0-rolls-Thugs", "9")
    assert page.change("#f-characters-0-side", "Us").view.result.engagements[0].undefended == "Us"
    assert page.texts(".finding h2") == ["The Initiative Test", "Seizing the initiative: attempt 1 of 1"]


def test_the_readings_menu_keeps_each_die_with_its_roll(visit):
    text = """game = "gurps"
    seed = %d
    combatants = [{ name = "Ada", side = "A", basic_speed = 6 },
      { name = "Bo", side = "B", basic_speed = 5, count = 2 }, { name = "Cy", side = "A", basic_speed = 4 }]
    script = [{ do = "stun", who = "Bo 1" }, { do = "stun", who = "Cy" }, { do = "act", times = 4 }]
    """
    for seed in range(3):
        page = visit(case=pack(text % seed))
        before = page.view.result
        after = page.send("fill", control="f-readings-turn_order", value="fastest-side-first").view.result
        rolls = [
            {it.roll.who: it.total for entry in each.log for it in entry.dice} for each in (before, after)
        ]
        assert rolls[0] == rolls[1] and before.fight.names != after.fight.names


def test_an_error_in_the_text_is_traced_to_its_line(visit):
    page = visit(open="order-move-down-after-acting").send("edit_as", value="text")
    text = page.view.text.replace("basic_speed = 6", "basic_sped = 6").replace("Moving", "🎲")
    page.change("#case-text", text)
    assert page.text("#problem").startswith("Line 7, combatants[2].basic_sped: unknown key.")
    start, end = page.click("#find-error").effects[0]["select"]
    assert text.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le") == text.split("\n")[6]
    assert "Round 1 goes" in page.change("#case-text", "game = [").text("#ruling")


@pytest.mark.parametrize(
    ("field", "line"),
    [("combatants[2].dx", 6), ("combatants[2].side", 4), ("surprise.sides.B.roll", 8), ("", None)],
)
def test_lines_are_found_under_headings_too(field, line):
    text = '\n[[combatants]]\ndx = 1\n[[combatants]]\nname = "Bo"\ndx = 2\n[surprise.sides.B]\nroll = 3'
    assert line_of(text, field) == line


def test_a_new_name_is_carried_through_the_case_unless_it_is_taken(visit):
    page = visit(open="fight-ambush-in-the-crypt")
    before = page.view.text
    assert page.change("#f-combatants-0-name", "Knight").text("#problem").startswith('"Knight" is taken')
    assert (page.view.text, page.find("#f-combatants-0-name")["value"]) == (before, "Knight")
    assert page.change("#f-combatants-0-dx", "16").find("#f-combatants-0-name")["value"] == "Scout"
    page.change("#f-combatants-0-name", "Wren")
    page.change("#f-combatants-3-side", "Horde").change("#f-combatants-4-side", "Horde")
    result = page.view.result.fields
    assert (result["refused"], result["order"][2], result["surprise"]["surprised"]) == ([], "Wren", ["Horde"])


def test_the_casebooks_answer_does_not_outlive_its_question_or_its_facts(visit):
    assert not visit(open="order-combat-reflexes").change("#f-question", "Mine?").soup.select("#answer")
    page = visit(open="order-combat-reflexes").change("#f-title", "Mine")
    assert page.soup.select("#answer")
    assert not page.change("#f-combatants-0-basic_speed", "9").soup.select("#answer, #unmet")

    page.send(
        "type_text",
        value="# Mine\n" + casebook()["order-combat-reflexes"].replace("order = [", 'order = ["X", '),
    )
    assert "expect.order" in page.text("#unmet") and not page.soup.select("#answer")
    assert page.click("#drop-expectation").view.result.case.expect is None
    assert page.view.text.startswith("# Mine\n")


def test_a_reading_with_other_dice_asks_for_them_afresh(visit):
    page = visit(open="surprise-mutual").click("#r-readings-more")
    page.change("#f-readings-surprise_rules", "basic-set")
    assert "needs the surprise roll of Party (1d6)" in page.text("#case-error")
    page.click("#roll-missing")
    assert run(read_case(page.view.text)).fields["surprise"]["contest"] == "initiative-roll"
    assert "seed" not in page.view.text


@pytest.mark.parametrize(
    "name", ["fight-ambush-in-the-crypt", "noir-chosen-pairs", "noir-scramble", "wait-cascade"]
)
def test_no_run_of_edits_breaks_the_form_or_loses_what_it_holds(name):
    random, session = Random(name), Casebook(name)._session
    opened = session.opened
    typed = ["", "0", "3", "12", "-1", "6.5", "none", "1, 2", "9" * 50, 'a"b.c[1]', "Orc", True, False]
    for _ in range(50):
        row = random.choice(list(opened.form.rows.values()))
        if row.adds and random.random() < 0.7:
            table, _ = added(opened.form.table, row, random.choice([*row.adds]))
        elif row.is_listed and random.random() < 0.2:
            table = random.choice((removed, moved_up))(opened.form.table, row.place)
        elif row.controls:
            control = random.choice(row.controls)
            try:
                table = changed(opened.form, control, random.choice([*(control.choices or typed)]))
            except InputError:
                continue
        else:
            continue
        session.edit(toml_of(table))
        assert tomllib.loads(session.text) == table
        assert opened.form is not None
        if opened.error and random.random() < 0.8:
            session.travel(session.earlier, session.undone)


@pytest.mark.parametrize(
    "odd",
    [
        "combatants = 3",
        "surprise.sides = 3",
        "combatants = [1, [2], { name = 1979-05-27, traits = 4 }]",
        "surprise = 1\nscript = [{}, 2]",
    ],
)
def test_a_table_of_the_wrong_shape_still_has_a_form(visit, odd):
    page = visit().send("open_pasted", text=f'game = "gurps"\n{odd}')
    assert page.text("#case-error")
    assert "Newcomer" in page.click("#r-combatants-add-combatant").view.text


def test_whoever_is_hidden_stays_hidden_through_edits(visit):
    page = visit(new="gurps").send("fill", control="f-hidden-list", value="Orc")
    page.change("#f-combatants-1-name", "Assassin").change("#f-combatants-1-count", "2")
    assert page.view.result.case.hidden == ("Assassin 1", "Assassin 2")
    with pytest.raises(InputError, match=r"hidden: .Assassin 1. is not anyone in this case"):
        read_case(page.view.text.replace('name = "Assassin"', 'name = "Thug"'))
    assert page.click("#r-combatants-1-remove").view.result.case.hidden == ()


def test_hidden_newcomers_stay_hidden_as_others_go(visit):
    orcs = '{ name = "Orc", side = "Orcs", basic_speed = %s, count = 2 }'
    text = f"""game = "gurps"
    combatants = [{{ name = "Ada", side = "Party", basic_speed = 7 }}, {orcs % 6}]
    script = [{{ do = "join", how = "summoned", combatant = {orcs % 5} }}]
    hidden = ["Orc 4"]"""
    page = visit(case=pack(text)).change("#f-script", False).change("#f-script", True)
    assert page.view.result.case.hidden == ("Orc 4",)
    assert page.click("#r-combatants-1-remove").view.result.case.hidden == ("Orc 2",)
    assert page.click("#r-script-0-remove").view.result.case.hidden == ()
