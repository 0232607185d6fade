"""GURPS advantages and disadvantages, and what each means for these rules."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from turnorder.gurps.combatant import SENSES, TRAITS, Trait
from turnorder.rosters.cell_text import by_spelling, masked
from turnorder.rosters.roster import Draft, Row
from turnorder.typed import key, plain, tidy
from turnorder.validation import MAX_NAME, shown

_GIVES: dict[str, Trait] = {
    "combatreflexes": "combat-reflexes",
    "enhancedtimesense": "enhanced-time-sense",
    "darkvision": "darkvision",
    "invisibility": "invisible",
    "discriminatorysmell": "keen-nose",
    "unkillable": "unkillable",
    "supernaturaldurability": "supernatural-durability",
}
TAKES = by_spelling(
    {
        "vision": "blindness blind",
        "hearing": "deafness deaf",
        "smell": "nosenseofsmell nosenseofsmelltaste nosenseoftastesmell anosmia nosenseofsmellortaste "
        "nosenseoftasteorsmell nosenseofsmellandtaste",
    }
)
_SHARPENS = {"acutevision": "vision", "acutehearing": "hearing"}
_SHARPENS |= by_spelling({"smell": "acutetasteandsmell acutetastesmell acutesmell acutesmelltaste"})
_CAVEATS = {
    "silence": 'Silence is only a bonus to Stealth, so the trait "silent" is not set.',
    "dangersense": "Danger Sense is not applied. Roll for it yourself before an ambush.",
    "badsmell": 'Bad Smell is not applied. Set the trait "stinky" if it would give an ambush away.',
    **dict.fromkeys(
        ("wildanimal", "domesticanimal"),
        'the trait "animal" is not set. Add it if you play surprise by the Basic Set.',
    ),
}
_ADDS_TO = {"alteredtimerate": "extra_maneuvers", "hardtosubdue": "consciousness_bonus"}
"""One for each level."""
_COST_A_LEVEL = {"alteredtimerate": 100, "hardtosubdue": 2, **dict.fromkeys(_SHARPENS, 2)}
_FITNESS = {"fit": 1, "veryfit": 2, "fitvery": 2, "unfit": -1, "veryunfit": -2, "unfitvery": -2}
_FIELD_OF = _ADDS_TO | _SHARPENS | dict.fromkeys(_FITNESS, "ht_bonus")
_CAUSED = ("blindness", "deafness", "invisibility")
"""In the name of another trait, these are what it does: "Affliction (Blindness)"."""
_WORTH_A_LOOK = (*_GIVES, "blindness", "deafness", "nosenseofsmell", *_ADDS_TO)
"""A name that only starts with one of these, such as "Blindness, Partial", may or may not be that trait."""

FROM_TRAITS = frozenset((*_GIVES.values(), *_FIELD_OF.values(), *TAKES.values()))
"""The traits and fields that a sheet's traits can set. Any other trait is the GM's own."""

_OWN_WORDS: dict[str, Trait] = {
    **{key(trait): trait for trait in TRAITS},
    "cr": "combat-reflexes",
    "ets": "enhanced-time-sense",
}
"""How people type this project's own traits. On a sheet, "Silent" is more likely a quirk."""
_KNOWN = {*_ADDS_TO, *_FITNESS, *_GIVES, *TAKES, *_SHARPENS, *_CAVEATS, *_OWN_WORDS}

