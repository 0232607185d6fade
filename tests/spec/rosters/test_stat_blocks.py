from dataclasses import replace

import pytest

from tests.spec.rosters.samples import NOIR_BLOCK, NOIR_TABLE, STAT_BLOCK, only, warnings_of
from turnorder import InputError
from turnorder.gurps.combatant import Combatant
from turnorder.rosters import read_roster
from turnorder.sword_noir.character import Character

ORC = Combatant(
    "Orc",
    "Party",
    6,
    dx=12,
    iq=9,
    ht=12,
    per=10,
    hp=14,
    basic_move=6,
    stealth=12,
    traits=("combat-reflexes",),
)
PRINTED = """Orc
These brutes come down from the hills in
winter, and take whatever they can carry.
ST: 13 HP: 14 Speed: 6.00
DX: 12 Will: 10 Move: 6 (Air Move 12)
IQ: 9 Per: 10
HT: 12 FP: 12 SM: 0
Dodge: 9 Parry/Block: 10 DR: 2
Axe (14): 2d+1 cutting; a victim rolls vs. HT-2 or has DX 8 for a turn.
Traits: Acute Touch 2; Bully (12); Combat
Reflexes; Enhanced Move 1 (Ground); Night
Blindness; Night Vision 5; Striking ST 2.
Skills: Axe/Mace-14; Stealth-
12; Wrestling-13.
Class: Mundane.
Notes: A youngster has
ST 10, DX 10, Speed 5.25 and Stealth-9.
"""
SPELLINGS = [
    STAT_BLOCK,
    PRINTED,
    STAT_BLOCK.replace("  ", "\n").lower().replace("orc", "Orc"),
    STAT_BLOCK.replace("  ", "\t").replace(": ", ":\t"),
    "Orc\nSkills: Stealth–12\nTraits: Combat Reflexes\n"
    "Move: 6 Speed: 6,00 Per: 10 HP: 14 HT: 12 IQ: 9 DX: 12",
    "Orc\nST 13; DX 12; IQ 9; HT 12.\nHP 14; Per 10; Speed 6; Move 6.\n"
    "Traits: Combat Reflexes.\nSkills: Stealth-12.",
    "Orc: DX 12, IQ 9, HT 12, HP 14, Per 10, Speed 6, Move 6, Combat Reflexes, Stealth 12",
    "## Orc\n"
    "**DX:** 12 | **IQ:** 9 | **HT:** 12 | **HP:** 14\n**Per**: 10 Basic Speed = 6 Basic Move = 6\n"
    "Advantages\n- Fur\n- Combat Reflexes\n\nSkills\n- Stealth: 12",
    "Name: Orc\nDX 12 [40]; IQ 9 [-20]; HT 12 [20]; HP 14 [2]; Per 10 [5].\n"
    "Basic Speed 6.00 [0]; Basic Move 6 [0].\n"
    "Advantages: Combat Reflexes [15].\nSkills: Stealth (A) DX [2]-12; Bow (A) DX+1 [4]-13.",
]


@pytest.mark.parametrize("text", SPELLINGS, ids=range(len(SPELLINGS)))
def test_a_stat_block_however_it_is_printed(text):
    assert only(text) == ORC


@pytest.mark.parametrize("first", range(len(SPELLINGS)))
def test_a_second_monster_takes_nothing_from_the_first(first):
    for second in SPELLINGS:
        goblin = second.replace("Orc", "Goblin").replace("12", "11")
        assert read_roster(f"{SPELLINGS[first]}\n\n{goblin}").entries == (ORC, only(goblin)), second


