"""`turnorder run`: play case files."""

from pathlib import Path

import click

from turnorder import InputError
from turnorder.cases import casebook, read_case, run
from turnorder.cases.comparing import Comparison
from turnorder.cases.rerunning import with_readings
from turnorder_apps.cli.files import read_file
from turnorder_apps.cli.output import BAD_INPUT, NOT_MET, OK, json_option, say, say_json, say_unusable
from turnorder_apps.cli.readings import parse_readings


@click.command("run")
@click.argument("cases", metavar="CASE...", nargs=-1, required=True)
@click.option(
    "--reading",
    "settings",
    metavar="NAME=OPTION",
    multiple=True,
    help="Use this reading in place of a case's own. A case of the other game ignores it.",
)
@click.option("--compare", is_flag=True, help="Also rerun each case under every other option.")
@json_option
def command(cases: tuple[str, ...], settings: tuple[str, ...], compare: bool, as_json: bool) -> None:
    """Play case files and explain every ruling.

    Each CASE is a TOML file, - for standard input, or the name of a case in the built-in casebook, such as
    fight-ambush-in-the-crypt. The exit status is 1 if an expect table is not met, and 2 for bad input.
    """
    try:
        readings = parse_readings(settings)
    except InputError as error:
        say(f"Error: {error}", err=True)
        raise SystemExit(BAD_INPUT) from None
    status = OK
    for position, name in enumerate(cases):
        try:
            result = run(with_readings(read_case(_case_text(name)), readings))
        except InputError as error:
            say_unusable(name, str(error), as_json=as_json)
            status = BAD_INPUT
            continue
        comparison = Comparison(result.case) if compare else None
        if as_json:
            compared = {"compare": comparison.as_json()} if comparison else {}
            say_json({"file": name, **result.as_json(), **compared})
        else:
            if len(cases) > 1:
                say(("\n" if position else "") + f"== {name} ==")
            say(f"{result}\n\n{comparison}" if comparison else str(result))
        if result.unmet:
            status = max(status, NOT_MET)
    raise SystemExit(status)


def _case_text(name: str) -> str | bytes:
    if not Path(name).suffix and name in (built_in := casebook()) and not Path(name).is_file():
        return built_in[name]
    return read_file(name)
