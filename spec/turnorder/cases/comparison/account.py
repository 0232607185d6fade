"""One playing of a case as labelled facts, so that two can be set side by side.

Most facts last, such as who took the turns of a round. Others hold only for a moment, such as someone's
defense, and are compared after every step.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from itertools import chain, compress, repeat
from operator import is_not
from sys import intern

from turnorder import gurps
from turnorder.cases.case import Case, GurpsCase
from turnorder.cases.comparison import facts
from turnorder.cases.comparison.facts import INITIATIVE, Fact, Weight
from turnorder.cases.play.budget import OverBudget
from turnorder.cases.play.log import Entry, State
from turnorder.dice import Rolled
from turnorder.gurps import Fight, Fighter, Surprise
from turnorder.gurps.state import Stunned, maneuver_name
from turnorder.gurps.turns.initiative import initiative_rule
from turnorder.gurps.turns.stun import recovery_roll
from turnorder.house_rules import POINTS
from turnorder.sword_noir import Engagement
from turnorder.sword_noir.rivals import Scramble
from turnorder.validation import InputError

FAULT = "Why it fails"
_BOOKKEEPING = [each.name for each in fields(Fight) if each.name not in ("readings", "order", "away")]


@dataclass(frozen=True, slots=True)
class FactPair:
    """One fact under two sets of readings. None is a value that turns on dice that are not in."""

    label: str
    weight: Weight
    before: tuple[str, ...] | None
    after: tuple[str, ...] | None

    @property
    def differs(self) -> bool:
        return None not in (self.before, self.after) and self.before != self.after


class Account:
    """Gathered as a case is played."""

    def __init__(self) -> None:
        self._facts: dict[str, Fact] = {}
        self.passing: dict[str, tuple[object, Weight]] = {}
        """By label, the latest value of each fact of the moment."""
        self.changed: list[str] = []
        """The labels of those that the latest entry set."""
        self._fight: Fight | None = None
        self._rounds: dict[int, list[str]] = {}
        self._refused: list[str] = []
        self._engagements = 0
        """How many have been seen, where there are several."""
        self._several = False
        self._finished = False

    def begin(self, case: Case) -> None:
        """What is known before any die is rolled."""
        self._keep([Fact(INITIATIVE, (), "odds")])
        if isinstance(case, GurpsCase) and case.script is not None:
            self._keep(facts.of_initiative(case.combatants, initiative_rule(case.readings)))

    def add(self, entry: Entry, state: State) -> None:
        self.changed = []
        self._note("The rule that refuses", entry.why.rule.id if entry.refused else None, "records")
        self._note("The rolls", entry.dice, "records")
        match state:
            case Fight():
                self._note_fight(state)
                self._add_step(entry, state)
            case Surprise():
                odds, by_totals = facts.before_the_roll(facts.unsettled(state))
                self._keep(facts.of_surprise(state, odds))
                self._note("The contest", state.contest, "records")
                self._note("Surprised, by totals", by_totals if state.surprised is None else (), "records")
            case Engagement() if entry.step:
                self._keep(facts.of_attempt(state, f" at attempt {entry.step} to seize"))
            case Engagement():
                self._engagements += 1
                self._keep(facts.of_engagement(state, f" in engagement {self._engagements}" * self._several))
            case Scramble():
                self._keep(facts.of_scramble(state))
            case None:
                self._several = True

    def _keep(self, found: Iterable[Fact]) -> None:
        self._facts.update((fact.label, fact) for fact in found)

    def _note(self, label: str, value: object, weight: Weight = "outcome") -> None:
        self.passing[label] = value, weight
        self.changed.append(label)

    def _note_fight(self, fight: Fight) -> None:
        """The work for a step goes by what that step changes."""
        before = self._fight.order if self._fight else ()
        places = list(
            compress(range(len(fight.order)), map(is_not, fight.order, chain(before, repeat(None))))
        )
        if len(before) != len(fight.order) or any(fight.order[at].name != before[at].name for at in places):
            self._note("The order", fight.names)
        for fighter in map(fight.order.__getitem__, places):
            if self.passing.get(label := f"State of {fighter.name}", (None,))[0] is not fighter:
                self._note(label, fighter, "records")
                self._note(f"Defense of {fighter.name}", gurps.defense(fighter, fight.readings))
                self._note(f"Recovery roll of {fighter.name}", recovery_roll(fighter, fight.readings))
        now = gurps.up(fight)
        self._note("Up", now and now.fighter.name)
        self._note(
            "The maneuver forced on whoever is up", now and now.restriction and now.restriction.maneuver
        )
        for name in _BOOKKEEPING:
            self._note(f"The fight's {name.replace('_', ' ')}", getattr(fight, name), "records")

    def _add_step(self, entry: Entry, fight: Fight) -> None:
        self._fight = fight
        if entry.command is None:
            self._keep([Fact("Opening order", fight.names)])
        if entry.refused:
            self._refused.append(f"step {entry.step}")
        if entry.cascade:
            self._keep(facts.of_cascade(entry, fight.readings))
        for turn in entry.turns:
            taken = intern(f"{turn.who} ({maneuver_name(turn.maneuver)})")
            self._rounds.setdefault(turn.round, []).append(taken)

    def close(self, *, finished: bool, error: InputError | None = None) -> None:
        """Of a fight that stopped short, only what the rest of it cannot change is kept."""
        self._finished = finished
        if error:
            is_fault = error.field in POINTS or isinstance(error, OverBudget)
            self._keep([Fact(FAULT if is_fault else "What stops the case", (str(error),))])
        if fight := self._fight:
            rounds = (each for each in self._rounds.items() if finished or each[0] < fight.round)
            self._keep(Fact(f"Round {number}", tuple(turns)) for number, turns in rounds)
            if finished:
                self._keep([Fact("Refused steps", tuple(self._refused)), *facts.of_ending(fight)])

    def _items(self, label: str) -> tuple[str, ...] | None:
        if label in self._facts:
            return self._facts[label].items
        return () if self._finished else None

    def beside(self, other: "Account") -> list[FactPair]:
        longer, shorter = sorted((self._facts, other._facts), key=len, reverse=True)
        return [
            FactPair(label, fact.weight, self._items(label), other._items(label))
            for label, fact in {**longer, **shorter}.items()
        ]


def differences(label: str, weight: Weight, ours: object, theirs: object) -> Iterator[FactPair]:
    """Where two values of a passing fact differ. A fighter is gone through field by field."""
    if ours == theirs:
        return
    if isinstance(ours, Fighter | gurps.Combatant | Stunned) and type(ours) is type(theirs):
        for name in (each.name for each in fields(ours)):
            part = f"{label}, {name.replace('_', ' ')}"
            yield from differences(part, weight, getattr(ours, name), getattr(theirs, name))
    elif (left := _items(ours)) != (right := _items(theirs)):
        yield FactPair(label, weight, left, right)


def _items(value: object) -> tuple[str, ...]:
    match value:
        case None:
            return ()
        case bool():
            return ("yes" if value else "no",)
        case Rolled():
            return (f"{value.total} on {value.roll}",)
        case tuple():
            return tuple(chain.from_iterable(map(_items, value)))
    return (str(value),)