@pytest.mark.parametrize(
    "text",
    [
        "Orc  Stealth: 12  DX: 12  IQ: 9  HT: 12  HP: 14  Per: 10  Speed: 6  Move: 6  Combat Reflexes: yes",
        "1. Orc, Combat Reflexes, DX12 IQ9 HT12 HP14 Per10 BS6 Mv6 Stealth12",
        "Orc (75 points) DX 12 IQ 9 HT 12 HP 14 Per 10 Speed/Move 6/6 CR Stealth-12",
        "Orc\nStealth: 12\nDX\n12\nIQ\n9\nHT\n12\nHP\n14\nPer\n10\nSpeed\n6.00\nMove\n6\nCombat Reflexes",
        "Orc DX 12 IQ 9 HT 12 HP 14 Per 10 Speed 6 Basic Move 6 Move 4 Skills: Ste-\nalth-12 CR: Y",
        STAT_BLOCK.replace("Move: 6", "Air Move: 12  Ground Move: 6"),
    ],
    ids=range(6),
)
def test_a_stat_block_as_it_is_jotted_down(text):
    assert only(text) == ORC


@pytest.mark.parametrize("denial", ["Combat Reflexes: no", "Combat Reflexes (no)"])
def test_a_trait_that_is_denied_is_not_set(denial):
    roster = read_roster(f"Orc DX: 12 Speed: 6 {denial}")
    assert (roster.entries[0].traits, roster.warnings) == ((), ())


@pytest.mark.parametrize(
    "text",
    [
        NOIR_BLOCK,
        "Vesna: Agl +2, Wit Great, Side: Crew, Qualities: Fast, Great (Agility)\nThug, minion: Side: Gang",
        "## Vesna\n- **Agility:** Good (+2)\n- **Wit:** 4\n- Side: Crew\nQualities:\n- Fast +4 [Agl]\n\n"
        "Name: Thug\nLevel: Minion\nSide: Gang\nNotes: his boss has Wit +4.",
        NOIR_BLOCK.replace("Agility Good", "\x1b[1mAgility\x1b[0m (Good)"),
    ],
    ids=range(4),
)
def test_sword_noir_characters_written_out_in_lines(text):
    assert read_roster(text).entries == read_roster(NOIR_TABLE).entries


@pytest.mark.parametrize("between", [", ", "\n"])
def test_a_quality_named_for_a_trait_is_not_that_trait(between):
    entry = only(f"Ada\nAgility: Good\nQualities: Fast +4 [Agl]{between}Quick Wit +2 [Wit]")
    assert (entry.wit, [quality.name for quality in entry.qualities]) == ("average", ["Fast", "Quick Wit"])


def test_one_monster_to_a_line_with_copies():
    entries = read_roster("Orc x3 DX 12 Speed 6\nGiant rat DX 13 Speed 6.5 Skills: Tactics-9").entries
    assert [(e.name, e.count, e.dx, e.tactics) for e in entries] == [
        ("Orc", 3, 12, None),
        ("Giant rat", 1, 13, 9),
    ]


def test_traits_that_change_numbers():
    entry = only(
        "Bat DX: 9 Per: 12 Speed: 7¼ Traits: Blindness, Acute Hearing 4, Altered Time Rate 1, Silent"
    )
    assert (entry.vision, entry.hearing, entry.extra_maneuvers, entry.traits) == (False, 16, 1, ("silent",))
    assert entry.basic_speed == 7.25


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("DX 12 Speed 6", "no name"),
        ("Orc DX 12 HT 11", "5.75"),
        ("Ooze DX: 8 IQ: N/A Speed: 4", "IQ has no number"),
        ("Orc Speed: 6 Move: 6/12", "Move is taken as 6"),
        ("Orc Speed: 6 Encumbrance: Light Skills: Stealth-12", "before encumbrance"),
        ("Orc Speed: 6 Notes: Armor puts it at Light encumbrance.", "Load is taken from"),
        ("Orc Speed: 6 Notes: Light encumbrance when in armor.", "as printed"),
        ("Orc Speed: 6 Notes: Chiefs have Combat Reflexes.", "is not set"),
        ("Orc Speed: 6 Notes: Scouts have Stealth-14.", "Stealth is mentioned"),
    ],
)
def test_whatever_is_assumed_is_said(text, warning):
    assert warning in warnings_of(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Orc DX: 12 Speed: 6 DX: 14", r'DX is given twice \("12" and "14"\)'),
        ("Orc DX: 12 IQ: 9", "Basic Speed"),
        ("Orc DX 12 Speed 6.5x IQ 9", "Speed"),
        ("Orc Speed: 6 Skills: Stealth-12; Stealth-14", "both 12 and 14"),
        ("Ada\nAgility: Good Wit: 0\nAgility: 4", "line 3: Agility is given twice"),
    ],
)
def test_an_ambiguous_stat_block_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_roster(text)


