"""The explorers. Their odds are checked against counts of the dice, made without the specification."""

from dataclasses import replace
from fractions import Fraction

import pytest

from tests.widgets.editors.stock import chart_of, controls, html, said, use
from tests.widgets.editors.test_editors import average
from tests.widgets.lessons.oracle import contest, initiative, shown
from turnorder import InputError, gurps, house_rule, sword_noir
from turnorder.gurps import Approach, Combatant, Scene
from turnorder.sword_noir import Character, Quality
from turnorder_widgets import InitiativeExplorer, SurpriseExplorer

SCOUT = Combatant("Scout", "Party", 7, stealth=15)
KNIGHT = Combatant("Knight", "Party", 6, stealth=11, encumbrance=2)
GUARD = Combatant("Guard", "Guards", 5, per=10, vision=12, count=2)
CAST = (SCOUT, KNIGHT, GUARD)
AMBUSH = Scene(cover=True, sides={"Party": Approach(sneaking=True)})

VESNA = Character("Vesna", "Crew", agility="good", qualities=(Quality("Fast", "great", "agility"),))
THUGS = Character("Thug", "Gang", "minion", count=2)


@house_rule("surprise_contest", dice="1d6")
def outpaced(side, other):
    """A side is surprised if its foe's die is over the best Speed that it has."""
    return other.roll > max(each.basic_speed for each in side.members) - 2


def ambush(before, after):
    return f"Guards surprised {shown(contest(*before)[0])} → {shown(contest(*after)[0])}"


def attacks(lead):
    """With ties rolled again."""
    return initiative(lead) / (initiative(lead) + initiative(-lead))


def test_it_advises_either_side():
    explorer, heard = SurpriseExplorer(CAST), []
    explorer.observe(heard.append, "advice")
    assert (explorer.side, explorer.ruling) == ("Party", gurps.surprise(CAST, AMBUSH))
    assert str(explorer.advice[1]).startswith(f"Knight: no load. {ambush((9, 12), (11, 12))}. Maneuvers")
    assert f"Knight: no load. {ambush((9, 12), (11, 12))}. Maneuvers in 3 rounds: Guards" in said(explorer)
    use(explorer, "What would help", "Guards")
    assert f"Each Guard: +1 Per (and so Vision), or +1 Vision. {ambush((9, 12), (9, 13))}" in said(explorer)
    assert (explorer.side, len(heard)) == ("Guards", 1)
    assert SurpriseExplorer(CAST, side="Guards").advice == explorer.advice
    explorer.combatants = [SCOUT, replace(GUARD, side="Watch")]
    assert explorer.side == "Party"


def test_a_change_that_costs_more_maneuvers_than_it_wins_is_never_shown_first():
    explorer = SurpriseExplorer(CAST)
    assert (explorer.advice[0].what, explorer.advice[0].is_net_loss) == ("stays behind", True)
    helpful, costly = said(explorer).split("Better odds, but at a net loss of maneuvers")
    assert "Knight: no load" in helpful and "stays behind" not in helpful
    assert costly.startswith("Knight: stays behind")


def test_a_camp_that_is_all_asleep_is_called_that():
    explorer = SurpriseExplorer([SCOUT, replace(GUARD, asleep=True)])
    assert "nobody is awake in Guards" in said(explorer) and not explorer.advice
    use(explorer, "Asleep", False, nth=1)
    assert explorer.ruling.value.contest == "one-sided"


def test_the_controls_are_for_what_the_readings_consult():
    def has(*labels):
        return [bool(controls(explorer, label)) for label in labels]

    explorer = SurpriseExplorer(CAST, house_rules=[outpaced])
    assert has("Stealth", "Combat reflexes", "Leader", "Tactics", "Speed") == [
        True,
        True,
        False,
        False,
        False,
    ]
    assert has("Unwary") == [False]
    explorer.readings = {"surprise_rules": "basic-set"}
    assert has("Unwary") == [True]
    assert has("Stealth", "Combat reflexes", "Leader", "Tactics", "IQ") == [False, True, True, True, True]
    for label, value, nth in (
        ("Leader", True, 1),
        ("Leader", True, 0),
        ("Tactics", 12, 0),
        ("Leader", True, 2),
    ):
        use(explorer, label, value, nth)
    assert [each.name for each in explorer.combatants if each.leader] == ["Scout", "Guard 2"]
    assert explorer.ruling.value.scores == {"Party": 1, "Guards": 0}
    use(explorer, "surprise_contest", "outpaced (house rule)")
    use(explorer, "Speed", 6.25, nth=2)
    assert chart_of(explorer).across == "Guard 1: Speed"


