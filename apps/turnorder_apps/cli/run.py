"""`turnorder run`: play case files."""

from collections.abc import Sequence
from itertools import islice

import click

from turnorder import InputError
from turnorder.cases import Comparison, Result, casebook, forecast, read_case, run
from turnorder.cases.forecasting.limits import MAX_ROUNDS, MAX_STATES
from turnorder.cases.render.report import report, rules_in_force
from turnorder.cases.text.load import named_case
from turnorder.ruling import one_line
from turnorder_apps.cli.files import read_file
from turnorder_apps.cli.output import (
    AT_ONCE,
    BAD_INPUT,
    NOT_MET,
    OK,
    json_option,
    say,
    say_json,
    say_unusable,
)
from turnorder_apps.cli.readings import parse_readings, with_option
from turnorder_apps.extensions import Extensions


@click.command("run")
@click.argument("cases", metavar="CASE...", nargs=-1)
@click.option(
    "--reading",
    "settings",
    metavar="NAME=OPTION",
    multiple=True,
    help="Use this reading in place of a case's own. A case of the other game ignores it.",
)
@click.option("--compare", is_flag=True, help="Also rerun each case under every other option and house rule.")
@click.option(
    "--forecast",
    "rounds",
    metavar="ROUNDS",
    type=click.IntRange(1, MAX_ROUNDS),
    help="Give the exact odds over so many rounds, in place of one play.",
)
@click.option(
    "--samples",
    metavar="N",
    type=click.IntRange(1, MAX_STATES),
    help="Estimate the forecast from N random fights, where it is too large to be exact.",
)
@click.option(
    "--list", "just_list", is_flag=True, help="List the built-in cases, or search them for the words given."
)
@with_option
@json_option
def command(
    cases: tuple[str, ...],
    settings: tuple[str, ...],
    compare: bool,
    rounds: int | None,
    samples: int | None,
    just_list: bool,
    extensions: Extensions,
    as_json: bool,
) -> None:
    """Play case files and explain every ruling.

    Each CASE is a TOML file, - for standard input, or the name of a case in the built-in casebook, such as
    fight-ambush-in-the-crypt. The exit status is 1 if an expect table is not met, and 2 for bad input.
    """
    if just_list:
        _list(cases, as_json)
        return
    if not cases:
        raise click.UsageError("Name a case file, or one of the built-in cases that --list shows.")
    if rounds and compare:
        raise click.UsageError("--forecast and --compare do not go together. Try an option with --reading.")
    if samples and not rounds:
        raise click.UsageError("--samples is for a forecast. Add --forecast ROUNDS.")
    house_rules = extensions.house_rules
    readings = parse_readings(settings, house_rules)
    status = OK
    for position, name in enumerate(cases):
        try:
            case = read_case(read_file(name) if name == "-" else named_case(name), house_rules)
            heading = ("\n" if position else "") + f"== {name} ==" if len(cases) > 1 else ""
            if rounds:
                odds = forecast(case, rounds, readings=readings, samples=samples)
                if as_json:
                    say_json({"file": name, "forecast": odds.as_json()})
                else:
                    lines = [heading, one_line(case.title), rules_in_force(odds.case), str(odds)]
                    say("\n".join(filter(None, lines)))
                continue
            result = run(case, readings=readings)
            comparison = Comparison(result.case, house_rules=house_rules) if compare else None
            if as_json:
                compared = {"compare": comparison.as_json()} if comparison else {}
                say_json({"file": name, **result.as_json(), **compared})
            else:
                _print(heading, result, comparison)
            status = max(status, NOT_MET if result.unmet else OK)
        except InputError as error:
            say_unusable(name, str(error), as_json=as_json)
            status = BAD_INPUT
    raise SystemExit(status)


def _print(heading: str, result: Result, comparison: Comparison | None) -> None:
    """A part at a time, so that a long report is never in memory whole."""
    if heading:
        say(heading)
    lines = report(result)
    while part := list(islice(lines, AT_ONCE)):
        say("\n".join(part))
    if comparison:
        say(f"\n{comparison}")


def _list(words: Sequence[str], as_json: bool) -> None:
    """The best match first, or else all of them in the casebook's order."""
    from turnorder_apps.cli.found import items_after_notes
    from turnorder_widgets.search.cases import questions, search_cases

    found = (
        items_after_notes(search_cases(" ".join(words)))
        if words
        else [questions()[name] for name in casebook()]
    )
    for each in found:
        if as_json:
            say_json({"name": each.name, "question": each.question})
        else:
            say(f"{each.name}: {each.question}")
