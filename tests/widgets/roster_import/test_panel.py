from dataclasses import replace

import pytest

from tests.spec.rosters.samples import NOIR_TABLE, STAT_BLOCK, TABLE, foundry, gcs, only
from tests.widgets.driver import Driver
from turnorder import InputError
from turnorder.gurps.combatant import Combatant
from turnorder.rosters import read_roster, roster_csv
from turnorder_widgets.parts import View
from turnorder_widgets.roster_import import ImportPanel
from turnorder_widgets.table.model.roster import Kept


class Shelf(View):
    """The least that a roster's view must be."""

    is_full = False

    def __init__(self, entries=(), former_names=(), is_player=False, **hooks):
        self.kept = [Kept(entry.name, entry, former_names, is_player) for entry in entries]
        self.panels = (ImportPanel(self, lambda: self.kept, self.take, "No side", **hooks),)
        super().__init__()

    @property
    def entries(self):
        return [kept.entry for kept in self.kept]

    @property
    def players(self):
        return [kept.entry.name for kept in self.kept if kept.is_player]

    def render(self):
        return {"main": self.panels[0].render()}

    def take(self, rows):
        if self.is_full:
            raise InputError("", "The shelf is full.")
        newer = {row.entry.name: Kept(row.entry.name, row.entry, (), row.is_player) for row in rows}
        self.kept = [*({kept.id: kept for kept in self.kept} | newer).values()]


@pytest.fixture
def panel():
    return Driver(Shelf())


def paste(panel, text):
    return panel.submit(".import-paste", text=text)


def cell(name, field):
    return f'.import-row[aria-label="{name}"] .import-{field} input'


def names(panel):
    return [row["aria-label"] for row in panel.soup.select(".import-row")]


def numbered(count, stem="Orc"):
    return "Name,Speed\n" + "".join(f"{stem} {n},6\n" for n in range(count))


def test_a_bad_file_is_named_and_the_others_wait_in_the_preview(panel):
    files = {"ilse.gcs": gcs().encode(), "half.csv": b"Name,Speed\nAda,6\nBo,x", "crew.csv": TABLE.encode()}
    panel.upload("import_files", files)
    assert (names(panel), panel.view.entries) == (["Ilse", "Zoë", "Bram"], [])
    assert "half.csv was not read: line 3" in panel.text(".import-refused")
    assert "A Player" not in panel.html
    panel.click("#import-confirm")
    assert panel.view.entries == [replace(only(gcs()), side="No side"), *read_roster(TABLE).entries]
    assert (names(panel), len(panel.texts(".import-refused"))) == ([], 1)
    assert not panel.click(".import-refused button").texts("#import-preview")


def test_a_corrected_file_takes_the_place_of_its_refusal(panel):
    panel.upload("import_files", {"crew.csv": b"Name,Speed\nAda,x"})
    panel.upload("import_files", {"crew.csv": b"Name,Speed\nAda,6"})
    assert (names(panel), panel.texts(".import-refused")) == (["Ada"], [])


def test_defaults_are_marked_and_follow_what_they_come_from(panel):
    paste(panel, "Name,Speed,IQ,Hat\nAda,6,12,red")
    assert "Hat" in panel.text(".import-warnings")
    assert not panel.find(cell("Ada", "iq")).has_attr("class")
    panel.change(cell("Ada", "iq"), "14")
    per = panel.find(cell("Ada", "per"))
    assert (per["class"], per["value"], per["placeholder"]) == (["import-default"], "", "14")
    assert panel.change(cell("Ada", "iq"), " ").find(cell("Ada", "per"))["placeholder"] == "10"


