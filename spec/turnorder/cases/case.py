"""A case: who is there, what happens, the dice, and what should come of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Annotated, Literal, TypeVar, get_args

from pydantic import Discriminator

from turnorder import gurps, sword_noir
from turnorder.choices import Choice
from turnorder.fields import Field, check_fields
from turnorder.frozen import FrozenDict, FrozenList
from turnorder.games import READINGS
from turnorder.gurps.commands import names_in
from turnorder.gurps.readings import DEFAULTS as GURPS_DEFAULTS
from turnorder.gurps.scene import muster
from turnorder.house_rules import HouseRule
from turnorder.names import roll_call, wave_names
from turnorder.sword_noir.readings import DEFAULTS as NOIR_DEFAULTS
from turnorder.validation import (
    MAX_COMBATANTS,
    MAX_STEPS,
    InputError,
    check_choice,
    check_headcount,
    check_list,
    normal,
    shown,
)

FORMAT = 1

STEPS: dict[str, type[gurps.Command]] = {str(fields(it)[0].default): it for it in get_args(gurps.Command)}
"""By `do`."""

_FIGHT_RESULTS = ("order", "stunned", "waiting", "down", "turns", "cascades", "up", "refused")
_GURPS_RESULTS = ("surprise", *_FIGHT_RESULTS, "defense", "move", "dodge", "hp")
_NOIR_RESULTS = ("engagements", "order")

_GAME = Field("Game", "Which game's rules apply.")
_READINGS = Field("Readings", "The options that differ from the defaults.")
_Expect = Annotated[
    Mapping[str, object] | None,
    Field("Expect", "What the result must be. A table must have these keys; a list must match item by item."),
]


@dataclass(frozen=True, slots=True, kw_only=True)
class _Heading:
    format: Annotated[Literal[1], Field("Format", "The version of the case file format.")] = 1
    title: Annotated[str, Field("Title", "What the case shows, in a line.")] = ""
    question: Annotated[str, Field("Question", "What someone at the table would ask.")] = ""
    answer: Annotated[str, Field("Answer", "The author's short answer. No rule reads it.")] = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class GurpsCase(_Heading):
    """A GURPS or Dungeon Fantasy RPG case."""

    game: Annotated[Literal["gurps"], _GAME] = "gurps"
    readings: Annotated[gurps.Readings, _READINGS] = GURPS_DEFAULTS
    seed: int | None = None
    """Supplies any roll that is needed and missing."""
    combatants: Annotated[tuple[gurps.Combatant, ...], Field("Combatants", "Everyone there at the start.")]
    script: Annotated[
        tuple[Annotated[gurps.Command, Discriminator("do")], ...] | None,
        Field("Script", "If present, even empty, the fight is played."),
    ] = None
    surprise: Annotated[gurps.Scene | None, Field("Surprise", "If present, surprise is decided.")] = None
    hidden: Annotated[
        tuple[str, ...],
        Field("Hidden", "Whom the table keeps from the players' view. No rule reads it.", kind="name"),
    ] = ()
    expect: _Expect = None

    def __post_init__(self) -> None:
        _check_shared(self, _GURPS_RESULTS)
        script = self.script or ()
        check_list("script", script, gurps.Command, "step, such as Act()")
        check_steps(sum(map(repeats, script)))
        muster(self.combatants)
        cast = {name for wave in waves_of(self) for name in wave.names}
        for name in self.hidden:
            check_choice("hidden", name, cast, "anyone in this case")
        for number, step in enumerate(script, 1):
            named = names_in(step)
            if isinstance(step, gurps.Join) and isinstance(step.combatant, str):
                named = {"combatant": (step.combatant,)}
            for key, names in named.items():
                for name in names:
                    check_choice(f"script[{number}].{key}", name, cast, "anyone in this case")


@dataclass(frozen=True, slots=True)
class Wave:
    """A row of a case's combatants, or one that a step brings in."""

    field: str
    entry: gurps.Combatant
    names: tuple[str, ...]
    step: int | None = None


def waves_of(case: GurpsCase) -> list[Wave]:
    rows = enumerate(zip(case.combatants, roll_call("combatants", case.combatants), strict=True), 1)
    waves = [Wave(f"combatants[{n}]", entry, names) for n, (entry, names) in rows]
    cast = {name for wave in waves for name in wave.names}
    for number, step in enumerate(case.script or (), 1):
        if isinstance(step, gurps.Join) and not isinstance(entry := step.combatant, str):
            where = f"script[{number}].combatant"
            try:
                check_headcount("", len(cast) + entry.count)
                waves.append(Wave(where, entry, wave_names(entry, cast), number))
            except InputError as error:
                raise error.inside(where) from None
            cast.update(waves[-1].names)
    return waves


