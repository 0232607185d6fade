import datetime

import pytest

from tests.spec.rosters.samples import NOIR_TABLE, TABLE, only, warnings_of, xlsx
from turnorder import InputError
from turnorder.gurps.combatant import Combatant
from turnorder.rosters import read_roster, roster_csv
from turnorder.sword_noir.character import Character, Quality

ROWS = (
    Combatant("Zoë", "Crew", 7.25, dx=15, stealth=16),
    Combatant("Bram", "Crew", 5.5, dx=11, encumbrance=2),
)
CELLS = [line.split(",") for line in TABLE.splitlines()]


@pytest.mark.parametrize(
    "data",
    [
        TABLE,
        f"```csv\n{TABLE}```",
        f"sep=,\n# Saved on Monday\n{TABLE},,,,,\nTotal,,12.75,26,16,2\n",
        TABLE + TABLE.partition("\n")[0],
        "Crypt;;\n\nCHARACTER;Team;Spd;Dex;Stealth;Enc.\n"
        "Zoë;Crew;7,25;15;16;None\nBram;Crew;5,5;11;–;Medium (2)",
        "The party:\n\nName | Side | Speed | DX | Stealth | Load\n:-|-|--|--|--|--:\n"
        "**Zoë** | Crew | 7¼ | 15 | 16 | 0\nBram | Crew | 5 1/2 | 11.0 | n/a | 2\n\nThey rest at dawn.",
        "Name   Side  Basic Speed  DX  Stealth  Enc\n"
        "Zoë    Crew  7.25  15  16  0\nBram   Crew  5.5  11  -  2\n",
        "\tZoë\tBram\nSide\tCrew\tCrew\nSpeed\t7.25\t5.5\nDX\t15\t11\nStealth\t16\t\nEncumbrance\t0\t2\n",
        "Player,Name,Side,Speed,DX,Skills,Enc\n"
        "Al,Zoë,Crew,7.25,15,Bow-12; Stealth-16,\nJo,Bram,Crew,5.5,11,,2\n",
        xlsx(Notes=[["Read me"]], Party=[[], *([None, *row] for row in CELLS)]),
        TABLE.replace("Bram,Crew", "Bram,CREW"),
        "Name,Side,Speed,DX,Stealth\nZoë,Crew,7.25,15,16\n\nOthers\nEnc,DX,Speed,Side,NPC\n2,11,5.5,Crew,Bram",
        "# Ours\n|Name|Side|Speed|DX|Stealth|\n|-|-|-|-|-|\n|[[Zoë]]|Crew|7.25|15|16|\n\n"
        "# Theirs\n|Name|Side|DX|Speed|Enc|\n|-|-|-|-|-|\n|[Bram](bram.md)|_Crew_|11|5.5|2|\n",
        "\n".join("|".join(f'"{cell}"' for cell in row) for row in CELLS),
    ],
    ids=range(14),
)
def test_layouts_make_no_difference(data):
    assert read_roster(data).entries == ROWS


def test_traits_come_from_lists_and_from_columns_of_ticks():
    entry = only("Name,Speed,CR,Silent,Traits,Smell,Hearing\nImp,6,x,no,Dark Vision; Blindness; Fur,none,0")
    assert (entry.traits, entry.vision, entry.smell) == (("darkvision", "combat-reflexes"), False, False)
    assert entry.sense("hearing") == 0


def test_a_narrow_table_above_a_wide_one_is_not_taken_for_a_title():
    roster = read_roster("Name,Speed\nAda,6\n\nName,DX,HT,Speed\nOrc x3,12,11,5\n")
    assert [(e.name, e.basic_speed, e.count) for e in roster.entries] == [("Ada", 6, 1), ("Orc", 5, 3)]


def test_a_character_named_like_a_heading_is_a_character():
    assert only("Name,Side,Uses,Wit\nHero,Party,Agility,Good").name == "Hero"


def test_an_export_keeps_what_a_typed_table_would_tidy():
    entries = (Combatant("'", "Crew", 6), Combatant("Orc x3", "crew", 6))
    assert read_roster(roster_csv(entries)).entries == entries


def test_quotes_typed_in_a_name_are_kept():
    assert only('Name\tSpeed\n"Lucky" Jim\t6\n').name == '"Lucky" Jim'


