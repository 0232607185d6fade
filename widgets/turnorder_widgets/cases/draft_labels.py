"""What to call a draft in a list, so that two copies of one case can be told apart."""

import re
import tomllib
from collections.abc import Iterator
from functools import lru_cache

from turnorder.cases.render.excerpts import clipped
from turnorder.cases.text.toml import parse_toml
from turnorder.fields import fields_of
from turnorder.gurps import Combatant
from turnorder.validation import InputError
from turnorder_widgets.cases.library import STARTERS
from turnorder_widgets.cases.table_paths import Place, get, items, lined_up
from turnorder_widgets.search.cases import questions

_HEADING = re.compile(r'^(question|title) *= *"((?:[^"\\\n]|\\.)+)"', re.M)
_SOMEONE = re.compile(r'name *= *"([^"\\\n]+)"')
_UNTOLD = ("format", "question", "title", "answer", "expect")
_STEPS: dict[object, str] = {"script": "step", "seize": "attempt"}
_LABELS = {key: each.label for key, each in fields_of(Combatant).items() if not each.many}
_MOST_CHARACTERS = 120


@lru_cache(maxsize=256)
def labels(start: str) -> tuple[str, str]:
    """From the start of its text: its heading, and how it differs from the case that it began as."""
    # Found without parsing, since a draft may be long, or not yet valid.
    given = dict(_HEADING.findall(start))
    heading = given.get("question") or given.get("title") or ", ".join(_SOMEONE.findall(start)[:4])
    heading = re.sub(r"\\(.)", r"\1", heading.replace("\\u005B", "[")) or "An unfinished case"
    try:
        table = parse_toml(start)
    except InputError:
        return heading, ""
    known = questions().values()
    originals = (each.text for each in known if heading == each.question or table.get("title") == each.title)
    original = tomllib.loads(next(originals, STARTERS.get(str(table.get("game")), "")))
    old, new = ({key: it for key, it in each.items() if key not in _UNTOLD} for each in (original, table))
    return heading, clipped(
        "; ".join(_changes(old, new, (), "")) or "The facts are unchanged", _MOST_CHARACTERS
    )


def _changes(old: object, new: object, place: Place, owner: str) -> Iterator[str]:
    if old == new:
        return
    step = _STEPS.get(place[0]) if len(place) == 2 else None
    name = f"{step} {place[1] + 1}" if step and isinstance(place[1], int) else get(new or old, "name")
    key = str(place[-1]) if place else ""
    called = str(name or f"{owner} {_LABELS.get(key, key.replace('_', ' '))}").strip()
    if isinstance(new, dict) and (isinstance(old, dict) or not name):
        for part in dict.fromkeys([*new, *(old if isinstance(old, dict) else ())]):
            whose = str(name or (place[-1] if place[-2:-1] == ("sides",) else owner))
            yield from _changes(get(old, part), new.get(part), (*place, part), whose)
    elif isinstance(new, list) and any(isinstance(each, dict) for each in new):
        for was, now in lined_up(items(old), new):
            before, after = (None if at is None else get(side, at) for side, at in ((old, was), (new, now)))
            yield from _changes(before, after, (*place, (was if now is None else now) or 0), owner)
    elif new is None:
        yield f"no {called}"
    elif name:
        yield f"+ {called} {get(new, 'do') or ''}".strip()
    elif key == "name":
        yield f"{old} is now {new}"
    else:
        yield f"{called}: {_words(new)}"


def _words(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_words, value)) or "none"
    return ("no", "yes")[value] if isinstance(value, bool) else str(value)