_LONGEST_NOTE = 2_000
_SPELL_BELOW = 25
"""A number after Dark Vision or Invisibility is a spell's level, unless it is as high as their costs."""
_ANY_KNOWN = re.compile("|".join(sorted({*_KNOWN, "atr"})))
MENTION = re.compile(
    r"""\b(?:com\w*\.?\s*refl\w*|(?:enhanced\s+|altered\s+)?time\s+(?:sense|rate)|hard\s+to\s+sub\w*
    |dark\s*(?:vis\w*|sight)|disc\w*\.?\s+smell|supernatural\s+dur\w*
    |(?:no|acute|keen(?=\s+(?-i:[A-Z])))\s+(?:senses?\s+of\s+)?(?:vision|(?:eye)?sight|hearing|taste|smell)
    |(?:acute|keen)\s+(?-i:Senses|Eyes|Ears|Nose)
    |(?-i:Invisibility|Blindness|Deafness|Fit(?!\ [a-z])|Unfit|Unkillable
        |(?<!\w\ )Reflexes|Durability|ETS|ATR)
    )\b(?!-\d\d)""",
    re.IGNORECASE | re.VERBOSE,
)
"""A trait's name, even shortened, reworded or cut by the end of a page. "Invisibility-15" is a spell."""
_ASIDE = re.compile(r"\0+|\{[^{}]*\}|[(\[{].*|\bb\d{1,3}$|\d+ (?:pts?|points)$|(?::| -) [a-z]+ [a-z].*")
"""What is in brackets, a page of the Basic Set, a cost, or a description after the name."""
_LEVEL = re.compile(r"[ :/]+(?:level )?[x+]?(\d{1,6})(?: \d+)?$")
_LEVEL_ASIDE = re.compile(r"\((?:level )?[x+]?(\d{1,2})(?: levels?)?[),;]")
_COST = re.compile(r"[(\[{](\d{1,4})[)\]}]$")
_PARTIAL = re.compile(r"\((?:partial|colou?r|night|one (?:eye|ear))\b", re.IGNORECASE)
_REMARK = re.compile(
    r"\((?![-+]?\d|[Rr]acial\)|[^()]*\bpp?\.|[A-Z]{1,3}\s?\d)[^()\[\]]*[a-z]{3}|~~|(?::| [-\u2013\u2014]) \D"
)
"""Words in round brackets, other than a cost or a page; a line through it; or a description."""
_PART_TIME = re.compile(
    r"\b(mitigator|switchable|only|accessibility|can smell|costs fatigue|temporary|unreliable|non-combat"
    r"|recharge|duration|limited use|trigger|gadget|stolen|breakable)\b"
)


@dataclass(frozen=True, slots=True)
class Listed:
    """A line of a character's traits."""

    name: str
    levels: int | None = None
    """Where the file keeps them apart from the name."""
    modifiers: str = ""
    is_off: bool = False
    is_text: bool = False
    """Free text may repeat a trait. Each row of a sheet is paid for, so those add up."""
    may_belong_to: str = ""
    """The item before it, if commas leave it unclear whether this is a part of that."""

    @property
    def word(self) -> str:
        return _word_and_level(self.name[:MAX_NAME])[0]

    @property
    def level(self) -> int | None:
        return _word_and_level(self.name[:MAX_NAME])[1] if self.levels is None else self.levels

    @property
    def cost(self) -> int:
        """The number in its last bracket, or 0."""
        return int(found[1]) if (found := _COST.search(self.name[-MAX_NAME:])) else 0

    @property
    def is_known(self) -> bool:
        return self.word in _KNOWN


@lru_cache(maxsize=4096)
def _word_and_level(name: str) -> tuple[str, int | None]:
    name = re.sub(r"(?<=acute )senses? \((\w+)\)", r"\1", plain(name).replace("fit (very)", "fit, very"))
    name = re.sub(r"^atr\b", "altered time rate", name)
    bare = tidy(_ASIDE.sub(" ", masked(name))).strip(" *†").removeprefix("meta-trait:")
    bare = re.sub(r" (i{1,3})$", lambda roman: f" {len(roman[1])}", bare)
    if level := _LEVEL.search(bare):
        return key(bare[: level.start()]), int(level[1])
    return key(bare), int(level[1]) if (level := _LEVEL_ASIDE.search(name)) else None


def may_matter(text: str) -> bool:
    """Whether a known trait could be in a text, which is quicker to tell than which."""
    return bool(_ANY_KNOWN.search(re.sub(r"[\W_]+", "", text.lower())))


