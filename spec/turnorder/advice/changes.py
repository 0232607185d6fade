"""Trying changes to a situation in either game, and ranking those that help."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

from turnorder.frozen import FrozenDict
from turnorder.odds import percent
from turnorder.ruling import one_line
from turnorder.validation import InputError

ROUNDS = 3
"""Maneuvers are counted over so many."""

_LARGEST_STEP = 3
_MOST_SHIFTS = 3
_LEAST_MANEUVERS = Fraction(1, 100)

T = TypeVar("T")
S = TypeVar("S", bound="Situation")


@dataclass(frozen=True, slots=True)
class Shift:
    """A chance, before and after a change."""

    what: str
    before: Fraction
    after: Fraction
    wanted: bool

    @property
    def helps(self) -> bool:
        return (self.after > self.before) == self.wanted

    def __str__(self) -> str:
        return f"{self.what} {percent(self.before)} → {percent(self.after)}"


@dataclass(frozen=True)
class Option(Generic[S]):
    """A change that is yet to be tried."""

    who: str
    what: str
    make: Callable[[], S]
    """It raises `InputError` if the change is not allowed."""
    is_choice: bool = False
    """Whether the side can simply decide on it, with no new number on any sheet."""
    kind: str = ""
    is_larger: bool = False
    """Whether it is worth listing only if it does better than every earlier option of its `kind`."""
    for_odds: bool = False
    """Whether it is worth listing only if it moves the odds. A recruit always adds maneuvers."""


class Situation(Protocol):
    """All that decides who acts first, before any dice."""

    @property
    def maneuvers(self) -> Mapping[str, Fraction]:
        """By side, the mean number in the first `ROUNDS`. Empty in a game that has none."""

    def edge(self, side: str) -> Fraction:
        """What changes are ranked by."""

    def shifts(self, after: Self, side: str) -> tuple[Shift, ...]:
        """The chances that differ."""

    def options(self, side: str, step: int) -> Iterable[Option[Self]]:
        """With a `step` of 0, only choices. Otherwise numbers move by so much."""

    def is_open(self) -> bool:
        """Whether each side has someone who counts."""


class Gain(NamedTuple):
    """Compared in this order."""

    edge: Fraction
    maneuvers: Fraction
    """The side's own, less its foe's."""


@dataclass(frozen=True, repr=False)
class Change(Generic[S]):
    """A change, and what it does for a side. It prints as one line."""

    who: str
    what: str
    after: S
    shifts: tuple[Shift, ...]
    maneuvers: Mapping[str, Fraction]
    """By side, how many more it can expect in the first `ROUNDS`."""
    gain: Gain
    is_choice: bool = False
    alternatives: tuple[str, ...] = ()
    """Other changes by `who` that do exactly the same."""

    @property
    def is_net_loss(self) -> bool:
        """Whether it buys better odds with more maneuvers than it costs the foe, as staying behind may."""
        return self.gain.edge > 0 > self.gain.maneuvers

    @property
    def odds_in_words(self) -> str:
        more = len(self.shifts) - _MOST_SHIFTS
        words = [*map(str, self.shifts[:_MOST_SHIFTS]), *([f"and {more} more"] if more > 0 else [])]
        return ", ".join(words) or "The same odds"

    @property
    def maneuvers_in_words(self) -> str:
        moved = (f"{side} {_signed(by)}" for side, by in self.maneuvers.items() if by)
        return (", ".join(moved) or "no change") + ", a net loss" * self.is_net_loss

    def __str__(self) -> str:
        what = ", or ".join((self.what, *self.alternatives))
        maneuvers = f" Maneuvers in {ROUNDS} rounds: {self.maneuvers_in_words}." if self.maneuvers else ""
        return one_line(f"{self.who}: {what}. {self.odds_in_words}.{maneuvers}")

    __repr__ = __str__


def _signed(number: Fraction) -> str:
    return f"{float(number):+.2f}".replace("-", "\N{MINUS SIGN}")


def compared(before: S, after: S, side: str, who: str = "", what: str = "") -> Change[S]:
    """What going from one situation to another does for a side, whether or not it helps."""
    more = {each: mean - before.maneuvers.get(each, 0) for each, mean in after.maneuvers.items()}
    net = sum((by if each == side else -by for each, by in more.items()), Fraction(0))
    gain = Gain(after.edge(side) - before.edge(side), net)
    return Change(who, what, after, before.shifts(after, side), FrozenDict(more), gain)


def advise(situation: S, side: str, *, choices_only: bool = False) -> tuple[Change[S], ...]:
    """The changes that would help a side, best first. Numbers move by the least step that moves the odds."""
    first = _helpful(situation, side, 0 if choices_only else 1)
    if not choices_only and not any(change.shifts for change in first):
        for step in range(2, _LARGEST_STEP + 1):
            if larger := [change for change in _helpful(situation, side, step) if change.shifts]:
                return _ranked([*larger, *first])
    return _ranked(first)


def _helpful(situation: S, side: str, step: int) -> list[Change[S]]:
    best: dict[str, Gain] = {}
    helpful = []
    for option, change in _tried(situation, side, step):
        gain, earlier = change.gain, best.get(option.kind, change.gain)
        is_needless = option.is_larger and option.kind in best and gain.edge <= earlier.edge
        best[option.kind] = max(gain, earlier)
        # With nobody awake there is no surprise to avoid, and anyone who wakes does better than that.
        helps = gain.edge > 0 or not situation.is_open()
        saves_time = gain.edge == 0 and gain.maneuvers >= _LEAST_MANEUVERS and not option.for_odds
        if (helps or saves_time) and not is_needless:
            helpful.append(replace(change, is_choice=option.is_choice))
    return helpful


def _tried(situation: S, side: str, step: int) -> Iterator[tuple[Option[S], Change[S]]]:
    for option in sorted(situation.options(side, step), key=lambda it: it.is_larger):
        with suppress(InputError):
            if (after := option.make()).is_open():
                yield option, compared(situation, after, side, option.who, option.what)


def _ranked(changes: Iterable[Change[S]]) -> tuple[Change[S], ...]:
    """One line for all that someone can do to the same effect."""
    lines: dict[object, Change[S]] = {}
    for change in changes:
        effect = change.who, change.is_choice, change.shifts, change.maneuvers
        first = lines.setdefault(effect, change)
        if change.what not in (first.what, *first.alternatives):
            lines[effect] = replace(first, alternatives=(*first.alternatives, change.what))
    return tuple(sorted(lines.values(), key=lambda it: it.gain, reverse=True))


def with_item(items: tuple[T, ...], place: int, *instead: T) -> tuple[T, ...]:
    return (*items[:place], *instead, *items[place + 1 :])