def test_corrections_and_the_chosen_side_are_what_is_added(panel):
    paste(panel, STAT_BLOCK)
    paste(panel, TABLE)
    panel.change("#import-side", "Orcs").change(cell("Orc", "basic_speed"), "6¼")
    panel.change(cell("Orc", "traits"), "Dark Vision, silent")
    panel.change('[aria-label="Bring in Bram"]', False).click("#import-confirm")
    orc = replace(only(STAT_BLOCK), side="Orcs", basic_speed=6.25, traits=("darkvision", "silent"))
    assert panel.view.entries == [orc, read_roster(TABLE).entries[0]]


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [("dx", "1O", "not a number"), ("traits", "Sillent", '"Silent"'), ("count", "0", "too few")],
)
def test_a_mistake_is_marked_and_holds_everyone_back(panel, field, typed, message):
    paste(panel, TABLE).change(cell("Bram", field), typed).click("#import-confirm")
    assert panel.find(cell("Bram", field))["aria-invalid"] == "true"
    assert message in panel.text(".import-row .error")
    assert panel.find(cell("Bram", "ht"))["placeholder"] == "10"
    assert panel.view.entries == []


def test_a_refused_paste_stays_to_be_corrected(panel):
    paste(panel, "Orc DX: 12 IQ: 9")
    assert panel.find("#import-text").get_text() == "Orc DX: 12 IQ: 9"
    assert "Basic Speed" in panel.text("#import-text-error")
    paste(panel, STAT_BLOCK)
    assert (panel.text("#import-text"), panel.texts("#import-text-error")) == ("", [])


def test_importing_again_updates_the_numbers_and_keeps_the_gms_own_fields():
    old = replace(only(gcs()), side="Rebels", leader=True, count=2)
    panel = Driver(Shelf([old])).upload("import_files", {"ilse.gcs": gcs({"dx": 13}).encode()})
    assert "Changes: DX 12 → 13." in panel.text(".import-update")
    assert panel.click("#import-confirm").view.entries == [replace(old, dx=13)]


def test_an_update_keeps_and_shows_what_its_source_does_not_mention():
    old = Combatant(
        "Ilse", "Crew", 5, dx=14, stealth=15, encumbrance=1, hp=12, traits=("silent", "darkvision")
    )
    panel = paste(
        Driver(Shelf([old])), "Name,Speed,Stealth,Darkvision,Traits,HP\nIlse,7,-,no,Combat Reflexes,"
    )
    assert "does not mention: DX 14, Load 1, HP 12, Silent" in panel.text(".import-update")
    panel.change(cell("Ilse", "encumbrance"), "").click("#import-confirm")
    assert panel.view.entries == [
        Combatant("Ilse", "Crew", 7, dx=14, hp=12, traits=("combat-reflexes", "silent"))
    ]


def updated(old, data):
    panel = Driver(Shelf([old])).upload("import_files", {"again": data.encode()})
    (entry,) = panel.click("#import-confirm").view.entries
    return entry


@pytest.mark.parametrize("sheet", [gcs(), foundry(ads={}, skills={})], ids=["GCS", "Foundry"])
def test_what_was_deleted_from_a_sheet_goes_and_the_gms_own_traits_stay(sheet):
    own = ("silent", "drops-at-zero")
    gone = {"extra_maneuvers": 1, "ht_bonus": 2, "consciousness_bonus": 1, "hearing": False, "tactics": 12}
    old = replace(only(sheet), traits=("darkvision", "unkillable", *own), **gone)
    assert updated(old, sheet) == replace(only(sheet), traits=own)
    said = Driver(Shelf([old])).upload("import_files", {"a": sheet.encode()}).text(".import-update")
    assert "Time Rate 1 → 0" in said and "loses Darkvision" in said


def test_a_level_typed_for_a_wildcard_skill_outlasts_the_next_sheet():
    sheet = gcs(skills=[{"name": "Thief!", "calc": {"level": 14}}])
    assert updated(replace(only(sheet), stealth=14), sheet).stealth == 14


def test_fit_is_not_counted_twice_in_an_entry_of_an_earlier_release():
    entry = updated(Combatant("Orc", "Foes", 6, consciousness_bonus=1), "Orc Speed 6 Traits: Fit")
    assert (entry.ht_bonus, entry.consciousness_bonus) == (1, 0)


VESNA = "Vesna\nConcept: Duelist, Good\nFlaw: Vain, Basic\nAgl Gd; Wit Gd\nQualities: Fast +4 [Agl]"


