"""Lesson 8: haste, slowness and summons change what a turn holds, and never its place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from turnorder.gurps import Act, Combatant, Command, Haste, Join, Slow, Trigger, Turn, Up, defense, up
from turnorder.gurps.play import Record, begin, play
from turnorder.gurps.state import maneuver_name
from turnorder.gurps.turns.newcomers import SUMMONED
from turnorder.gurps.turns.tempo import ALL_OUT_ATTACK, HASTE, SLOW
from turnorder.gurps.turns.wait import WAIT_TRIGGER
from turnorder.house_rules import HouseRule
from turnorder.ruling import Reason, counted
from turnorder_widgets.lessons.cast import PARTY
from turnorder_widgets.lessons.controls import Setting, Slider, Switch
from turnorder_widgets.lessons.explorable import Answer, Explorable, Table, best_change, cached, first_best
from turnorder_widgets.lessons.fights import Chip, same_dice

FENCER, ORC, OGRE, WOLF, FOES = "Fencer", "Orc", "Ogre", "Wolf", "Foes"
CAST = (Combatant(ORC, FOES, 7.5), Combatant(FENCER, PARTY, 6.5), Combatant(OGRE, FOES, 4.5))
SERIES = {FENCER: 1, WOLF: 3, ORC: 2, OGRE: 4}
SPEEDS = ", ".join(f"{each.name.lower()} {each.basic_speed}" for each in CAST)
ROUNDS = range(1, 4)
PLOYS: dict[str, dict[str, Setting]] = {
    "Cure the ogre's slowness": {"slow": 0},
    "Have the orc Wait": {"waits": True},
}


@dataclass(frozen=True)
class Event:
    turn: Turn
    note: str
    exposed: bool
    """Whether it is a blow that the fencer cannot defend against."""


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def rounds(count: int) -> str:
    return counted(count, "round") if count else "none"


class HasteAndSlow(Explorable):
    name = "haste-and-slow"
    title = "Haste, slow and summons"
    question = "Can haste make a reckless attack safe?"
    story = (
        "The spell _Great Haste_ gives our fencer two maneuvers, back to back. The _slowed_ ogre loses every "
        "other turn. A _summoned_ wolf appears in round 1.",
        "An _All-Out Attack_ hits harder, but leaves her no _defense_ until her next maneuver. So she "
        "makes it first, and follows it at once with a plain Attack.",
    )
    usually = ("Everyone goes in order of Basic Speed, but the wolf must sit out its first round.",)
    asked = "Which change gives her foes the most blows at her while she has no defense?"
    choices = (*PLOYS, "Neither adds any")
    stacked = True
    alt_text = "A timeline of three rounds, marking each blow that the fencer cannot defend against."
    rules = (HASTE, SLOW, SUMMONED, ALL_OUT_ATTACK, WAIT_TRIGGER)
    consults = ("turn_order", "summon_first_acts")
    remember = (
        "Magic changes what a turn holds, never where it falls. Only a Wait gets between hasted maneuvers."
    )

    haste = Slider("Fencer's haste", 0, ROUNDS[-1], ROUNDS[-1], rounds)
    slow = Slider("Ogre's slowness", 0, ROUNDS[-1], ROUNDS[-1], rounds)
    wolf = Slider("Wolf's Basic Speed", 4, 8, 6)
    trick = Switch("She opens with All-Out Attack", on=True)
    waits = Switch("The orc Waits for her")

    def _next_command(self, now: Up) -> Command:
        fighter = now.fighter
        if fighter.name == FENCER and now.begins_slot:
            if fighter.hasted != (now.round <= self.haste):
                return Haste(FENCER, not fighter.hasted)
            return Act("all-out-attack" if self.trick else None)
        if fighter.name == OGRE and fighter.slowed != (now.round <= self.slow):
            return Slow(OGRE, not fighter.slowed)
        return Act("wait", "attack", "the fencer strikes") if fighter.name == ORC and self.waits else Act()

    def records(self) -> Iterator[Record]:
        fight = begin(CAST, None, self.gurps, same_dice).fight
        yield (last := play(fight, Join(Combatant(WOLF, PARTY, self.wolf), "summoned"), same_dice))
        while True:
            if any(turn.who == FENCER for turn in last.turns) and any(it.wait for it in last.after.order):
                yield (last := play(last.after, Trigger(ORC), same_dice))
            if (now := up(last.after)) is None or now.round > ROUNDS[-1]:
                return
            yield (last := play(last.after, self._next_command(now), same_dice))

    @cached
    def events(self) -> tuple[Event, ...]:
        found = []
        for record in self.records():
            fencer = next(each for each in record.after.order if each.name == FENCER)
            helpless = defense(fencer, record.after.readings) == "none"
            for turn in record.turns:
                blow = turn.who in (ORC, OGRE) and turn.maneuver == "attack"
                note = {"do-nothing": "slowed", "all-out-attack": "drops her guard"}.get(turn.maneuver, "")
                if blow:
                    note = "NO DEFENSE" if helpless else "she can defend"
                found.append(Event(turn, note, blow and helpless))
        return tuple(event for event in found if event.turn.round in ROUNDS)

    def exposed(self) -> int:
        return sum(event.exposed for event in self.events())

    def acts(self, name: str) -> int:
        return sum(it.turn.who == name and it.turn.maneuver != "do-nothing" for it in self.events())

    def answer(self) -> Answer:
        now, (cured, waiting) = self.exposed(), (self.but(**ploy).exposed() for ploy in PLOYS.values())
        return Answer(
            best_change(now, (cured, waiting)),
            f"She faced {counted(now, 'blow')} with no defense. Curing the ogre makes that {cured}, and the "
            f"orc's Wait {waiting}. Only a Wait can strike between two hasted maneuvers.{self._luck}",
            [*PLOYS.values()][first_best((cured, waiting))],
        )

    def charts(self) -> Sequence[Markup]:
        return [self._round(round_) for round_ in ROUNDS]

    def _round(self, round_: int) -> Markup:
        sits_out = not any((it.turn.who, it.turn.round) == (WOLF, round_) for it in self.events())
        chips = [Chip(WOLF, "appears", "and sits out", SERIES[WOLF], "gone")] if sits_out else []
        for event in self.events():
            if (turn := event.turn).round == round_:
                what, look = maneuver_name(turn.maneuver), "marked" if event.exposed else ""
                chips.append(Chip(turn.who, what, event.note, SERIES[turn.who], look))
        below = f"Basic Speeds: {SPEEDS}" if round_ == ROUNDS[-1] else ""
        return self.template("strip.html", heading=f"Round {round_}", count="", groups={below: chips})

    @property
    def _luck(self) -> str:
        order = self.gurps.turn_order
        rolled = order.dice if isinstance(order, HouseRule) else order.startswith("rolled")
        return " The order is rolled, so this is just one way that it can fall." if rolled else ""

    def sentence(self) -> str:
        return (
            f"In {len(ROUNDS)} rounds the fencer attacks **{times(self.acts(FENCER))}**, and faces "
            f"**{counted(self.exposed(), 'blow')}** with no defense. The ogre acts "
            f"{times(self.acts(OGRE))} and the wolf {times(self.acts(WOLF))}.{self._luck}"
        )

    def numbers(self) -> Table:
        rows = [
            (it.turn.round, it.turn.who, maneuver_name(it.turn.maneuver), it.note) for it in self.events()
        ]
        return Table("Every maneuver, in order", ("Round", "Who", "Maneuver", "Note"), rows)

    def working(self) -> Sequence[Reason]:
        return [record.why for record in self.records() if record.after.round == 1]
