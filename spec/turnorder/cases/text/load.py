"""Case text to a case, or to an error that names the field and the fix."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import fields
from difflib import get_close_matches
from functools import cache
from os import PathLike
from pathlib import Path

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from turnorder import gurps, sword_noir
from turnorder.cases.case import FORMAT, STEPS, Case, Chosen, GurpsCase, NoirCase, Seize, with_readings
from turnorder.cases.casebook import casebook
from turnorder.cases.text.limits import check_lengths
from turnorder.cases.text.spelling import respelled
from turnorder.cases.text.toml import parse_toml
from turnorder.encoding import bytes_of, decode
from turnorder.house_rules import HouseRule
from turnorder.validation import InputError, check_choice, check_list, shown, suggestion

Source = Case | str | bytes | PathLike[str]
"""A case, the text, bytes or path of its file, or its name in the casebook."""

GAMES: dict[str, type[Case]] = {"gurps": GurpsCase, "sword-noir": NoirCase}

_WANTED = {
    "int": "a whole number, without quotes",
    "float": "a number, without quotes",
    "string": 'text in "quotes"',
    "bool": "true or false, without quotes",
    "tuple": "a list, in [square brackets]",
    "dataclass": "a table, such as { key = value }",
    "dict": "a table, such as { key = value }",
}
_EXAMPLES = {
    "name": 'name = "Ada"',
    "side": 'side = "Party"',
    "basic_speed": "basic_speed = 6.25",
    "rank": 'rank = "good"',
    "who": 'who = "Ada"',
    "by": "by = 5",
    "waits": 'waits = [{ who = "Ada" }, { who = "Bo" }]',
    "below": 'below = "Bo"',
    "how": 'how = "walking"',
    "combatant": 'combatant = { name = "Ogre", side = "Orcs", basic_speed = 5.5 }',
    "combatants": 'combatants = [{ name = "Ada", side = "Party", basic_speed = 6 }]',
    "characters": 'characters = [{ name = "Vesna", side = "Crew", agility = "good" }]',
}


def read_case(text: str | bytes | PathLike[str], house_rules: Sequence[HouseRule] = ()) -> Case:
    """Read a case file from its text, its bytes or its `Path`. Raises `InputError` if it cannot be used.

    A case holds only the name of a house rule, so the rule itself must be among `house_rules`.
    """
    if isinstance(text, PathLike):
        text = bytes_of(Path(text))
    if not isinstance(text, str | bytes | bytearray):
        raise InputError("", f"{shown(text)} is not a case file. Give its text, its bytes or its Path.")
    return case_from_table(parse_toml(decode(text if isinstance(text, str) else bytes(text))), house_rules)


def open_case(source: Source, house_rules: Sequence[HouseRule] = (), readings: Chosen | None = None) -> Case:
    """A case, from whatever stands for one. A string with no "=" in it names a file or a built-in case."""
    check_list("house_rules", house_rules, HouseRule)
    if isinstance(source, Case):
        case = with_readings(source, source.readings, house_rules) if house_rules else source
    elif isinstance(source, str) and "=" not in source and source.isprintable():
        case = read_case(named_case(source), house_rules)
    elif isinstance(source, str | bytes | PathLike):
        case = read_case(source, house_rules)
    else:
        fix = "Give a case, its text, its Path or a name from the casebook."
        raise InputError("case", f"{shown(source)} is not allowed here. {fix}")
    return case if readings is None else with_readings(case, readings, house_rules)


def named_case(name: str) -> str | bytes:
    """The file of that name or, where there is none, the built-in case."""
    try:
        return bytes_of(Path(name))
    except InputError as error:
        if Path(name).suffix:
            raise
        if name in (built_in := casebook()):
            return built_in[name]
        near = [each for each in built_in if name in each] or get_close_matches(name, built_in, n=1)
        listing = "turnorder run --list shows the built-in cases."
        advice = f'Did you mean the built-in case "{near[0]}"?' if near else listing
        raise InputError("", f"{error} {advice}") from None


def case_from_table(table: dict[str, object], house_rules: Sequence[HouseRule] = ()) -> Case:
    check_list("house_rules", house_rules, HouseRule)
    check_lengths(table)
    table = respelled(table)
    version = table.get("format", FORMAT)
    if version != FORMAT or isinstance(version, bool):
        fix = "A later format needs a later Turn Order; otherwise write format = 1."
        raise InputError("format", f"this release reads format {FORMAT}, not {shown(version)}. {fix}")
    if "game" not in table:
        raise InputError("game", 'it is missing. Start with game = "gurps" or game = "sword-noir".')
    game = str(table["game"])
    check_choice("game", game, GAMES, "a game that Turn Order knows")
    _check_finite(table.get("expect"))
    readings = _readings(table.pop("readings", {}), game, house_rules)
    try:
        # Given JSON, strict pydantic takes lists for tuples and tables for dataclasses, and converts no more.
        case = _adapter(game).validate_json(json.dumps(table, default=str), strict=True, extra="forbid")
    except ValidationError as error:
        errors = error.errors(include_url=False, include_input=False)
        # A misspelled key is also a missing one, and the misspelling is the better clue.
        unknown = (each for each in errors if each["type"] == "unexpected_keyword_argument")
        raise _explain(next(unknown, errors[0]), table, game) from None
    return with_readings(case, readings)


def _readings(given: object, game: str, house_rules: Sequence[HouseRule]) -> Chosen:
    readings = gurps.Readings() if game == "gurps" else sword_noir.Readings()
    if not isinstance(given, dict):
        raise InputError("readings", f"{shown(given)} is not allowed here. Write {_WANTED['dict']}.")
    for name in given:
        if name not in (known := readings.chosen()):
            raise InputError(f"readings.{name[:60]}", f"unknown key. {suggestion(name, known)}")
    try:
        return readings.of(given, house_rules)
    except InputError as error:
        raise error.inside("readings") from None


def _check_finite(expect: object) -> None:
    try:
        json.dumps(expect, default=str, allow_nan=False)
    except ValueError:
        raise InputError("expect", "no result is ever nan or inf. Write a number in digits.") from None


@cache
def _adapter(game: str) -> TypeAdapter[Case]:
    return TypeAdapter(GAMES[game])


def _explain(error: ErrorDetails, table: dict[str, object], game: str) -> InputError:
    kind, context = error["type"], error.get("ctx", {})
    field, value = _locate(error["loc"], table)
    if isinstance(cause := context.get("error"), InputError):
        return cause.inside(field)
    if kind == "unexpected_keyword_argument":
        return InputError(field, _unknown_key(error["loc"], game))
    if kind == "missing":
        key = str(error["loc"][-1])
        return InputError(key, f"it is missing. Add it, as in {_EXAMPLES.get(key, key)}.").inside(field)
    if kind == "union_tag_not_found":
        return InputError(f"{field}.do", 'it is missing. Say what the step does, as in do = "act".')
    if kind == "union_tag_invalid":
        return InputError(
            f"{field}.do", f"{shown(context['tag'])} is not a step. {suggestion(context['tag'], STEPS)}"
        )
    if kind == "literal_error":
        known = re.findall(r"'([^']*)'", context["expected"])
        return InputError(field, f"{shown(value)} is not one of its choices. {suggestion(value, known)}")
    if wanted := _WANTED.get(kind.split("_")[0]):
        return InputError(field, f"{shown(value)} is not allowed here. Write {wanted}.")
    return InputError(field, f"this cannot be read ({error['msg']}). Type it again in plain text.")


def _locate(path: Sequence[int | str], table: dict[str, object]) -> tuple[str, object]:
    """The field that pydantic's path leads to, and its value. The path also names members of unions."""
    if path and path[0] == "script":
        path = (*path[:2], *path[3:])
    field = ""
    value: object = table
    for part in path:
        if isinstance(value, list) and isinstance(part, int):
            field, value = f"{field}[{part + 1}]", value[part]
        elif isinstance(value, Mapping) and part in value:
            field, value = f"{field}.{str(part)[:60]}", value[part]
    return field.removeprefix("."), value


def _unknown_key(path: Sequence[int | str], game: str) -> str:
    *parents, key = path
    holder: type
    match parents:
        case []:
            holder = GAMES[game]
        case ["surprise"]:
            holder = gurps.Scene
        case ["surprise", *_]:
            holder = gurps.Approach
        case ["script", _, str(do)]:
            holder = STEPS[do]
        case ["script", _, "cascade", *_]:
            holder = gurps.Waiter
        case ["seize", _]:
            holder = Seize
        case ["characters", _]:
            holder = sword_noir.Character
        case ["characters", *_]:
            holder = sword_noir.Quality
        case _:
            holder = gurps.Combatant
    if parents[:1] == ["surprise"] and key in [field.name for field in fields(GAMES[game])]:
        return f"unknown key here. Move {key} above the first [table] heading."
    return f"unknown key. {suggestion(key, (field.name for field in fields(holder)))}"
