"""Steps and dice stay with their owners when a form moves, removes or recounts a row."""

import tomllib

import pytest

from turnorder import InputError
from turnorder.cases import run
from turnorder.cases.text.load import case_from_table
from turnorder_widgets.cases.form_edits import changed, moved_up, removed
from turnorder_widgets.cases.forms import Form

TWO_WAVES = tomllib.loads("""
game = "gurps"
combatants = [
  { name = "Orc", side = "Orcs", basic_speed = 6, count = 3 },
  { name = "Orc", side = "Orcs", basic_speed = 5, count = 2 },
]
script = [{ do = "stun", who = "Orc 4" }]
hidden = ["Orc 3"]
""")

THREE_DUELS = tomllib.loads("""
game = "sword-noir"
characters = [{ name = "Hero", side = "Crew", count = 3 }, { name = "Thug", side = "Gang", count = 3 }]
pairs = [["Hero 1", "Thug 1"], ["Hero 2", "Thug 2"], ["Hero 3", "Thug 3"]]
rolls = [{ Crew = 15, Gang = 5 }, { Crew = 5, Gang = 15 }, { Crew = 6, Gang = 16 }]
seize = [{ rolls = { Crew = 12, Gang = 4 } }, { engagement = 3, rolls = { Crew = 19, Gang = 4 } }]
""")


def stunned(table):
    order = run(case_from_table(table)).fight.order
    return [(each.name, each.combatant.basic_speed) for each in order if each.stun]


def two_in_the_first_wave(table):
    form = Form(table, [])
    return changed(form, form.controls["f-combatants-0-count"], "2")


@pytest.mark.parametrize(
    ("edit", "name", "hidden"),
    [
        (lambda table: moved_up(table, ("combatants", 1)), "Orc 1", ["Orc 5"]),
        (lambda table: removed(table, ("combatants", 0)), "Orc 1", None),
        (two_in_the_first_wave, "Orc 3", None),
    ],
)
def test_a_step_stays_with_its_copy_when_the_copies_are_renumbered(edit, name, hidden):
    after = edit(TWO_WAVES)
    assert stunned(after) == [(name, 5)]
    assert after.get("hidden") == hidden


@pytest.mark.parametrize(
    ("edit", "who"),
    [(lambda table: removed(table, ("combatants", 0)), "Orc 1"), (two_in_the_first_wave, "Orc 3")],
)
def test_a_step_about_a_copy_that_has_gone_falls_on_nobody_else(edit, who):
    with pytest.raises(InputError, match=r"script\[1\]"):
        stunned(edit(TWO_WAVES | {"script": [{"do": "stun", "who": who}]}))


def test_joins_that_change_places_keep_their_newcomers():
    first, second = ({"do": "join", "how": "summoned", "combatant": it} for it in TWO_WAVES["combatants"])
    ada = {"name": "Ada", "side": "Party", "basic_speed": 7}
    table = TWO_WAVES | {"combatants": [ada], "script": [first, second, *TWO_WAVES["script"]]}
    assert stunned(moved_up(table, ("script", 1))) == [("Orc 1", 5)]


def outcomes(table):
    return {it.who: (it.attacker, it.undefended) for it in run(case_from_table(table)).engagements}


@pytest.mark.parametrize("position", [1, 2])
def test_an_engagement_that_moves_keeps_its_dice_and_attempts(position):
    assert outcomes(moved_up(THREE_DUELS, ("pairs", position))) == outcomes(THREE_DUELS)


def test_an_engagement_that_is_removed_takes_only_its_own_dice_and_attempts():
    after = removed(THREE_DUELS, ("pairs", 0))
    assert after["rolls"] == THREE_DUELS["rolls"][1:]
    assert after["seize"] == [{"engagement": 2, "rolls": {"Crew": 19, "Gang": 4}}]
