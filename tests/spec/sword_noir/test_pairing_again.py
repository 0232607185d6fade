"""Who faces whom once some have left the fight. Capitals are one side, and small letters the other."""

import pytest

from turnorder.sword_noir import Character
from turnorder.sword_noir.pairing import paired_again, why_no_engagement


@pytest.mark.parametrize(
    ("left", "pairs", "again"),
    [
        ("ABab", "Aax Bb", "Aa Bb"),
        ("ABCacd", "Aa Bb Xcd Cx", "Aa Bc Cd"),
        ("ABCabcde", "Aab Bcde Cx", "Aab Bcd Ce"),
        ("ABCabcde", "Aabc Bde Cx", "Aab Bde Cc"),
        ("ABCab", "Aa Bb Cx", "Aa BbC"),
        ("ABCDab", "Aa Bb Cx Dy", "AaD BbC"),
        ("Aabc", "Aa Xbc", "Aabc"),
        ("ABCa", "ABa Cx", "ABaC"),
        ("ABab", "ABa Xb", "Aa bB"),
        ("AB", "Aa Bb", ""),
    ],
)
def test_an_engagement_that_can_go_on_does_and_the_rest_find_a_foe(left, pairs, again):
    characters = tuple(Character(name, "Crew" if name.isupper() else "Gang") for name in left)
    assert " ".join(map("".join, paired_again(characters, pairs.split()))) == again


@pytest.mark.parametrize(
    ("sides", "why"), [("AA", "nobody here"), ("ABC", "this sets several"), ("AABB", "this sets several")]
)
def test_an_engagement_is_one_against_one_side(sides, why):
    assert why_no_engagement(sides).startswith(why)
