"""Saves that the first release (964dd79) made in eventful play, against what it read from them itself."""

import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from unicodedata import normalize

import pytest

from tests.widgets.table.model.sittings import next_turn
from turnorder import InputError, gurps
from turnorder.cases import read_case, run, write_case
from turnorder.dice import RollsNeeded
from turnorder_apps.storage.migrations import format_1
from turnorder_apps.storage.schema import FILE_NAME
from turnorder_apps.storage.sqlite_store import SqliteSaves
from turnorder_widgets.table.model import carry_over
from turnorder_widgets.table.model.case_conversion import ends_alike, to_case
from turnorder_widgets.table.model.state import GurpsTable, players_of, sheets_of
from turnorder_widgets.table.store import Damaged

FOLDER = Path(__file__).parent / "format-1-eventful"
SHOWN = json.loads((FOLDER / "shown.json").read_text(encoding="utf-8"))


@pytest.fixture
def file(tmp_path):
    return Path(shutil.copy(FOLDER / FILE_NAME, tmp_path))


@pytest.fixture
def saves(file):
    with closing(SqliteSaves(file.parent)) as saves:
        yield saves


def called(saves, name):
    return saves.read(next(each.id for each in saves.fights() if each.name == name))


def shown(table):
    """What `shown.json` has of a step, read off today's table."""
    if not isinstance(table, GurpsTable):
        records = [[it.engagement.who, it.engagement.attacker, it.totals] for it in table.records]
        return {
            "cast": [it.name for it in table.cast],
            "bouts": records,
            "ranking": table.ranking and table.ranking.order,
        }
    sheets, order = sheets_of(table), table.fight.order if table.fight else ()
    marks, up = {name: table.marks_of(name) for name in sheets}, table.fight and gurps.up(table.fight)
    above = {
        name: -int(it.split()[0])
        for name in sheets
        for it in marks[name].each_condition
        if "above full" in it
    }
    assert not any(each.down for each in order)
    assert players_of(table) == {name for name, sheet in sheets.items() if sheet.side == "Party"}
    return {
        "names": list(sheets),
        "up": up and up.fighter.name,
        "stunned": [each.name for each in order if each.stun],
        "wounds": {name: sheet.wounds for name, sheet in sheets.items() if sheet.wounds} | above,
        "hidden": [name for name in sheets if marks[name].hidden],
        **{
            word: {name: it.left for name in sheets for it in marks[name].timers if it.condition == word}
            for word in ("hasted", "slowed")
        },
    }


def as_it_should_be(state):
    """The second spelling of Zoë is someone else, so it is numbered."""
    return json.loads(normalize("NFC", json.dumps(state, ensure_ascii=False).replace("Zoe\u0308", "Zoë (2)")))


def check_every_step(saves, saved, expected):
    def check():
        assert json.loads(json.dumps(shown(saved.table))) == as_it_should_be(expected["states"][saved.done])

    assert (saved.done, saved.done + saved.undone + 1) == (expected["done"], len(expected["states"]))
    check()
    while saved.done:
        saved = saves.undo(saved)
        check()
    while saved.undone:
        saved = saves.redo(saved)
        check()
    assert not any("damaged" in line.text for line in saves.log(saved, 1, saved.done))


@pytest.mark.parametrize("name", SHOWN)
def test_every_step_of_a_fight_is_there_to_undo_and_redo(saves, name):
    check_every_step(saves, called(saves, name), SHOWN[name])


@pytest.mark.parametrize("export", sorted(FOLDER.glob("*.fight.json")), ids=lambda path: path.name)
def test_so_is_every_step_of_an_export(saves, export):
    saved = saves.restore(export.read_text(encoding="utf-8"))
    check_every_step(saves, saved, SHOWN[saved.name])


def test_someone_saved_below_zero_is_up_and_rolls_at_the_next_maneuver(saves):
    fight = called(saves, "Wounds").table.fight
    while not isinstance(answer := gurps.step(fight, gurps.Act()), RollsNeeded):
        fight = answer.value
    assert (answer.rolls[0].who, answer.rolls[0].purpose) == ("Knight", "consciousness")


