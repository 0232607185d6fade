"""What an import gives, and what its readers share on the way."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields

from turnorder.frozen import FrozenDict
from turnorder.games import Game, Member, game_of
from turnorder.gurps.combatant import TRAITS
from turnorder.sword_noir.character import KINDS
from turnorder.typed import plain
from turnorder.validation import InputError, check_headcount, normal, shown

DEFAULT_SIDE = "Party"
UNNAMED = "Unnamed"
TYPE_IT_IN = 'type the numbers in, as in "Orc DX 12 IQ 9 HT 12 Speed 6"'

_LONGEST_LIST = 100
_MOST_TRAITS = 50_000
_MOST_LISTED = 1_000_000
_MOST_WARNINGS = 5_000
_OFTEN_NOTES = ("wounds", "asleep")
"""Columns that a GM's spreadsheet may use for words of its own, such as "left arm"."""
_GARBLED = re.compile("[¡-ÿ]{3}|Ã[¡-¿]|\ufffd")
"""What another code page looks like when it is read as Western European."""


@dataclass(frozen=True, slots=True)
class Roster:
    """Everyone in one file."""

    game: Game
    format: str
    """What the file turned out to be, in words: "GCS sheet", "table", "stat block"."""
    entries: tuple[Member, ...]
    """Combatants for GURPS, characters for Sword Noir."""
    defaults: tuple[frozenset[str], ...]
    """For each entry, the fields that the file did not give."""
    warnings: tuple[str, ...]
    """Whatever was skipped, assumed or left for the GM to judge."""
    origins: tuple[Mapping[str, str], ...] = field(compare=False)
    """For each entry, by field, where in the file its value was found."""
    spoken: tuple[frozenset[str], ...] = field(compare=False)
    """For each entry, the fields, single traits and kinds of Quality that the file gives or denies."""
    guessed_names: frozenset[str] = field(compare=False)
    """The names that the file does not plainly give."""


@dataclass(slots=True)
class Row:
    """One character while it is being read."""

    cells: dict[str, str] = field(default_factory=dict)
    """By field, as written."""
    origins: dict[str, str] = field(default_factory=dict)
    given: dict[str, object] = field(default_factory=dict)
    """By field, as understood."""
    denied: set[str] = field(default_factory=set)
    """The fields, traits and kinds of Quality that it does not have, unless they are given."""
    worked_out: set[str] = field(default_factory=set)
    """The fields that are given a value, but not one that the file states."""
    name_guess: str = ""
    """Why its name is only a guess, if it is."""
    has_shield: bool = False
    is_lenient: bool = False
    """Whether a cell that is not understood is only warned of, as in free text."""

    @property
    def who(self) -> str:
        return str(self.given["name"])

    def put(self, field: str, cell: str, origin: str) -> None:
        self.cells[field], self.origins[field] = cell, origin


