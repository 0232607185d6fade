from dataclasses import fields

import pytest
from hypothesis import given

from turnorder import InputError, gurps, strategies
from turnorder.fields import fields_of
from turnorder.typed import parse

FIELDS = {**fields_of(gurps.Approach), **fields_of(gurps.Combatant)}


@given(strategies.combatants())
def test_what_a_field_shows_is_read_back(combatant):
    for each in fields(combatant):
        field, value = FIELDS[each.name], getattr(combatant, each.name)
        assert parse(field, field.text(value)) == value


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("basic_speed", " 6,25 ", 6.25),
        ("basic_speed", "6 1/4", 6.25),
        ("basic_speed", "6.", 6),
        ("modifier", "\u22122", -2),
        ("modifier", "+2", 2),
        ("dx", "", 10),
        ("dx", "14¹", 14),
        ("stealth", "–", None),
        ("stealth", "untrained", None),
        ("vision", "None", False),
        ("vision", "0", 0),
        ("tie_dice", "3 4,5; 6", (3, 4, 5, 6)),
        ("roll", "9", 9),
        ("roll", "9, 12", (9, 12)),
        ("traits", "Combat Reflexes, silent", ("combat-reflexes", "silent")),
        ("leader", "Yes", True),
        ("name", " - ", "-"),
    ],
)
def test_a_value_is_read_as_people_type_it(key, text, value):
    assert repr(parse(FIELDS[key], text)) == repr(value)


@pytest.mark.parametrize(
    ("key", "text", "problem"),
    [
        ("basic_speed", " ", "it is empty"),
        ("basic_speed", "fast", "not a number"),
        ("basic_speed", "nan", "not a number"),
        ("dx", "12.5", "not a whole number"),
        ("hp", "1,000", "ambiguous"),
        ("tie_dice", "3, x", "not a number"),
    ],
)
def test_nonsense_is_an_error_that_names_the_field(key, text, problem):
    with pytest.raises(InputError, match=f"^{key}: .*{problem}"):
        parse(FIELDS[key], text)
