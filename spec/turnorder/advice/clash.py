"""Two Sword Noir sides about to test initiative: who attacks, and what either could change."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import count

from turnorder.advice.changes import Option, Shift, with_item
from turnorder.advice.levels import altered
from turnorder.frozen import FrozenDict
from turnorder.ruling import counted, listed
from turnorder.sword_noir import Character, Engagement, Quality, Readings
from turnorder.sword_noir.character import INITIATIVE_TRAITS, LADDER, Rank
from turnorder.sword_noir.engagement import engage
from turnorder.sword_noir.pairing import muster, pair_off

Pairs = tuple[tuple[str, ...], ...]

_MOST_NAMES = 3


@dataclass(frozen=True)
class Clash:
    """All its chances are of attacking once ties are rolled again."""

    characters: tuple[Character, ...]
    pairs: Pairs | None
    readings: Readings

    @cached_property
    def engagements(self) -> tuple[Engagement, ...]:
        return pair_off(self.characters, self.pairs, self.readings)

    @property
    def maneuvers(self) -> Mapping[str, Fraction]:
        return FrozenDict()

    def is_open(self) -> bool:
        return bool(self.engagements)

    def edge(self, side: str) -> Fraction:
        """The mean over its engagements."""
        return sum((attacker(each)[side] for each in self.engagements), Fraction(0)) / len(self.engagements)

    def shifts(self, after: "Clash", side: str) -> tuple[Shift, ...]:
        """Of several engagements, the mean and then each that goes on."""
        if len(self.engagements) == len(after.engagements) == 1:
            shifts = [Shift(f"{side} attacking", self.edge(side), after.edge(side), True)]
        else:
            shifts = [Shift(f"{side} attacking, on average", self.edge(side), after.edge(side), True)]
            before = {each.who: attacker(each)[side] for each in self.engagements}
            going_on = (each for each in after.engagements if each.who in before)
            shifts += (Shift(versus(it, side), before[it.who], attacker(it)[side], True) for it in going_on)
        return tuple(each for each in shifts if each.before != each.after)

    def edited(self, place: int, fields: Mapping[str, object]) -> "Clash":
        return replace(
            self, characters=with_item(self.characters, place, altered(self.characters[place], fields))
        )

    def options(self, side: str, step: int) -> Iterator[Option["Clash"]]:
        ours = {at: it for at, it in enumerate(self.characters) if it.side == side}
        for at, hero in ours.items():
            who = hero.name if hero.count == 1 else f"Each {hero.name}"
            for what, fields in _choices(hero) if step <= 1 else ():
                yield Option(who, what, partial(self.edited, at, fields), is_choice=True)
            for what, fields in _improvements(hero, step) if step else ():
                yield Option(who, what, partial(self.edited, at, fields))
        if step:
            yield from self._recruits(side, ours, step)

    def _recruits(self, side: str, ours: Mapping[int, Character], step: int) -> Iterator[Option["Clash"]]:
        """More of a group, or else plain allies. The GM's own pairs go by name, so allies join one."""
        groups = {at: it for at, it in ours.items() if it.count > 1}
        if groups and self.pairs is None:
            for at, group in groups.items():
                more = partial(self.edited, at, {"count": group.count + step})
                yield Option(side, f"{step} more {group.name}, making {group.count + step}", more)
            return
        taken = {each.name for each in muster(self.characters)}
        names = (name for number in count(1) if (name := f"Ally {number}") not in taken)
        allies = [Character(next(names), side, "regular") for _ in range(step)]
        joined = partial(replace, self, characters=(*self.characters, *allies))
        what = "1 more ally" if step == 1 else f"{step} more allies"
        if self.pairs is None:
            yield Option(side, what, joined)
            return
        for at, (pair, engagement) in enumerate(zip(self.pairs, self.engagements, strict=True)):
            pairs = with_item(self.pairs, at, (*pair, *(each.name for each in allies)))
            yield Option(side, f"{what} for {versus(engagement, side)}", partial(joined, pairs=pairs))


def _choices(hero: Character) -> Iterator[tuple[str, Mapping[str, object]]]:
    for trait in INITIATIVE_TRAITS if hero.uses else ():
        yield f"uses {trait.title()}", {"uses": trait}
    for place, quality in enumerate(hero.qualities):
        if quality.reserved:
            yield f"spends {quality.name} now", with_quality(hero, place, replace(quality, reserved=False))


def _improvements(hero: Character, step: int) -> Iterator[tuple[str, Mapping[str, object]]]:
    more = "a rank more" if step == 1 else f"{step} ranks more"
    for trait in INITIATIVE_TRAITS:
        if rank := _raised(hero.rank_in(trait), step):
            yield f"{more} {trait.title()}", {trait: rank}
    for place, quality in enumerate(hero.qualities):
        if quality.is_flaw:
            yield f"rid of {quality.name}", with_quality(hero, place)
        elif rank := _raised(quality.rank, step):
            yield f"{more} {quality.name}", with_quality(hero, place, replace(quality, rank=rank))
    if hero.target_number is not None:
        yield f"{step:+} Target Number", {"target_number": hero.target_number + step}


def _raised(rank: Rank, step: int) -> Rank | None:
    return next(iter(LADDER[LADDER.index(rank) + step :]), None)


def with_quality(hero: Character, place: int, *instead: Quality) -> Mapping[str, object]:
    return {"qualities": with_item(hero.qualities, place, *instead)}


def versus(engagement: Engagement, first: str) -> str:
    """Who is in it, with that side first."""
    sides = sorted(engagement.standings, key=lambda side: side != first)
    names = ([each.name for each in engagement.members(side)] for side in sides)
    short = (it if len(it) <= _MOST_NAMES else [it[0], counted(len(it) - 1, "other")] for it in names)
    return " against ".join(map(listed, short))


def attacker(engagement: Engagement) -> Mapping[str, Fraction]:
    """By side, the chance of attacking once ties are rolled again."""
    return engagement.odds.after_ties


def against(engagement: Engagement, lone: Character, opponents: int, readings: Readings) -> Fraction:
    """The chance that someone attacks, against so many of its opponents. More are like the last of them."""
    foes = [each for each in engagement.characters if each.side != lone.side]
    foes += (replace(foes[-1], name=f"Opponent {number}") for number in range(len(foes), opponents))
    return attacker(engage((lone, *foes[:opponents]), tuple(engagement.standings), readings))[lone.side]
