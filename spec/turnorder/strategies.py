"""Hypothesis strategies for the spec's values. They make the same choices as the claims' random search.

An argument narrows what is drawn. It may be a value, or a strategy for one. Importing this module also lets
`st.from_type` make these values and their parts.

>>> from hypothesis import find, settings
>>> find(combatants(side="Orcs"), lambda orc: orc.encumbrance > 2, settings=settings(derandomize=True))
Combatant('Ada', 'Orcs', 5, encumbrance=3)
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any, TypeVar, get_args

from hypothesis import reject
from hypothesis import strategies as st
from hypothesis.strategies import SearchStrategy
from typing_extensions import override

from turnorder import gurps, sword_noir
from turnorder.cases import Case, GurpsCase, NoirCase, Seize
from turnorder.choices import Choices
from turnorder.claims.case_files import with_repeats_counted
from turnorder.claims.search import gurps_cases, moves, noir_cases
from turnorder.claims.search.dice import steady_dice
from turnorder.claims.search.draw import Draw
from turnorder.claims.search.fights import Fights, opened, result_of, with_own_rolls
from turnorder.claims.search.swarm import NAMES, SIDES, sheets
from turnorder.fields import fields_of
from turnorder.games import AnyReadings, Game, checked_readings
from turnorder.gurps.play import play
from turnorder.validation import MAX_STEPS, InputError, check_choice, check_list, check_whole

__all__ = ["cases", "characters", "combatants", "commands", "fights", "scenes"]

T = TypeVar("T")
Readings = AnyReadings | SearchStrategy[AnyReadings] | None

_STEPS = 40
_ATTEMPTS = 8
_NOTHING = st.none()


@cache
def _index(size: int) -> SearchStrategy[int]:
    return st.integers(0, size - 1)


class _Drawn(Draw):
    def __init__(self, draw: st.DrawFn) -> None:
        self._draw = draw

    @override
    def index(self, topic: str, size: int) -> int:
        return self._draw(_index(size))

    @override
    def together(self, build: Callable[[], T]) -> T:
        return self._draw(_NOTHING.map(lambda _: build()))


@st.composite
def _built(draw: st.DrawFn, build: Callable[[Draw], T]) -> T:
    return build(_Drawn(draw))


def _narrowed(build: Callable[[Draw], T], fields: Mapping[str, object]) -> SearchStrategy[T]:
    change: Callable[..., T] = replace
    given = {key: it if isinstance(it, SearchStrategy) else st.just(it) for key, it in fields.items()}
    return st.builds(change, _built(build), **given)


def _check_fields(cls: type, fields: Iterable[str]) -> None:
    for key in fields:
        check_choice("", key, fields_of(cls), f"a field that narrows a {cls.__name__}")


def _any_readings(game: type[Choices]) -> SearchStrategy[Choices]:
    return st.builds(
        game, **{it.name: st.sampled_from([each.name for each in it.options]) for it in game.OFFERED}
    )


def _under(readings: Readings, game: type[Choices], build: Callable[[Draw, Any], T]) -> SearchStrategy[T]:
    given: Any = st.just({}) | _any_readings(game) if readings is None else readings
    if isinstance(given, SearchStrategy):
        return given.flatmap(lambda chosen: _under(chosen, game, build))
    chosen = checked_readings(given)
    table = game(**{it.name: chosen[it.name] for it in game.OFFERED if it.name in chosen})
    return _built(lambda draw: build(draw, table))


def combatants(**fields: object) -> SearchStrategy[gurps.Combatant]:
    """One combatant, of the side "party" or "foes". Any of `Combatant`'s fields narrows it.

    Unless asked, it does not lead, sleep, stay behind or come in copies, so any with different names can
    share a fight.
    """
    _check_fields(gurps.Combatant, fields)

    def build(draw: Draw) -> gurps.Combatant:
        name, side = draw.pick("name", NAMES[:6]), draw.pick("side", SIDES)
        but = *gurps_cases.NOT_ON_A_SHEET, "leader", "asleep", "left_behind"
        return gurps_cases.combatant(draw, name, side, *sheets(draw, gurps.Combatant, [side], but))

    return _narrowed(build, fields)


def characters(**fields: object) -> SearchStrategy[sword_noir.Character]:
    """One Sword Noir character, of the side "party" or "foes". Any of `Character`'s fields narrows it."""
    _check_fields(sword_noir.Character, fields)

    def build(draw: Draw) -> sword_noir.Character:
        name, sides = draw.pick("name", NAMES[:6]), [draw.pick("side", SIDES)]
        (one,) = noir_cases.characters(draw, sides, sheets(draw, sword_noir.Character, sides, ("count",)))
        return replace(one, name=name)

    return _narrowed(build, fields)