@pytest.mark.parametrize(
    "line",
    [
        "DX: 1O", "IQ: 12/14", "Per high", "HP:", "Move (Air) 12", "IQ+2", "Move/Dodge: 9", "Vision: -",
        "Encumbrance: 30 lbs", "Skills: Stealth", "Skills: Tactics +2", "Stealth: good",
        "Skills: Stealth DX+1", "Skills: Stealth-12 (10 in mail)", "Combat Reflexes: maybe",
        "Senses (Hearing 14)", "An elder has Speed 7.", "Notes: Chiefs have Enhanced Time Sense.",
    ],
)  # fmt: skip
def test_a_field_that_is_named_but_not_understood_is_quoted(line):
    roster = read_roster(f"Orc\nWill 12 Speed 6\n{line}\n")
    assert f'line 3, "{line}"' in " ".join(roster.warnings)
    assert replace(roster.entries[0], stealth=None) == Combatant("Orc", "Party", 6)


@pytest.mark.parametrize(
    "line",
    [
        "Wit: Superb",
        "Wit Ex",
        "Fast (Agl, Ex)",
        "Sly, Good",
        "A thief of renown",
        "Notes: also Sly (Wit, Gd)",
    ],
)
def test_what_is_not_understood_of_a_hero_is_quoted(line):
    roster = read_roster(f"Ada\nPhy Av; Agl Gd\n{line}\n")
    assert f'line 3, "{line}"' in " ".join(roster.warnings)
    assert roster.entries == (Character("Ada", "Party", agility="good"),)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        (
            "| ST | DX | IQ | HT |\n|-|-|-|-|\n| 10 | 12 | 9 | 11 |\nSpeed 6",
            {"hp": 10, "dx": 12, "iq": 9, "ht": 11},
        ),
        ("ST/DX/IQ/HT 10/12/9/11; Speed/Dodge 6/9", {"hp": 10, "dx": 12, "iq": 9, "ht": 11}),
        ("Speed 6\nSenses: Vision 15, Hearing 12", {"vision": 15, "hearing": 12}),
        ("Speed 6\nChiefs: ST 14, DX 13, HP 20.", {}),
        ("Speed 6\nGaze (12): Affliction. Blindness, for a minute.", {}),
        (
            "Speed 6 IQ 12\nSkills: Stealth IQ+1; Tactics IQ-6 [0]",
            {"iq": 12, "stealth": 13, "stealth_base": "iq"},
        ),
        ("Speed 6 DX 12 Load: 2\nSkills: Stealth DX+1 (11)", {"dx": 12, "encumbrance": 2, "stealth": 13}),
        ("Speed 6\nSkills: Tactics (Naval)-15; Tactics/TL3-11", {"tactics": 11}),
        ("Speed 6\nTraits: Fit, Very; Hard to Subdue 2", {"ht_bonus": 2, "consciousness_bonus": 2}),
    ],
)
def test_numbers_are_taken_only_where_they_are_stated(text, numbers):
    assert only(f"Orc\n{text}") == Combatant("Orc", "Party", 6, **numbers)


