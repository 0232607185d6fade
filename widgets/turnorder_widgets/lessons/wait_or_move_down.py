"""Lesson 7: two legal ways to act after a slower friend, and one that is banned."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from markupsafe import Markup

from turnorder.gurps import Act, Combatant, MoveDown, Trigger, Turn
from turnorder.gurps.order import MOVE_DOWN
from turnorder.gurps.rank import RANK
from turnorder.gurps.state import Maneuver, maneuver_name
from turnorder.gurps.waiting import RESPONSES, WAIT_DECLARE, WAIT_TRIGGER
from turnorder.ruling import Reason, counted, listed
from turnorder_widgets.lessons.controls import Choice, Slider
from turnorder_widgets.lessons.explorable import Explorable, Guess
from turnorder_widgets.lessons.fights import Play
from turnorder_widgets.lessons.rulings import PARTY
from turnorder_widgets.parts.charts import chip, layer, path, text
from turnorder_widgets.parts.timeline import History, timeline

SCOUT, ORC, KNIGHT = "Scout", "Orc", "Knight"
CAST = (Combatant(SCOUT, PARTY, 7), Combatant(ORC, "Orcs", 6), Combatant(KNIGHT, PARTY, 5))
SERIES = {SCOUT: 1, ORC: 2, KNIGHT: 0}
PLANS: dict[Maneuver, str] = {"attack": "Attack", "move": "Move", "aim": "Aim"}
WAIT, DOWN, UP = WAYS = ("She Waits", "She moves down", "She moves down, then back up (banned)")

ROUNDS = 3
BEATS = ("its start", "the orc's turn", "the knight's turn", "its end")
"""The columns of one round, shared by the three fights so that they can be compared."""
LEFT, COLUMN, ROW = 4, 71, 100
BACKDROP = layer(
    (text(LEFT, 18 + ROW * row, way, "strong halo") for row, way in enumerate(WAYS)),
    (
        layer(
            path([(x + 2, 310), (x + 2, 316), (x + 4 * COLUMN - 6, 316), (x + 4 * COLUMN - 6, 310)], "axis"),
            text(x + 2 * COLUMN, 334, f"Round {round_}", "quiet middle"),
        )
        for round_, x in enumerate(range(LEFT, 4 * COLUMN * ROUNDS, 4 * COLUMN), 1)
    ),
    text(430, 355, "Time →", "quiet middle"),
)


def moment(time: int) -> str:
    round_, beat = divmod(time - 1, len(BEATS))
    return f"round {round_ + 1}, {('start', 'orc', 'knight', 'end')[beat]}"


@cache
def played(way: str, plan: Maneuver) -> Play:
    play = Play(CAST)
    if way != WAIT:
        play.attempt(MoveDown(SCOUT, KNIGHT))
    elif not play.attempt(Act("wait", plan, "the knight has gone through")):
        play.attempt(Act("do-nothing"))
    while play.up.round <= ROUNDS:
        name = play.up.fighter.name
        play.attempt(Act(plan if name == SCOUT else None))
        if name == KNIGHT and play.fight.order[0].wait:
            play.attempt(Trigger(SCOUT))
        if way == UP and name == SCOUT and play.fight.round == 1:
            # No command moves anyone up, so the order is forged, and the rules carry on from there.
            *others, scout = play.fight.order
            play.fight = replace(play.fight, order=(scout, *others))
    return play


@dataclass(frozen=True)
class Beat:
    time: int
    turn: Turn


@cache
def beats(way: str, plan: Maneuver) -> tuple[Beat, ...]:
    found: list[Beat] = []
    for entry, _ in played(way, plan).moments:
        for turn in entry.turns:
            late = bool(found) and (found[-1].turn.who, found[-1].turn.round) == (KNIGHT, turn.round)
            column = {ORC: 2, KNIGHT: 3}.get(turn.who, 4 if late else 1)
            found.append(Beat(len(BEATS) * (turn.round - 1) + column, turn))
    return tuple(found)


def done(way: str, plan: Maneuver, time: int) -> int:
    """How often the scout has carried out her plan by then."""
    return sum((it.turn.who, it.turn.maneuver) == (SCOUT, plan) for it in beats(way, plan) if it.time <= time)


class WaitOrMoveDown(Explorable):
    name = "wait-or-move-down"
    title = "Wait or move down?"
    question = "How do you act after a slower friend?"
    story = (
        "In each _round_ everyone takes one action, or _maneuver_, highest Basic Speed first. Our quick scout "
        "is stuck behind the slow knight in a doorway.",
        "She can _Wait_: name a response now, and take it once he has gone through. Or she can _move down_ "
        "below him in the order, for the rest of the fight.",
    )
    pictured = "Three timelines of one fight: the scout Waits, moves down, or moves down and back up."
    rules = (RANK, WAIT_DECLARE, WAIT_TRIGGER, MOVE_DOWN)
    remember = (
        "A Wait keeps your place but limits what you can do. Moving down lets you do anything, but it is for "
        "good: moving back up would hand you two turns in a row."
    )

    time = Slider("Time", 1, ROUNDS * len(BEATS), 6, moment)
    plan = Choice("The scout wants to", PLANS)

    @staticmethod
    def guess() -> Guess:
        end_of_round = len(BEATS)
        return Guess(
            "She wants to Move through the door as soon as the knight has. Which way lets her?",
            {"A Wait": done(WAIT, "move", end_of_round), "Moving down": done(DOWN, "move", end_of_round)},
            f"Only **moving down**. A Wait's response must be {listed(map(maneuver_name, RESPONSES), 'or')}, so "
            "the rules refuse this one and she has to stand idle.",
            {"plan": "move", "time": end_of_round},
        )

    def chart(self) -> Sequence[Markup]:
        x = LEFT + COLUMN * self.time - 2
        now = layer(path([(x, 26 + ROW * row), (x, 90 + ROW * row)], "guide") for row in range(len(WAYS)))
        return BACKDROP, *(layer(self._strip(row, way)) for row, way in enumerate(WAYS)), now

    def _strip(self, row: int, way: str) -> Iterator[Markup]:
        top, count = ROW * row, counted(done(way, self.plan, self.time), PLANS[self.plan])
        refused = any(entry.refused for entry, _ in played(way, self.plan).moments)
        yield text(854, top + 19, f"{count} so far", "figure last", 1)
        if refused:
            yield text(100, top + 18, f"Refused: a Wait cannot {PLANS[self.plan]}", "strong", 2)
        for beat in beats(way, self.plan):
            who, what = beat.turn.who, maneuver_name(beat.turn.maneuver).removeprefix("Do ")
            look = "tint" if beat.time <= self.time else "gone"
            yield chip(LEFT + COLUMN * (beat.time - 1), top + 32, COLUMN - 4, (who, what), SERIES[who], look)

    def sentence(self) -> str:
        waited, down, up = (done(way, self.plan, self.time) for way in WAYS)
        round_, beat = divmod(self.time - 1, len(BEATS))
        extra = "an extra turn before the orc's next" if up > down else "no more just now"
        return (
            f"In round {round_ + 1}, by {BEATS[beat]}, she has taken **{counted(waited, PLANS[self.plan])}** by "
            f"Waiting and **{down}** by moving down. Moving back up would make it **{up}**: {extra}."
        )

    def numbers(self) -> Markup:
        return Markup("").join(
            Markup("<h3>{}</h3>{}").format(way, timeline(History(played(way, self.plan).moments)))
            for way in WAYS
        )

    def working(self) -> Sequence[Reason]:
        climber = Play(CAST)
        climber.attempt(MoveDown(SCOUT, KNIGHT))
        climber.attempt(MoveDown(SCOUT, ORC))
        waits = (entry for entry, fight in played(WAIT, self.plan).moments if fight.round == 1)
        return [entry.why for entry in waits] + [entry.why for entry, _ in climber.moments[1:]]