def scenes(sides: Sequence[str] = SIDES, **fields: object) -> SearchStrategy[gurps.Scene]:
    """How these sides meet, without the dice. `dark`, `cover` and `declared` narrow it."""
    check_list("sides", sides, str, "name")
    _check_fields(gurps.Scene, fields)
    return _narrowed(lambda draw: gurps_cases.scene(draw, sides), fields)


def fights(
    readings: Readings = None, *, commands: Iterable[str] | None = None, steps: int = _STEPS
) -> SearchStrategy[gurps.Fight]:
    """A fight as it stands after at most so many steps of real play, under these readings or else any.

    `commands` takes the finder's names. Taking a turn is always allowed.
    """
    check_whole("steps", steps, 0, MAX_STEPS)
    world = Fights(moves.commands_named(commands), steps=steps)

    def build(draw: Draw, table: gurps.Readings) -> gurps.Fight:
        return world.end(draw, world.start(draw, table)).after

    return _under(readings, gurps.Readings, build)


def commands(
    fight: gurps.Fight, allowed: Iterable[str] | None = None, *, refused: bool = False
) -> SearchStrategy[gurps.Command]:
    """A command that the rules accept in this fight or, with `refused`, one that they may refuse.

    `allowed` takes the finder's names. A newcomer who ties still makes `step` ask for dice.
    """
    if not isinstance(fight, gurps.Fight):
        raise InputError("fight", "it is not a Fight. Draw one from fights(), or take the value of start().")
    kinds, everyone = moves.moves_for(moves.commands_named(allowed), wide=True), fight.order or fight.away

    def build(draw: Draw) -> gurps.Command:
        for _ in range(_ATTEMPTS if everyone else 0):
            move = draw.pick("move", kinds)
            suited = [each for each in everyone if refused or move.suits(each)] or everyone
            command = moves.command(draw, move, fight, draw.pick("target", suited))
            if refused or not (record := play(fight, command, steady_dice())).refused:
                return command if refused else with_own_rolls(command, record.dice)
        return reject()

    return _built(build)


def _gurps_case(draw: Draw, readings: gurps.Readings) -> Case:
    if draw.pick("kind", ("fight", "fight", "fight", "surprise")) == "surprise":
        return gurps_cases.meeting(draw, readings).case
    world = Fights(steps=_STEPS)
    return with_repeats_counted(result_of(world.end(draw, world.start(draw, readings))).case)


def _noir_case(draw: Draw, readings: sword_noir.Readings) -> Case:
    return draw.pick("kind", (noir_cases.engagement, noir_cases.brawl))(draw, readings).case


def cases(game: Game | None = None, readings: Readings = None) -> SearchStrategy[Case]:
    """A case that runs, with every die written in: of this game or either, under these readings or any."""
    if game is None and isinstance(readings, Choices):
        game = "gurps" if isinstance(readings, gurps.Readings) else "sword-noir"
    if game is None:
        return cases("gurps", readings) | cases("sword-noir", readings)
    check_choice("game", game, get_args(Game), "a game")
    if game == "gurps":
        return _under(readings, gurps.Readings, _gurps_case)
    return _under(readings, sword_noir.Readings, _noir_case)


def _any_command(kind: type[gurps.Command], draw: Draw) -> gurps.Command:
    """As it might be tried in a fight of three."""
    cast = tuple(gurps.Combatant(name, SIDES[0], 7 - place) for place, name in enumerate(NAMES[:3]))
    fight = opened(GurpsCase(combatants=cast), steady_dice()).after
    return moves.command(draw, moves.any_of(kind), fight, draw.pick("target", fight.order))


_TYPES: Mapping[type, SearchStrategy[Any]] = {
    gurps.Combatant: combatants(),
    gurps.Scene: scenes(),
    gurps.Approach: scenes().map(lambda scene: scene.approach_of(SIDES[0])),
    gurps.Fight: fights(),
    gurps.Readings: _any_readings(gurps.Readings),
    gurps.Waiter: _built(partial(_any_command, gurps.Cascade)).map(lambda it: it.waits[0]),  # type: ignore[union-attr]
    **{kind: _built(partial(_any_command, kind)) for kind in get_args(gurps.Command)},
    sword_noir.Character: characters(),
    sword_noir.Quality: _built(lambda it: noir_cases.quality(it, 0, *sheets(it, sword_noir.Quality, [""]))),
    sword_noir.Readings: _any_readings(sword_noir.Readings),
    GurpsCase: cases("gurps"),
    NoirCase: cases("sword-noir"),
    Seize: st.builds(
        Seize, rolls=st.fixed_dictionaries(dict.fromkeys(SIDES, st.sampled_from(noir_cases.TOTALS)))
    ),
}
for _kind, _strategy in _TYPES.items():
    st.register_type_strategy(_kind, _strategy)