@pytest.mark.parametrize(
    "text",
    [
        "Orc DX 12 Speed 6; Rat DX 11 Speed 5",
        "Orc DX: 12 Speed: 6 Class: Mundane. Rat DX: 11 Speed: 5",
        "Orc\n\nDire Animal\n\nDX 12 Speed 6\n\nRat\n\nUndead\n\nDX 11 Speed 5",
        "Orc\n\nIn the Field\nDX 12 Speed 6\n\nRat\n\nIn the Field\nDX 11 Speed 5",
        "Orc [page 6]\n9 points\nAdvantages: Fur.\n\nTypical Stats\nDX 12 Speed 6\n\n"
        "Rat\nAdvantages: Claws.\n\nTypical Stats\nDX 11 Speed 5",
    ],
)
def test_names_are_told_from_subheadings(text):
    assert [(each.name, each.dx) for each in read_roster(text).entries] == [("Orc", 12), ("Rat", 11)]


def test_sword_noir_blocks_need_no_gap_and_no_name():
    hero = "Concept: {}, Good\nAgl Gd; Wit Av\nSly (Wit, Gd)\n"
    text = f"{hero.format('Fixer')}\n{hero.format('Witch')}Corvin\nPhy 12; Agl 9; Wit7\nThug (minion)"
    assert [(each.name, each.level, len(each.qualities)) for each in read_roster(text).entries] == [
        ("Fixer", "heroic", 2), ("Witch", "heroic", 2), ("Corvin", "regular", 0), ("Thug", "minion", 0),
    ]  # fmt: skip
    assert only("Thug x3 (minion)").count == 3


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_rank_may_be_followed_by_its_bare_modifier(gap):
    text = f"Tara\nAgility: Great{gap}+4\nWit: Average 0\nCharisma: Basic -2"
    assert only(text) == Character("Tara", "Party", agility="great")
    assert not read_roster(text).warnings
    assert "not one rank" in read_roster(text.replace("+4", "+2")).warnings[0]


@pytest.mark.parametrize("middle", ["Intellectual:", "Mental", "Men"])
def test_a_minions_traits_may_be_spelled_out(middle):
    text = f"Guard\nConcept: City Guard, Good\nPhysical: 10 {middle} 7 Social: 8"
    assert (only(text).target_number, only(text).combat_target_number) == (10, 12)
    assert not read_roster(text).warnings


@pytest.mark.parametrize(
    ("numbers", "field", "value"),
    [
        ("FP n/a Speed 6.5", "basic_speed", 6.5),
        ("\nbasic_speed: 6.5\nbasic_move: 4", "basic_move", 4),
        ("Speed 6 Move: 5 (Basic Move 7)", "basic_move", 7),
        ("Speed 6 Move: 12 (flying), 3 (ground)", "basic_move", 3),
        ("Speed 6 HP 9/16", "hp", 16),
        ("Speed 6\nHt: 6'1\" Wt: 190 lbs", "ht", 11),
    ],
)
def test_a_number_is_told_from_its_neighbours(numbers, field, value):
    assert getattr(only(f"Orc\nDX 12 HT 11 {numbers}"), field) == value


@pytest.mark.parametrize(
    "heading", ["4x Orc:", "Name: Orc x4\tPoints: 62\n", "{{Monster\n| name = Orc x4\n|"]
)
def test_a_name_leaves_out_what_stands_beside_it(heading):
    assert only(f"{heading} DX 12 Speed 6") == Combatant("Orc", "Party", 6, dx=12, count=4)


def test_a_rank_may_come_before_its_trait():
    hask = only(
        "Hask\nConcept: Mercenary, Good\nGood Physique, Great Agility, Basic Wit\nQualities: Sly, Good Wit"
    )
    assert (hask.agility, hask.wit, [each.name for each in hask.qualities]) == (
        "great",
        "basic",
        ["Sly", "Mercenary"],
    )


@pytest.mark.parametrize("heading", ["Dogs +2\n", "Dogs (Concept +2): ", "Dogs\nConcept: Dogs +2\n"])
def test_a_minions_name_may_be_its_concept(heading):
    dogs = only(f"{heading}Phy TN 8, Int 4, Soc 4\nNumber: 3")
    assert (dogs.name, dogs.count, dogs.target_number, dogs.combat_target_number) == ("Dogs", 3, 8, 10)


