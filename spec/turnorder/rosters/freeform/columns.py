"""What the headings of a table mean."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from turnorder.fields import fields_of
from turnorder.games import Game
from turnorder.gurps.combatant import SENSES, TRAITS, Combatant
from turnorder.rosters.roster import Draft
from turnorder.sword_noir.character import Character
from turnorder.typed import is_number, key, plain, tidy
from turnorder.validation import MAX_NAME, InputError, shown

SKILLS = ("stealth", "observation", "tactics")
SCORES = ("st", "dx", "iq", "ht", "per", "hp", "basic_speed", "basic_move", "move", *SENSES)
TICKED = (*TRAITS, "fit", "very-fit")
"""The traits that may have a yes-or-no column."""

FIELDS = {"gurps": fields_of(Combatant), "sword-noir": fields_of(Character)}

_NOIR_LISTS = ("faculty", "flaw", "weakness", "concept", "background")
_COLUMNS = {
    "gurps": {*FIELDS["gurps"], "skills", "st", "dodge", "move", *TICKED},
    "sword-noir": {*FIELDS["sword-noir"], *_NOIR_LISTS, "physique", "charisma", "will", "social"},
}
_LABELS = {name: field.label for fields in FIELDS.values() for name, field in fields.items()} | {"st": "ST"}
# What else people call a column, besides its name and label. Those after a slash give way to a better one.
_SPELLINGS = {
    "name": "names charactername charname combatantname npcname pcname monstername fullname"
    " / character characters combatant monster creature npc pc who hero",
    "side": "team / faction group party allegiance force",
    "count": "qty quantity copies howmany numberappearing / number num amount",
    "basic_speed": "spd bs basic-spd b-speed b-spd base-speed speedbasic",
    "st": "str strength",
    "dx": "dex dexterity",
    "iq": "int intelligence",
    "ht": "health hlt",
    "per": "perception perc",
    "vision": "sight",
    "smell": "taste-smell smell-taste taste-and-smell smell-and-taste",
    "stealth": "stealthskill stealthlevel",
    "stealth_base": "stealthbasedon stealthattribute",
    "observation": "obs",
    "encumbrance": "enc encumb encumberance encumbrancelevel enclevel enclvl / load",
    "extra_maneuvers": "alteredtimerate atr extramanoeuvres",
    "basic_move": "bm base-move movebasic",
    "move": "mv movement ground-move",
    "hp": "hit-points hps max-hp hp-max max-hit-points / hits",
    "consciousness_bonus": "consciousness hardtosubdue",
    "enhanced-time-sense": "ets",
    "leader": "isleader",
    "tie_dice": "tiedie tiebreak tiebreaker",
    "skills": "skill",
    "traits": "trait advantage advantages ads disadvantage disadvantages disads perks",
    "combat-reflexes": "cr combatreflex combatref / reflexes",
    "invisible": "invisibility",
    "keen-nose": "discriminatorysmell",
    "level": "characterlevel / type tier kind",
    "agility": "agl agi",
    "wit": "wits",
    "physique": "phy phys",
    "charisma": "cha chr",
    "will": "wil wll",
    "social": "soc",
    "combat_target_number": "combattn",
    "faculty": "faculties",
    "uses": "use traitused",
    "target_number": "tn / target",
    "qualities": "quality",
    "flaw": "flaws",
    "weakness": "weaknesses",
}
_GIVE_WAY = {word for words in _SPELLINGS.values() for word in words.partition("/")[2].split()}
SPELLINGS = {
    field: (field, _LABELS.get(field, field), *re.findall(r"[\w-]+", _SPELLINGS.get(field, "")))
    for field in sorted(_COLUMNS["gurps"] | _COLUMNS["sword-noir"])
}
_MEANINGS = {key(word): field for field, words in SPELLINGS.items() for word in words}
LISTS = ("traits", "skills", "qualities", "tie_dice", "initiative_dice", *_NOIR_LISTS)
_SEVERAL = ("traits", "skills", "qualities", "flaw", "weakness")
"""Columns that a table may have several of."""
_ONLY_NOIR = {"agility", "wit", "qualities", "target_number", "social"}
_FIRST_WIDTH = {"gurps": 23, "sword-noir": 9}
_MOST_HINTS = 100
_REMARK = re.compile(r"[(\[](?!lb|kg|cur|now|left)[^(\[]*[)\]]$")
_ONLY_GURPS = {"basic_speed", "dx", "iq"}


def title_of(field: str) -> str:
    return _LABELS.get(field) or field.replace("-", " ").title()


def own_headings(game: Game) -> list[str]:
    """The header of an exported roster: the case file's names, which no change of a label disturbs."""
    words = (name.split("_") for name in FIELDS[game])
    return [" ".join(word.upper() if len(word) == 2 else word.title() for word in each) for each in words]