def test_the_chart_follows_the_last_number_moved_with_a_line_for_each_set_of_readings():
    explorer = SurpriseExplorer(CAST, house_rules=[average])
    chart = chart_of(explorer)
    assert (chart.across, chart.at, chart.up) == ("Knight: Stealth", 11, "Guards surprised")
    use(explorer, "group_stealth=average", True)
    assert explorer.compare == (gurps.Readings(group_stealth=average),)
    load = controls(explorer, "Load")[1]
    use(explorer, "Load", 1, nth=1)
    assert controls(explorer, "Load")[1] is load, "A slider that is made again is dropped in mid-drag."
    assert (chart.across, chart.at) == ("Knight: Load", 1)
    assert chart.value == {
        "default readings": {load: contest(11 - load, 12)[0] for load in range(5)},
        "group_stealth=average": {load: contest((26 - load) // 2, 12)[0] for load in range(5)},
    }
    explorer.combatants = [SCOUT, explorer.combatants[1], replace(GUARD, vision=15)]
    explorer.compare = [{"surprise_rules": "basic-set"}]
    assert (chart.across, chart.at) == ("Guard: Vision", 15)
    assert set(chart.value["surprise_rules=basic-set"].values()) == {Fraction(5, 12)}
    use(explorer, "Chart", "Party: maneuvers in 3 rounds")
    assert set(chart.value["default readings"].values()) == {6} and not chart.percent


def test_sliders_and_traits_move_each_other():
    explorer, rulings = SurpriseExplorer(CAST, AMBUSH), []
    explorer.observe(lambda change: rulings.append(change.new.value.scores["Party"]), "ruling")
    use(explorer, "Load", 0, nth=1)
    assert explorer.combatants[1] == replace(KNIGHT, encumbrance=0)
    assert f"Since you began: {ambush((9, 12), (11, 12))}" in said(explorer)
    controls(explorer, "Put it all back")[0].click()
    assert explorer.combatants == CAST

    explorer.combatants = [replace(SCOUT, stealth=2), KNIGHT, GUARD]
    assert controls(explorer, "Stealth")[0].value == 2
    use(explorer, "Sneaking", True, nth=1)
    assert explorer.ruling.value.contest == "two-sided" and rulings == [11, 9, 2, 2]


def test_sliding_back_restores_a_default():
    explorer = SurpriseExplorer(CAST)
    for label, there, back in (("Stealth", 9, 5), ("Per", 13, 10)):
        use(explorer, label, there, nth=2)
        assert explorer.combatants[2] != GUARD
        use(explorer, label, back, nth=2)
    assert explorer.combatants == CAST


def test_what_the_rules_would_not_take_changes_nothing():
    explorer = SurpriseExplorer(CAST)
    before = explorer.ruling
    for name, bad in (
        ("combatants", [SCOUT]),
        ("combatants", 5),
        ("scene", {}),
        ("readings", {"x": "y"}),
        ("ruling", before),
        ("advice", ()),
        ("side", "Orcs"),
        ("compare", {"group_stealth": "covered"}),
        ("compare", [{"outnumbered": "flat"}]),
    ):
        with pytest.raises(InputError):
            setattr(explorer, name, bad)
    use(explorer, "Left behind", True, nth=2)
    assert "the whole side" in said(explorer) and not controls(explorer, "Left behind")[2].value
    assert (explorer.combatants, explorer.scene, explorer.ruling) == (CAST, AMBUSH, before)
    with pytest.raises(InputError, match="limit of 100"):
        SurpriseExplorer([GUARD, *(replace(SCOUT, name=f"Scout {n}") for n in range(100))])
    with pytest.raises(InputError, match="limit of 300"):
        InitiativeExplorer([replace(VESNA, count=150), THUGS])


def test_readings_and_house_rules_reach_the_odds_and_old_dice_do_not():
    sides = {"Party": Approach(sneaking=True, roll=10), "Guards": Approach(roll=17)}
    explorer = SurpriseExplorer(
        CAST, replace(AMBUSH, sides=sides), {"group_stealth": "average"}, house_rules=[average]
    )
    assert explorer.ruling.value.surprised == ("Guards",) and shown(contest(12, 12)[0]) in said(explorer)
    use(explorer, "surprise_rules", "basic-set")
    assert (explorer.ruling.value.contest, explorer.ruling.value.surprised) == ("initiative-roll", None)
    assert explorer.readings == gurps.Readings(surprise_rules="basic-set", group_stealth=average)


def test_dice_for_another_contest_do_not_bar_basic_set():
    scene = replace(AMBUSH, sides={"Party": Approach(sneaking=True, roll=10), "Guards": Approach(roll=17)})
    explorer = SurpriseExplorer(CAST, scene)
    explorer.readings = basic = {"surprise_rules": "basic-set"}
    for each in (explorer, SurpriseExplorer(CAST, scene, basic)):
        assert (each.ruling.value.contest, each.ruling.value.surprised) == ("initiative-roll", None)
    explorer.readings = {}
    assert explorer.ruling.value.surprised == ("Guards",)


def test_a_declared_surprise_is_explored_as_if_left_to_the_dice():
    explorer = SurpriseExplorer(CAST, replace(AMBUSH, declared=("Guards",)))
    assert explorer.ruling.value.contest == "declared" and shown(contest(9, 12)[0]) in said(explorer)


def test_it_says_which_rank_is_worth_raising():
    explorer = InitiativeExplorer([VESNA, THUGS])
    assert explorer.ruling == sword_noir.initiative([VESNA, THUGS])
    assert str(explorer.advice[0]) == (
        "Vesna: a rank more Agility, or a rank more Fast. "
        f"Crew attacking {shown(attacks(2))} → {shown(attacks(4))}."
    )
    use(explorer, "How many", 4)
    assert explorer.ruling.value[0].modifiers["Crew"] == "automatic-loss"
    use(explorer, "Fast", "Legendary")
    assert explorer.characters[0].qualities[0].rank == "legendary" and shown(attacks(2)) in said(explorer)
    explorer.readings = {"outnumbered": "flat"}
    assert controls(explorer, "outnumbered")[0].value == "flat"


def test_the_chance_of_attacking_is_charted_against_the_number_of_opponents():
    chart = chart_of(InitiativeExplorer([THUGS, VESNA], compare=[{"outnumbered": "flat"}]))
    flat = {1: attacks(6), **{count: attacks(6 - 2 * count) for count in range(2, 9)}}
    assert (chart.up, chart.at, flat[3]) == ("Vesna attacks", 2, Fraction(1, 2))
    assert chart.value == {
        "default readings": {count: chance * (count <= 3) for count, chance in flat.items()},
        "outnumbered=flat": flat,
    }


def test_the_gms_own_pairs_are_kept():
    cast = [VESNA, replace(VESNA, name="Oto"), replace(THUGS, count=3)]
    pairs = [["Vesna", "Thug 1"], ["Oto", "Thug 2", "Thug 3"]]
    explorer = InitiativeExplorer(cast, pairs=pairs)
    assert explorer.ruling == sword_noir.initiative(cast, pairs) and not controls(explorer, "How many")


def test_names_stay_text():
    name = '<img src=x onerror="alert(1)">'
    hero = replace(VESNA, name=name, side=name, qualities=(Quality(name, "good", "agility"),))
    for explorer in (
        SurpriseExplorer([replace(KNIGHT, name=name, side=name), GUARD]),
        InitiativeExplorer([hero, THUGS]),
    ):
        assert name in said(explorer) and "<img" not in html(explorer)
