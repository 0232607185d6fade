"""A case played under several sets of readings at once, and how each differs from the first."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from turnorder.cases.case import Chosen
from turnorder.cases.comparison.account import Account, FactPair, differences
from turnorder.cases.comparison.consulted import watched
from turnorder.cases.comparison.facts import Weight
from turnorder.cases.comparison.rerun import ExtraRoll, Rerunner
from turnorder.cases.play.dice_source import MissingRoll
from turnorder.cases.play.log import Entry
from turnorder.cases.play.runner import moments
from turnorder.choices import Choice
from turnorder.gurps.state import maneuver_name
from turnorder.progress import Pulse
from turnorder.validation import InputError

_MOST_KEPT = 100
"""Of the differences in state of each weight. One is enough for a verdict."""


@dataclass(frozen=True, slots=True)
class Contrast:
    rows: tuple[FactPair, ...]
    """Every fact, whether or not it differs, and such differences in state as tell more than they do."""
    extra: tuple[ExtraRoll, ...]
    """The rolls that it needs beyond those of the first."""
    is_consulted: bool = True
    """Whether the first reads a reading in which they differ."""


class _Rerun:
    """`consulted`, if given, gains the name of each reading that is read."""

    def __init__(self, rerunner: Rerunner, chosen: Chosen, consulted: set[str] | None = None) -> None:
        self._rerunner, self._chosen, self._consulted = rerunner, chosen, consulted
        self.account = Account()
        self.extra: list[ExtraRoll] = []

    def entries(self) -> Iterator[Entry]:
        try:
            case, dice = self._rerunner.prepared(self._chosen)
            self.extra = dice.rolls
            if self._consulted is not None:
                case = watched(case, self._consulted)
            self.account.begin(case)
            for entry, state in moments(case, dice):
                self.account.add(entry, state)
                yield entry
        except InputError as error:
            if error.field in self._rerunner.supplied:
                raise
            self.account.close(finished=False, error=None if isinstance(error, MissingRoll) else error)
        else:
            self.account.close(finished=True)


class _Pair:
    """Two reruns, with the first moment at which each part of their state differs."""

    def __init__(self, own: _Rerun, other: _Rerun) -> None:
        self._own, self._other = own, other
        self._found: dict[Weight, dict[str, list[FactPair]]] = {"outcome": {}, "records": {}}
        self._in_step = True

    def compare(self, mine: Entry | None, theirs: Entry | None) -> None:
        # Once they take different turns, the facts tell the rest, and their moments no longer correspond.
        if not (mine and theirs and self._in_step):
            self._in_step = False
            return
        if (mine.refused, mine.turns) != (theirs.refused, theirs.turns):
            differing = FactPair(f"Step {mine.number}", "outcome", _happening(mine), _happening(theirs))
            self._found["outcome"][differing.label] = [differing]
            self._in_step = False
            return
        own, other = self._own.account, self._other.account
        when = f", after step {mine.number}" if mine.step else ""
        for label in dict.fromkeys(own.changed + other.changed):
            if label not in own.passing or label not in other.passing:
                continue  # Only one has that fighter, which the order shows.
            (ours, weight), (others, _) = own.passing[label], other.passing[label]
            found = self._found[weight]
            if ours != others and label not in found and len(found) < _MOST_KEPT:
                rows = differences(label, weight, ours, others)
                found[label] = [replace(row, label=row.label + when) for row in rows]

    def contrast(self) -> Contrast:
        rows = self._own.account.beside(self._other.account)
        # A roll that the case itself leaves to the odds is not asked for.
        left_open = {each.name for each in self._own.extra}
        asks = any(row.before is not None and row.after is None for row in rows)
        extra = (
            it for it in self._other.extra if it.name not in left_open and (asks or it.total is not None)
        )
        weights = {row.weight for row in rows if row.differs}
        shown, kept = ([row for each in it.values() for row in each] for it in self._found.values())
        if "outcome" not in weights:
            rows += shown or ([] if weights else kept)
        return Contrast(tuple(rows), tuple(extra))


def _happening(entry: Entry) -> tuple[str, ...]:
    turns = (f"{it.who} ({maneuver_name(it.maneuver)}, round {it.round})" for it in entry.turns)
    return ("refused",) if entry.refused else tuple(turns)


def side_by_side(
    rerunner: Rerunner, first: Mapping[str, Choice], changes: Sequence[Mapping[str, Choice]], pulse: Pulse
) -> list[Contrast]:
    """The case under `first`, beside itself with each of these changes to its readings.

    A change to a reading that it never consults is not played. The rest all take each step together, so that
    none has to remember its past states.
    """
    alone = _Rerun(rerunner, first, consulted := set[str]())
    for _ in alone.entries():
        pulse()
    same, own = replace(_Pair(alone, alone).contrast(), is_consulted=False), _Rerun(rerunner, first)
    reruns = {n: _Rerun(rerunner, {**first, **it}) for n, it in enumerate(changes) if consulted & it.keys()}
    pairs = {n: _Pair(own, each) for n, each in reruns.items()}
    if reruns:
        for mine, *entries in zip_longest(own.entries(), *(each.entries() for each in reruns.values())):
            pulse()
            for pair, theirs in zip(pairs.values(), entries, strict=True):
                pair.compare(mine, theirs)
    return [pairs[n].contrast() if n in pairs else same for n in range(len(changes))]
