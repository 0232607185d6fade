"""The first page has the format's number and says where each table starts. Losing it loses nothing."""

import sqlite3
from contextlib import closing
from io import BytesIO
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest

from tests.widgets.driver import Driver
from turnorder_apps.pages import Visit
from turnorder_apps.pages.table import page
from turnorder_apps.storage.schema import FILE_NAME, PAGE_SIZE
from turnorder_apps.storage.sqlite_store import SqliteSaves
from turnorder_widgets.table.model.examples import EXAMPLES
from turnorder_widgets.table.model.state import identities_of, players_of, with_players

SAVES = Path(__file__).parents[2] / "saves"
HARMS = {
    "zeroed": lambda first: bytes(PAGE_SIZE),
    "noise": lambda first: Random(1).randbytes(PAGE_SIZE),
    "first sector": lambda first: bytes(512) + first[512:],
    "last sector": lambda first: first[:-512] + bytes(512),
    "a column's name": lambda first: first.replace(b"revision", b"revisiom"),
    "a byte that is no text": lambda first: first.replace(b"touched", b"t\xefuched"),
    "the program's id": lambda first: first[:68] + b"Tn0r" + first[72:],
    "a huge format": lambda first: first[:60] + b"\x08" + first[61:],
    "no format": lambda first: first[:60] + bytes(4) + first[64:],
}


@pytest.fixture
def folder_with(tmp_path_factory):
    def folder_with(content, harm=None):
        first = HARMS[harm](content[:PAGE_SIZE]) if harm else content[:PAGE_SIZE]
        (folder := tmp_path_factory.mktemp("data")).joinpath(FILE_NAME).write_bytes(
            first + content[PAGE_SIZE:]
        )
        return folder

    return folder_with


def contents(saves):
    fights = {it.id: (it, saves.export(it.id)) for it in saves.fights()}
    return fights, saves.roster(), saves.on_show()


@pytest.mark.parametrize(
    ("fixture", "harm"),
    [
        *((fixture, "zeroed") for fixture in ("format-1", "format-2-eventful", "format-3")),
        *(("format-1", harm) for harm in list(HARMS)[1:]),
        pytest.param("format-1-eventful", "noise", marks=pytest.mark.slow),
    ],
)
def test_everything_opens_and_the_first_change_repairs_the_file(folder_with, fixture, harm):
    content = (SAVES / fixture / FILE_NAME).read_bytes()
    with closing(SqliteSaves(folder_with(content))) as saves:
        expected = contents(saves)
    damaged = (file := folder_with(content, harm) / FILE_NAME).read_bytes()
    with closing(SqliteSaves(file.parent)) as saves, closing(SqliteSaves(file.parent)) as other_tab:
        assert (contents(saves), file.read_bytes()) == (expected, damaged)
        assert "is damaged. Nothing is lost." in saves.file_damage()
        saves.rename(1, expected[0][1][0].name)
        assert "repaired. Nothing is lost." in saves.file_damage()
        assert (contents(other_tab), other_tab.file_damage()) == (expected, "")
    kept = file.with_name("turnorder-damaged.sqlite3")
    assert (set(file.parent.iterdir()), kept.read_bytes()) == ({file, kept}, damaged)
    with closing(sqlite3.connect(file)) as sql:
        assert sql.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_file_that_could_be_of_either_format_makes_nobody_a_player(folder_with, tmp_path):
    crypt = EXAMPLES["crypt"].table
    with closing(SqliteSaves(tmp_path)) as saves:
        saves.create("Crypt", with_players(crypt, identities_of(crypt), False))
    with closing(SqliteSaves(folder_with((tmp_path / FILE_NAME).read_bytes(), "zeroed"))) as saves:
        assert players_of(saves.read().table) == set()


def test_a_backup_without_its_first_page_is_restored(folder_with, tmp_path):
    damaged = folder_with((SAVES / "format-2" / FILE_NAME).read_bytes(), "zeroed") / FILE_NAME
    with ZipFile(content := BytesIO(), "w") as zipped:
        zipped.write(damaged, FILE_NAME)
    with closing(SqliteSaves(tmp_path)) as saves:
        restored = saves.restore_backup(content.getvalue())
    assert (restored.fights, restored.characters, restored.lost) == (6, 3, ())


@pytest.mark.parametrize("content", [b"Dear diary," * 5, b"Dear diary," * 5_000, bytes(50_000)], ids=len)
def test_when_nothing_can_be_read_the_table_opens_and_the_file_is_kept(folder_with, content):
    table = Driver(page(Visit({}, folder := folder_with(content))))
    with closing(table.view), closing(table.view.desk.saves):
        assert "is damaged. Lost, unless you have a backup: every fight" in table.toasts[0]
        assert table.click("#example-crypt").click("#start").view.desk.saved.done == 1
    assert (folder / "turnorder-damaged.sqlite3").read_bytes() == content
