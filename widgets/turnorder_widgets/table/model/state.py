"""Everything on the table between two steps, and the record of a step. Saved fights store these values."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from turnorder import HouseRule, gurps
from turnorder.dice import Purpose, Rolled, RollKey
from turnorder.games import Game, Member
from turnorder.gurps.scene import copies
from turnorder.names import roll_call
from turnorder.ruling import Reason
from turnorder.validation import InputError, check_choice
from turnorder_widgets.table.model.identity import Identity
from turnorder_widgets.table.model.marks_state import UNMARKED, Marks
from turnorder_widgets.table.model.noir_state import NoirTable as NoirTable


@dataclass(frozen=True, slots=True)
class GurpsTable:
    cast: tuple[gurps.Combatant, ...] = ()
    """Who is there when the fight opens."""
    readings: gurps.Readings = field(default_factory=gurps.Readings)
    scene: gurps.Scene = field(default_factory=gurps.Scene)
    fight: gurps.Fight | None = None
    marks: Mapping[str, Marks] = field(default_factory=dict)
    """By each copy's own name, as are the next two."""
    wounds: Mapping[str, int] = field(default_factory=dict)
    """What each brings into the fight, where that is not what its entry says."""
    identities: Mapping[str, Identity] = field(default_factory=dict)
    news: tuple[str, ...] = ()
    """What changed as the party came over from the last fight, until the GM has read it."""
    cascade: tuple[str, ...] = ()
    """Waiters in their order of response, until the next maneuver."""
    interrupted: str = ""
    """Whose maneuver one of them has interrupted. It is spent, so the others just respond."""
    own_initiative: bool = False
    """Whether the GM types each roll for initiative."""

    def marks_of(self, name: str) -> Marks:
        return self.marks.get(name, UNMARKED)

    def marked(self, name: str, marks: Marks) -> "GurpsTable":
        return self.with_marks({**self.marks, name: marks})

    def with_marks(self, marks: Mapping[str, Marks]) -> "GurpsTable":
        return replace(self, marks={name: each for name, each in marks.items() if each != UNMARKED})

    def with_wounds(self, wounds: Mapping[str, int]) -> "GurpsTable":
        """These wounds, by name. No rule is asked, so nobody falls."""
        if self.fight is None:
            given = {each.name: each.wounds for wave in _copies(self) for each in wave}
            both = {**self.wounds, **wounds}
            return replace(self, wounds={name: it for name, it in both.items() if it != given[name]})
        order, away = (
            tuple(
                replace(it, combatant=replace(it.combatant, wounds=wounds[it.name]))
                if it.name in wounds
                else it
                for it in fighters
            )
            for fighters in (self.fight.order, self.fight.away)
        )
        return replace(self, fight=replace(self.fight, order=order, away=away))

    @property
    def under_way(self) -> gurps.Fight:
        if self.fight is None:
            raise InputError("", "The fight has not begun. Start it first.")
        return self.fight


Table = GurpsTable | NoirTable
T = TypeVar("T", bound=Table)
T_co = TypeVar("T_co", bound=Table, covariant=True)


def game_on(table: Table) -> Game:
    return "gurps" if isinstance(table, GurpsTable) else "sword-noir"


def with_house_rules(table: Table, house_rules: Sequence[HouseRule]) -> Table:
    """With these in place of their stand-ins."""
    if not table.readings.house_rules():
        return table
    if isinstance(table, NoirTable):
        return replace(table, readings=table.readings.of(table.readings, house_rules))
    readings = table.readings.of(table.readings, house_rules)
    return replace(table, readings=readings, fight=table.fight and replace(table.fight, readings=readings))


def names_of(table: Table) -> tuple[tuple[str, ...], ...]:
    """For each entry of the cast, the names of its copies."""
    return roll_call("", table.cast)


def waves_of(table: Table) -> Iterator[tuple[Member, tuple[str, ...]]]:
    """Each entry of the cast, with the names of its copies."""
    cast: Sequence[Member] = table.cast
    return zip(cast, names_of(table), strict=True)


def _copies(table: GurpsTable) -> Iterator[tuple[gurps.Combatant, ...]]:
    return map(copies, table.cast, names_of(table))


def sheets_of(table: GurpsTable) -> dict[str, gurps.Combatant]:
    """Everyone, copy by copy, with their numbers and wounds now."""
    if table.fight is not None:
        return {each.name: each.combatant for each in (*table.fight.order, *table.fight.away)}
    sheets = {each.name: each for wave in _copies(table) for each in wave}
    return sheets | {name: replace(sheets[name], wounds=it) for name, it in table.wounds.items()}


def identities_of(table: Table) -> dict[str, Identity]:
    """Everyone's. One who came from a case, or from an older save, is the character of its name."""
    by_name = {
        name: Identity(entry.name, number)
        for entry, names in waves_of(table)
        for number, name in enumerate(names, 1)
    }
    names = sheets_of(table) if isinstance(table, GurpsTable) and table.fight else by_name
    return {name: table.identities.get(name) or by_name.get(name) or Identity(name) for name in names}


def check_names(table: Table, names: Iterable[str]) -> None:
    known = identities_of(table)
    for name in names:
        check_choice("", name, known, "anyone in this fight")


def place_of(fight: gurps.Fight, name: str) -> int:
    if (place := fight.place_of(name)) is None:
        raise InputError("", f"{name} is not in the order. Choose someone who is.")
    return place


def fighter_named(fight: gurps.Fight, name: str) -> gurps.Fighter:
    return fight.order[place_of(fight, name)]


def players_of(table: Table) -> frozenset[str]:
    """The names of the players' characters. Everyone else is a foe, on whichever side."""
    return frozenset(name for name, it in table.identities.items() if it.is_player)


def with_players(table: T, names: Iterable[str], value: bool = True) -> T:
    known = identities_of(table)
    return replace(table, identities=known | {name: replace(known[name], is_player=value) for name in names})


@dataclass(frozen=True, slots=True)
class Die:
    """A total that came up."""

    who: str
    purpose: Purpose
    dice: str
    total: int
    round: int = 0
    """Of one that was undone: the round that it was rolled for."""
    cause: str = ""
    """And, of a recovery roll, the kind and the modifier of the stun."""

    @classmethod
    def of(cls, rolled: Rolled) -> "Die":
        roll = rolled.roll
        return cls(roll.who, roll.purpose, str(roll.dice), rolled.total)

    @property
    def key(self) -> RollKey:
        return RollKey(self.who, self.purpose, self.dice)


@dataclass(frozen=True, slots=True)
class LogLine:
    """A line of the log."""

    text: str
    why: tuple[Reason, ...] = ()
    dice: tuple[Die, ...] = ()
    commands: tuple[gurps.Command, ...] = ()
    """The steps of a case's script that do the same."""
    override: bool = False


@dataclass(frozen=True)
class Step(Generic[T_co]):
    """Something that the GM did, which one Undo takes back."""

    table: T_co
    line: LogLine
    news: tuple[str, ...] = ()
    """What the GM must not miss. It is said once, and not stored."""


def ruled(
    reasons: tuple[Reason, ...], rolled: tuple[Rolled, ...], commands: tuple[gurps.Command, ...] = ()
) -> LogLine:
    return LogLine(" ".join(why.text for why in reasons), reasons, tuple(map(Die.of, rolled)), commands)
