import json
from contextlib import closing
from dataclasses import replace
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.widgets.table.model.sittings import ALLEY, CRYPT, ambush, draw_step, next_turn, rolling
from turnorder import InputError, gurps
from turnorder_apps.storage.schema import FORMAT
from turnorder_apps.storage.sqlite_store import SqliteSaves
from turnorder_widgets.table.model import noir_rolls, play
from turnorder_widgets.table.model.roster import Kept
from turnorder_widgets.table.model.state import GurpsTable
from turnorder_widgets.table.store import Overtaken


@pytest.fixture
def saves(tmp_path):
    with closing(SqliteSaves(tmp_path)) as saves:
        yield saves


@settings(max_examples=8, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_undo_and_redo_revisit_every_state_after_an_export_and_import(tmp_path_factory, data):
    steps = [ambush()]
    for _ in range(15):
        steps += filter(None, [draw_step(data.draw, steps[-1].table)])
    tables = [CRYPT, *(step.table for step in steps)]
    with closing(SqliteSaves(tmp_path_factory.mktemp("saves"))) as saves:
        original = saves.undo(saves.create("Crypt", CRYPT, steps))
        saved = saves.restore(saves.export(original.id))
        assert (saved.spare, saves.log(saved, 1, len(steps))) == (
            original.spare,
            [step.line for step in steps],
        )
        while saved.done:
            saved = saves.undo(saved)
            assert saved.table == tables[saved.done]
        while saved.undone:
            saved = saves.redo(saved)
            assert saved.table == tables[saved.done]
        assert saves.read() == saved
        assert saved.spare == ()


def test_a_sense_that_is_lacking_does_not_come_back_as_0_in_the_log(saves):
    ooze = gurps.Combatant("Ooze", "Orcs", 2, vision=False)
    orders = gurps.Join(ooze, "walking"), gurps.Change("Ooze", basic_speed=3, smell=False)
    saved = saves.create("Crypt", CRYPT, [ambush(), play.commands(ambush().table, orders)])
    join, change = saves.log(saved, 2, 2)[0].commands
    assert join.combatant.vision is False and change.smell is False


def test_a_sword_noir_test_reopens_with_its_rolls(saves):
    step = rolling(partial(noir_rolls.roll, ALLEY, None), 12, 11, 11)
    ranked = rolling(partial(noir_rolls.scramble, step.table), 2, 3, 4, 5, 5, 7, 20, 9, 10, 11, 12)
    assert saves.read(saves.create("Alley", ALLEY, [step, ranked]).id).table == ranked.table


def test_opening_undoing_and_redoing_run_no_rules(saves, monkeypatch):
    steps = [ambush(), next_turn(ambush().table)]
    saves.create("Crypt", CRYPT, steps)
    for rule in ("start", "step", "surprise", "up"):
        monkeypatch.delattr(gurps, rule)
    assert saves.redo(saves.undo(saves.read())).table == steps[-1].table


def test_a_step_costs_the_same_space_however_many_fight(saves):
    def growth(count):
        cast = (gurps.Combatant("Ada", "Party", 7), gurps.Combatant("Orc", "Orcs", 6, count=count))
        saved = saves.create("Horde", GurpsTable(cast), [play.start(GurpsTable(cast))])
        before = len(saves.export(saved.id))
        for _ in range(5):
            saved = saves.append(saved, next_turn(saved.table))
            names = saved.table.fight.names
            saved = saves.append(saved, play.command(saved.table, gurps.MoveDown(names[1], names[-1])))
        return len(saves.export(saved.id)) - before

    assert growth(300) < 1.1 * growth(12)


def test_two_tabs_never_overwrite_each_other(saves, tmp_path):
    mine = saves.create("Crypt", CRYPT, [ambush()])
    with closing(SqliteSaves(tmp_path)) as other:
        theirs = other.append(other.read(), next_turn(mine.table))
    assert saves.changed() and not saves.changed()
    for attempt in (saves.undo, partial(saves.append, step=play.command(mine.table, gurps.Remove("Chief")))):
        with pytest.raises(Overtaken):
            attempt(mine)
    assert saves.read() == theirs


def test_the_roster_changes_whole_or_not_at_all(saves):
    scout, knight, vesna = (Kept(each.name, each) for each in (*CRYPT.cast[:2], ALLEY.cast[0]))
    saves.change_roster("Added.", [(None, scout), (None, knight), (None, vesna)])
    saves.change_roster("Renamed.", [(scout, scout.changed_to(replace(scout.entry, name="Ranger")))])
    before = saves.roster()
    assert [each.names for each in before.kept] == [("Scout", "Ranger"), ("Knight",), ("Vesna",)]
    with pytest.raises(Overtaken):
        saves.change_roster("Stale.", [(knight, None), (scout, None)])
    with pytest.raises(InputError, match="already has"):
        saves.change_roster("Twice.", [(None, scout), (None, knight)])
    assert saves.roster() == before


def changed(data, **fields):
    return json.dumps({**data, **fields})


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda data: json.dumps(data)[:-40], "not a whole saved fight"),
        (lambda data: "{" + '"a":{' * 500, "not a whole saved fight"),
        (lambda data: changed(data, format=FORMAT + 1), "newer Turn Order"),
        (lambda data: changed(data, done=9), "not a whole saved fight"),
        (lambda data: changed(data, cells={**data["cells"], "fight:": {"marker": 99}}), "not a whole"),
        (lambda data: changed(data, steps=[[{"text": "x"}, {"spell:": 1}]]), "not a whole saved fight"),
        (lambda data: changed(data, name="x" * 201), "limit of 200"),
        (lambda data: changed(data, steps=[[{}, {}]] * 100_001), "limit of 100,000"),
    ],
)
def test_a_bad_export_is_refused_whole(saves, harm, message):
    data = json.loads(saves.export(saves.create("Crypt", CRYPT, [ambush()]).id))
    with pytest.raises(InputError, match=message):
        saves.restore(harm(data))
    assert len(saves.fights()) == 1
