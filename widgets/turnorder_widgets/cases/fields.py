"""How each key of a case file appears in a form, and how what is typed there is read."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from turnorder.gurps.combatant import NUMBERS, SENSES, TRAITS
from turnorder.gurps.state import MANEUVERS, maneuver_name
from turnorder.sword_noir import character

Kind = Literal["text", "name", "number", "dice", "names", "choice", "flag", "member", "switch"]
"""A member is one tick of a list, and a switch is a whole table or list that is there or not."""

_MOST_DIGITS = 30


@dataclass(frozen=True, slots=True)
class Field:
    key: str
    label: str
    kind: Kind = "number"
    blank: str = ""
    """What it means to leave it empty."""
    choices: Mapping[str, str] = field(default_factory=dict)
    """By value, its label."""
    default: object = None
    member: str = ""
    always: bool = False
    """Shown even while it is empty and its row is folded."""

    def read(self, typed: str | bool) -> object:
        """The value for the file, or None for none. Nonsense is kept, for `read_case` to explain."""
        value: object = typed
        if isinstance(typed, str) and self.kind != "text":
            value = typed = typed if self.kind == "choice" else typed.strip()
            if self.kind == "number":
                value = False if self.key in SENSES and typed.casefold() in ("none", "no") else _number(typed)
            elif self.kind == "dice":
                value = [_number(each) for each in typed.replace(",", " ").split()]
            elif self.kind == "names":
                value = [each.strip() for each in typed.split(",") if each.strip()]
            elif self.key == "cover":
                value = {"true": True, "false": False}.get(typed)
        return None if value in ("", []) or (value == self.default and self.kind != "number") else value

    def spell(self, value: object) -> str:
        if isinstance(value, list):
            return ", ".join(map(str, value))
        if isinstance(value, bool):
            return "none" if self.key in SENSES and not value else str(value).lower()
        return "" if value is None else str(value)


def _number(typed: str) -> object:
    plain = typed.replace("\u2212", "-")
    if len(plain) <= _MOST_DIGITS and re.fullmatch(r"[+-]?[0-9]+[.,]?", plain):
        return int(plain.rstrip(".,"))
    if len(plain) <= _MOST_DIGITS and re.fullmatch(r"[+-]?[0-9]*(\.[0-9]+|,[0-9]{1,2})", plain):
        return float(plain.replace(",", "."))
    return typed


def _titled(values: Iterable[str]) -> dict[str, str]:
    return {value: value.replace("-", " ").title() for value in values}


def _flag(key: str, label: str, *, default: bool = False, always: bool = False) -> Field:
    return Field(key, label, "flag", default=default, always=always)


def _choice(
    key: str, label: str, choices: Mapping[str, str], default: str | None = None, blank: str = ""
) -> Field:
    return Field(key, label, "choice", blank, choices, default, always=True)


def _folded(shown: Field) -> Field:
    return replace(shown, always=False)


ABOUT = (
    Field("question", "Question", "text", "What are you arguing about?", always=True),
    Field("title", "Title", "text"),
    Field("answer", "Your short answer", "text"),
    Field("seed", "Seed"),
)

_NAME = Field("name", "Name", "name", always=True)
_SIDE = Field("side", "Side", "name", always=True)
_COUNT = Field("count", "Copies", blank="1", always=True)

COMBATANT = (
    _NAME,
    _SIDE,
    Field("basic_speed", "Speed", always=True),
    Field("dx", "DX", blank="10", always=True),
    _COUNT,
    Field("iq", "IQ", blank="10"),
    Field("ht", "HT", blank="10"),
    Field("per", "Per", blank="IQ"),
    Field("stealth", "Stealth", blank="–"),
    Field("encumbrance", "Load, 0–4", blank="0"),
    _folded(_choice("stealth_base", "Stealth is on", {"dx": "DX", "iq": "IQ"}, "dx")),
    *(Field(sense, sense.title(), blank="Per") for sense in SENSES),
    Field("observation", "Observation", blank="–"),
    Field("tactics", "Tactics", blank="–"),
    Field("extra_maneuvers", "Altered Time Rate", blank="0"),
    Field("basic_move", "Basic Move"),
    Field("hp", "HP"),
    Field("tie_dice", "Tie dice", "dice", "1d, 1d…"),
    *(Field("traits", label, "member", member=trait) for trait, label in _titled(TRAITS).items()),
    _flag("leader", "Leader"),
    _flag("left_behind", "Left behind"),
)

SCENE = (_flag("dark", "It is dark", always=True), _flag("cover", "There is cover", always=True))
APPROACH = (
    _flag("sneaking", "Sneaking", always=True),
    Field("roll", "Roll", always=True),
    Field("modifier", "Modifier", blank="0"),
    Field("detection", "Detection"),
    Field("freeze_roll", "Freeze roll", blank="1d"),
    _folded(_choice("cover", "Its own cover", {"true": "Yes", "false": "No"}, blank="As the scene")),
    _flag("unwary", "Unwary"),
)

_MANEUVERS: dict[str, str] = {each: maneuver_name(each) for each in MANEUVERS}
_WHO = _choice("who", "Who", {})
_ON = _flag("on", "Begins (untick to end it)", default=True, always=True)

STEPS = {
    "act": (
        _choice("maneuver", "Maneuver", _MANEUVERS, blank="Attack, or as forced"),
        _folded(_choice("response", "Response", _MANEUVERS, blank="None")),
        Field("times", "Times", blank="1"),
        Field("roll", "Recovery roll", blank="3d"),
        _folded(_choice("who", "Only if it is the turn of", {}, blank="Anyone")),
        Field("trigger", "Waiting for", "text"),
    ),
    "move-down": (_WHO, _choice("below", "Below", {})),
    "trigger": (_WHO,),
    "gather": (),
    "stun": (_WHO, _choice("kind", "Kind", _titled(("mental", "physical")), "mental")),
    "haste": (_WHO, _ON),
    "slow": (_WHO, _ON),
    "join": (
        _choice("combatant", "Who", {}, blank="A newcomer"),
        _choice("how", "How", _titled(("summoned", "walking", "teleporting"))),
    ),
    "remove": (_WHO,),
    "change": (_WHO, *(replace(each, blank="") for each in COMBATANT if each.key in NUMBERS)),
}
"""By `do`. Where a choice has no choices, they are the case's own names."""

STEP_TITLES = {do: do.replace("-", " ").capitalize() for do in STEPS} | {"trigger": "Trigger a Wait"}

_RANKS: dict[str, str] = {rank: f"{rank.title()} {bonus:+}" for rank, bonus in character.MODIFIER.items()}

CHARACTER = (
    _NAME,
    _SIDE,
    _choice("level", "Level", _titled(character.LEVELS), "heroic"),
    _COUNT,
    _choice("agility", "Agility", _RANKS, "average"),
    _choice("wit", "Wit", _RANKS, "average"),
    _folded(_choice("uses", "Uses", _titled(character.INITIATIVE_TRAITS), blank="The better")),
    Field("target_number", "Target Number"),
)
QUALITY = (
    Field("name", "Quality", "name", always=True),
    _choice("rank", "Rank", _RANKS),
    _choice("trait", "Trait", _titled(character.TRAITS), blank="None"),
    _choice("kind", "Kind", _titled(character.KINDS), "quality"),
    _flag("reserved", "Kept for later", always=True),
)
