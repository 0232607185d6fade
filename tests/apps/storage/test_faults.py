import os
import shutil
import sqlite3
import time
from contextlib import closing, suppress

import pytest

from tests.widgets.table.model.sittings import ALLEY, CRYPT, ambush, next_turn
from turnorder import InputError
from turnorder_apps.storage.schema import FILE_NAME, FORMAT
from turnorder_apps.storage.sqlite_store import SqliteSaves
from turnorder_widgets.table.model import conditions, injuries
from turnorder_widgets.table.store import Overtaken


@pytest.fixture
def file(tmp_path):
    with closing(SqliteSaves(tmp_path)) as saves:
        steps = [ambush()]
        for _ in range(60):
            steps.append(next_turn(steps[-1].table))
        saves.create("Crypt", CRYPT, steps)
    return tmp_path / FILE_NAME


def run_sql(file, statement):
    with closing(sqlite3.connect(file)) as sql, sql:
        sql.execute(statement)


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda file: run_sql(file, "UPDATE cells SET value = '{' WHERE key = 'fight:'"), "is damaged"),
        (lambda file: run_sql(file, "DELETE FROM cells WHERE key = 'order:Chief'"), "is damaged"),
        (lambda file: run_sql(file, f"PRAGMA user_version = {FORMAT + 1}"), "newer Turn Order.*Upgrade"),
        (lambda file: (file.unlink(), run_sql(file, "CREATE TABLE recipes (name)")), "another program"),
    ],
)
def test_a_file_that_cannot_be_used_is_explained_and_left_alone(file, harm, message):
    harm(file)
    before = file.read_bytes()
    with pytest.raises(InputError, match=message), closing(SqliteSaves(file.parent)) as saves:
        saves.append(saved := saves.read(1), next_turn(saved.table))
    assert file.read_bytes() == before


def test_the_first_change_of_a_day_keeps_a_copy_that_brings_back_what_is_later_lost(file):
    previous, yesterday = file.with_name("turnorder-previous.sqlite3"), time.time() - 90_000
    os.utime(file, (yesterday, yesterday))
    for _ in range(2):
        with closing(SqliteSaves(file.parent)) as saves:
            saves.append(saved := saves.read(), next_turn(saved.table))
    file.write_bytes(bytes(file.stat().st_size))
    with closing(SqliteSaves(file.parent)) as saves:
        assert saves.read() is None and str(previous) in saves.file_damage()
        saves.create("Alley", ALLEY)
        earlier = file.with_name("turnorder-before-damage.sqlite3")
        assert str(earlier) in saves.file_damage()
        assert (saves.restore_backup(earlier.read_bytes()).fights, saves.read(2).done) == (1, 61)


def test_a_full_disk_loses_nothing_and_play_goes_on_once_there_is_room(file):
    with closing(SqliteSaves(file.parent)) as saves:
        saved, sql = saves.read(), saves._database._connection
        sql.execute("PRAGMA max_page_count = 1")  # SQLite then fails just as it does on a full disk.
        with pytest.raises(InputError, match="disk is full"):
            for number in range(100):
                before = file.read_bytes()
                saved = saves.append(saved, conditions.annotated(saved.table, "Chief", "", f"{number:0900}"))
        assert (file.read_bytes(), saves.read()) == (before, saved)
        sql.execute("PRAGMA max_page_count = 1000000")
        assert saves.append(saved, next_turn(saved.table)).done == saved.done + 1


@pytest.mark.parametrize("cut", [1, 4096, 10_000])
def test_a_file_that_is_cut_short_loses_only_its_end(file, cut):
    file.write_bytes(file.read_bytes()[:-cut])
    with closing(SqliteSaves(file.parent)) as saves:
        saved = saves.read()
        assert saves.append(saved, next_turn(saved.table)).done == 62
        assert saves.lost_steps(1) < 20


def test_a_step_reaches_the_drive_itself(file):
    with closing(SqliteSaves(file.parent)) as saves, saves._database.writing() as sql:
        assert [sql.execute(f"PRAGMA {it}").fetchone() for it in ("fullfsync", "synchronous")] == [(1,), (3,)]


REPLACEMENTS = [
    shutil.copyfile,
    pytest.param(os.replace, marks=pytest.mark.skipif(os.name == "nt", reason="Windows refuses to.")),
]


@pytest.mark.parametrize("put", REPLACEMENTS)
def test_a_file_that_is_replaced_is_followed_and_no_step_lands_on_another_fight(tmp_path_factory, put):
    """Both files have had as many writes, so SQLite's own counter does not tell them apart."""
    here, there = (tmp_path_factory.mktemp(it) for it in ("here", "there"))
    with closing(SqliteSaves(there)) as saves:
        theirs = saves.create("Crypt", CRYPT, [ambush(), injuries.wound(ambush().table, ["Chief"], "-1")])
    with closing(SqliteSaves(here)) as saves:
        mine = saves.create("Crypt", CRYPT, [ambush(), next_turn(ambush().table)])
        assert (saves.read(), saves.changed(), mine.revision) == (mine, False, theirs.revision)
        put(there / FILE_NAME, here / FILE_NAME)
        with pytest.raises(Overtaken):
            saves.append(mine, next_turn(mine.table))
        assert (saves.changed(), saves.changed(), saves.read()) == (True, False, theirs)
        after = saves.append(theirs, next_turn(theirs.table))
    with closing(SqliteSaves(here)) as saves:
        assert saves.read() == after


def test_a_file_is_never_written_to_while_it_is_being_copied_in(file, tmp_path_factory):
    folder, content = tmp_path_factory.mktemp("synced"), file.read_bytes()
    with closing(SqliteSaves(folder)) as saves:
        saves.create("Alley", ALLEY)
        for part in (b"", content[:50], content[:9_000], content):
            (folder / FILE_NAME).write_bytes(part)
            assert saves.changed()
            with suppress(InputError):
                saves.read()
            assert (folder / FILE_NAME).read_bytes() == part
        assert (saves.read().done, saves.file_damage()) == (61, "")