@dataclass(slots=True)
class Draft:
    """A roster while it is being read."""

    side: str = DEFAULT_SIDE
    """For those whom the file gives no side."""
    name: str = UNNAMED
    """For someone whom the file does not name."""
    may_update: bool = False
    """Whether a table may leave out Basic Speed, because a roster may have it. It is then a default of 0."""
    is_export: bool = False
    """An export is taken exactly, and speaks of everything: "Crew" and "crew" are two sides in it."""
    entries: list[Member] = field(default_factory=list)
    defaults: list[frozenset[str]] = field(default_factory=list)
    warnings: dict[str, None] = field(default_factory=dict)
    _guessed_names: set[str] = field(default_factory=set)
    _origins: list[FrozenDict[str, str]] = field(default_factory=list)
    _spoken: list[frozenset[str]] = field(default_factory=list)
    _sides: dict[str, str] = field(default_factory=dict)
    _headcount: int = 0
    _list_length: int = 0
    _separators: int = 0
    _traits: int = 0
    _singles: set[str] = field(default_factory=set)

    def warn(self, warning: str) -> None:
        if len(self.warnings) >= _MOST_WARNINGS:
            warning = f"Past {_MOST_WARNINGS:,} warnings, the rest are left out. Import fewer at a time."
        self.warnings[warning] = None

    @contextmanager
    def reading(self, row: Row, field: str, title: str) -> Iterator[None]:
        """Refuse a cell that is not understood, or in free text warn of it. A limit is always refused."""
        try:
            yield
        except InputError as error:
            is_lenient = row.is_lenient or field in _OFTEN_NOTES
            if not is_lenient or "the limit" in error.problem:
                place = [title] if error.field in ("", field) else [title, error.field]
                raise InputError(", ".join(place), error.problem) from None
            what = title if error.field in ("", field) else error.field.partition('", ')[0].rstrip('"') + '"'
            self.warn(f"{row.who}: {what} in {row.origins.get(field)} is not read: {error.problem}")

    def count_lists(self, lists: Mapping[str, str]) -> None:
        """Before they are read, so that a file which is plainly past a limit is refused at once."""
        for kind, text in lists.items():
            self._list_length += len(text)
            if kind in ("traits", "qualities"):
                self._separators += max(text.count(";"), text.count(","))
        if self._list_length > _MOST_LISTED:
            raise InputError(
                "",
                f"its traits, skills and Qualities are past the limit of {_MOST_LISTED:,} characters in all. "
                "Import fewer at a time.",
            )
        self.count_traits(0)

    def count_traits(self, more: int) -> None:
        self._traits += more
        if max(self._traits, self._separators) > _MOST_TRAITS:
            raise InputError(
                "", f"it is past the limit of {_MOST_TRAITS:,} traits or Qualities. Import fewer."
            )

    def add(self, kind: type[Member], row: Row) -> None:
        make: Callable[..., Member] = kind  # Each class checks its own fields.
        entry = make(
            **{**row.given, "side": self._side_called(normal(str(row.given.get("side", self.side))))}
        )
        if self.entries and not isinstance(self.entries[0], kind):
            raise InputError("", "the file mixes GURPS and Sword Noir. Give each game a file of its own.")
        # A roster's groups are never all in one fight.
        self._headcount += 1 if self.is_export else entry.count
        check_headcount("", self._headcount)
        if entry.count == 1:
            if entry.name in self._singles:
                raise InputError("name", f"{shown(entry.name)} is listed twice. Rename one, or use a count.")
            self._singles.add(entry.name)
        self.entries.append(entry)
        names = {each.name for each in fields(entry)}
        stated = row.given.keys() - row.worked_out
        self.defaults.append(frozenset(names - stated))
        self._origins.append(FrozenDict((name, at) for name, at in row.origins.items() if name in stated))
        kinds = (quality.kind for quality in getattr(entry, "qualities", ()))
        spoken = {*stated, *row.denied, *getattr(entry, "traits", ()), *kinds}
        self._spoken.append(frozenset((*names, *TRAITS, *KINDS) if self.is_export else spoken))
        if row.name_guess:
            self._guessed_names.add(entry.name)
            self.warn(f"{entry.name}: the name is a guess, because {row.name_guess}.")

    def _side_called(self, side: str) -> str:
        first = self._sides.setdefault(plain(side), side)
        if first == side:
            return side
        if self.is_export:
            self.warn(f"{shown(first)} and {shown(side)} are two sides. Spell them alike if they are one.")
            return side
        self.warn(f"The side {shown(side)} is taken to be {shown(first)}.")
        return first

    def finished(self, format: str) -> Roster:
        if not self.entries:
            raise InputError("", f"this {format} lists nobody. Add at least one character to it.")
        counts = {entry.name: entry.count for entry in self.entries if entry.count > 1}
        for name in sorted(self._singles):
            group, _, number = name.rpartition(" ")
            if number.isdecimal() and 0 < int(number) <= counts.get(group, 0):
                self.warn(f"{shown(name)} is also the name of a copy of {shown(group)}.")
        if garbled := next((entry.name for entry in self.entries if _GARBLED.search(entry.name)), None):
            self.warn(f"If the name {shown(garbled)} is garbled, save the file as UTF-8 and import it again.")
        found = tuple(self.entries), tuple(self.defaults), tuple(self.warnings), tuple(self._origins)
        return Roster(
            game_of(self.entries[0]), format, *found, tuple(self._spoken), frozenset(self._guessed_names)
        )


def check_listed(count: int) -> None:
    """Of one character's Qualities or tie dice."""
    if count > _LONGEST_LIST:
        raise InputError("", f"{count:,} is past the limit of {_LONGEST_LIST}. Keep those that matter here.")


@contextmanager
def located(place: str) -> Iterator[None]:
    """Say where in the file any error inside the block was found."""
    try:
        yield
    except InputError as error:
        raise InputError(", ".join(filter(None, (place, error.field))), error.problem) from None
