"""Damage costs only what has it, and a backup brings everything back."""

import sqlite3
from base64 import b64decode
from contextlib import closing
from dataclasses import replace
from io import BytesIO
from threading import Event, Thread
from zipfile import ZipFile

import pytest

from tests.widgets.driver import Driver
from tests.widgets.table.model.sittings import ALLEY, CRYPT, ambush, next_turn
from turnorder_apps.pages import Visit
from turnorder_apps.pages.table import page
from turnorder_apps.storage import backup
from turnorder_apps.storage.schema import FILE_NAME
from turnorder_apps.storage.sqlite_store import SqliteSaves
from turnorder_widgets.table.model.roster import Kept

CASE = "0123456789ab.toml"


@pytest.fixture
def stored(tmp_path):
    """A Sword Noir test, then the crypt under way, with two in the roster and a case of the user's."""
    with closing(SqliteSaves(tmp_path)) as saves:
        for name, table in (("Cornered in an alley", ALLEY), ("Ambush in the crypt", CRYPT)):
            saves.change_roster("Kept.", [(None, Kept(name, table.cast[0]))])
            saved = saves.create(name, table)
        saved = saves.append(saved, ambush())
        for _ in range(2):
            saved = saves.append(saved, next_turn(saved.table))
        saves.undo(saved)
    (tmp_path / "cases").mkdir()
    (tmp_path / "cases" / CASE).write_text('title = "Mine"', encoding="utf-8")


@pytest.fixture
def evening(stored, open_table):
    return open_table()


@pytest.fixture
def harm(stored, tmp_path):
    def harm(statement):
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as sql, sql:
            sql.execute(statement)
        return (tmp_path / FILE_NAME).read_bytes()

    return harm


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE cells SET value = '{' WHERE key = 'order:Chief'",
        "UPDATE cells SET value = x'ff00' WHERE key = 'fight:'",
        "UPDATE cells SET key = x'ff00' WHERE key = 'fight:'",
        "UPDATE cells SET value = replace(value, 'Knight', 'Scout') WHERE key = 'combatant:1:Knight'",
        "UPDATE fights SET done = 'many' WHERE id = 2",
        "UPDATE fights SET done = 9223372036854775807 WHERE id = 2",
        "UPDATE fights SET undone = 1000000000 WHERE id = 2",
        "UPDATE fights SET revision = 9223372036854775807 WHERE id = 2",
        "UPDATE fights SET spare = x'ff' WHERE id = 2",
    ],
)
def test_a_damaged_fight_is_named_and_left_and_the_table_opens(harm, open_table, tv, tmp_path, statement):
    before = harm(statement)
    table = open_table(fight="2")
    assert '"Ambush in the crypt" is damaged' in table.toasts[0]
    assert table.view.desk.saved.name == "Cornered in an alley" and "Scout" not in tv()
    assert "Players see no fight" in table.text("#on-show")
    assert "damaged" in table.send("switch", value="saved").text(".fights li")
    assert "is damaged" in table.click(".resume").toasts[0]
    assert (tmp_path / FILE_NAME).read_bytes() == before
    assert table.send("roll_test").view.desk.saved.done == 1


@pytest.mark.parametrize("value", ["'noon'", "9e99"])
def test_a_damaged_date_costs_only_the_date(harm, open_table, value):
    harm(f"UPDATE fights SET touched = {value}, played = {value}, game = {value} WHERE id = 1")
    table = open_table().send("act")
    assert table.view.desk.saved.done == 3
    assert "its date is damaged" in table.send("switch", value="saved").texts(".fights li")[1]


def test_a_damaged_step_stops_only_undo(harm, open_table):
    harm("UPDATE steps SET line = 'lost' WHERE fight = 2 AND number = 2")
    table = open_table()
    assert "record is damaged" in table.text(".log")
    assert 'Step 2 of "Ambush in the crypt" is damaged' in table.click("#undo").toasts[0]
    assert table.send("act").view.desk.saved.done == 3