@pytest.mark.parametrize(
    ("table", "names"),
    [
        ("Name,Qualities\nVesna,Sly +2 [Wit]", {"Sly", "Duelist", "Vain"}),
        ("Name,Wit,Flaws\nVesna,Good,none", {"Fast", "Duelist"}),
        ("Name,Wit,Concept\nVesna,Good,Spy +4", {"Fast", "Spy", "Vain"}),
    ],
)
def test_a_sword_noir_update_replaces_only_the_kinds_of_quality_that_it_mentions(table, names):
    assert {quality.name for quality in updated(only(VESNA), table).qualities} == names


@pytest.mark.parametrize(
    ("concept", "combat", "target", "new_combat"),
    [("Tough +2", 12, 13, 15), ("", 12, 13, None), ("", 12, 10, 12)],
)
def test_a_combat_target_does_not_outlast_its_target_number(concept, combat, target, new_combat):
    old = only(f"Name,Level,Concept,TN,Combat TN\nThug,regular,{concept},10,{combat}")
    new = replace(old, target_number=target, combat_target_number=new_combat)
    assert updated(old, f"Name,TN\nThug,{target}") == new


def test_a_table_of_names_and_hp_updates_those_whom_the_roster_has():
    ada = Combatant("Ada", "Crew", 7, dx=14, hp=10)
    panel = paste(Driver(Shelf([ada])), "Name,HP\nada,12\nBo,9").click("#import-confirm")
    assert panel.find(cell("Bo", "basic_speed"))["aria-invalid"] == "true"
    panel.change(cell("Bo", "basic_speed"), "5").click("#import-confirm")
    assert panel.view.entries == [replace(ada, hp=12), Combatant("Bo", "No side", 5, hp=9)]


def test_a_guessed_name_is_marked_until_it_is_corrected(panel):
    paste(paste(panel, STAT_BLOCK), "Ilsabet\n\nTerror of the Sea\n\nDX 13 Speed 6")
    assert panel.texts(".import-guess") == panel.texts('[aria-label="Terror of the Sea"] .import-guess') != []
    assert not panel.change(cell("Terror of the Sea", "name"), "Ilsabet").texts(".import-guess")


def test_nobody_is_a_player_unless_the_gm_says_so(panel):
    paste(panel, "Name,Side,Speed\nAda,,6\nBo,,5\nOgre,,4\nSpy,Party,5")
    panel.click('[aria-label="Ada"] [id$=-player]').click("#import-confirm")
    assert panel.view.players == ["Ada"]
    assert [entry.side for entry in panel.view.entries] == ["Party", "No side", "No side", "Party"]
    paste(panel, "Name,HP\nAda,9\nOgre,30").click("#import-confirm")
    assert panel.view.players == ["Ada"]
    paste(panel, "Name,HP\nAda,9\nBo,8").click("#import-all-player").click("#import-confirm")
    assert (panel.view.players, panel.view.entries[1].side) == (["Ada", "Bo"], "Party")


def test_an_export_speaks_of_everything():
    bare = Combatant("Ilse", "Crew", 5)
    panel = paste(Driver(Shelf([replace(bare, hp=9, traits=("silent",))])), roster_csv([bare]))
    assert panel.click("#import-confirm").view.entries == [bare]


def test_a_renamed_character_is_updated_under_its_new_name():
    old = Combatant("Zoë the Quick", "Crew", 5)
    panel = Driver(Shelf([old], former_names=("Zoë",)))
    paste(panel, "Ada Speed 7").change(cell("Ada", "name"), "Zoe\u0308").click("#import-confirm")
    assert panel.view.entries == [replace(old, basic_speed=7)]


def test_each_value_says_where_it_came_from(panel):
    paste(panel, "Name,Spd,Dex\nAda,6,12").change(cell("Ada", "iq"), "9")
    assert dict(zip(panel.texts(".import-origins dt"), panel.texts(".import-origins dd"), strict=True)) == {
        "Speed 6": 'line 2, under "Spd"',
        "DX 12": 'line 2, under "Dex"',
        "IQ 9": "typed here",
    }