@dataclass(frozen=True, slots=True)
class Seize:
    """The defender tries to seize the initiative."""

    engagement: Annotated[int, Field("Engagement", "Which one it is in, from 1.", 1, MAX_COMBATANTS)] = 1
    rolls: Annotated[Mapping[str, int], Field("Rolls", "The 2d10 totals by side.")] = field(
        default_factory=FrozenDict
    )
    out: Annotated[
        tuple[str, ...], Field("Out", "Who in that engagement has left the fight for good.", kind="name")
    ] = ()

    def __post_init__(self) -> None:
        check_fields(self)
        _compose(self, "rolls")


@dataclass(frozen=True, slots=True, kw_only=True)
class NoirCase(_Heading):
    """A Sword Noir case."""

    game: Annotated[Literal["sword-noir"], _GAME] = "sword-noir"
    readings: Annotated[sword_noir.Readings, _READINGS] = NOIR_DEFAULTS
    seed: int | None = None
    """Supplies any roll that is needed and missing."""
    characters: Annotated[tuple[sword_noir.Character, ...], Field("Characters", "Everyone who is there.")]
    pairs: Annotated[
        tuple[tuple[str, ...], ...] | None,
        Field("Pairs", "Who faces whom, as lists of names. By default the sides pair off as listed."),
    ] = None
    rolls: Annotated[tuple[Mapping[str, int], ...], Field("Rolls", "Each engagement's totals by side.")] = ()
    seize: Annotated[tuple[Seize, ...], Field("Seize", "Attempts to seize the initiative, in order.")] = ()
    scramble: Annotated[
        Mapping[str, int | tuple[int, ...]] | None,
        Field("Scramble", "By name, a 2d10 total, or that and its re-rolls. The result is then an order."),
    ] = None
    expect: _Expect = None

    def __post_init__(self) -> None:
        _check_shared(self, _NOIR_RESULTS)
        _compose(self, "pairs", "rolls", "scramble")
        if self.scramble is not None and (self.pairs is not None or self.rolls or self.seize):
            problem = "it takes the place of pairs, rolls and seize. Keep one or the other."
            raise InputError("scramble", problem)


Case = GurpsCase | NoirCase
AnyCase = TypeVar("AnyCase", bound=Case)
Chosen = gurps.Readings | sword_noir.Readings | Mapping[str, Choice]


def repeats(step: gurps.Command) -> int:
    return step.times if isinstance(step, gurps.Act) else 1


def with_readings(case: AnyCase, chosen: Chosen, house_rules: Sequence[HouseRule] = ()) -> AnyCase:
    """The same case under other readings, as if its file had been edited.

    A dict changes only those that it has, and those of the other game are passed over.
    """
    if isinstance(chosen, Mapping):
        own = case.readings.chosen()
        for name in chosen:
            check_choice("readings", name, READINGS, "a reading")
        chosen = {name: chosen.get(name, choice) for name, choice in own.items()}
    readings = case.readings.of(chosen, house_rules)  # type: ignore[arg-type]  # It checks the game.
    return case if readings == case.readings else replace(case, readings=readings)  # type: ignore[arg-type]


def check_steps(steps: int) -> None:
    if steps > MAX_STEPS:
        raise InputError("script", f"that is past the limit of {MAX_STEPS:,} steps. Split the case.")


def _check_shared(case: Case, results: tuple[str, ...]) -> None:
    defaults = GURPS_DEFAULTS if isinstance(case, GurpsCase) else NOIR_DEFAULTS
    object.__setattr__(case, "readings", defaults.of(case.readings))  # type: ignore[arg-type]  # It checks.
    check_fields(case)
    if not isinstance(case.seed, int | None):
        raise InputError("seed", f"{shown(case.seed)} is not allowed here. Give a whole number.")
    if case.expect is None:
        return
    if not isinstance(case.expect, Mapping):
        raise InputError("expect", f"{shown(case.expect)} is not allowed here. Give a table of results.")
    if not case.expect:
        raise InputError("expect", "it is empty, so it checks nothing. Say what you expect, or take it out.")
    for key in case.expect:
        check_choice("expect", key, (*results, "readings", "cites"), "part of this game's result")
    _compose(case, "expect")


def _compose(holder: object, *keys: str) -> None:
    """Freeze these fields, with their names in the Unicode form that combatants and characters have."""
    for key in keys:
        object.__setattr__(holder, key, _composed(key, getattr(holder, key)))


def _composed(key: str, value: object) -> object:
    match value:
        case str():
            return normal(value)
        case list() | tuple():
            items = [_composed(key, item) for item in value]
            return FrozenList(items) if key == "expect" and isinstance(value, list) else tuple(items)
        case Mapping():
            table = {normal(name): _composed(key, item) for name, item in value.items()}
            if len(table) < len(value):
                raise InputError(
                    key, "one name is there twice, with its accents typed in two ways. Keep one."
                )
            return FrozenDict(table)
    return value