def test_a_damaged_character_is_named_and_left_and_can_be_entered_again(harm, open_table, tmp_path):
    harm("UPDATE roster SET value = 'half a scout' WHERE name = 'Scout'")
    table = open_table()
    assert '"Scout" is damaged' in table.toasts[0]
    assert "Scout" in table.send("act").send("switch", value="roster").text("#damaged-entries")
    assert "damaged" in table.click("#undo-roster").toasts[0]
    assert not table.submit("#roster-add", who="Scout").soup.select("#damaged-entries")
    assert b"half a scout" in (tmp_path / FILE_NAME).read_bytes()


def backed_up(table):
    table.send("switch", value="saved").click("#back-up")
    return next(b64decode(effect["base64"]) for effect in table.effects if effect["do"] == "download")


def contents(saves):
    return [(it.name, it.touched, saves.export(it.id)) for it in saves.fights()], saves.roster().kept


@pytest.fixture
def elsewhere(tmp_path_factory):
    """A table on an empty data folder, and that folder."""
    table = Driver(page(Visit({}, folder := tmp_path_factory.mktemp("elsewhere"))))
    with closing(table.view), closing(table.view.desk.saves):
        yield table, folder


def test_a_backup_restores_everything_on_another_machine_and_only_once(evening, elsewhere):
    content, (table, folder) = backed_up(evening), elsewhere
    assert table.upload("bring_in", {"b.zip": content}).toasts == [
        "Restored 2 fights, 2 characters and 1 case."
    ]
    assert contents(table.view.desk.saves) == contents(evening.view.desk.saves)
    assert (folder / "cases" / CASE).read_text(encoding="utf-8") == 'title = "Mine"'
    assert "here already" in table.upload("bring_in", {"b.zip": content}).toasts[0]
    assert table.view.desk.saves.on_show() is None


def test_restoring_changes_nothing_that_is_here(evening, tmp_path):
    content, desk = backed_up(evening), evening.view.desk
    evening.send("delete", fight=1).send("act")
    (tmp_path / "cases" / CASE).write_text('title = "Edited"', encoding="utf-8")
    assert "Restored 1 fight and 1 case." in evening.upload("bring_in", {"b.zip": content}).text("#restored")
    assert "Cornered in an alley" in evening.text("#still-deleted")
    assert {it.name: it.deleted or desk.saves.read(it.id).done for it in desk.saves.fights()} == {
        "Cornered in an alley": True,
        "Ambush in the crypt": 3,
        "Ambush in the crypt (from a backup)": 2,
    }
    assert len({file.read_bytes() for file in (tmp_path / "cases").iterdir()}) == 2
    assert "Nothing was added" in evening.upload("bring_in", {"b.zip": content}).text("#restored")


@pytest.mark.parametrize("theirs", [{"dx": 3}, {"name": "Ranger", "dx": 3}])
@pytest.mark.parametrize("answer", ["dismiss", "mine", "backup", "both"])
def test_a_character_that_differs_is_listed_and_stays_unless_the_gm_agrees(evening, theirs, answer):
    desk = evening.view.desk
    mine = desk.roster.kept[1]
    other = mine.changed_to(replace(mine.entry, **theirs))
    desk.change_roster("Changed.", [(mine, other)])
    content = backed_up(evening)
    evening.send("undo_roster").upload("bring_in", {"b.zip": content})
    assert "DX 15 → 3" in evening.text("#differing") and desk.saves.roster().kept[1] == mine
    evening.send("dismiss") if answer == "dismiss" else evening.submit("#differing", keep0=answer)
    evening.send("keep_characters", every="backup")
    beside = replace(other.entry, name=f"{other.entry.name} (from a backup)")
    expected = {"backup": [other.entry], "both": [mine.entry, beside]}.get(answer, [mine.entry])
    assert (desk.entries[1:], desk.roster.kept[1].id, desk.dialog) == (expected, mine.id, None)


def zipped(files):
    with ZipFile(content := BytesIO(), "w") as file:
        for name, data in files.items():
            file.writestr(name, data)
    return content.getvalue()


