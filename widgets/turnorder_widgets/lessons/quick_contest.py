"""Lesson 1: the bell curve of 3d6, and a Quick Contest rolled until it settles."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import log10
from random import Random

from markupsafe import Markup

from turnorder.dice import THREE_D6
from turnorder.gurps import contest, quick_contest, quick_contest_odds, success_chance
from turnorder.gurps.contest import LOSS, QUICK_CONTEST, SUCCESS, TIE, WIN, Check, succeeds
from turnorder.gurps.wording.contest import explain_check
from turnorder.house_rules import HouseRule
from turnorder.odds import Distribution, chances, percent
from turnorder.ruling import Reason, listed
from turnorder_widgets.lessons.cast import chart
from turnorder_widgets.lessons.controls import Slider
from turnorder_widgets.lessons.explorable import Answer, Explorable, Table, first_best
from turnorder_widgets.lessons.odds import CACHE
from turnorder_widgets.parts.charts.axes import Axis, Plot
from turnorder_widgets.parts.charts.figures import figure
from turnorder_widgets.parts.charts.marks import layer, text

MOST_ROLLS = 10_000

TOTALS = chances(lambda total: total, THREE_D6)
BELL = Plot(
    Axis("Total rolled", 2.5, 18.5, tuple((n, str(n)) for n in TOTALS)),
    Axis("Chance of that total", 0, 0.15, tuple((n / 100, f"{n}%") for n in (0, 5, 10, 15))),
)
TALLY = Plot(
    Axis("Contests rolled", 0, log10(MOST_ROLLS), tuple((n, f"{10**n:,}") for n in range(5))),
    Axis("Share won", 0, 1, ((0, "0%"), (0.5, "50%"), (1, "100%"))),
    right=392,
    bottom=160,
)
THIEVES = (5, 10, 15)
RESULTS = {WIN: "a win", TIE: "a tie", LOSS: "a loss"}

contest_odds = lru_cache(CACHE)(quick_contest_odds)


def gain(score: int) -> Fraction:
    """What +1 adds to the chance of success."""
    return success_chance(score + 1) - success_chance(score)


def points(chance: Fraction) -> str:
    return percent(chance).replace("%", " points")


@lru_cache(CACHE)
def bell(score: int) -> Markup:
    def series(total: int) -> int:
        return 1 if succeeds(score, total) else 3 if succeeds(score + 1, total) else 0

    marks = layer(
        (BELL.column(n, p, series(n), look="" if series(n) else "faint") for n, p in TOTALS.items()),
        text(BELL.left + 4, 42, f"Success {percent(success_chance(score))}", "strong", 1),
        text(
            BELL.right, 42, f"+1 adds {points(gain(score)) if gain(score) else 'nothing'}", "strong last", 3
        ),
        (BELL.label(n, p, "+1", 3, "strong") for n, p in TOTALS.items() if series(n) == 3),
    )
    return figure("One roll of three dice", BELL, marks)


@dataclass(frozen=True)
class Tally:
    """The contests rolled at one pair of scores."""

    rolls: int = 0
    wins: int = 0
    latest: tuple[int, int, int] | None = None
    """Both totals, and the result."""
    trace: tuple[tuple[int, float], ...] = ()
    """The share won after so many, noted more rarely as the axis closes up."""

    def after(self, mine: int, theirs: int, result: int) -> "Tally":
        rolls, wins, trace = self.rolls + 1, self.wins + (result == WIN), self.trace
        if not trace or rolls >= trace[-1][0] * 1.05:
            trace += ((rolls, wins / rolls),)
        return Tally(rolls, wins, (mine, theirs, result), trace)


class QuickContest(Explorable):
    name = "quick-contest"
    title = "3d6 and the Quick Contest"
    question = "When is +1 worth the most?"
    story = (
        "In GURPS, each skill has a _score_. To use it, roll three six-sided dice (_3d6_). A total of your "
        f"score or less succeeds. At any score, {contest.ALWAYS_SUCCEEDS} or less succeeds and "
        f"{contest.ALWAYS_FAILS} or more fails.",
    )
    usually = (
        "In a _Quick Contest_ two people roll. Success beats failure. Otherwise the better _margin_, score "
        "minus roll, wins.",
    )
    asked = (
        "Three thieves each add 1 to their score. Whose chance of success rises most, in percentage points?"
    )
    choices = tuple(f"Score {score}" for score in THIEVES)
    alt_text = "The chance of each total on three dice, the odds of the contest, and a tally of those rolled."
    rules = (SUCCESS, QUICK_CONTEST)
    consults = ("quick_contest",)
    remember = "Three dice crowd the middle, so +1 counts most at a middling score and in a close contest."
    buttons = {"1": "Roll once", "1000": "Roll 1,000 times"}  # noqa: RUF012

    score = Slider("Your score", 3, 18, 12)
    rival = Slider("Rival's score", 3, 18, 12)

    random = Random()
    tally = Tally()

    def odds(self, score: int) -> Distribution[int]:
        return contest_odds(score, self.rival, self.gurps)

    def adjusted(self) -> None:
        self.tally = Tally()

    def press(self, button: str) -> None:
        if self.tally.rolls >= MOST_ROLLS:
            self.tally = Tally()
        for _ in range(min(int(button), MOST_ROLLS - self.tally.rolls)):
            mine, theirs = (THREE_D6.thrown_by(self.random.randint) for _ in range(2))
            result = quick_contest(self.score, mine, self.rival, theirs, self.gurps)
            self.tally = self.tally.after(mine, theirs, result)

    def answer(self) -> Answer:
        gains = [*map(gain, THIEVES)]
        each = listed(f"{points(it)} from {score}" for score, it in zip(THIEVES, gains, strict=True))
        explanation = f"The extra point wins one more column of the chart, which adds {each}."
        return Answer(gains, explanation, {"score": THIEVES[first_best(gains)]})

    def charts(self) -> Sequence[Markup]:
        odds, tally = self.odds(self.score), self.tally
        marks = [
            TALLY.line([(0, odds[WIN]), (TALLY.across.high, odds[WIN])], 0, "line dashed"),
            text(TALLY.right, TALLY.y(odds[WIN]) - 9, f"True odds {percent(odds[WIN])}", "quiet last halo"),
        ]
        if tally.rolls:
            trace = [
                (log10(n), share) for n, share in (*tally.trace, (tally.rolls, tally.wins / tally.rolls))
            ]
            marks += [TALLY.line(trace, 1), TALLY.dot(*trace[-1], 1, 5)]
        else:
            marks.append(
                TALLY.label(2, 0.2 if odds[WIN] > 0.4 else 0.75, "Press Roll to begin", look="quiet")
            )
        exactly = chart(odds, "The Quick Contest, exactly")
        return bell(self.score), exactly + figure("Your wins so far", TALLY, layer(marks))

    def sentence(self) -> str:
        said = (
            f"At {self.score} against {self.rival}, you win **{percent(self.odds(self.score)[WIN])}** of "
            f"contests. With +1 you would win {percent(self.odds(self.score + 1)[WIN])}."
        )
        if (tally := self.tally).latest is None:
            return said
        mine, theirs, result = tally.latest
        return (
            f"{said} You rolled {mine} and your rival {theirs}: {RESULTS[result]}. So far you have won "
            f"{tally.wins:,} of {tally.rolls:,}, or **{percent(Fraction(tally.wins, tally.rolls))}**."
        )

    def numbers(self) -> Table:
        rows = [
            (n, percent(p), percent(success_chance(n)), *map(percent, self.odds(n).values()))
            for n, p in TOTALS.items()
        ]
        head = ("Number", "Rolled exactly", "Success at that score", "Win", "Tie", "Lose")
        return Table(f"Each total, and each score against a rival's {self.rival}", head, rows)

    def working(self) -> Sequence[Reason]:
        counted = ", ".join(f"{RESULTS[result]} {chance}" for result, chance in self.odds(self.score).items())
        reason = Reason(
            QUICK_CONTEST,
            f"Over every pair of rolls: {counted}.",
            reading=self.gurps.cite("quick_contest"),
            by_house_rule=isinstance(self.gurps.quick_contest, HouseRule),
        )
        if self.tally.latest is None:
            return [reason]
        mine, theirs, _ = self.tally.latest
        checks = Check("You", self.score, mine), Check("Your rival", self.rival, theirs)
        return [reason, *map(explain_check, checks)]