def apply_traits(row: Row, lines: Sequence[Listed], draft: Draft, *, typed: bool) -> None:
    """Write what the traits change into a combatant's fields."""
    traits: list[Trait] = []
    by_field: dict[str, list[Listed]] = {}
    draft.count_traits(len(lines))
    for line in lines:
        word = line.word
        trait = _GIVES.get(word) or (_OWN_WORDS.get(word) if typed else None)
        if line.is_off:
            row.denied.update(filter(None, (trait, None if word in _SHARPENS else _FIELD_OF.get(word))))
            continue
        if remark := _why_not_applied(line):
            draft.warn(f"{row.who}: {shown(tidy(line.name))} {remark}")
            continue
        if trait == "enhanced-time-sense" and not draft.is_export:
            traits.append("combat-reflexes")
        if trait:
            traits.append(trait)
        elif word in TAKES:
            row.given[TAKES[word]], row.origins[TAKES[word]] = False, f"the trait {shown(tidy(line.name))}"
        elif word in _FIELD_OF:
            by_field.setdefault(_FIELD_OF[word], []).append(line)
        if word in _CAVEATS:
            draft.warn(f"{row.who}: {_CAVEATS[word]}")
        if (trait or word in TAKES or word in _ADDS_TO) and _is_part_time(line):
            draft.warn(f"{row.who}: {shown(tidy(line.name))} has limits, but is taken to apply all the time.")
        elif typed and (trait or word in TAKES) and _REMARK.search(line.name[:MAX_NAME]):
            draft.warn(f"{row.who}: {shown(tidy(line.name))} is taken to apply in full. Check it.")
    if traits:
        row.given["traits"] = tuple(dict.fromkeys(traits) if typed else (t for t in TRAITS if t in traits))
    if "ht_bonus" in by_field:
        row.denied.add("consciousness_bonus")  # An entry of an earlier release has its Fit there.
    costs_in_brackets = any(line.word in _GIVES and line.cost and line.name[-1] == ")" for line in lines)
    per = row.given.get("per", row.given.get("iq", 10))
    for field, causes in by_field.items():
        if field not in row.given and isinstance(per, int):
            levels = [_level_of(line, row, draft, is_doubtful=costs_in_brackets) for line in causes]
            adds_up = field != "ht_bonus" and not any(line.is_text for line in causes)
            bonus, name = sum(levels) if adds_up else max(levels), shown(tidy(causes[-1].name))
            if bonus != min(levels):
                draft.warn(f"{row.who}: {name} is listed more than once, and is taken as {bonus} in all.")
            if bonus:
                row.given[field] = bonus + (per if field in SENSES else 0)
                row.origins[field] = "Per, and " * (field in SENSES) + f"the trait {name}"


def _why_not_applied(line: Listed) -> str:
    """For a line that a reader might expect to count."""
    if line.may_belong_to:
        return f"may be a part of {shown(line.may_belong_to)}, and is not applied. If not, set it yourself."
    if line.word in TAKES and _PARTIAL.search(line.name[:MAX_NAME]):
        return "is taken to leave the sense as it is."
    if line.is_text and line.word in ("darkvision", "invisibility") and 0 < (line.level or 0) < _SPELL_BELOW:
        return "is taken to be a spell. If it is a trait, set it yourself."
    named = (key(found[0]) for found in MENTION.finditer(line.name, 0, MAX_NAME))
    if not line.is_known and (any(word not in _CAUSED for word in named) or _is_nearly_known(line.word)):
        return "is not applied. Set it yourself if it should be."
    return ""


@lru_cache(maxsize=4096)
def _is_nearly_known(word: str) -> bool:
    alike = [known for known in _WORTH_A_LOOK if known[:3] == word[:3] and abs(len(known) - len(word)) < 3]
    return word.startswith(_WORTH_A_LOOK) or bool(alike and get_close_matches(word, alike, cutoff=0.88))


def _level_of(line: Listed, row: Row, draft: Draft, *, is_doubtful: bool) -> int:
    """Its level, or else what its cost buys. A number in round brackets may be either."""
    if line.word in _FITNESS:  # GCA has Very Fit as the second level of Fit.
        return _FITNESS[line.word] * (2 if line.level == 2 and "very" not in line.word else 1)
    level = max(1, line.cost // _COST_A_LEVEL[line.word]) if line.level is None else line.level
    if (line.level is None and (level > 1 or line.word in _SHARPENS)) or (is_doubtful and level == line.cost):
        draft.warn(f"{row.who}: {shown(tidy(line.name))} is taken as level {level}. Check it.")
    return level


def _is_part_time(line: Listed) -> bool:
    return bool(_PART_TIME.search(f"{line.name[:_LONGEST_NOTE]} {line.modifiers[:_LONGEST_NOTE]}".lower()))
