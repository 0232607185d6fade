from fractions import Fraction

import icepool
import pytest

from turnorder import gurps

THREE_D6 = 3 @ icepool.d6


def test_successes_out_of_216():
    published = [4, 4, 10, 20, 35, 56, 81, 108, 135, 160, 181, 196, 206, 212]
    assert [gurps.success_chance(score) * 216 for score in range(3, 17)] == published


def test_no_score_is_hopeless_or_certain():
    assert (gurps.success_chance(-5), gurps.success_chance(40)) == (Fraction(4, 216), Fraction(212, 216))


@pytest.mark.parametrize(
    ("rival", "wins", "ties"), [(3, 93.96, 2.30), (10, 45.41, 9.28), (17, 3.75, 2.32), (20, 1.19, 0.40)]
)
def test_a_published_simulation(rival, wins, ties):
    """The figures are from the Quick Contest table of ellerycrane/gurps-tools."""
    odds = gurps.quick_contest_odds(10, rival)
    assert (float(odds[1] * 100), float(odds[0] * 100)) == pytest.approx((wins, ties), abs=0.15)


@pytest.mark.parametrize("reading", ["success-first", "margin-only"])
def test_odds_match_icepool(reading):
    def strength(score):
        bonus = 1000 if reading == "success-first" else 0
        return THREE_D6.map(lambda roll: score - roll + bonus * (roll <= min(max(score, 4), 16)))

    scores = [-2, 3, 4, 9, 12, 16, 17, 25]
    for ours in scores:
        for theirs in scores:
            oracle = (strength(ours) - strength(theirs)).sign()
            odds = gurps.quick_contest_odds(ours, theirs, gurps.Readings(quick_contest=reading))
            assert odds == {result: oracle.probability(result) for result in (1, 0, -1)}
