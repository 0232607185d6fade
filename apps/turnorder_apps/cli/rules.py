"""`turnorder rules`: list the rules and their readings."""

from shutil import get_terminal_size
from textwrap import fill

import click

from turnorder import Reading, Rule, gurps, sword_noir
from turnorder_apps.cli.output import json_option, say, say_json

_GAMES = (
    ("sword-noir", "Sword Noir", sword_noir.RULES, sword_noir.READINGS),
    ("gurps", "GURPS, by one GM's account of DFRPG", gurps.RULES, gurps.READINGS),
)


@click.command("rules")
@json_option
def command(as_json: bool) -> None:
    """List the rules, each with its basis and source."""
    for game, title, rules, readings in _GAMES:
        if as_json:
            for rule in rules:
                say_json(_record(game, rule, readings))
            continue
        say(f"{title}\n{'=' * len(title)}\n")
        for rule in rules:
            ours = [f"Our ruling: {rule.our_ruling}"] if rule.our_ruling else []
            _paragraph(f"{rule.id} ({rule.standing})", [rule.summary, *ours, f"Source: {rule.source}"])
        for reading in readings:
            options = [f"{option.name}: {option.description} ({option.source})" for option in reading.options]
            _paragraph(
                f"Reading {reading.name}: {reading.question} The first option is the default.", options
            )


def _record(game: str, rule: Rule, readings: tuple[Reading, ...]) -> dict[str, object]:
    return {
        "id": rule.id,
        "basis": rule.basis,
        "summary": rule.summary,
        "source": rule.source,
        "our_ruling": rule.our_ruling or None,
        "game": game,
        "readings": [reading.name for reading in readings if rule.id in reading.rules],
    }


def _paragraph(heading: str, lines: list[str]) -> None:
    width = min(get_terminal_size().columns, 100)
    say(heading)
    for line in lines:
        say(
            fill(
                line,
                width,
                initial_indent="  ",
                subsequent_indent="    ",
                break_long_words=False,
                break_on_hyphens=False,
            )
        )
    say()
