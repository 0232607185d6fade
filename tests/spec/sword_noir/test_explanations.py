"""An explanation gives the numbers that decided, each under the rule that it comes from."""

import pytest

from tests.spec.sword_noir.cast import ORRIN, VESNA, thugs
from turnorder.sword_noir import Character, Quality, Readings, initiative, scramble


def said(ruling):
    return [(reason.rule.id, reason.text) for _, reason in ruling.why.walk()]


def test_one_engagement_from_the_sheet_to_the_dice():
    assert said(initiative([VESNA, thugs(2)], rolls=[{"Crew": 9, "Thugs": 10}])) == [
        ("noir.test", "Vesna against Thug 1 and Thug 2: the attacker is Crew, and the defender Thugs."),
        ("noir.outnumbered", "Vesna is at +2, alone against 2."),
        ("noir.traits", "Vesna uses Agility, and adds +6."),
        ("noir.traits", "Agility, Good (+2), counts."),
        ("noir.situational", "Fast, Exceptional (+6), counts."),
        ("noir.flaws", "Bad Knee, Basic (-2), counts, as a Flaw."),
        ("noir.outnumbered", "2 opponents cost 2 ranks."),
        ("noir.outnumbered", "Fast falls from Exceptional (+6) to Good (+2)."),
        ("noir.heroes-only", "With no hero, there is no modifier for Thugs."),
        ("noir.heroes-only", "Thug 1 is a minion, and adds nothing."),
        ("noir.heroes-only", "Thug 2 is a minion, and adds nothing."),
        ("noir.dice", "Crew rolled 9 at +2, for a total of 11."),
        ("noir.ranks", "The modifier is Agility +2, Fast +2, Bad Knee -2."),
        ("noir.dice", "Thugs rolled 10 at +0, for a total of 10."),
        ("noir.reserved", "Spent, and no use in the actions that follow: Fast (Vesna)."),
    ]


def test_several_engagements_hang_under_their_pairing():
    why = initiative([VESNA, ORRIN, thugs(2)]).why
    assert (why.rule.id, why.text) == (
        "noir.pair-off",
        "The smaller side shares out the larger: 2 engagements.",
    )
    assert [each.text.partition(":")[0] for each in why.because] == [
        "Vesna against Thug 1",
        "Orrin against Thug 2",
    ]


def test_an_automatic_loss_counts_the_ranks_that_there_were():
    reasons = said(initiative([VESNA, thugs(5)]))
    assert ("noir.outnumbered", "5 opponents cost 5 ranks, and it has 4 ranks above Average.") in reasons


@pytest.mark.parametrize(
    ("quality", "concept", "rule", "counts"),
    [
        (Quality("Q", "good", kind="background"), "allowed", "noir.background", False),
        (Quality("Q", "good", kind="concept"), "excluded", "noir.concept", False),
        (Quality("Q", "good", kind="concept"), "allowed", "noir.concept", True),
        (Quality("Q", "good", kind="concept", reserved=True), "allowed", "noir.reserved", False),
        (Quality("Q", "good", "will"), "excluded", "noir.traits", False),
    ],
)
def test_a_quality_cites_the_rule_that_admits_or_bars_it(quality, concept, rule, counts):
    cast = [Character("Maud", "Crew", qualities=(quality,)), thugs(1)]
    why = initiative(cast, readings=Readings(concept=concept)).why
    (reason,) = (reason for _, reason in why.walk() if reason.text.startswith("Q, "))
    assert (reason.rule.id, not reason.ignored) == (rule, counts)


def test_a_scramble_shows_each_roll_and_reroll():
    reasons = said(scramble([ORRIN, thugs(1)], {"Orrin": [6, 2], "Thug": [10, 7]}))
    assert [text for rule, text in reasons if rule in ("noir.dice", "noir.tie")] == [
        "Orrin rolled 6 at +4, for a total of 10.",
        "Thug rolled 10 at +0, for a total of 10.",
        "Tied, and rolling again: Orrin and Thug.",
        "Orrin rolled 2 at +4, for a total of 6.",
        "Thug rolled 7 at +0, for a total of 7.",
    ]
