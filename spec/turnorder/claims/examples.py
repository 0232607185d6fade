"""A case that a search found, as a case file that says what it shows."""

from collections.abc import Mapping
from dataclasses import replace
from textwrap import wrap

from turnorder.cases import GurpsCase, recorded, run, write_case
from turnorder.claims.cast import loaded_dice
from turnorder.claims.claim import Breach


def case_file(breach: Breach, title: str, *notes: str) -> str:
    """Its text, with every die written in and an `expect` of what really happens."""
    result = run(breach.case, loaded_dice)
    expect = {key: value for key, value in result.fields.items() if _is_news(value)}
    if not _is_laden(breach):
        expect = {key: value for key, value in expect.items() if key not in ("move", "dodge")}
    case = replace(recorded(result), title=title, expect=expect)
    comments = [line for note in (breach.text, *notes) for line in wrap(note, 100, break_on_hyphens=False)]
    return "".join(f"# {line}\n" for line in comments) + write_case(case)


def _is_news(value: object) -> bool:
    """False for an empty list, and for defenses that are all at 0."""
    return any(value.values()) if isinstance(value, Mapping) else bool(value)


def _is_laden(breach: Breach) -> bool:
    return isinstance(breach.case, GurpsCase) and any(each.encumbrance for each in breach.case.combatants)
