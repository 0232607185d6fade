"""A comparison in a terminal, at a prompt and in a notebook."""

from collections.abc import Iterator

from turnorder import gurps
from turnorder.cases.comparison.alternatives import Alternative, Comparison
from turnorder.cases.comparison.rerun import ExtraRoll
from turnorder.display import grid, muted, panel, show_as, tag
from turnorder.odds import percent
from turnorder.ruling import counted, one_line

HEADING = "Does the reading matter?"
_MOST_ROWS = 12


def spelled(items: tuple[str, ...] | None) -> str:
    return "depends on the dice" if items is None else ", ".join(items) or "none"


def roll_odds(extra: ExtraRoll) -> str:
    """For a roll against a score of its own, that score and the chance of making it."""
    target = extra.roll.target
    if target is None or extra.roll.purpose not in ("recovery", "consciousness"):
        return ""
    return f"against {target}, a {percent(gurps.success_chance(target))} chance"


def _sorted_out(comparison: Comparison) -> tuple[list[tuple[str, Alternative]], str]:
    """Each option that matters, after a sentence on how, and then one sentence for all the rest."""
    told, idle = [], []
    for each in comparison.alternatives:
        if (remark := comparison.remark(each)) or comparison.changes_maneuvers(each.name):
            told.append((f"{each.name} {remark or 'makes no difference on these dice'}.", each))
        else:
            idle.append(each.name + (" (on dice from the seed)" if each.extra else ""))
    return told, f"No difference: {', '.join(idle)}." if idle else ""


def _expected(comparison: Comparison, name: str = "") -> Iterator[str]:
    if text := comparison.maneuvers(name):
        over = "" if name else f" in {counted(comparison.rounds, 'round')}, before any roll, as it is"
        yield f"Expected maneuvers{over}: {text}"


def _notes(comparison: Comparison, alternative: Alternative) -> Iterator[str]:
    if (more := len(alternative.notable) - _MOST_ROWS) > 0:
        yield f"And {more:,} more differences, which --json lists."
    if missing := [f"{each.name} {roll_odds(each)}".strip() for each in alternative.missing]:
        yield f"The case has no total for {'; '.join(missing)}. A seed would roll what is missing."
    if rolled := [f"{each.name} = {each.total}" for each in alternative.extra if each.from_seed]:
        yield f"Rolled from the seed: {'; '.join(rolled)}."
    yield from _expected(comparison, alternative.name)


def _text(comparison: Comparison) -> str:
    told, idle = _sorted_out(comparison)
    lines = [HEADING, *(f"  {one_line(line)}" for line in _expected(comparison))]
    for sentence, each in told:
        details = []
        for row in each.notable[:_MOST_ROWS]:
            details += [
                f"{row.label}:",
                f"  as it is:  {spelled(row.before)}",
                f"  would be:  {spelled(row.after)}",
            ]
        lines += [
            f"  - {sentence}",
            *(f"      {one_line(it)}" for it in (*details, *_notes(comparison, each))),
        ]
    return "\n".join([*lines, f"  - {idle}"] if idle else lines)


def _html(comparison: Comparison) -> str:
    told, idle = _sorted_out(comparison)
    parts = [tag("b", HEADING), *(tag("div", muted(line)) for line in _expected(comparison))]
    for sentence, each in told:
        parts.append(tag("div", sentence, style="margin-top: 0.5em"))
        if rows := each.notable[:_MOST_ROWS]:
            cells = ((row.label, spelled(row.before), spelled(row.after)) for row in rows)
            parts.append(grid(("", "As it is", "Would be"), cells))
        parts += [tag("div", muted(note)) for note in _notes(comparison, each)]
    return panel(*parts, tag("div", muted(idle), style="margin-top: 0.5em"))


show_as(Comparison, _text, _html)
