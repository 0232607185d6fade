"""A result as a forum post, in whichever markup the forum takes. Nothing that a user typed becomes markup."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from turnorder.cases.comparison.alternatives import Comparison, size
from turnorder.cases.play.record_dice import recorded
from turnorder.cases.play.result import Result
from turnorder.cases.render.compared import HEADING, spelled
from turnorder.cases.render.excerpts import abridged, clipped
from turnorder.cases.render.report import rules_in_force
from turnorder.cases.render.verdict import Standing, standing_of_answer, verdict
from turnorder.cases.text.dump import write_case
from turnorder.cases.text.paste_repair import CASE_ENDS, CASE_FOLLOWS
from turnorder.glossary import terms_in
from turnorder.ruling import Reason, Rule
from turnorder.typed import visible

_MOST_ENTRIES = 60
_MOST_ROWS = 6
_LARGEST_QUOTED = 1_000
_UNSEEN = re.compile("[\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
"""What steers a terminal or the direction of text, and a case file does not already spell out."""


@dataclass(frozen=True, slots=True)
class Item:
    """One of a list, already marked up, and the list below it."""

    text: str
    below: Sequence["Item"] = ()


@dataclass(frozen=True, slots=True)
class Markup:
    """How one kind of forum writes each thing. The strings have a {} for what they enclose."""

    escaped: Callable[[str], str]
    heading: str
    bold: str
    name: str
    """For the id of a rule or an option."""
    link: str
    bullets: Callable[[Sequence[Item]], str]
    code: Callable[[str], str]


def plain_line(text: str) -> str:
    """On one line, and without control characters or a terminal's colour codes."""
    return _UNSEEN.sub("", visible(" ".join(text.split()))).strip()


def post(result: Result, comparison: Comparison | None, markup: Markup, standing: Standing | None) -> str:
    """The question and its answer, the ruling, its reasons and sources, and the case for others to rerun.

    `standing` is that of the author's answer, where more is known of it than the case says.
    """
    standing = standing or standing_of_answer(result)
    if standing == "stale":
        result = replace(result, case=replace(result.case, answer=""))
    return "\n\n".join(_paragraphs(result, comparison, markup, standing)) + "\n"


def _paragraphs(
    result: Result, comparison: Comparison | None, markup: Markup, standing: Standing
) -> Iterator[str]:
    case, bold, escaped = result.case, markup.bold.format, markup.escaped
    if heading := escaped(clipped(case.question or case.title)):
        yield markup.heading.format(heading)
    ruling = escaped(" ".join(verdict(result)))
    if (answer := escaped(case.answer)) and standing == "holds":
        yield from (bold(answer), f"In this case: {ruling}")
    else:
        yield bold(ruling)
        if answer:
            yield f"The author's own answer, not checked against that: {answer}"
    if result.unmet:
        yield escaped(clipped(f"This is not what the case expects. {' '.join(result.unmet[:_MOST_ROWS])}"))
    body = [escaped(rules_in_force(case))]
    if result.log:
        body.append(markup.bullets(list(_rulings(result, markup))))
    if comparison is not None:
        body += [bold(HEADING), markup.bullets(list(_comparison(comparison, markup)))]
    yield from body
    if terms := terms_in(" ".join(body)):
        yield escaped("Terms. " + " ".join(f"{it[0].upper()}{it[1:]}: {terms[it]}." for it in terms))
    if result.cites:
        yield from (bold("Sources"), markup.bullets(list(_sources(result.cites, markup))))
    if size(case) > _LARGEST_QUOTED:
        yield "The case is too long to quote. Ask for its file."
    else:
        yield CASE_FOLLOWS
        text = write_case(case if case.seed is None else recorded(result))
        spelled_out = _UNSEEN.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
        yield markup.code(f"{spelled_out}{CASE_ENDS}\n")


def _rulings(result: Result, markup: Markup) -> Iterator[Item]:
    for entry in result.log[:_MOST_ENTRIES]:
        label = f"Step {entry.number}{', refused' * entry.refused}: " if entry.command else ""
        yield _reason(abridged(entry.why), markup, label)
    if len(result.log) > _MOST_ENTRIES:
        yield Item(f"And {len(result.log) - _MOST_ENTRIES:,} more steps.")


def _reason(reason: Reason, markup: Markup, label: str = "", above: Rule | None = None) -> Item:
    rule = reason.rule
    citation = f" ({markup.escaped(rule.title or rule.id)}: {reason.standing})" if rule is not above else ""
    below = [_reason(each, markup, above=rule) for each in reason.because]
    return Item(markup.escaped(label + reason.text) + citation, below)


def _sources(cites: Sequence[Rule], markup: Markup) -> Iterator[Item]:
    for source in dict.fromkeys(rule.source for rule in cites):
        rules = (rule for rule in cites if rule.source == source)
        ids = ", ".join(f"{markup.escaped(it.title)} ({markup.name.format(it.id)})" for it in rules)
        yield Item(f"{re.sub(r'https?://[^ ]+', lambda found: markup.link.format(found[0]), source)}: {ids}")


def _comparison(comparison: Comparison, markup: Markup) -> Iterator[Item]:
    idle, named = [], markup.name.format
    for each in comparison.alternatives:
        if remark := comparison.remark(each, named):
            rows = [
                f"{row.label}: {clipped(spelled(row.before))} → {clipped(spelled(row.after))}"
                for row in each.notable[:_MOST_ROWS]
            ]
            if dice := [f"{it.name} = {it.total}" for it in each.extra if it.total is not None]:
                rows.append(f"With extra dice: {'; '.join(dice[:_MOST_ENTRIES])}")
            yield Item(f"{named(each.name)} {remark}.", [Item(markup.escaped(row)) for row in rows])
        else:
            idle.append(named(each.name))
    if idle:
        yield Item(f"No difference: {', '.join(idle)}.")