def unzipped(content, start="", separator="/"):
    file = ZipFile(BytesIO(content))
    return {(start + name).replace("/", separator): file.read(name) for name in file.namelist()}


@pytest.mark.parametrize(
    "repack",
    [
        lambda it: it,
        lambda it: zipped(unzipped(it, "Old/backup/") | {"Old/backup/cases/": b""}),
        lambda it: zipped(unzipped(it, "backup/", "\\")),
        lambda it: zipped(unzipped(it, "backup/") | {f"__MACOSX/backup/._{FILE_NAME}": b"\0"}),
        lambda it: zipped({"backups/june.zip": it, "__MACOSX/backups/._june.zip": b"\0"}),
    ],
)
def test_cases_of_any_name_come_back_however_the_backup_is_zipped_again(evening, tmp_path, elsewhere, repack):
    def cases(folder):
        return {it.relative_to(folder): it.read_bytes() for it in (folder / "cases").rglob("*.*")}

    (tmp_path / "cases" / "old").mkdir()
    for name in ("Bob's ambush.toml", "ambush (2).toml", "ambush v1.2.toml", "伏撃.TOML", "old/a.toml"):
        (tmp_path / "cases" / name).write_bytes(b'title = "The same"\r\n')
    table, folder = elsewhere
    table.upload("bring_in", {"b.zip": repack(backed_up(evening))})
    assert (table.toasts, cases(folder)) == (
        ["Restored 2 fights, 2 characters and 6 cases."],
        cases(tmp_path),
    )


def test_a_case_is_never_written_outside_the_folder_of_cases(evening, elsewhere):
    table, folder = elsewhere
    table.upload("bring_in", {"b.zip": zipped(unzipped(backed_up(evening)) | {"cases/../out.toml": b"x"})})
    assert [it.parent.name for it in folder.rglob("*.toml")] == ["cases"] * 2


def test_a_backup_names_what_it_lacks_when_it_is_made_and_when_it_is_restored(harm, open_table, elsewhere):
    harm("UPDATE cells SET value = '{' WHERE fight = 1 AND key = 'noir:'")
    harm("UPDATE steps SET swap = '' WHERE fight = 2 AND number = 1")
    harm("UPDATE roster SET value = 'half a scout' WHERE name = 'Scout'")
    content = backed_up(table := open_table())
    lost = [
        'the fight "Cornered in an alley"',
        '1 step of the history of "Ambush in the crypt"',
        'the character "Scout"',
    ]
    assert (table.texts("#not-backed-up li"), table.toasts) == (lost, [])
    table = elsewhere[0].upload("bring_in", {"b.zip": content})
    assert table.texts("#not-restored li") == lost
    assert "Restored 1 fight, 1 character and 1 case." in table.text("#restored")


def test_a_fight_with_a_damaged_step_is_exported_with_all_the_others(harm, open_table):
    harm("UPDATE steps SET line = 'lost', swap = '{' WHERE fight = 2 AND number = 1")
    table = open_table().send("export_fight", fight=2)
    assert table.toasts == ["Damaged, and not in this file: 1 step of the history."]
    table.upload("bring_in", {"a.json": table.effects[0]["text"].encode()}).send("redo").send("undo").send(
        "undo"
    )
    assert (table.view.desk.saved.id, table.view.desk.saved.table) == (3, ambush().table)
    assert "Step 1 of" in table.send("undo").toasts[0]


def test_a_damaged_page_is_told_on_opening_and_again_once_it_is_repaired(stored, open_table, tmp_path):
    with closing(sqlite3.connect(file := tmp_path / FILE_NAME)) as sql:
        (root,) = sql.execute("SELECT rootpage FROM sqlite_master WHERE name = 'roster'").fetchone()
    with file.open("r+b") as opened:
        opened.seek((root - 1) * 4096)
        opened.write(bytes(4096))
    table = open_table()
    assert "is damaged. Lost, unless you have a backup: any character that the roster" in table.toasts[0]
    assert table.send("act").view.desk.saved.done == 3
    assert "kept as turnorder-damaged.sqlite3" in table.poll().toasts[-1]
    assert "has been repaired" in table.send("switch", value="saved").text("#file-damage")
    assert open_table().toasts == []


