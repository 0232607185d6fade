"""What one character brings to the test."""

from collections.abc import Iterable
from dataclasses import dataclass

from turnorder.ruling import Reason, Rule, Ruling
from turnorder.sword_noir import sources
from turnorder.sword_noir.character import (
    INITIATIVE_TRAITS,
    MODIFIER,
    RANK_OF,
    Character,
    InitiativeTrait,
    Quality,
)
from turnorder.sword_noir.readings import Readings

TRAITS = Rule(
    "noir.traits",
    "post",
    "A hero tests initiative with Agility or with Wit, and adds the Qualities attached to that Trait.",
    sources.POST,
    "Each hero uses one Trait, and always applies it. Unless the player names it, it is the one that escapes "
    "an automatic loss, and after that the one with the higher modifier.",
)
RESERVED = Rule(
    "noir.reserved",
    "post",
    "A Quality serves for initiative or for the actions that follow, never both: one kept back does not "
    "count, and one that counts is spent. A Flaw or Weakness cannot be kept back.",
    sources.POST,
)
BACKGROUND = Rule("noir.background", "post", "Background adds nothing to initiative.", sources.POST)
CONCEPT = Rule("noir.concept", "ruling", "Concept belongs to no Trait, and so adds nothing.", sources.OURS)
FLAWS = Rule(
    "noir.flaws",
    "post",
    "A Flaw or Weakness that applies counts against the roll. It is never downgraded, and never brings about "
    "an automatic loss.",
    sources.POST,
    "It counts with either Trait.",
)
SITUATIONAL = Rule(
    "noir.situational",
    "post",
    "Any Quality counts where the GM agrees that it applies. One made for crowds, such as Seven in One Blow, "
    "gets no special treatment.",
    sources.POST,
)
HEROES_ONLY = Rule(
    "noir.heroes-only",
    "post",
    "Only heroic characters modify the test, up or down. Regulars and minions bring nothing to it, though "
    "each is still an opponent.",
    sources.POST,
)


@dataclass(frozen=True, slots=True)
class Part:
    """A Trait, Quality or Flaw that counts."""

    owner: str
    name: str
    modifier: int
    lost: int = 0
    """How much of the modifier being outnumbered takes away."""
    spent: bool = False
    """True of a Quality, which cannot then be used in the actions that follow."""

    @property
    def left(self) -> int:
        return self.modifier - self.lost


def total(parts: Iterable[Part]) -> int:
    return sum(part.left for part in parts)


def ranked(modifier: int) -> str:
    return f"{RANK_OF[modifier].title()} ({modifier:+})"


def traits_open_to(hero: Character) -> tuple[InitiativeTrait, ...]:
    return INITIATIVE_TRAITS if hero.uses is None else (hero.uses,)


def contribution(
    hero: Character, trait: InitiativeTrait, readings: Readings, *, rolls: bool = True
) -> Ruling[tuple[Part, ...]]:
    """What a hero adds by using a Trait. The Trait itself counts only for the one who `rolls`."""
    rank = MODIFIER[hero.rank_in(trait)]
    parts = [Part(hero.name, trait.title(), rank)] if rolls else []
    text = f"{trait.title()}, {ranked(rank)}, {'counts' if rolls else 'does not count: someone else rolls'}."
    reasons = [Reason(TRAITS, text, ignored=not rolls)]
    for quality in hero.qualities:
        counts = applies(quality, trait, readings)
        reasons.append(counts.why)
        if counts.value:
            parts.append(Part(hero.name, quality.name, MODIFIER[quality.rank], spent=not quality.is_flaw))
    why = Reason(TRAITS, f"{hero.name} uses {trait.title()}, and adds {total(parts):+}.", tuple(reasons))
    return Ruling(tuple(parts), why)


def applies(quality: Quality, trait: InitiativeTrait, readings: Readings) -> Ruling[bool]:
    label = f"{quality.name}, {ranked(MODIFIER[quality.rank])},"
    reading = readings.cite("concept") if quality.kind == "concept" else ""

    def counts(rule: Rule, how: str) -> Ruling[bool]:
        return Ruling(True, Reason(rule, f"{label} counts{how}.", reading=reading))

    def ignored(rule: Rule, cause: str) -> Ruling[bool]:
        return Ruling(False, Reason(rule, f"{label} does not count: {cause}.", ignored=True, reading=reading))

    if quality.is_flaw:
        return counts(FLAWS, f", as a {quality.kind.title()}")
    if quality.kind == "background":
        return ignored(BACKGROUND, "it is a Background")
    if quality.kind == "concept" and readings.concept == "excluded":
        return ignored(CONCEPT, "it is a Concept")
    if quality.reserved:
        return ignored(RESERVED, "it is kept for the actions that follow")
    if quality.kind == "concept":
        return counts(CONCEPT, ", as a Concept")
    if quality.trait != trait:
        return ignored(TRAITS, f"it is attached to {str(quality.trait).title()}")
    return counts(SITUATIONAL, "")


def explain_non_hero(character: Character) -> Reason:
    sheet = [(trait.title(), character.rank_in(trait)) for trait in INITIATIVE_TRAITS]
    sheet += [(quality.name, quality.rank) for quality in character.qualities]
    unused = ", ".join(f"{name} {MODIFIER[rank]:+}" for name, rank in sheet if MODIFIER[rank])
    text = f"{character.name} is a {character.level}, and adds nothing{f' for {unused}' if unused else ''}."
    return Reason(HEROES_ONLY, text, ignored=True)
