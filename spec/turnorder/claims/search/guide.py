"""Steers random tries towards the cases that get furthest into a claim's own code.

Chance alone seldom brings three rare things together. So the guide notes the trail of each case, and varies
the cases that reached the rarest places.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import filterfalse, islice
from random import Random
from typing import Any, TypeVar

from turnorder.choices import Choices
from turnorder.claims.search.draw import Key, Seeded
from turnorder.claims.search.fights import AFRESH, Fights, Moment, way_to
from turnorder.claims.search.swarm import SIDES
from turnorder.claims.search.trail import Place, Trail
from turnorder.claims.search.worlds import Subject, World

T = TypeVar("T")

_UNGUIDED = 0.25


@dataclass(slots=True)
class _Lead:
    """One case that reached some place."""

    subject: Subject
    steps: int
    draw: Seeded
    choices: int
    """How many its try had made by then."""


class Guide:
    def __init__(self, world: World, readings: Sequence[Choices], seed: int | None) -> None:
        self.tries = 0
        self.spent = 0.0
        """The effort so far, in fresh tries. A variation counts for more or less, by its length."""
        self._world, self._readings, self._random = world, readings, Random(seed)
        self._fresh_tries = self._fresh_cost = self._steps = 0
        self._draw = Seeded(self._random)
        self._leads = defaultdict[Place, dict[int, _Lead]](dict)
        """For each place, a case of each size. A small fight may have too few in it to get further."""
        self._times = Counter[Place]()
        """How many tries have reached each place, or set out from it."""
        self._reached = set[Place]()
        """By this try."""

    def one_try(self) -> Iterator[Subject]:
        """The cases of a fresh try or, most of the time, of a variation on a rare one."""
        random, rare = self._random, {it: n**-2 for it, n in self._times.items() if n < 0.9 * self.tries}
        self._reached, self._steps, self.tries = set(), 0, self.tries + 1
        if is_fresh := not rare or random.random() < _UNGUIDED:
            cases = self._anew(Seeded(random))
        else:
            (place,) = random.choices(list(rare), list(rare.values()))
            self._times[place] += 1
            leads = list(self._leads[place].values())
            lead = random.choice(leads) if leads[1:] else leads[0]
            onward = self._going_on(lead) if random.random() < 0.7 else None
            cases = onward or islice(self._anew(self._varied(lead)), lead.steps + random.choice((0, 2, 8)))
        done, cost = self._steps, 0
        for subject in cases:
            self._steps += 1
            cost = 4 + self._steps - done if done else _cost(subject, self._steps)
            yield subject
        self._fresh_tries += is_fresh
        self._fresh_cost += is_fresh * cost
        self.spent += 1 if is_fresh else max(4, cost) * self._fresh_tries / self._fresh_cost

    def _anew(self, draw: Seeded) -> Iterator[Subject]:
        self._draw = draw
        yield from self._world.wide(draw, self._world.start(draw, draw.pick("readings", self._readings)))

    def _varied(self, lead: _Lead) -> Seeded:
        """The same steps, but some other topics afresh: mostly those that were off, to keep what it had."""
        random, share = self._random, self._random.choice((0.1, 0.2, 0.4, 0.7))
        made = dict(islice(lead.draw.made.items(), lead.choices))
        topics = dict.fromkeys(key[1] for key in made if _step_of(key) < 0)
        changed = {
            it for it in topics if random.random() < (share if it in lead.draw.off else share / 3 + 0.05)
        }
        kept = {key: it for key, it in made.items() if key[1] not in changed or _step_of(key) >= 0}
        if random.random() < 0.3:  # One side's alone, since the other may have what is wanted of that topic.
            side, changed = ("", random.choice(SIDES)), {it for it in topics if random.random() < 0.3}
            kept = {key: it for key, it in made.items() if key[1] not in changed or key[0] != side}
        return Seeded(random, kept, changed if random.random() < 0.8 else ())

    def _going_on(self, lead: _Lead) -> Iterator[Subject] | None:
        """A fight goes on another way: from there, from a step or two before, or from any step."""
        if not (isinstance(self._world, Fights) and isinstance(lead.subject, Moment)):
            return None
        random = self._random
        self._steps = max(1, lead.steps - random.choice((0, 0, 0, 1, 2, random.randrange(lead.steps))))
        kept = {
            key: it for key, it in islice(lead.draw.made.items(), lead.choices) if _step_of(key) < self._steps
        }
        draw = self._draw = Seeded(random, {**kept, (self._steps, AFRESH, 1): 0.5})
        draw.made, draw.off = kept, lead.draw.off
        past = way_to(lead.subject)[1][self._steps - 1]
        return islice(self._world.wide(draw, past, self._steps), random.choice((4, 8, 16, 40)))

    def watching(self, judge: Callable[[Any], T]) -> Callable[[Subject], T]:
        """The same judge, with note taken of where it goes."""

        def watched(subject: Subject) -> T:
            trail = Trail()
            answer = trail.following(judge, subject)
            if not self._reached.issuperset(trail.places):
                self._note(list(filterfalse(self._reached.__contains__, trail.places)), subject)
            return answer

        return watched

    def _note(self, places: list[Place], subject: Subject) -> None:
        """A dearer try seldom takes the place of a cheaper one, or the cases would grow without end."""
        self._reached.update(places)
        cost, luck = _cost(subject, self._steps), self._random.random()
        here = _Lead(subject, self._steps, self._draw, len(self._draw.made))
        size = min(_people(subject) // (4 if isinstance(subject, Moment) else 3), 2)
        for place in places:
            self._times[place] += 1
            lead = self._leads[place].setdefault(size, here)
            if luck < (_cost(lead.subject, lead.steps) / cost) ** 4:
                self._leads[place][size] = here


def _step_of(key: Key) -> int:
    """The step of a fight that a choice was for, or else -1. A newcomer's fields are for that and a side."""
    owner = key[0][0] if isinstance(key[0], tuple) else key[0]
    return owner if isinstance(owner, int) else -1


def _people(subject: Subject) -> int:
    if isinstance(subject, Moment):
        return len(subject.after.order)
    members = subject.case.combatants if subject.case.game == "gurps" else subject.case.characters
    return sum(each.count for each in members)


def _cost(subject: Subject, steps: int) -> int:
    """Roughly, in steps, what it takes to play a case."""
    if isinstance(subject, Moment):
        return 4 + steps + _people(subject) + len(subject.after.away)
    return 6 + len(subject.log) + _people(subject)
