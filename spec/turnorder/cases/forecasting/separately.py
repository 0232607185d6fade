"""Who acts in each round, with combatants followed separately wherever they do not affect each other.

Through a script, what only a combatant's own steps read is kept apart from the fight, as odds of its own.
After the script nobody affects anybody, so each plays on alone.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from itertools import chain, product
from math import prod
from random import Random
from typing import NamedTuple

from turnorder.cases.case import GurpsCase, repeats
from turnorder.cases.forecasting.throws import CERTAIN, Weighted, every_throw, merged, openings
from turnorder.cases.forecasting.ties import untied
from turnorder.cases.forecasting.whole_fights import ACT, check_length, goes_on
from turnorder.cases.play.gurps import check_name_is_new
from turnorder.dice import Roll, RollsNeeded
from turnorder.engine import Source, first_of, no_dice
from turnorder.frozen import FrozenDict
from turnorder.gurps import Act, Command, Fight, Fighter, Gather, Join, MoveDown, Trigger
from turnorder.gurps.commands import names_in
from turnorder.gurps.play import Record, play
from turnorder.gurps.state import Maneuver, Stunned
from turnorder.gurps.turns.turn import up
from turnorder.progress import Pulse


class Own(NamedTuple):
    """What no step reads of a fighter unless it is about that fighter."""

    stun: Stunned | None = None
    just_recovered: bool = False
    latest: Maneuver | None = None
    acted_in: int = 0
    """The latest round in which it took a maneuver other than Do Nothing."""

    def put_into(self, fight: Fight, name: str) -> Fight:
        if (place := fight.place_of(name)) is None:
            return fight
        fighter = replace(
            fight.order[place], stun=self.stun, just_recovered=self.just_recovered, latest=self.latest
        )
        return fight.with_fighter(place, fighter)

    @classmethod
    def of(cls, fighter: Fighter | None, acted_in: int = 0) -> "Own":
        return (
            cls(fighter.stun, fighter.just_recovered, fighter.latest, acted_in)
            if fighter
            else cls(acted_in=acted_in)
        )


OwnOdds = frozenset[tuple[Own, Fraction]]


class World(NamedTuple):
    fight: Fight
    own: FrozenDict[str, OwnOdds] = FrozenDict()
    """By name, for those who have had a step. Their fighters hold none of it."""

    def odds_of(self, name: str) -> OwnOdds:
        return self.own.get(name) or frozenset({(Own.of(_named(self.fight, name)), CERTAIN)})


def _named(fight: Fight, name: str) -> Fighter | None:
    return None if (place := fight.place_of(name)) is None else fight.order[place]


@dataclass
class Tally:
    """What has been counted so far."""

    rounds: int
    pulse: Pulse
    acts: dict[str, dict[int, Fraction]] = field(default_factory=dict)
    maneuvers: dict[str, Fraction] = field(default_factory=dict)
    states: int = 1
    """The whole fight has at least so many."""

    def add(self, name: str, acts: Mapping[int, Fraction], maneuvers: Fraction, weight: Fraction) -> None:
        ours = self.acts.setdefault(name, {})
        for round, chance in acts.items():
            ours[round] = ours.get(round, 0) + weight * chance
        self.maneuvers[name] = self.maneuvers.get(name, 0) + weight * maneuvers

    def count(self, record: Record, acted_in: dict[str, int], weight: Fraction) -> None:
        self.pulse()
        for turn in record.turns:
            if turn.maneuver != "do-nothing" and turn.round <= self.rounds:
                is_first = acted_in.get(turn.who) != turn.round
                self.add(turn.who, {turn.round: CERTAIN} if is_first else {}, CERTAIN, weight)
                acted_in[turn.who] = turn.round


def tally(case: GurpsCase, rounds: int, pulse: Pulse) -> Tally:
    """Plain acts that end a script would follow anyway. Only some other act makes the order matter."""
    length = len(script := case.script or ())
    while length and isinstance(last := script[length - 1], Act) and replace(last, times=1) == ACT:
        length -= 1
    order_matters = any(isinstance(step, Act) for step in script[:length])
    fixed: Source = no_dice if order_matters else partial(_any_order, Random(0))
    counts, crowd = Tally(rounds, pulse), sum(each.count for each in case.combatants)

    def after_script() -> Iterator[tuple[World, Fraction]]:
        for each, weight in untied(case) if order_matters else [(case, CERTAIN)]:
            worlds = merged(
                ((World(fight), weight * chance) for fight, chance in openings(each, fixed, pulse)), crowd
            )
            for number, step in enumerate((each.script or ())[:length], 1):
                for world, _ in worlds:
                    check_name_is_new(world.fight, step, number)
                for _ in range(repeats(step)):
                    worlds = merged(_stepped(worlds, step, fixed, counts), crowd)
            yield from worlds

    _play_on_alone(after_script(), counts)
    return counts


def _any_order(random: Random, roll: Roll) -> int | None:
    return roll.dice.thrown_by(random.randint) if roll.purpose in ("tie-break", "initiative") else None


def _stepped(
    worlds: Weighted[World], command: Command, fixed: Source, counts: Tally
) -> Iterator[tuple[World, Fraction]]:
    for world, weight in worlds:
        outcomes = list(_outcomes(world, command, fixed, counts, weight))
        (first, own), _ = outcomes[0]
        if len(own) == 1 and all(fight == first for (fight, _), _ in outcomes[1:]):
            (name,) = own
            odds = frozenset(merged((each[name], chance) for (_, each), chance in outcomes))
            yield World(first, FrozenDict({**world.own, name: odds})), weight
            continue
        for (fight, own), chance in outcomes:
            known = {name: frozenset({(each, CERTAIN)}) for name, each in own.items()}
            yield World(fight, FrozenDict({**world.own, **known})), weight * chance


def _outcomes(
    world: World, command: Command, fixed: Source, counts: Tally, weight: Fraction
) -> Iterator[tuple[tuple[Fight, dict[str, Own]], Fraction]]:
    """Each way that a step can go: the fight, and apart from it the `Own` of those whom it was about."""
    names = _whom_it_is_about(world.fight, command)
    for guess in product(*map(world.odds_of, names)):
        before, acted_before = world.fight, {}
        for name, (own, _) in zip(names, guess, strict=True):
            before, acted_before[name] = own.put_into(before, name), own.acted_in
        for record, throw in every_throw(partial(_played, before, command, fixed)):
            chance, acted_in, after, owns = (
                prod((p for _, p in guess), start=throw),
                dict(acted_before),
                record.after,
                {},
            )
            counts.count(record, acted_in, weight * chance)
            for name in acted_in:
                owns[name] = Own.of(_named(after, name), acted_in[name])
                after = Own().put_into(after, name)
            yield (after, owns), chance


def _played(fight: Fight, command: Command, fixed: Source, dice: Source) -> Record | RollsNeeded:
    return play(fight, command, first_of(dice, fixed))


def _whom_it_is_about(fight: Fight, command: Command) -> list[str]:
    """Moving down and gathering read nothing that is anyone's own."""
    names = [] if isinstance(command, MoveDown | Gather) else list(chain(*names_in(command).values()))
    if isinstance(command, Join) and isinstance(command.combatant, str):
        names.append(command.combatant)
    if isinstance(command, Act | Trigger) and (now := up(fight)):
        names.append(now.fighter.name)
    return list(dict.fromkeys(names))


