"""`turnorder run --compare` and `--reading`."""

import json

import pytest
from click.testing import CliRunner

from turnorder_apps.cli import turnorder


def run(words):
    return CliRunner().invoke(turnorder, ["run", *words.split()], catch_exceptions=False)


def test_compare_prints_the_difference_and_lists_the_rest():
    result = run("noir-four-opponents --compare")
    assert result.exit_code == 0
    assert "outnumbered=flat changes the outcome." in result.stdout
    assert "Attacker:\n        as it is:  Thugs\n        would be:  Duelist" in result.stdout
    assert "No difference: concept=allowed, pooled_qualities=rollers-trait," in result.stdout


def test_compare_adds_one_key_to_the_json():
    plain, compared = (json.loads(run(f"surprise-mutual --json {it}").stdout) for it in ("", "--compare"))
    first = compared.pop("compare")[0]
    assert compared == plain
    assert (first["reading"], first["option"], first["effect"]) == ("surprise_rules", "basic-set", "odds")
    assert first["extra_rolls"][0] == {"roll": "Party: surprise roll (1d6)", "total": None}


def test_a_reading_overrides_the_cases_own_and_the_other_game_ignores_it():
    result = run("noir-reading-flat-penalty order-removal --json --reading outnumbered=downgrade")
    noir, gurps = map(json.loads, result.stdout.splitlines())
    assert (noir["readings"]["outnumbered"], bool(noir["unmet"])) == ("downgrade", True)
    assert (gurps["unmet"], result.exit_code) == ([], 1)


@pytest.mark.parametrize(
    ("setting", "advice"),
    [
        ("outnumbered", "NAME=OPTION"),
        ("outnumberd=flat", 'Did you mean "outnumbered"?'),
        ("outnumbered=flt", 'Did you mean "flat"?'),
        ("outnumbered=flat --reading outnumbered=downgrade", "two options"),
    ],
)
def test_a_bad_reading_runs_nothing(setting, advice):
    result = run(f"noir-tie --reading {setting}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert advice in result.stderr