def test_two_files_of_one_name_both_arrive_and_one_file_only_once(panel):
    for who in ("Ada", "Bo", "Bo"):
        panel.upload("import_files", {"sheet.csv": f"Name,Speed\n{who},6".encode()})
    assert names(panel) == ["Ada", "Bo"]


def test_what_belongs_elsewhere_is_not_previewed():
    panel = Driver(Shelf(elsewhere=lambda upload: upload.content.startswith(b"game")))
    paste(panel, "game = 'gurps'").upload("import_files", {"a.toml": b"game", "b.csv": TABLE.encode()})
    assert (names(panel), panel.texts(".error, .import-refused")) == (["Zoë", "Bram"], [])


def test_keeping_both_renames_the_newcomer():
    panel = paste(Driver(Shelf([only(STAT_BLOCK)])), STAT_BLOCK)
    panel.click(".import-update button").click("#import-confirm")
    assert [entry.name for entry in panel.view.entries] == ["Orc", "Orc (2)"]


def test_one_name_cannot_come_in_twice(panel):
    paste(paste(panel, STAT_BLOCK), STAT_BLOCK).click("#import-confirm")
    assert "already in this preview" in panel.text(".import-row .error")
    assert panel.view.entries == []


def test_a_failure_to_save_keeps_the_preview(panel):
    panel.view.is_full = True
    paste(panel, TABLE).click("#import-confirm")
    assert (panel.toasts, names(panel)) == (["The shelf is full."], ["Zoë", "Bram"])


def test_a_long_preview_turns_to_what_needs_looking_at(panel):
    paste(panel, numbered(30)).change(cell("Orc 3", "dx"), "x")
    assert len(names(panel)) == 25
    assert "Ada" in names(paste(panel, "Ada Speed 6"))
    assert "Orc 3" in names(panel.click("#import-confirm"))
    panel.change(cell("Orc 3", "dx"), "9").click("#import-confirm")
    assert len(panel.view.entries) == 31


def test_the_limit_on_combatants_covers_all_the_files_together(panel):
    panel.upload("import_files", {"a.csv": numbered(600).encode(), "b.csv": numbered(401, "Rat").encode()})
    assert "b.csv was not read: that is past the limit of 1,000" in panel.text(".import-refused")


@pytest.mark.parametrize(
    ("game", "entries"),
    [
        (
            "gurps",
            [Combatant('=SUM(A1) <b>"é"</b>', "@home", 6.25, smell=False, leader=True, tie_dice=(3, 4))],
        ),
        ("sword-noir", list(read_roster(NOIR_TABLE).entries)),
    ],
)
def test_an_export_comes_back_unchanged_through_the_preview(panel, game, entries):
    (download,) = Driver(Shelf(entries)).click(f"#import-export-{game}").effects
    panel.upload("import_files", {download["name"]: download["text"].encode()})
    assert not panel.soup.select("b")
    assert panel.click("#import-confirm").view.entries == entries


@pytest.mark.parametrize(
    ("action", "arguments"),
    [
        ("import_edit", {"row": 999, "field": "dx", "value": "1"}),
        ("import_edit", {"row": 2, "field": "__class__", "value": "1"}),
        ("import_side", {"value": "x" * 201}),
        ("import_mark", {"is_player": True, "row": 999}),
        ("import_export", {"game": "chess"}),
    ],
)
def test_a_stale_or_malformed_message_changes_nothing(panel, action, arguments):
    before = paste(panel, TABLE).html
    assert panel.send(action, **arguments).toasts
    assert panel.html == before


def test_a_warning_about_a_character_stands_in_its_row(panel):
    paste(panel, "Name,Speed,Cap\nAda,6,\nBo,625,")
    assert "625" in panel.text('.import-row[aria-label="Bo"] .import-warnings')
    assert not panel.soup.select('.import-row[aria-label="Ada"] .import-warnings')
    assert panel.text(".import-source > .import-warnings") == 'The column "Cap" is skipped.'


def test_warnings_on_a_later_page_are_pointed_out(panel):
    paste(panel, "Name,Speed\n" + "".join(f"Orc {n},6\n" for n in range(30)) + "Bo,625\n")
    assert panel.text(".import-bar .badge") == "Warnings on page 2"