def is_export(headings: Sequence[str], game: Game) -> bool:
    """Whether a header is this or an earlier release's own, which lacks only later fields."""
    own, first = own_headings(game), _FIRST_WIDTH[game]
    return headings[:first] == own[:first] and set(headings) <= set(own)


@lru_cache(maxsize=1024)
def _word(heading: str) -> str:
    """Without the number of "Quality 2", or a remark such as "(max)" that leaves its meaning as it is."""
    word = re.sub(
        r"^(?:key|main|notable|other)?(quality|traits?|flaw|skills?|advantages)\d*$", r"\1", key(heading)
    )
    if heading.rstrip().endswith("?") and _MEANINGS.get(word) == "name":
        return ""  # "PC?" is a question.
    return word if word in _MEANINGS else key(_REMARK.sub("", plain(heading)))


def field_of(heading: str) -> str | None:
    return _MEANINGS.get(_word(heading[:MAX_NAME])) if heading else None


def heading_count(cells: Sequence[str]) -> int:
    """How many different columns a row names, or 0 if it could not be a table's header."""
    named = len(set(map(field_of, cells)) - {None})
    return named if named > 1 and 2 * sum(map(is_number, filter(None, cells))) < named else 0


@dataclass(frozen=True, slots=True)
class Header:
    game: Game
    columns: dict[str, list[int]]
    """By field, the positions of its columns."""


def read_header(headings: Sequence[str], draft: Draft) -> Header:
    game = _game(set(filter(None, map(field_of, headings))))
    firm = {field_of(heading) for heading in headings if _word(heading) not in _GIVE_WAY}
    columns: dict[str, list[int]] = {}
    for position, heading in enumerate(map(tidy, headings)):
        field = field_of(heading) or ""
        if field in _COLUMNS[game] and not (_word(heading) in _GIVE_WAY and field in firm):
            columns.setdefault(field, []).append(position)
            if key(heading) not in _MEANINGS and field not in _SEVERAL:
                draft.warn(f"The column {shown(heading)} is read as plain {title_of(field)}.")
        elif heading:
            hint = _hint(heading, game) if len(draft.warnings) < _MOST_HINTS else ""
            draft.warn(f"The column {shown(heading)} is skipped.{hint}")
    for field, positions in columns.items():
        if len(positions) > 1 and field not in _SEVERAL:
            first, second = (shown(tidy(headings[position])) for position in positions[:2])
            raise InputError(
                "", f"the columns {first} and {second} both mean {title_of(field)}. Remove or rename one."
            )
    return Header(game, columns)


def has_own_numbers(headings: Sequence[str]) -> bool:
    """Whether the columns are enough for a character of either game. A list of loot has names too."""
    fields = set(map(field_of, headings))
    return bool(fields & {"basic_speed", "physique", *_ONLY_NOIR}) or {"dx", "ht"} <= fields


def _game(fields: set[str]) -> Game:
    if "social" in fields:
        fields = fields - {"iq"}  # A minion's Int.
    if fields & _ONLY_NOIR and fields & _ONLY_GURPS:
        gurps, noir = title_of(min(fields & _ONLY_GURPS)), title_of(min(fields & _ONLY_NOIR))
        raise InputError(
            "", f"the game is ambiguous: {gurps} is GURPS, but {noir} is Sword Noir. Remove or rename one."
        )
    is_noir = fields & _ONLY_NOIR or (fields - _COLUMNS["gurps"] and fields <= _COLUMNS["sword-noir"])
    return "sword-noir" if is_noir else "gurps"


def _hint(heading: str, game: Game) -> str:
    if plain(heading) in ("#", "no", "n"):
        return ' If it says how many there are, call it "Count".'
    near = nearest_field(heading, game)
    return f' Did you mean "{title_of(near)}"?' if near else ""


@lru_cache(maxsize=1024)
def nearest_field(word: str, game: Game) -> str | None:
    """What a word that names no field may be a misspelling of."""
    words = [it for it, field in _MEANINGS.items() if field in _COLUMNS[game] and it[0] == key(word)[:1]]
    near = [] if key(word) in _MEANINGS else get_close_matches(key(word), words, n=1, cutoff=0.8)
    return _MEANINGS[near[0]] if near else None
