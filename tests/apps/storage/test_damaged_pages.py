"""Each page of a database spoilt in turn. All that SQLite can read comes back, and the rest is named."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from tests.widgets.driver import Driver
from tests.widgets.table.model.sittings import ALLEY, CRYPT, ambush, next_turn
from turnorder_apps.pages import Visit
from turnorder_apps.pages.table import page
from turnorder_apps.storage.schema import FILE_NAME
from turnorder_apps.storage.sqlite_store import SqliteSaves
from turnorder_widgets.table.model.roster import Kept

PAGE = 4096
SAVES = Path(__file__).parents[2] / "saves"


def played(folder, fights, turns, characters):
    """The fights take turns, so that their steps share pages."""
    with closing(SqliteSaves(folder)) as saves:
        saves.create("Alley", ALLEY)
        all_saved = [saves.create(f"Crypt {number}", CRYPT, [ambush()]) for number in range(fights)]
        for _ in range(turns):
            all_saved = [saves.append(it, next_turn(it.table)) for it in all_saved]
        saves.undo(all_saved[0])
        entries = [replace(CRYPT.cast[1], name=f"Knight {number}") for number in range(characters)]
        saves.change_roster("Added.", [(None, Kept(it.name, it)) for it in entries])


def select(file, query, *values):
    """None if SQLite cannot answer."""
    with closing(sqlite3.connect(file)) as sql:
        try:
            return sql.execute(query, values).fetchall()
        except sqlite3.DatabaseError:
            return None


def pieces(file):
    """Each fight's state, each step and each character: its name, and the queries that read it."""
    for fight, name in select(file, "SELECT id, name FROM fights"):
        state = [(f"SELECT * FROM {it} = ?", fight) for it in ("fights WHERE id", "cells WHERE fight")]
        yield (name, "state"), state
        for (number,) in select(file, "SELECT number FROM steps WHERE fight = ?", fight):
            yield (
                (name, number),
                [*state, ("SELECT * FROM steps WHERE (fight, number) = (?, ?)", fight, number)],
            )
    for number, (place,) in enumerate(select(file, "SELECT rowid FROM roster ORDER BY rowid")):
        yield ("roster", number), [("SELECT * FROM roster WHERE rowid = ?", place)]


def held(folder):
    """What a sound database holds, by the same names."""
    file, found = folder / FILE_NAME, {}
    with closing(SqliteSaves(folder)) as saves, closing(sqlite3.connect(file)) as sql:
        for fight, name in sql.execute("SELECT id, name FROM fights"):
            found[name, "state"] = sql.execute(
                "SELECT key, value FROM cells WHERE fight = ?", (fight,)
            ).fetchall()
            query = "SELECT number, line FROM steps WHERE fight = ? AND line != ''"
            found |= {(name, number): line for number, line in sql.execute(query, (fight,))}
        return found, saves.roster().kept


def check_each_page(sound, spoil, is_migrated=False):
    file, content = sound / FILE_NAME, (sound / FILE_NAME).read_bytes()
    expected, roster = held(Path(shutil.copytree(sound, sound.with_name("whole"))))
    queries, answers = dict(pieces(file)), {}
    for query in (it for each in queries.values() for it in each):
        answers[query] = answers.get(query) or select(file, *query)
    losses = 0
    for at in range(PAGE, len(content), PAGE):
        here, there = (sound.with_name(f"{name}-{at}") for name in ("here", "there"))
        here.mkdir(), there.mkdir()
        (here / FILE_NAME).write_bytes(damaged := content[:at] + spoil() + content[at + PAGE :])
        intact = {query for query, answer in answers.items() if select(here / FILE_NAME, *query) == answer}
        readable = {name for name, needed in queries.items() if intact.issuperset(needed)}

        table = Driver(page(Visit({}, here))).send("switch", value="saved")
        with closing(table.view), closing(table.view.desk.saves) as saves:
            for each in saves.fights():
                assert (each.name, "state") not in readable or saves.export(each.id)
            backup = saves.backup()
            assert is_migrated or (here / FILE_NAME).read_bytes() == damaged
            saves.create("After", ALLEY)
        assert select(here / FILE_NAME, "PRAGMA integrity_check") == [("ok",)]
        with closing(SqliteSaves(there)) as saves:
            assert set(saves.restore_backup(backup.content).lost) == set(backup.lost)

        (restored, kept), lost = held(there), " ".join(backup.lost)
        for (name, part), value in restored.items():
            if name.startswith("Recovered fight"):
                assert is_migrated or value in expected.values()
            else:
                assert value == expected[name, part] or (is_migrated and f'"{name}"' in lost)
        for name, part in queries:
            if not (roster[part] in kept if name == "roster" else (name, part) in restored):
                assert (name, part) not in readable, at // PAGE
                words = ("character",) if name == "roster" else (f'"{name}"', "Recovered fight")
                assert any(it in lost for it in words), (at // PAGE, name, part, lost)
        repaired, kept_here = held(here)
        assert (set(kept) <= set(roster), kept_here) == (True, kept) and restored.items() <= repaired.items()
        losses += bool(lost)
        shutil.rmtree(here), shutil.rmtree(there)
    assert losses > len(content) / PAGE / 2


@pytest.fixture
def sound(tmp_path):
    (tmp_path / "sound").mkdir()
    return tmp_path / "sound"


def test_each_page_zeroed(sound):
    played(sound, fights=2, turns=8, characters=30)
    check_each_page(sound, lambda: bytes(PAGE))


@pytest.mark.slow
@pytest.mark.parametrize("noise", [False, True])
def test_each_page_of_a_longer_campaign_zeroed_or_filled_with_noise(sound, noise):
    played(sound, fights=3, turns=30, characters=120)
    random = Random(1)
    check_each_page(sound, lambda: random.randbytes(PAGE) if noise else bytes(PAGE))


@pytest.mark.slow
@pytest.mark.parametrize("fixture", ["format-1-eventful", "format-2-eventful"])
def test_each_page_of_an_earlier_format_zeroed(sound, fixture):
    shutil.copy(SAVES / fixture / FILE_NAME, sound)
    check_each_page(sound, lambda: bytes(PAGE), is_migrated=True)