def _play_on_alone(worlds: Iterable[tuple[World, Fraction]], counts: Tally) -> None:
    """Those who stand alike, as copies mostly do, are played once."""
    played: dict[World, Tally] = {}
    for world, weight in worlds:
        states = 1
        for each in world.fight.away:
            if not each.combatant.left_behind:
                counts.add(each.name, {}, Fraction(0), weight)
        for place, each in enumerate(world.fight.order):
            alone = _alone(world, place)
            if (own := played.get(alone)) is None:
                own = played[alone] = _played_alone(alone, counts)
            counts.add(
                each.name,
                own.acts.get(alone.fight.order[0].name, {}),
                sum(own.maneuvers.values(), Fraction(0)),
                weight,
            )
            states *= own.states
        counts.states = max(counts.states, states)


def _alone(world: World, place: int) -> World:
    """A fight of just this one. It keeps its name only for a house rule, which might read that."""
    fight, fighter = world.fight, world.fight.order[place]
    odds, is_unfinished = world.odds_of(fighter.name), fight.unfinished == fighter.name
    name = fighter.name if fight.readings.recovery != "standard" else "anyone"
    fighter = replace(
        fighter,
        combatant=replace(fighter.combatant, name=name, tie_dice=()),
        wave=name,
        number=1,
        initiative=None,
        entered_as=None,
        spare_tie_dice=(),
    )
    readings = (
        fight.readings
        if fight.readings.turn_order == "individual"
        else replace(fight.readings, turn_order="individual")
    )
    alone = Fight(readings, (fighter,), round=fight.round, marker=int(fight.is_above_marker(place)))
    if is_unfinished:
        alone = replace(alone, unfinished=name, maneuvers_left=fight.maneuvers_left)
    return World(alone, FrozenDict({name: odds}))


def _played_alone(alone: World, whole: Tally) -> Tally:
    check_length(alone.fight, whole.rounds)
    counts, worlds, ends = Tally(whole.rounds, whole.pulse), [(alone, CERTAIN)], set[object]()
    while worlds:
        going = []
        for world, chance in worlds:
            if goes_on(world.fight, counts.rounds):
                going.append((world, chance))
            else:
                (odds,) = world.own.values()
                ends.update((world.fight, own._replace(acted_in=0)) for own, _ in odds)
        worlds = merged(_stepped(going, ACT, no_dice, counts))
    counts.states = len(ends)
    return counts
