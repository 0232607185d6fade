"""GURPS skills as they are printed: "Stealth-12", "Stealth DX-1 (11)", "Stealth (A) DX+1 [4]-13"."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from turnorder.rosters.cell_text import masked
from turnorder.rosters.freeform.columns import SKILLS
from turnorder.typed import plain_dashes, tidy
from turnorder.validation import InputError, shown

_RELATIVE = r"(?P<base>DX|IQ|Per|HT|Will|ST)\b(?:(?P<difficulty>/\w+)|\s?(?P<offset>[-+]\s?\d{1,2})\b)?"
_PART = re.compile(
    rf"""(?P<gap>\s?(?:[-:=@]|at\b)?\s?)(?:
        [\[{{](?P<points>[^\[\]{{}}]{{0,30}})[\]}}]
        |\((?P<aside>[^()]{{0,100}})\)
        |/TL\d{{0,2}}|\d{{1,3}}\s(?:pts?|points?)\b,?
        |{_RELATIVE}
        |(?P<level>\d{{1,6}})(?![\w+]|[.,]\d)(?P<other>/\d+)?\*?
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_NO_NEWS = re.compile(r"[EAH]|easy|average|hard|\d+\s(?:pts?|points?)\.?", re.IGNORECASE)
_NAME = re.compile(rf"(?<![\w'-])({'|'.join(SKILLS)})(?![^\W\d])", re.IGNORECASE)
_MODIFIER = re.compile(rf"(?:{'|'.join(SKILLS)})(?:-[12]| -[1-6])\.?", re.IGNORECASE)
_LEAST_OFFSET = -6
"""No default is lower, so "DX-12" is a level."""


@dataclass(slots=True)
class Printed:
    """What follows a skill's name."""

    end: int
    levels: list[int] = field(default_factory=list)
    base: str = ""
    offset: int | None = None
    has_no_points: bool = False
    is_row: bool = False
    """Whether it is a row of a sheet, where the points may stand before the level: "DX/A 4 13"."""
    has_more: bool = False
    """Whether there is a specialty, or a remark that may change it."""

    def note_relative(self, found: re.Match[str]) -> None:
        self.base, self.is_row = found["base"].lower(), self.is_row or bool(found["difficulty"])
        offset = int("".join((found["offset"] or "0").split()))
        if offset < _LEAST_OFFSET:
            self.levels.append(-offset)
        elif not found["difficulty"]:
            self.offset = offset


def printed_at(text: str, start: int) -> Printed | None:
    printed = Printed(start)
    while (part := _PART.match(text, printed.end)) and part.end() - start < 300:
        is_bare_attribute = part["base"] and not (part["offset"] or part["difficulty"])
        is_given = printed.levels or printed.offset is not None
        if is_bare_attribute and is_given and "[" not in text[part.end() : part.end() + 2]:
            break  # The next stat: "Stealth-12 DX 12".
        if part["level"] and printed.levels and "\n" in part["gap"]:
            break
        aside = (part["aside"] or "").strip()
        if part["level"] or aside.isdecimal():
            printed.is_row |= bool(part["level"] and printed.levels and text[part.start() - 1] == ")")
            printed.levels.append(int(part["level"] or aside))
            printed.has_more |= bool(part["other"])
        elif relative := part if part["base"] else re.fullmatch(_RELATIVE, aside, re.IGNORECASE):
            printed.note_relative(relative)
        elif part["points"] == "0" or aside.lower() == "default":
            printed.has_no_points = True
        elif aside and not _NO_NEWS.fullmatch(aside):
            printed.has_more = True
        printed.end = part.end()
    return printed if printed.levels or printed.offset is not None else None


def is_named_alone(before: str, *, in_list: bool) -> bool:
    """Whether a skill's name starts an item, unlike in "Forward Observation" or "scouts know Stealth"."""
    word = re.search(r"([^\W\d]+)(\s)$", before)
    if word is None or word[1].lower() in ("and", "skills"):
        return True
    return not (word[1].islower() or word[1].lower() == "forward" or (in_list and word[2] == " "))


def skills_in(cell: str) -> dict[str, str]:
    """The items of a list that are skills of these rules. One with no level is just its name."""
    text = plain_dashes(cell)
    items: dict[str, list[str]] = {}
    for found in _NAME.finditer(mask := masked(text)):
        skill = found[1].casefold()
        if skill in SKILLS and is_named_alone(mask[max(0, found.start() - 20) : found.start()], in_list=True):
            printed = printed_at(text, found.end())
            items.setdefault(skill, []).append(text[found.start() : printed.end if printed else found.end()])
    return {skill: lines[best_of(skill, lines)] for skill, lines in items.items()}


def best_of(skill: str, items: Sequence[str]) -> int:
    """Which of several items gives a skill: a specialty counts only if the plain skill is not there."""
    simple = {n: it for n, item in enumerate(items) if (it := _printed(item)) and not it.has_more}
    if len(levels := sorted({printed.levels[0] for printed in simple.values() if printed.levels})) > 1:
        raise InputError("", f"{skill.title()} is both {levels[0]} and {levels[1]}. Keep one of them.")
    return min(simple, default=0)


def _printed(item: str) -> Printed | None:
    """None unless all of it is understood."""
    text = tidy(plain_dashes(item)).rstrip(".")
    printed = printed_at(text, name.end() if (name := _NAME.match(text)) else 0)
    return printed if printed and printed.end == len(text) else None


def read_skill(
    skill: str, item: str, given: Mapping[str, object], warn: Callable[[str], None]
) -> dict[str, object]:
    """The fields that an item gives. A printed level outranks one that is relative to an attribute."""
    if (printed := _printed(item)) is None:
        raise InputError("", f'{shown(tidy(item))} has no level. Write it as in "{skill.title()}-12".')
    if skill == "tactics" and printed.has_no_points:
        warn("has no points, and is taken as untrained")
        return {}
    attribute = given.get(printed.base, given.get("iq") if printed.base == "per" else None)
    relative = (
        attribute + printed.offset if isinstance(attribute, int) and printed.offset is not None else None
    )
    levels = sorted(printed.levels, reverse=True) if printed.is_row else printed.levels
    level = relative if relative in levels or not levels else levels[0]
    if level is None:
        raise InputError(
            "", f"{shown(tidy(item))} depends on {printed.base.upper()}. Give that, or the level."
        )
    if _MODIFIER.fullmatch(plain_dashes(item)):
        raise InputError("", f"{shown(tidy(item))} looks like a modifier. Write the whole level.")
    if relative is not None and skill == "stealth" and relative - level == given.get("encumbrance"):
        level = relative
    elif printed.has_more or len(set(printed.levels)) > 1 or level < (relative or level):
        warn(f"is taken as {level}. Check it")
    elif relative is None and skill == "stealth" and given.get("encumbrance"):
        warn("is taken to be before encumbrance. Raise it if it includes the load")
    return {skill: level} | ({"stealth_base": "iq"} if (skill, printed.base) == ("stealth", "iq") else {})
