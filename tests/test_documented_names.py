"""What the manual of a release shows, every later release has too. A release adds its new names here."""

from importlib import import_module

import click
import pytest

from turnorder_apps.cli import turnorder
from turnorder_apps.server.routes import ROUTES

NAMES = {
    "turnorder": """
        Dice Distribution HouseRule InputError Option Reading Reason Refusal Roll Rolled RollsNeeded Rule
        Ruling chances house_rule with_dice
    """,
    "turnorder.gurps": """
        READINGS RULES Act Approach Cascade Change Combatant Command Defend Down Fight Fighter Gather Haste
        Injure Join MoveDown Played Readings Remove Scene Slow Stun Surprise SurpriseOdds Trigger Turn Up
        Waiter Wake defense dodge move quick_contest quick_contest_odds start step success_chance surprise up
    """,
    "turnorder.sword_noir": """
        READINGS RULES Character Engagement EngagementOdds Quality Readings initiative scramble seize
    """,
    "turnorder.cases": """
        Case Comparison Forecast GurpsCase MissingRoll NoirCase Result Seize casebook compare forecast
        read_case recorded run write_case
    """,
    "turnorder.claims": """
        CLAIMS SKIP Claim Fails Faulty Finding Moment Report about_fights about_initiative about_surprise
        about_two_cases check find
    """,
    "turnorder.rosters": "Roster read_roster roster_csv",
    "turnorder.strategies": "cases characters combatants commands fights scenes",
    "turnorder_widgets": """
        Casebook CharacterEditor Chart Claims CombatantEditor FightTracker Guess InitiativeExplorer Lesson
        Lessons ReadingsPicker Rulebook SurpriseExplorer
    """,
    "turnorder_apps": "table",
}
FLAGS = {
    "serve": "--port --no-browser --data-dir --site --phones --with",
    "run": "--reading --compare --forecast --samples --list --with --json",
    "check": "--reading --with --deep --bounds --list --seed --tries --save --json",
    "import": "--side --json",
    "rules": "--json",
}


@pytest.mark.parametrize("name", NAMES)
def test_a_module_keeps_its_names(name):
    module = import_module(name)
    assert set(NAMES[name].split()) <= set(module.__all__)
    assert [each for each in module.__all__ if not hasattr(module, each)] == []


@pytest.mark.parametrize("name", FLAGS)
def test_a_command_keeps_its_flags(name):
    command = turnorder.get_command(click.Context(turnorder), name)
    assert set(FLAGS[name].split()) <= {
        flag for it in command.params for flag in (*it.opts, *it.secondary_opts)
    }


def test_the_pages_keep_their_addresses():
    assert {"/table", "/players", "/cases", "/claims", "/lessons", "/rules"} <= {each.path for each in ROUTES}
