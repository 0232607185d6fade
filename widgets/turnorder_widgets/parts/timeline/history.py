"""What happened to whom in each round, gathered once so that a slider can scrub through it cheaply."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from turnorder import gurps
from turnorder.cases.case import GurpsCase
from turnorder.cases.play.log import Entry, State
from turnorder.cases.play.runner import moments
from turnorder.gurps import Fight, Fighter
from turnorder.gurps.commands import names_in
from turnorder.gurps.turns.initiative import is_rolled_each_round
from turnorder.names import sides_of
from turnorder_widgets.parts.timeline.news import conditions_of, news

MOST_IN_ORDER = 12


@dataclass(frozen=True, slots=True)
class Mark:
    """One thing that a combatant did, or that was done to it."""

    step: int
    kind: str
    label: str
    place: int | None = None
    """For a maneuver, where it comes among those of its round, from 1."""


@dataclass(frozen=True, slots=True)
class Frame:
    """The fight after one step. Step 0 is the opening order."""

    entry: Entry
    round: int
    order: tuple[str, ...]
    """The top of it."""
    up: str | None


class History:
    """A fight's frames and marks. It keeps only the latest `Fight`, so its size follows the steps alone."""

    def __init__(self, played: Iterable[tuple[Entry, State]], listed: Sequence[str] = ()) -> None:
        self.listed = listed
        """The sides as the case lists them, so that a side keeps its colour whoever is faster."""
        self.frames: list[Frame] = []
        self.marks: dict[tuple[str, int], list[Mark]] = {}
        """By name and round."""
        self.sides: dict[str, str] = {}
        """By name, for everyone who is ever in the order: as it opens, and then each newcomer."""
        self.round_ends: dict[int, int] = {}
        """By round, its last step."""
        self._conditions: dict[str, list[tuple[int, tuple[str, ...]]]] = {}
        self._maneuvers: dict[int, int] = {}
        self._latest: Fight | None = None
        for entry, state in played:
            self.follow(entry, state)

    def follow(self, entry: Entry, state: State) -> None:
        if isinstance(state, Fight):
            self._add(entry, self._latest, state)
            self._latest = state

    @classmethod
    def of(cls, case: GurpsCase) -> "History":
        return cls(moments(case), sides_of(case.combatants))

    @property
    def last(self) -> int:
        return len(self.frames) - 1

    def conditions(self, name: str, step: int) -> tuple[str, ...]:
        """Such as stunned or down, after a step; or else that it is away."""
        changes = self._conditions[name]
        known = bisect_right(changes, step, key=lambda change: change[0])
        return changes[known - 1][1] if known else ("away",)

    def _add(self, entry: Entry, before: Fight | None, after: Fight) -> None:
        step = len(self.frames)
        # Where initiative is rolled each round, the step that opens a round belongs to the one before.
        round = before.round if before and is_rolled_each_round(after.readings) else after.round
        touched = self._touched(entry, before, after)
        for name in touched:
            fighter = _find(after, name)
            if fighter:
                self.sides.setdefault(name, fighter.side)
            if name not in self.sides:
                continue
            self._conditions.setdefault(name, []).append((step, conditions_of(fighter)))
            for kind, label, is_maneuver in news(entry, name, _find(before, name), fighter):
                self._maneuvers[round] = taken = self._maneuvers.get(round, 0) + is_maneuver
                self._mark(name, round, Mark(step, kind, label, taken if is_maneuver else None))
        if before is None or round < after.round:
            self._mark_initiative(after.order, after.round, step)
        elif isinstance(entry.command, gurps.Join):
            self._mark_initiative(filter(None, (_find(after, name) for name in touched)), round, step)
        order = tuple(each.name for each in after.order[: MOST_IN_ORDER + 1])
        if self.frames and order == self.frames[-1].order:
            order = self.frames[-1].order
        now = gurps.up(after)
        self.frames.append(Frame(entry, round, order, now.fighter.name if now else None))
        self.round_ends[round] = self.round_ends[after.round] = step

    def _mark(self, name: str, round: int, mark: Mark) -> None:
        self.marks.setdefault((name, round), []).append(mark)

    def _mark_initiative(self, fighters: Iterable[Fighter], round: int, step: int) -> None:
        for each in fighters:
            if each.initiative is not None:
                self._mark(each.name, round, Mark(step, "initiative", f"Initiative {each.initiative:g}"))

    def _touched(self, entry: Entry, before: Fight | None, after: Fight) -> Sequence[str]:
        """In the order in which they act."""
        if (command := entry.command) is None or before is None:
            return after.names
        up = self.frames[-1].up
        match command:
            case gurps.Join():
                known = set(before.names)
                return [name for name in after.names if name not in known]
            case gurps.Act(who=None):
                return [up] if up else []
            case gurps.Trigger(who=who, interrupts=str()) if up and not entry.refused:
                return [up, who]
            case gurps.MoveDown(who=who):
                return [who]
        return list(dict.fromkeys(chain.from_iterable(names_in(command).values())))


def _find(fight: Fight | None, name: str) -> Fighter | None:
    place = fight.place_of(name) if fight else None
    return None if fight is None or place is None else fight.order[place]