@pytest.mark.parametrize(
    ("table", "warning"),
    [
        ("Name,Speed,Steath\nAda,6,12", 'Did you mean "Stealth"?'),
        ("#,Name,Speed\n3,Ada,6", 'call it "Count"'),
        ("Name,DX,HT\nAda,12,11", "is used: 5.75"),
        ("Name,Speed,Move,Enc\nAda,6,5,1", "before encumbrance"),
        ("Name,Speed,HP (base)\nAda,6,4", "read as plain HP"),
        ("Name,Speed,HP (current)\nAda,6,4", "is skipped"),
        ("Name,Speed,Side\nAda,6,", "default side"),
        ("Name,Speed,Vision\nAda,6,-", 'Write "none"'),
        ("Name,Speed,Traits\nAda,6,Combat Refexes", "no use of"),
        ("Name,Speed,,DX\nAda,6,9,12", "Column 3 has no heading"),
        ("Name,Speed,DX\nAda,6\n", "fewer cells"),
        ("Name,Speed,Side\nAda,6,Crew\nBo,6,crew", "taken to be"),
        ("Name,Speed,Tactics\nAda,6,0", "a score of 0"),
        ("Name,Speed,Count\nOrc,6,2\nOrc 1,7,1", "also the name of a copy"),
        ("Name,Speed\nAda,625", "625, which is unlikely"),
        ("Name,Speed\n3 Orcs,6", "a name and a count"),
        ("Ada,6,12\nName,Speed,DX\nZed,5,11", "Line 1 is above the header"),
        ("Name,Speed\nAda,6\nOrcs\nName,Speed\nOrc,5", "do not make separate sides"),
        ("Name,Agility,Wit\nThe Gang,,\nThug,0,0", "only a name"),
        ("Name,Speed\nИван,6".encode("cp1251"), "save the file as UTF-8"),
    ],
)
def test_whatever_is_assumed_or_skipped_is_said(table, warning):
    assert warning in warnings_of(table)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("Name,Speed,DX\nAda,6,25,12", "line 2: .*decimal comma"),
        ("Name,Speed,DX,HP\nAda,6,25,12,", "decimal comma"),
        ("Name,Speed\nSmith, Ada,6", "Put quotes"),
        ("Name,Speed,DX\nAda,6,12\nBo,5", "line 3: .*cut short"),
        ('Name,Speed\n"Ada,6\nBo,5', "line 2: a quote"),
        ("Name,Speed,Basic Speed\nAda,6,7", "both mean Speed"),
        ("Name,Speed,Wit\nAda,6,good", "game is ambiguous"),
        ("Name,Speed,Number\nAda,6,1\nBo,5,2", "number the rows"),
        ("Name;Speed;HP\nAda;6;1.000", "decimals or thousands"),
        ("Name,Speed,DX\nAda,6,12.5", "line 2, DX: .*whole"),
        ("Name,Speed,Stealth\nAda,6,+2", "modifier"),
        ("Name,Speed,Enc\nAda,6,Light (2)", "not a level"),
        ("Name,Speed,Enc\nAda,6,35", "not a level"),
        ("Name,Speed,CR\nAda,6,maybe", "neither yes nor no"),
        ("Name,Speed\nAda,NaN", "not a number"),
        ("Name,Speed\nAda,1e999", "out of range"),
        ("Name,Speed\nAda,=1+5", "never run"),
        ("Name,Speed\nAda,", "Basic Speed"),
        ("Name,Speed\n,6", "name: it is empty"),
        ("Name,Speed\nAda,6\nAda,7", "line 3.*twice"),
        ("Name,Side,DX\nAda,Crew,12", 'no "Basic Speed" column'),
        ("Side,Speed,DX\nCrew,6,12", "no column of names"),
        ("Name,Speed\n", "lists nobody"),
        ("Name  Speed  DX  HP\nAda  6  10\n", "dash in each empty cell"),
    ],
)
def test_an_ambiguous_or_broken_table_is_refused_with_the_reason(table, message):
    with pytest.raises(InputError, match=message):
        read_roster(table)


@pytest.mark.parametrize(("cell", "message"), [("=5+1", "formula"), (datetime.date(2020, 6, 25), "the date")])
def test_a_workbook_cell_with_no_number_in_it_is_named(cell, message):
    with pytest.raises(InputError, match=f'sheet "Foes", row 2, DX: .*{message}'):
        read_roster(xlsx(Foes=[["Name", "Speed", "DX"], ["Orc", 6, cell]]))


def test_accents_in_a_workbook_are_composed():
    assert only(xlsx(Party=[["Name", "Speed"], ["Zoe\u0308", 6]])).name == "Zoë"


def test_every_sheet_with_a_roster_is_read():
    book = xlsx(Party=CELLS, Foes=[["Name", "Speed"], ["Orc", 6]])
    assert [entry.name for entry in read_roster(book).entries] == ["Zoë", "Bram", "Orc"]


def test_a_sword_noir_table():
    roster = read_roster(NOIR_TABLE)
    vesna = Character(
        "Vesna", "Crew", agility="good", wit="great", qualities=(Quality("Fast", "great", "agility"),)
    )
    assert (roster.game, roster.entries) == ("sword-noir", (vesna, Character("Thug", "Gang", "minion")))


@pytest.mark.parametrize("rank", ["Great", "GREAT", "4", "+4", "4.0", "Great (+4)", "+4 (Great)", "great +4"])
def test_a_rank_is_a_name_or_a_modifier(rank):
    assert only(f"Name\tAgl\nAda\t{rank}").agility == "great"


