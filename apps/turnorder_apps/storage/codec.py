"""Values as JSON. A field at its default is left out, so the defaults are part of the format."""

import json
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter
from pydantic_core import from_json

from turnorder import HouseRule, gurps, sword_noir
from turnorder.choices import Choices
from turnorder.games import READINGS, RULES, departures
from turnorder.house_rules import POINTS
from turnorder.ruling import Rule
from turnorder_widgets.table.model.noir_state import NoirTable
from turnorder_widgets.table.model.state import GurpsTable, LogLine
from turnorder_widgets.table.store import Damaged

T = TypeVar("T")

_adapter: Callable[[type], TypeAdapter[object]] = cache(TypeAdapter)
_SWAP = TypeAdapter(dict[str, str | None])
_READINGS: dict[type, type[Choices]] = {
    GurpsTable: gurps.Readings,
    gurps.Fight: gurps.Readings,
    NoirTable: sword_noir.Readings,
}


def compact(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def dump(value: object) -> str:
    return compact(_with_rules(_data(value), _id_of))


def _data(value: object) -> Any:
    """Commands are dumped one by one. Within a union, pydantic can write a lacking sense, False, as 0."""
    kind: type = type(value)
    readings: Choices | None = getattr(value, "readings", None)
    data = _adapter(kind).dump_python(
        value, mode="json", exclude_defaults=True, exclude={"readings"} if readings else None
    )
    if readings:
        data["readings"] = departures(readings.named())
    if isinstance(value, LogLine) and value.commands:
        data["commands"] = [_data(command) | {"do": command.do} for command in value.commands]
    if isinstance(value, gurps.Join):
        data["combatant"] = _data(value.combatant)
    return data


def load(kind: type[T], text: str) -> T:
    """The same text gives the very same value, so a page can tell at a glance what has not changed."""
    return cast("T", _load(cast("type", kind), text))


@lru_cache(maxsize=8192)
def _load(kind: type, text: str) -> object:
    try:
        data = _with_rules(from_json(text), _rule_called)
        if kind in _READINGS and isinstance(data, dict):
            named = dict(data.get("readings", ()))
            data["readings"] = _READINGS[kind].of({name: _choice(name, it) for name, it in named.items()})
        return _adapter(kind).validate_python(data, extra="forbid")
    except (TypeError, ValueError):
        raise Damaged from None


def load_swap(text: str) -> dict[str, str | None]:
    try:
        return _SWAP.validate_json(text)
    except ValueError:
        raise Damaged from None


def _choice(reading: str, name: str) -> str | HouseRule:
    """A house rule is saved as its name, and comes back as a stand-in."""
    is_ours = reading not in POINTS or any(option.name == name for option in READINGS[reading].options)
    return name if is_ours else HouseRule(reading, str(name))


def _with_rules(data: object, convert: Callable[[object], object]) -> object:
    """Convert the rule of every reason. A stored explanation keeps its own words, but only its rules' ids."""
    if isinstance(data, list):
        return [_with_rules(item, convert) for item in data]
    if not isinstance(data, dict):
        return data
    is_reason = isinstance(data.get("text"), str)
    return {
        key: convert(item) if is_reason and key == "rule" else _with_rules(item, convert)
        for key, item in data.items()
    }


def _id_of(rule: object) -> object:
    return rule["id"] if isinstance(rule, dict) else rule


def _rule_called(id: object) -> Rule:
    return RULES.get(str(id)) or Rule(str(id), "ruling", "This release has no such rule.", "")