def test_a_backup_made_during_play_unzips_to_a_whole_data_folder(evening, tmp_path, tmp_path_factory):
    stop, tables = Event(), {2: evening.view.desk.table}

    def play():
        with closing(SqliteSaves(tmp_path)) as saves:
            saved = saves.read()
            while not stop.wait(0.005):
                tables[saved.done + 1] = (step := next_turn(saved.table)).table
                saved = saves.append(saved, step)

    (player := Thread(target=play)).start()
    seen = set()
    try:
        while len(seen) < 3 and player.is_alive():
            ZipFile(BytesIO(evening.view.desk.saves.backup().content)).extractall(
                folder := tmp_path_factory.mktemp("copy")
            )
            with closing(SqliteSaves(folder)) as saves:
                saved = saves.read()
            assert saved.table == tables[saved.done]
            seen.add(saved.done)
    finally:
        stop.set()
        player.join()
    assert len(seen) == 3


def test_a_backup_that_cannot_be_used_is_explained(evening, tmp_path, monkeypatch):
    content, before = backed_up(evening), (tmp_path / FILE_NAME).read_bytes()
    for file, cause in {
        content[:-100]: "this backup is cut short",
        before[:50]: "this backup's database is damaged",
        zipped({FILE_NAME: b""}): "this backup's database is empty",
        zipped(unzipped(content, "a/") | unzipped(content, "b/")): "it holds 2 backups",
    }.items():
        assert evening.upload("bring_in", {"b": file}).toasts[0].startswith(f"b was not imported: {cause}")
    monkeypatch.setattr(backup, "MAX_UNPACKED", 1_000)
    assert "past the limit" in evening.upload("bring_in", {"big.zip": content}).toasts[0]
    assert "unzip it" in evening.click("#back-up").toasts[0]
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_zip_file_whose_database_is_damaged_still_gives_its_cases(evening, elsewhere):
    content = backed_up(evening)
    table = elsewhere[0].upload("bring_in", {"b.zip": content[:200] + bytes(200) + content[400:]})
    assert "Restored 1 case." in table.text("#restored")
    assert "every fight and character" in table.text("#not-restored")


def test_restoring_later_fights_does_not_change_which_one_the_players_see(open_table, elsewhere):
    here = open_table().click("#example-crypt").click("#start")
    here.upload("bring_in", {"backup.zip": backed_up(elsewhere[0].click("#example-alley").click("#roll"))})
    saves = here.view.desk.saves
    assert (len(saves.fights()), saves.on_show().name) == (2, "Ambush in the crypt")


def test_damage_to_the_open_fight_is_named_on_both_pages(evening, harm, tv):
    harm("UPDATE cells SET value = 'x' WHERE key = 'order:Wizard'")
    assert '"Ambush in the crypt" is damaged' in evening.poll().toasts[0]
    assert "is damaged" in tv()


def test_a_backup_brings_back_a_fight_whose_revision_is_damaged(evening, harm):
    content = backed_up(evening)
    harm("UPDATE fights SET revision = 'junk' WHERE id = 2")
    assert "Restored 1 fight" in evening.upload("bring_in", {"b.zip": content}).toasts[-1]


def test_a_file_that_has_moved_takes_no_step_but_is_still_backed_up(evening, tmp_path, elsewhere):
    (tmp_path / FILE_NAME).rename(tmp_path / "moved")
    assert "has moved" in evening.send("act").toasts[0]
    assert "Restored 2 fights" in elsewhere[0].upload("bring_in", {"b.zip": backed_up(evening)}).toasts[0]
    assert not (tmp_path / FILE_NAME).exists()


def test_a_bad_date_does_not_open_an_older_fight(harm, open_table):
    harm("UPDATE fights SET touched = 'noon' WHERE id = 2")
    assert open_table().view.desk.saved.name == "Ambush in the crypt"