def qualities(cell):
    return only(f"Name\tWit\tQualities\nAda\t0\t{cell}").qualities


@pytest.mark.parametrize(
    "name", ["Fast", "Fancy Footwork", "Quick Wit", "Great Leap", "Good Will", "Up to No Good"]
)
@pytest.mark.parametrize(
    "spelling",
    [
        "{} +4 [Agl]",
        "{}, Great (Agility)",
        "{} (Great, Agility)",
        "{}: Great (+4) [agility]",
        "{} - Great - Agl",
        "{} (Agl) +4",
        "{} +4 Agility",
        "{}+4[Agl]",
        "Great (+4) “{}” (Agility)",
    ],
)
def test_a_quality_as_people_write_it(name, spelling):
    expected = Quality(name, "great", "agility")
    for between in ("; ", ", "):
        assert qualities(f"{spelling.format(name)}{between}Sly +2 [Wit]") == (
            expected,
            Quality("Sly", "good", "wit"),
        )


@pytest.mark.parametrize("cell", ["{} / {}", "{} and {}.", "• {} • {}"])
def test_other_ways_to_part_two_qualities(cell):
    found = qualities(cell.format("Fast and Loose +4 [Agl]", "Sly +2 [Wit]"))
    assert [quality.name for quality in found] == ["Fast and Loose", "Sly"]


def test_flaws_reserves_and_backgrounds():
    entry = only("Name;Qualities;Flaws;Background\nAda;Sly +2 [Wit, reserved], Drunk −2;Lame, Poor;Sailor")
    assert entry.qualities == (
        Quality("Sly", "good", "wit", reserved=True),
        Quality("Drunk", "basic", kind="flaw"),
        Quality("Lame", "poor", kind="flaw"),
    )


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("Fast +4", "names no Trait"),
        ("Fast [Agl]", "rank is unclear"),
        ("Fast +3 [Agl]", "rank is unclear"),
        ("Fast +4 [Agl] Sly +2 [Wit]", "semicolon"),
        ("Fast, Great (+2) [Agl]", "both"),
        ("+4 [Agl]", "no name"),
    ],
)
def test_a_quality_is_never_guessed_at(cell, message):
    with pytest.raises(InputError, match=message):
        qualities(cell)


def test_only_a_heros_traits_are_ranks():
    table = "Name,Phy,Agl,Wit,Concept\nAda,Av,8,Gd,\nReeve,11,8,6,\nToughs,11,,,Tough +2\n"
    entries = read_roster(table).entries
    assert [(e.level, e.agility, e.target_number, e.combat_target_number) for e in entries] == [
        ("heroic", "legendary", None, None), ("regular", "average", 8, None), ("minion", "average", 11, 13),
    ]  # fmt: skip


def test_names_that_differ_only_in_unicode_form_are_one():
    with pytest.raises(InputError, match="twice"):
        read_roster(f"# {'─' * 30}\nName,Speed\nZoë,6\nZoe\u0308,7\n")


def test_an_export_holds_groups_that_no_one_fight_could():
    groups = [("Skeleton", 2), ("Skeleton 1", 1), ("Orc", 600), ("Rat", 600)]
    entries = tuple(Combatant(name, "Foes", 6, count=count) for name, count in groups)
    assert read_roster(roster_csv(entries)).entries == entries


def test_a_corner_may_be_headed_and_a_row_of_averages_is_nobody():
    turned = read_roster("Stat,Mira,Korga\nDX,14,13\nBasic Speed,6.25,6.75\n").entries
    assert turned == read_roster("Name,DX,Speed\nMira,14,6.25\nKorga,13,6.75\nAverage,13.5,6.5\n").entries
    assert [each.name for each in turned] == ["Mira", "Korga"]


def test_a_skill_may_be_one_below_its_attribute():
    assert read_roster("Name,Speed,DX,Stealth\nAda,6,12,DX-1").entries[0].stealth == 11


def test_a_spreadsheets_own_notes_on_wounds_are_skipped():
    roster = read_roster("Name,Speed,Wounds,Asleep\nAda,6,left arm,often")
    assert (roster.entries[0].wounds, roster.entries[0].asleep, len(roster.warnings)) == (0, False, 2)


def test_a_roster_is_hashable_and_frozen():
    roster = read_roster(TABLE)
    assert len({roster, read_roster(TABLE)}) == 1
    hash((roster.origins, roster.spoken, roster.guessed_names))
    with pytest.raises(TypeError):
        roster.origins[0]["dx"] = "elsewhere"


@pytest.mark.parametrize("width", [23, 26], ids=["format 1", "format 2"])
def test_the_export_of_an_earlier_release_is_still_taken_exactly(width):
    entries = (Combatant("Orc x3", "Crew", 6, traits=("enhanced-time-sense",)), Combatant("Bo", "crew", 5))
    earlier = "\n".join(",".join(line.split(",")[:width]) for line in roster_csv(entries).splitlines())
    assert read_roster(earlier).entries == entries
