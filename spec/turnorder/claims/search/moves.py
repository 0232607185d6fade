"""The commands that a generated fight tries, the illegal ones among them.

Every class of `Command` is tried with any values of its fields. The finder's names pick out narrower kinds.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import get_args

from turnorder.claims.search.draw import Draw
from turnorder.claims.search.gurps_cases import EVERY_SIDE, NOT_ON_A_SHEET, combatant, wounds
from turnorder.claims.search.swarm import NAMES, SIDES, Values, any_value, copies, ranges, sheets
from turnorder.fields import fields_of
from turnorder.gurps import (
    Act,
    Cascade,
    Change,
    Combatant,
    Command,
    Defend,
    Down,
    Fight,
    Fighter,
    Gather,
    Haste,
    Injure,
    Join,
    MoveDown,
    Remove,
    Slow,
    Stun,
    Trigger,
    Wake,
)
from turnorder.gurps.state import MANEUVERS
from turnorder.gurps.turns.rank import goes_by_side
from turnorder.gurps.turns.wait import RESPONSES
from turnorder.validation import InputError, check_choice, shown

NEWCOMERS = NAMES[4:6]
"""Those of the small world."""
_WOUNDS = fields_of(Combatant)["wounds"]
_LEFT_TO_THE_FIGHT = ("roll", "initiative_dice", "times")


@dataclass(frozen=True, slots=True)
class Move:
    """One kind of command."""

    kind: Callable[..., Command]
    options: Mapping[str, Sequence[object]] = field(default_factory=dict)
    """By field, the values that it takes."""
    free: tuple[str, ...] = ()
    """The fields that take any value in the wide world."""
    suits: Callable[[Fighter], object] = lambda fighter: True
    """Whom it is worth aiming at. The wide world aims at others now and then."""


ACT = Move(Act)
WAIT = Move(Act, {"maneuver": ("wait",)})
"""`moves_for` gives it its responses."""
_TOGGLE = {"on": (True, True, True, False)}


def _waiting(kind: Callable[..., Command], *free: str, **options: Sequence[object]) -> tuple[Move, Move]:
    return WAIT, Move(kind, options, free, lambda it: it.wait)


def _taking(maneuver: str) -> tuple[Move]:
    return (WAIT if maneuver == "wait" else Move(Act, {"maneuver": (maneuver,)}),)


def _spared_a_roll(fighter: Fighter) -> bool:
    return fighter.latest == "do-nothing" and fighter.combatant.is_out_of_hp


def _changing(**values: Sequence[object]) -> tuple[Move, ...]:
    return tuple(Move(Change, {key: options}, (key,)) for key, options in values.items())


_NAMED: Mapping[str, tuple[str, tuple[Move, ...]]] = {
    "all-out-attack": ("All-Out Attack", _taking("all-out-attack")),
    "feint": ("Feint", _taking("feint")),
    "wait": ("Wait and trigger", _waiting(Trigger)),
    "interrupt": (
        "Wait and interrupt",
        _waiting(Trigger, interrupts=("attack", "all-out-attack", "do-nothing")),
    ),
    "cascade": ("Wait and cascade", _waiting(Cascade)),
    "move-down": ("move down", (Move(MoveDown),)),
    "gather": ("gather", (Move(Gather),)),
    "stun": ("stun", (Move(Stun),)),
    "injure": ("stun by injury", (Move(Stun, {"kind": ("physical",)}),)),
    "freeze": (
        "stun and freeze",
        (Move(Stun, {"modifier": (-2,), "frozen": (1,)}, ("kind", "modifier", "frozen")),),
    ),
    "end-stun": ("end a stun", (Move(Stun, {"on": (False,)}, suits=lambda it: it.stun),)),
    "haste": ("haste", (Move(Haste, _TOGGLE),)),
    "slow": ("slow", (Move(Slow, _TOGGLE),)),
    "wound": ("wound or heal", (Move(Injure),)),
    "defend": ("Do Nothing and defend", (*_taking("do-nothing"), Move(Defend, suits=_spared_a_roll))),
    "down": ("put down", (Move(Down),)),
    "wake": ("wake", (Move(Wake, {"frozen": (0, 1)}, ("frozen",), lambda it: it.down),)),
    "summon": ("summon", (Move(Join, {"how": ("summoned",)}),)),
    "arrive": ("walk or teleport in", (Move(Join, {"how": ("walking", "teleporting")}),)),
    "remove": ("remove", (Move(Remove),)),
    "change": ("change Basic Speed", _changing(basic_speed=(9, 2))),
    "alter": (
        "change DX, load, HP or Time Rate",
        _changing(dx=(14,), encumbrance=(2,), hp=(20,), extra_maneuvers=(1,)),
    ),
}
COMMANDS = {name: label for name, (label, _) in _NAMED.items()}
"""What a search may be allowed besides taking a turn, each with its label."""


def any_of(kind: type) -> Move:
    """A command of this class, with any values."""
    suits = next((it.suits for _, moves in _NAMED.values() for it in moves if it.kind is kind), ACT.suits)
    return Move(kind, free=tuple(fields_of(kind)), suits=suits)


def commands_named(commands: Iterable[str] | None) -> tuple[str, ...] | None:
    """Checked, and in the one order, so that how they were listed cannot change what a search finds."""
    if commands is None:
        return None
    if isinstance(commands, str) or not isinstance(commands, Iterable):
        raise InputError("commands", f'{shown(commands)} is not a list. Give one, such as ["stun"].')
    chosen = [command for command in commands if command != "act"]
    for command in chosen:
        check_choice("commands", str(command), COMMANDS, "a command that the finder can try")
    return tuple(command for command in COMMANDS if command in chosen)


@cache
def moves_for(names: tuple[str, ...] | None, wide: bool = False) -> tuple[Move, ...]:
    """Taking a turn, and these commands or maneuvers, or else all. A Wait is to Attack, or as they allow."""
    every = (*COMMANDS, *(it for it in MANEUVERS if it not in COMMANDS)) if names is None else names
    moves = [ACT, *(it for name in every for it in (_NAMED[name][1] if name in _NAMED else _taking(name)))]
    responses = tuple(it for it in RESPONSES if it == "attack" or it in every)
    waits = Move(Act, {"maneuver": ("wait",), "response": responses}, ("trigger",))
    if not wide:
        moves = [it for place, it in enumerate(moves) if it not in moves[:place]]
    elif names is None:
        moves += [*map(any_of, get_args(Command)), *(it for name in COMMANDS for it in _NAMED[name][1])]
    return tuple(waits if it is WAIT else it for it in moves)


def command(draw: Draw, move: Move, fight: Fight, target: Fighter) -> Command:
    """A command of this kind. If it is about someone, that is `target`."""
    return move.kind(**_values(draw, move.kind, move, fight, target))


def _values(draw: Draw, kind: object, move: Move, fight: Fight, target: Fighter) -> Values:
    table, values = fields_of(kind), Values()
    for key, it in table.items():
        is_free = draw.wide and (key in move.free or kind is not move.kind) and key not in _LEFT_TO_THE_FIGHT
        if key in move.options and not (is_free and draw.chance(key, 0.8)):
            options = move.options[key]
            values[key] = draw.pick(key, options if draw.wide else tuple(dict.fromkeys(options)))
        elif not (
            it.required or (is_free and (key in move.options or draw.chance(key, min(0.4, 2 / len(table)))))
        ):
            continue
        elif it.many and it.kind in ("name", "table"):
            group = [each for each in fight.order if move.suits(each)] or [target]
            group = [each for each in group[:12] if draw.pick(key, (1, 1, 0), (1, 0))] or group[:1]
            values[key] = tuple(
                each.name if it.kind == "name" else it.table(**_values(draw, it.table, move, fight, each))
                for each in group
            )
        elif it.kind == "name":
            others = [name for name in fight.names if draw.wide or name != target.name] or [target.name]
            values[key] = target.name if key == "who" else draw.pick(key, others[::-1])
        elif key == "combatant":
            values[key] = _newcomer(draw, fight)
        elif key == "by" and not draw.chance(key, 0.4):
            hp = target.combatant.hp or 10
            total = (
                wounds(draw, hp, any_value(draw, _WOUNDS))
                if draw.wide
                else draw.pick(key, (hp - 1, hp, 6 * hp, 0))
            )
            values[key] = total - target.combatant.wounds
        elif ranges(it):
            values[key] = any_value(draw, it)
    if values.get("interrupts") == "wait":  # A Wait has nothing to interrupt.
        del values["interrupts"]
    return values


def _newcomer(draw: Draw, fight: Fight) -> Combatant | str:
    """Someone new or, by name, someone who was left behind or removed."""
    everyone = *fight.away, *fight.order
    known = {each.name.split()[0] for each in everyone}
    name = next((it for it in (NAMES[4:] if draw.wide else NEWCOMERS) if it not in known), None)
    if name is None or (fight.away and draw.chance("return", 0.5)):
        return draw.pick("return", fight.away or everyone, everyone[-1:]).name
    if not draw.wide:
        sides = SIDES if goes_by_side(fight.readings) else (SIDES[NEWCOMERS.index(name)],)
        return Combatant(name, draw.pick("", sides), draw.pick("", (8, 6.5, 5.5, 3)))
    side = draw.pick("side", (*dict.fromkeys(it.side for it in everyone),) * 6 + EVERY_SIDE[:4])
    (row,) = sheets(draw, Combatant, [side], (*NOT_ON_A_SHEET, "asleep", "left_behind"))
    if len(everyone) < 40:
        copies(draw, [row])
    return combatant(draw, name, side, row)


def is_aimed(move: Move) -> bool:
    """Whether its commands are about one combatant, whom they name."""
    who = fields_of(move.kind).get("who")
    return who is not None and who.required and not who.many


def leading_to(move: Move, moves: Sequence[Move]) -> list[Move]:
    """Those of `moves` that could leave someone whom this one suits; failing any, taking a turn."""
    if move.kind in (Trigger, Cascade):
        return [it for it in moves if "response" in it.options]
    if move.kind is Defend:
        return [it for it in moves if it.kind is Injure or it in _taking("do-nothing")] or [ACT]
    kinds = (Down, Injure) if move.kind is Wake else (move.kind,)
    return [it for it in moves if it.kind in kinds and it.suits is ACT.suits] or [ACT]
