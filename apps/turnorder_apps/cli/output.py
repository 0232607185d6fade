"""What every subcommand prints with, and the statuses that it exits with."""

import json
import re
from collections.abc import Mapping

import click

OK = 0
NOT_MET = 1
BAD_INPUT = 2

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def say(text: str = "", *, err: bool = False) -> None:
    """Print text, spelling out any character in it that a terminal would obey."""
    click.echo(_CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text), err=err)


def say_json(record: Mapping[str, object]) -> None:
    click.echo(json.dumps(record))


def say_unusable(file: str, problem: str, *, as_json: bool) -> None:
    """Report a file that cannot be used."""
    if as_json:
        say_json({"file": file, "error": problem})
    else:
        say(f"{file}: {problem}", err=True)
