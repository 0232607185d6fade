"""Saves of formats 2 and 3 from eventful play, against what the release that made them read from them.

Format 2's were made at 5ff6c2b, in the same way as `format-3/make.py` makes format 3's.
"""

import json
import lzma
import shutil
from collections.abc import Mapping
from contextlib import closing
from dataclasses import is_dataclass
from pathlib import Path
from random import Random

import pytest

from tests.widgets.driver import Driver
from tests.widgets.table import messages
from turnorder import gurps
from turnorder.choices import Choices
from turnorder.ruling import Rule
from turnorder_apps.storage.schema import FILE_NAME, FORMAT
from turnorder_apps.storage.sqlite_store import SqliteSaves
from turnorder_widgets.table.model.noir_state import NoirTable
from turnorder_widgets.table.model.player_view import board
from turnorder_widgets.table.model.state import GurpsTable, identities_of
from turnorder_widgets.table.view import GameTable

FOLDERS = {2: Path(__file__).parent / "format-2-eventful", 3: Path(__file__).parent / "format-3"}
READ = {key: json.loads(lzma.decompress((it / "read.json.xz").read_bytes())) for key, it in FOLDERS.items()}
EVERY_FIGHT = [(version, name) for version, read in READ.items() for name in read["fights"]]
LEAVING = ("switch", "ask_new", "new_fight", "explore", "bring_in", "bring_text")
RENAMED = {(gurps.state.Stunned, "bonus"): "failures", (NoirTable, "bouts"): "records"}


def check_same(now, then, where=""):
    """Every field that there was then has the value that it had. There may be more now."""
    if isinstance(now, Rule):
        assert (now.id, bool(now.source)) == (then, True), where
    elif isinstance(now, Choices):
        assert then.items() <= dict(now.named()).items(), where
    elif is_dataclass(now):
        for field, value in then.items():
            check_same(getattr(now, RENAMED.get((type(now), field), field)), value, f"{where}.{field}")
    elif isinstance(now, Mapping):
        assert now.keys() == then.keys(), where
        for key, value in then.items():
            check_same(now[key], value, f"{where}[{key}]")
    elif isinstance(now, tuple | list):
        for place, pair in enumerate(zip(now, then, strict=True)):
            check_same(*pair, f"{where}[{place}]")
    else:
        assert now == then, where


def check_state(table, then):
    check_same(table, {key: it for key, it in then["table"].items() if key not in ("party", "identities")})
    check_same(identities_of(table), then["identities"])
    now, shown = board(table), then["board"]
    assert (now and (now.heading, now.up)) == (shown and (shown["heading"], shown["up"]))
    for row, was in zip(now.rows, shown["rows"], strict=True) if now else ():
        assert (row.name, row.hp, row.is_down) == (was["name"], was["hp"], was["is_down"])
        assert row.is_player == was.get("is_party", was.get("is_player"))
        assert len(row.remarks) == len(was["remarks"])
        if isinstance(table, GurpsTable):
            assert [it for it in row.remarks if "Wait" in it] == [it for it in was["remarks"] if "Wait" in it]


def check_every_step(saves, fight, version):
    saves.resume(fight)
    saved = saves.read(fight)
    then = READ[version]["fights"][saved.name]
    assert (saved.done, saved.done + saved.undone + 1) == (then["done"], len(then["states"]))
    check_same(saved.spare, then["spare"])
    check_same(saves.log(saved, 1, saved.done + saved.undone), then["log"])
    while saved.done:
        check_state(saved.table, then["states"][saved.done])
        saved = saves.undo(saved)
    while saved.undone:
        check_state(saved.table, then["states"][saved.done])
        saved = saves.redo(saved)
    check_state(saved.table, then["states"][-1])


@pytest.fixture(params=FOLDERS)
def version(request):
    return request.param


@pytest.fixture
def saves(version, tmp_path):
    shutil.copy(FOLDERS[version] / FILE_NAME, tmp_path)
    with closing(SqliteSaves(tmp_path)) as saves:
        yield saves


@pytest.fixture
def empty(tmp_path_factory):
    with closing(SqliteSaves(tmp_path_factory.mktemp("empty"))) as saves:
        yield saves


def id_of(saves, name):
    return next(each.id for each in saves.fights() if each.name == name)


def test_todays_format_has_a_fixture():
    assert FORMAT in FOLDERS


@pytest.mark.parametrize(("version", "name"), EVERY_FIGHT)
def test_every_step_holds_what_it_held_and_shows_the_players_what_it_showed(saves, version, name):
    check_every_step(saves, id_of(saves, name), version)


def test_so_does_every_step_of_an_export(empty, version):
    for export in FOLDERS[version].glob("*.fight.json"):
        check_every_step(empty, empty.restore(export.read_text(encoding="utf-8")).id, version)
    assert len(empty.fights()) == 2


@pytest.mark.parametrize(("version", "name"), EVERY_FIGHT)
def test_the_table_draws_each_fight_and_plays_on_from_it(saves, name):
    """Without its house rules, if it has any. The driver raises whatever would be a bug on the page."""
    saves.resume(fight := id_of(saves, name))
    random, table = Random(1), Driver(GameTable(saves, fight))
    with closing(table.view):
        table.send("redo")
        for _ in range(12):
            offered = {key: it for key, it in messages.offered(table).items() if key not in LEAVING}
            action, names = random.choice(list(offered)), list(identities_of(table.view.desk.table))
            table.send(
                action, **messages.arguments(random, table, action, names) | random.choice(offered[action])
            )
        assert saves.read(fight) == table.view.desk.saved


def test_a_backup_restores_just_what_its_database_opens_to(saves, empty, version):
    def contents(saves):
        return [(it, saves.export(it.id)) for it in saves.fights()], saves.roster().kept

    restored = empty.restore_backup(backup := (FOLDERS[version] / "backup.zip").read_bytes())
    assert (restored.cases, restored.lost, contents(empty)) == (1, (), contents(saves))
    again = saves.restore_backup(backup)
    assert (again.fights, again.characters, again.differing) == (0, 0, ())


def test_the_same_fight_is_on_show_and_no_other_takes_its_place(saves, version):
    assert saves.on_show().name == {2: "Carried", 3: "Wounds"}[version]
    saves.delete(saves.on_show().id)
    assert saves.on_show() is None


def test_the_roster_opens_with_its_history_and_nobody_is_guessed_to_be_a_player(saves, version):
    check_same(kept := saves.roster().kept, READ[version]["roster"])
    assert any(each.is_player for each in kept) == (version == 3)
    while saves.roster().redo:
        saves.cross_roster(1)
    assert "Chief" in {it.entry.name for it in kept} - {it.entry.name for it in saves.roster().kept}
    while saves.roster().undo:
        saves.cross_roster(-1)
    assert saves.roster().kept == ()