@pytest.mark.parametrize(
    "line",
    ["Bravo (regular, TN 12)", "Bravo – Regular – TN 12", "Bravo [regular]\nPhy (7) Agl (12) Wit (10)"],
)
def test_a_level_and_a_target_number_may_share_a_bracket_or_stand_between_dashes(line):
    bravo, dogs = read_roster(f"{line}\nDog x3 (minion) TN 9").entries
    assert (bravo, dogs.name) == (Character("Bravo", "Party", "regular", target_number=12), "Dog")


@pytest.mark.parametrize("above", ["Concept: Spy", "Flaw: Vain", "Pivot: Pay what I owe."])
def test_unlabelled_qualities_may_follow_a_line_with_no_rank(above):
    sabra = only(f"Sabra\nPhy Av; Agl Gd; Wit Av; Cha Av; Wil Av\n{above}\nLight Step, Good [Agl]")
    assert [(each.name, each.trait) for each in sabra.qualities] == [("Light Step", "agility")]


def test_a_minions_combat_number_may_follow_in_brackets():
    porters = only("Porters\nPhy: 10 (12) Int: 7 Soc: 8")
    assert (porters.level, porters.target_number, porters.combat_target_number) == ("minion", 10, 12)


PLAIN_ORC = "Orc\nST 13 DX 12 IQ 9 HT 13 Speed 6.25"


@pytest.mark.parametrize("name", ["Orc Sgt.", "Orc-2", "K-9", "Sam Jones Jr.", "Orc Scout; elite"])
def test_a_name_that_ends_like_a_sentence_begins_a_block(name):
    second = PLAIN_ORC.replace("Orc", name)
    first, other = read_roster(f"{PLAIN_ORC}\n\n{second}\nSkills: Stealth-14").entries
    assert (first.stealth, other.name, other.stealth) == (None, name, 14)


@pytest.mark.parametrize(("own", "hp"), [("", 13), ("HP 20\n", 20), ("ST 17\n", 17)])
def test_a_variant_takes_what_it_lacks_from_the_block_above(own, hp):
    roster = read_roster(f"{PLAIN_ORC}\n\nOrc Chief\n{own}Traits: Combat Reflexes\n\nOrc Runt\nHP 8")
    orc = only(PLAIN_ORC)
    chief = replace(orc, name="Orc Chief", hp=hp, traits=("combat-reflexes",))
    assert roster.entries == (orc, chief, replace(orc, name="Orc Runt", hp=8))
    assert "Orc Chief: what it does not give is taken from Orc." in roster.warnings


@pytest.mark.parametrize("heading", ["Orc Advantages", "Orc Special Rules", "Secondary", "Vitals"])
def test_a_subheading_is_nobody_else(heading):
    roster = read_roster(f"{PLAIN_ORC}\n\n{heading}\nHP 14\nTraits: Combat Reflexes.")
    assert [(it.hp, it.traits) for it in roster.entries] == [(14, ("combat-reflexes",))]
    assert not roster.warnings


@pytest.mark.parametrize(
    ("more", "warning"),
    [
        ("\n\nWarg\nMove 10, HP 22, Per 12", '"Warg" is taken as its own too'),
        ("\nGoblin HP 9 Move 4", "is taken as its own too"),
        ("\n\nOrc: Scout\nST 13 DX 12 IQ 9 HT 13 Speed 6.25", "is taken as its own too"),
        ("\nSkills: Stealth -4", "looks like a modifier"),
        (" Move 4 (6)", "Move is taken as 4"),
        ("\nSkills: Stealth -1", "looks like a modifier"),
        ("\nTraits: Invisibility (Machines)", "to apply in full"),
        ("\nTraits: Blindness (Color)", "to leave the sense as it is"),
    ],
)
def test_a_number_that_may_be_wrong_has_a_warning(more, warning):
    roster = read_roster(PLAIN_ORC + more)
    assert any(warning in each for each in roster.warnings)
    assert (roster.entries[0].stealth, roster.entries[0].vision) == (None, None)
