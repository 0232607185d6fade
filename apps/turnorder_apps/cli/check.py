"""`turnorder check`: search for counterexamples to the claims."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from turnorder import InputError
from turnorder.claims import CLAIMS, Claim, Report, check
from turnorder.claims.catalogue import claim_called
from turnorder.games import departures
from turnorder.ruling import counted
from turnorder_apps.cli.output import NOT_MET, OK, json_option, say, say_json
from turnorder_apps.cli.readings import parse_readings


@click.command("check")
@click.argument("names", metavar="[CLAIM]...", nargs=-1)
@click.option(
    "--reading", "settings", metavar="NAME=OPTION", multiple=True, help="Search under this reading."
)
@click.option("--list", "just_list", is_flag=True, help="List the claims, and check nothing.")
@click.option("--seed", default=0, help="Make other random tries. The same seed makes the same ones.")
@click.option("--tries", type=click.IntRange(1), help="Make this many random tries of each claim.")
@click.option(
    "--save",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Also write each counterexample to DIR/CLAIM.toml.",
)
@json_option
def command(
    names: tuple[str, ...],
    settings: tuple[str, ...],
    just_list: bool,
    seed: int,
    tries: int | None,
    save: Path | None,
    as_json: bool,
) -> None:
    """Check claims: all of them, or those named.

    Each is tried on every case of a small world, and then on random cases of a wide one. The exit status is
    1 if a claim is refuted or vacuous, and 2 for bad input. Some claims are plausible but known to be false:
    unless you name one, its being refuted is no failure.
    """
    readings = parse_readings(settings)
    claims = [_claim(name) for name in names] or CLAIMS
    if just_list:
        _list(claims, as_json)
        return
    reports = []
    for report in _checked(claims, readings, seed, tries):
        reports.append(report)
        if as_json:
            say_json(report.as_json())
        else:
            say(f"{report}\n")
        if save and report.counterexample:
            _save(save / f"{report.id}.toml", report.counterexample)
    failed = [report.id for report in reports if not _is_met(report, named=bool(names))]
    if not as_json:
        say(_summary(reports, readings, failed))
    raise SystemExit(NOT_MET if failed else OK)


def _claim(name: str) -> Claim:
    try:
        return claim_called(name)
    except InputError as error:
        raise InputError("", f"{error} See them all with: turnorder check --list") from None


def _list(claims: Sequence[Claim], as_json: bool) -> None:
    for claim in claims:
        if as_json:
            say_json({key: getattr(claim, key) for key in ("id", "statement", "rules", "expected")})
        else:
            say(f"{claim.id}{'' if claim.expected == 'holds' else ' (false)'}: {claim.statement}")


def _checked(
    claims: Sequence[Claim], readings: Mapping[str, str], seed: int, tries: int | None
) -> Iterator[Report]:
    """The bar is taken down between claims, so that it never mixes with their reports."""
    columns = BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}")
    console = Console(stderr=True)
    for done, claim in enumerate(claims):
        if not console.is_terminal:
            yield check(claim, readings, seed=seed, tries=tries)
            continue
        with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
            bar.update(bar.add_task(claim.id, total=len(claims)), completed=done, refresh=True)
            report = check(claim, readings, seed=seed, tries=tries)
        yield report


def _save(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(
            "--save", f"cannot write {path} ({error.strerror}). Choose another folder."
        ) from None


def _is_met(report: Report, *, named: bool) -> bool:
    if named or report.expected == "holds":
        return report.verdict == "holds"
    # A house rule may well make a false claim true, but the defaults must keep refuting it.
    return report.verdict == "refuted" or bool(departures(report.readings))


def _summary(reports: Sequence[Report], readings: Mapping[str, str], failed: Sequence[str]) -> str:
    verdicts = Counter(report.verdict for report in reports)
    counts = ", ".join(f"{number} {'held' if each == 'holds' else each}" for each, number in verdicts.items())
    under = ", ".join(f"{name}={option}" for name, option in readings.items()) or "the default readings"
    outcome = f"Not met: {', '.join(failed)}." if failed else "Nothing is amiss."
    return f"Checked {counted(len(reports), 'claim')} under {under}: {counts}. {outcome}"
