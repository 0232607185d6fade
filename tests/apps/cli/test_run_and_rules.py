import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from turnorder.cases import casebook
from turnorder_apps.cli import turnorder

CASE = 'game = "gurps"\ncombatants = [{ name = "Ada", side = "Party", basic_speed = 6 }]\nscript = []\n'
RULES_TEXT = Path(__file__).parents[4] / "shared" / "rules.md"


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("good.toml").write_text(CASE + 'expect = { up = "Ada" }', encoding="utf-8")
    Path("wrong.toml").write_text(CASE + 'expect = { up = "Bo" }', encoding="utf-8")
    Path("bad.toml").write_text(CASE.replace("side", "sid"), encoding="utf-8")
    return lambda *args, **options: CliRunner().invoke(turnorder, args, catch_exceptions=False, **options)


@pytest.mark.parametrize(
    ("files", "status"),
    [("good.toml", 0), ("wrong.toml good.toml", 1), ("bad.toml wrong.toml", 2), ("none.toml", 2), (".", 2)],
)
def test_exit_status(cli, files, status):
    assert cli("run", *files.split()).exit_code == status


def test_json_gives_a_line_a_file_in_order_and_a_bad_one_stops_nothing(cli):
    bad, good = map(json.loads, cli("run", "bad.toml", "good.toml", "--json").stdout.splitlines())
    assert bad == {"file": "bad.toml", "error": 'combatants[1].sid: unknown key. Did you mean "side"?'}
    assert (good["file"], good["order"], good["cites"]) == ("good.toml", ["Ada"], ["order.rank"])
    assert good["readings"]["turn_order"] == "individual"
    assert good["log"][0]["explanation"]["basis"] == "post"


def test_plain_errors_go_to_standard_error_with_the_file(cli):
    result = cli("run", "bad.toml")
    assert (result.stdout, result.stderr.split(": ")[:2]) == ("", ["bad.toml", "combatants[1].sid"])


def test_the_report_has_what_settles_an_argument(cli):
    report = cli("run", "order-move-down-is-one-way").stdout
    assert "3. REFUSED: Bo is earlier in the order, and Ada can only move down. [order.move-down:" in report
    assert "one GM's account of DFRPG" in report
    assert "https://dfwhiterock.blogspot.com/" in report
    assert 'expect.up: expected "Bo", but it is "Ada".' in cli("run", "wrong.toml").stdout


def test_standard_input(cli):
    assert "Crew 95.0% (1901/2000)" in cli("run", "-", input=casebook()["noir-pool-of-three"]).stdout


def test_terminal_escapes_in_a_name_are_spelled_out(cli):
    output = cli("run", "-", input=CASE.replace("Ada", "\\u001b[2J\\u202eAda"), color=True).stdout
    assert "\\u001b[2J\\u202eAda" in output
    assert "\x1b" not in output


def test_version_and_help(cli):
    assert re.fullmatch(r"turnorder \d+\.\d+\.\d+\n", cli("--version").stdout)
    assert all(name in cli("--help").stdout for name in ("serve", "run", "check", "import", "rules"))


def test_rules_lists_the_same_rules_both_ways(cli):
    records, plain = (
        [json.loads(line) for line in cli("rules", "--json").stdout.splitlines()],
        cli("rules").stdout,
    )
    assert len({record["id"] for record in records}) == len(records) == 50
    assert all(
        record["summary"] and record["source"] and f"\n{record['id']} (" in plain for record in records
    )


@pytest.mark.skipif(not RULES_TEXT.is_file(), reason="the rules' text is not beside this checkout")
def test_ids_and_bases_are_those_of_the_rules_text(cli):
    rows = re.findall(
        r"^\| `([a-z]+\.[a-z-]+)` \| ([a-z, ]*[a-z]).*?\| (.*)", RULES_TEXT.read_text("utf-8"), re.M
    )
    records = map(json.loads, cli("rules", "--json").stdout.splitlines())
    assert {(it["id"], it["basis"], bool(it["our_ruling"])) for it in records} == {
        (id, basis, "[Ruling" in text) for id, basis, text in rows
    }
