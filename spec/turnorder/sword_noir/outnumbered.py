"""One character alone: what the opponents cost, and when they are simply too many."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

from turnorder.ruling import Reason, Rule, Ruling, counted
from turnorder.sword_noir import sources
from turnorder.sword_noir.character import PER_RANK, Character, InitiativeTrait
from turnorder.sword_noir.modifiers import (
    HEROES_ONLY,
    Part,
    contribution,
    explain_non_hero,
    ranked,
    total,
    traits_open_to,
)
from turnorder.sword_noir.readings import Readings

OUTNUMBERED = Rule(
    "noir.outnumbered",
    "post",
    "A hero alone against two or more loses one rank (-2) for each of them, taken from the Trait and "
    "Qualities in use. A single opponent costs nothing.",
    sources.POST,
    "The hero chooses where the losses fall, and takes each from the highest rank left.",
)
AUTOMATIC_LOSS = Rule(
    "noir.automatic-loss",
    "post",
    "A hero who would have to take something below Average loses with no roll. It therefore takes as many "
    "ranks above Average as there are opponents to stay in the test.",
    sources.POST,
    "A Trait that begins below Average counts as it stands; it takes no downgrade and causes no loss.",
)

LOSES: Final = "automatic-loss"


@dataclass(frozen=True, slots=True)
class Standing:
    """What one side of an engagement rolls with."""

    modifier: int | None
    """None for an automatic loss."""
    parts: tuple[Part, ...] = ()
    roller: str | None = None
    """The hero whose Trait counts."""


def ranks_lost(opponents: int) -> int:
    return opponents if opponents >= 2 else 0


def spare_ranks(modifiers: Sequence[int]) -> int:
    """The ranks above Average."""
    return sum(modifier // PER_RANK for modifier in modifiers if modifier > 0)


def downgraded(modifiers: Sequence[int], ranks: int) -> list[int] | None:
    """The modifiers after losing ranks one at a time from the highest; None if one would fall below Average.

    >>> downgraded([2, 4], 3), downgraded([2, 4], 4)
    ([0, 0], None)
    """
    left = list(modifiers)
    for _ in range(ranks):
        highest = max(left)
        if highest < PER_RANK:
            return None
        left[left.index(highest)] = highest - PER_RANK
    return left


def alone(character: Character, opponents: int, readings: Readings) -> Ruling[Standing]:
    """The standing of a character with no ally in the engagement."""
    if not character.is_hero:
        return _lone_non_hero(character, opponents, readings)
    choices = [_using(character, trait, opponents, readings) for trait in traits_open_to(character)]
    return max(choices, key=lambda choice: (choice.value.modifier is not None, total(choice.value.parts)))


def _lone_non_hero(character: Character, opponents: int, readings: Readings) -> Ruling[Standing]:
    reading = readings.cite("lone_non_hero") if ranks_lost(opponents) else ""
    because = (explain_non_hero(character),)
    if ranks_lost(opponents) and readings.lone_non_hero == "loses":
        text = f"{character.name} is alone against {opponents}, and loses automatically."
        return Ruling(Standing(None), Reason(AUTOMATIC_LOSS, text, because, reading=reading))
    return Ruling(
        Standing(0), Reason(HEROES_ONLY, f"{character.name} has no modifier.", because, reading=reading)
    )


def _using(hero: Character, trait: InitiativeTrait, opponents: int, readings: Readings) -> Ruling[Standing]:
    brought = contribution(hero, trait, readings)
    parts, ranks = brought.value, ranks_lost(opponents)
    if not ranks:
        return Ruling(Standing(total(parts), parts, hero.name), brought.why)

    reading = readings.cite("outnumbered")
    modifier = total(parts) - PER_RANK * ranks
    headline = f"{hero.name} is at {modifier:+}, alone against {opponents}."
    if readings.outnumbered == "flat":
        flat = Reason(OUTNUMBERED, f"{opponents} opponents cost a flat {-PER_RANK * ranks}.")
        why = Reason(OUTNUMBERED, headline, (brought.why, flat), reading=reading)
        return Ruling(Standing(modifier, parts, hero.name), why)

    modifiers = [part.modifier for part in parts]
    if (left := downgraded(modifiers, ranks)) is None:
        spare = counted(spare_ranks(modifiers), "rank")
        cost = Reason(
            OUTNUMBERED, f"{opponents} opponents cost {ranks} ranks, and it has {spare} above Average."
        )
        text = f"{hero.name} loses automatically, alone against {opponents}."
        why = Reason(AUTOMATIC_LOSS, text, (brought.why, cost), reading=reading)
        return Ruling(Standing(None, parts, hero.name), why)

    parts = tuple(replace(part, lost=part.modifier - now) for part, now in zip(parts, left, strict=True))
    falls = tuple(
        Reason(OUTNUMBERED, f"{part.name} falls from {ranked(part.modifier)} to {ranked(part.left)}.")
        for part in parts
        if part.lost
    )
    cost = Reason(OUTNUMBERED, f"{opponents} opponents cost {ranks} ranks.", falls)
    why = Reason(OUTNUMBERED, headline, (brought.why, cost), reading=reading)
    return Ruling(Standing(total(parts), parts, hero.name), why)
