"""Every claim, checked as `turnorder check` checks it."""

import subprocess
import sys
from functools import cache

import pytest

from turnorder import gurps, sword_noir
from turnorder.cases import read_case, run
from turnorder.claims import CLAIMS, check
from turnorder.claims.record import record

FIXED = "moving-down-never-moves-up", "worst-stealth-governs", "only-heroes-modify", "one-slot-per-round"
TRUE = [claim for claim in CLAIMS if claim.expected == "holds"]
FALSE = [claim for claim in CLAIMS if claim.expected == "refuted"]
STALE = "Run: python -m tests.docs.claims_page"

checked = cache(check)


def replayed(report):
    result = run(read_case(report.counterexample))
    assert result.case.expect
    assert result.case.seed is None
    assert result.unmet == ()
    return result


@pytest.mark.parametrize("id", [claim.id for claim in TRUE])
def test_a_true_claim_holds_by_both_methods(id):
    report = checked(id)
    assert report.verdict == "holds", report
    exhaustive, hypothesis = report.methods
    assert exhaustive.cases > 0
    assert hypothesis.cases > 0
    assert exhaustive == record().reports[id].methods[0], STALE
    assert record().reports[id].verdict == "holds", STALE


@pytest.mark.parametrize("id", [claim.id for claim in FALSE])
def test_a_false_claim_keeps_its_counterexample(id):
    report, recorded = checked(id), record().reports[id]
    assert report.verdict == "refuted"
    assert (report.methods, report.breach) == (recorded.methods, recorded.breach), STALE
    assert replayed(report).case == read_case(recorded.counterexample), STALE


@pytest.mark.parametrize("id", FIXED)
def test_a_fixed_claim_meets_a_thousand_cases(id):
    assert checked(id).cases >= 1_000


def test_tries_make_up_the_thousand_where_a_reading_shrinks_the_small_world():
    by_id = {claim.id: claim for claim in CLAIMS}
    assert all(cases + by_id[id].tries_after(cases) >= 1_000 for id in FIXED for cases in (0, 316, 900))


def test_the_claims_that_hold_cover_every_rule():
    rules = {rule.id for rule in (*gurps.RULES, *sword_noir.RULES)}
    assert {rule for claim in TRUE for rule in claim.rules} == rules
    assert {rule for claim in FALSE for rule in claim.rules} <= rules
    assert len({claim.id for claim in CLAIMS}) == len(CLAIMS)
    assert len(TRUE) >= 30
    assert len(FALSE) >= 6


@pytest.mark.parametrize(
    ("id", "reading", "option"),
    [
        ("one-slot-per-round", "move_down_after_acting", "same-round"),
        ("worst-stealth-governs", "group_stealth", "covered"),
        ("lone-sneaks-are-never-surprised", "surprise_rules", "basic-set"),
        ("the-penalty-lasts-as-long-as-the-stun", "stun_penalty_ends", "next-turn"),
        ("newcomers-take-their-normal-place", "turn_order", "slowest-side-last"),
        ("summons-sit-out-the-round", "summon_first_acts", "next-slot"),
        ("survival-takes-a-rank-an-opponent", "outnumbered", "flat"),
        ("concept-adds-nothing", "concept", "allowed"),
    ],
)
def test_a_house_rule_breaks_a_guarantee(id, reading, option):
    case = replayed(check(id, {reading: option})).case
    assert getattr(case.readings, reading) == option


def test_the_drag_and_drop_exploit_takes_three_turns():
    result = replayed(check("one-slot-per-round", {"move_down_after_acting": "same-round"}))
    assert [turn[:2] for turn in result.fields["turns"]] == [[1, "Ada"], [1, "Bo"], [1, "Ada"]]


def test_the_covered_counterexample_turns_on_the_reading():
    text = check("worst-stealth-governs", {"group_stealth": "covered"}).counterexample
    covered, worst = (run(read_case(each)) for each in (text, text.replace('"covered"', '"worst"')))
    assert covered.fields["surprise"]["surprised"] != worst.fields["surprise"]["surprised"]


def test_the_catalogue_loads_without_hypothesis():
    script = "import sys, turnorder.claims, turnorder.claims.record; sys.exit('hypothesis' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
