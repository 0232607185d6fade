"""`turnorder rules`: list the rules and their readings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from shutil import get_terminal_size
from textwrap import TextWrapper

import click

from turnorder import Reading, Rule, gurps, sword_noir
from turnorder.games import READINGS, RULES, TITLES
from turnorder.glossary import terms_in
from turnorder.validation import check_choice
from turnorder_apps.cli.found import items_after_notes
from turnorder_apps.cli.output import json_option, say, say_json
from turnorder_widgets.search import search_rules
from turnorder_widgets.search.vocabulary import is_filler

_LIKE_A_NAME = re.compile(r"\w+[._]\w[\w=-]*")


@click.command("rules")
@click.argument("words", metavar="[WORD]...", nargs=-1)
@json_option
def command(words: tuple[str, ...], as_json: bool) -> None:
    """List the rules, each with its basis and source.

    Give rules' ids, readings' names, or a question such as: can I delay my turn. With none, it lists all.
    """
    rules = [RULES[id] for id in _found(words)] if words else [*sword_noir.RULES, *gurps.RULES]
    if as_json:
        for rule in rules:
            say_json(_record(rule))
        return
    text = "\n".join(
        part for game, its in groupby(rules, _game_of) for part in _chapter(TITLES[game], [*its])
    )
    say(text)
    say(_paragraph("What the words mean", [f"{term}: {it}." for term, it in terms_in(text).items()]))


def _game_of(rule: Rule) -> str:
    return "gurps" if rule in gurps.RULES else "sword-noir"


def _found(words: Sequence[str]) -> list[str]:
    """The ids of the rules that the words name, and then of those that answer the other words."""
    named, asked = list[str](), []
    for word in words:
        if word in RULES:
            named.append(word)
        elif reading := READINGS.get(word.partition("=")[0]):
            named += reading.rules
        else:
            asked.append(word)
    return list(dict.fromkeys([*named, *(_answers(asked) if asked else ())]))


def _answers(words: Sequence[str]) -> list[str]:
    """The best first. A list of keywords also gets every rule that mentions one."""
    texts = {id: f"{id} {rule.summary} {rule.our_ruling}".casefold() for id, rule in RULES.items()}
    mentions = [[id for id, text in texts.items() if word.casefold() in text] for word in words]
    found = search_rules(" ".join(words))
    if all(mentions) and (len(words) == 1 or not any(map(is_filler, words))):
        best = found.items if found.is_ranked else ()
        found = replace(found, items=[*best, *(RULES[id] for each in mentions for id in each)])
    elif len(words) == 1 and _LIKE_A_NAME.fullmatch(words[0]):
        check_choice("", words[0], [*RULES, *READINGS], "a rule or a reading")
    return [rule.id for rule in items_after_notes(found, "To list them all, give no words.")]


def _readings_of(rules: Sequence[Rule]) -> list[Reading]:
    return [reading for reading in READINGS.values() if any(rule.id in reading.rules for rule in rules)]


def _record(rule: Rule) -> dict[str, object]:
    return {
        "id": rule.id,
        "title": rule.title,
        "basis": rule.basis,
        "summary": rule.summary,
        "source": rule.source,
        "our_ruling": rule.our_ruling or None,
        "game": _game_of(rule),
        "readings": [reading.name for reading in _readings_of([rule])],
    }


def _chapter(title: str, rules: Sequence[Rule]) -> Iterator[str]:
    yield f"{title}\n{'=' * len(title)}\n"
    for rule in rules:
        ours = [f"Our ruling: {rule.our_ruling}"] if rule.our_ruling else []
        heading = f"{rule.title} [{rule.id}: {rule.standing}]"
        yield _paragraph(heading, [rule.summary, *ours, f"Source: {rule.source}"])
    for reading in _readings_of(rules):
        options = [f"{option.name}: {option.description} ({option.source})" for option in reading.options]
        yield _paragraph(f"Reading {reading.name}: {reading.question} The first is the default.", options)


def _paragraph(heading: str, lines: list[str]) -> str:
    wrapper = TextWrapper(
        min(get_terminal_size().columns, 100),
        initial_indent="  ",
        subsequent_indent="    ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return "\n".join([heading, *map(wrapper.fill, lines), ""])
