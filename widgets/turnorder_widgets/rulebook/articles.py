"""Each rule, with all that bears on it: its readings, claims, cases and code."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from textwrap import dedent

from turnorder import Reading, Rule
from turnorder.cases import Result, casebook, read_case, run
from turnorder.claims import CLAIMS, Claim
from turnorder.games import READINGS
from turnorder.gurps import rulebook as gurps_rulebook
from turnorder.sword_noir import rulebook as noir_rulebook

_CHAPTER_BY_PREFIX = {
    "roll": "Rolls",
    "surprise": "Surprise",
    "stun": "Stun",
    "order": "Turn order",
    "wait": "Waits, haste and slow",
    "tempo": "Waits, haste and slow",
    "join": "Newcomers",
    "load": "Load",
    "noir": "Sword Noir",
}


@dataclass(frozen=True, slots=True)
class Article:
    rule: Rule
    chapter: str
    readings: tuple[Reading, ...]
    claims: tuple[Claim, ...]
    cases: tuple[tuple[str, str], ...]
    """The name and question of each case whose ruling cites it, the most to the point first."""
    function: str
    code: str

    @property
    def words(self) -> tuple[str, str]:
        """What a search looks through: its name, then the rest."""
        options = (
            f"{reading.name} {reading.question} {option.name} {option.description}"
            for reading in self.readings
            for option in reading.options
        )
        rule = self.rule
        return rule.id, " ".join([self.chapter, rule.summary, rule.our_ruling, rule.source, *options])


@cache
def articles() -> dict[str, Article]:
    """By the rule's id, in the order of play."""
    results = {name: run(read_case(text)) for name, text in casebook().items()}
    return {
        rule.id: Article(
            rule,
            _CHAPTER_BY_PREFIX[rule.id.split(".")[0]],
            tuple(each for each in READINGS.values() if rule.id in each.rules),
            tuple(sorted((it for it in CLAIMS if rule.id in it.rules), key=lambda it: it.expected)),
            _cases(rule, results),
            f"{function.__module__}.{function.__qualname__}",
            _code(function),
        )
        for rule, function in (gurps_rulebook.IMPLEMENTED_BY | noir_rulebook.IMPLEMENTED_BY).items()
    }


def _cases(rule: Rule, results: dict[str, Result]) -> tuple[tuple[str, str], ...]:
    words = set(rule.id.replace(".", "-").split("-"))
    citing = [name for name, result in results.items() if rule in result.cites]
    citing.sort(key=lambda name: (-len(words & set(name.split("-"))), "-reading-" in name))
    return tuple((name, results[name].case.question) for name in citing)


def _code(function: Callable[..., object]) -> str:
    try:
        return dedent(inspect.getsource(function))
    except OSError:
        return "# This copy of Turn Order was installed without its source."