@pytest.mark.parametrize("start", [11, 17])
def test_rounds_of_haste_and_slowness_run_down_as_they_would_have(saves, start):
    """Steps 12 to 21 were all turns, and after step 17 the hasted Wizard is between two maneuvers."""
    saved = called(saves, "Wounds")
    while saved.done > start:
        saved = saves.undo(saved)
    table = saved.table
    for state in SHOWN["Wounds"]["states"][start + 1 : 22]:
        table = next_turn(table, 3).table
        assert {**shown(table), "stunned": state["stunned"]} == state


def test_the_roster_keeps_both_spellings_and_knows_them_in_the_old_fights(saves):
    roster = saves.roster()
    assert [each.entry.name for each in roster.kept] == ["Zoë", "Zoë (2)", "Café", "Zoë (2)", "Ada"]
    assert (len(roster.kept[-1].entry.qualities), roster.damaged, roster.undo) == (400, (), None)
    party = carry_over.next_fight(called(saves, "Two forms").table)
    assert (party.wounds, carry_over.with_roster_numbers(party, roster.kept)) == ({"Zoë (2)": 5}, None)


def exported(saves, saved):
    return to_case(saved.name, saved.table, saves.log(saved, 1, saved.done))


def test_a_migrated_fight_exported_as_a_case_keeps_its_wounds(saves):
    saved = called(saves, "Wounds")
    case = read_case(write_case(exported(saves, saved)))
    hp = run(case).fields["hp"]
    assert (hp["Knight"], hp["Hireling 2"], hp["Hireling 1"], hp["Imp 1"]) == (-1, 5, 9, 3)
    assert ends_alike(case, saved.table)


def test_so_does_one_that_a_hero_came_into_below_zero(saves):
    saved = called(saves, "Carried")
    while any(line.override for line in saves.log(saved, 1, saved.done)):
        saved = saves.undo(saved)
    hp = run(exported(saves, saved)).fields["hp"]
    assert (hp["Paladin"], hp["Hireling 2"]) == (-1, 5)


def dumped(file):
    with closing(sqlite3.connect(file)) as sql:
        return sql.execute("PRAGMA user_version").fetchone(), list(sql.iterdump())


def test_the_database_is_copied_first_and_only_once_however_many_tabs_open(file):
    with ThreadPoolExecutor(3) as tabs:
        list(tabs.map(lambda _: SqliteSaves(file.parent).close(), range(3)))
    (copy,) = set(file.parent.iterdir()) - {file}
    assert (copy.name, dumped(copy)) == ("turnorder-format-1.sqlite3", dumped(FOLDER / FILE_NAME))


def test_a_migration_that_is_cut_short_changes_nothing(file, monkeypatch):
    def fail(*_):
        raise sqlite3.OperationalError

    monkeypatch.setattr(format_1, "renamed_in", fail)
    with pytest.raises(InputError):
        SqliteSaves(file.parent)
    assert file.read_bytes() == (FOLDER / FILE_NAME).read_bytes()


def test_damage_in_format_1_costs_only_what_has_it(file):
    with closing(sqlite3.connect(file)) as sql, sql:
        sql.execute("UPDATE cells SET value = '{' WHERE fight = 1 AND key = 'marks:Knight'")
        sql.execute("UPDATE steps SET swap = 'lost' WHERE fight = 2 AND number = 3")
        sql.execute("DELETE FROM steps WHERE fight = 2 AND number = 8")
        sql.execute("UPDATE roster SET value = '[' WHERE name = 'Ada'")
    with closing(SqliteSaves(file.parent)) as saves:
        with pytest.raises(Damaged, match="Wounds"):
            saves.read(1)
        saved = called(saves, "Carried")
        with pytest.raises(Damaged, match="Step 8"):
            while saved := saves.undo(saved):
                assert shown(saved.table) == SHOWN["Carried"]["states"][saved.done]
        assert (len(saves.roster().kept), saves.roster().damaged) == (4, ("Ada",))


def test_dice_that_were_undone_in_later_rounds_come_up_again_there(saves):
    """The first release exported this after 17 turns in the crypt, with every one undone."""
    export = FOLDER.with_name("format-1-undone") / "rounds.fight.json"
    saved, offered = saves.restore(export.read_text(encoding="utf-8")), []
    while saved.undone:
        if roll := gurps.up(saved.table.fight).recovery:
            offered += saved.offers([roll])
        saved = saves.redo(saved)
    assert (offered, saved.spare) == ([18] * 3 + [17] * 3 + [5] * 3, ())
