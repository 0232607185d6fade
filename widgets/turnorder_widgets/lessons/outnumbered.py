"""Lesson 9: a lone hero's ranks fall with each opponent, and then run out."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from markupsafe import Markup

from turnorder.odds import percent
from turnorder.ruling import Reason, counted, listed
from turnorder.sword_noir import Character, Engagement, Quality, Readings, initiative
from turnorder.sword_noir.character import PER_RANK
from turnorder.sword_noir.engagement import DICE, TEST, TIED
from turnorder.sword_noir.outnumbered import AUTOMATIC_LOSS, OUTNUMBERED
from turnorder_widgets.lessons.cast import (
    GANG,
    HERO,
    NO_ROLL,
    RANKS,
    chart,
    modifier_words,
    rank_words,
    rule_name,
)
from turnorder_widgets.lessons.controls import Slider
from turnorder_widgets.lessons.explorable import Answer, Explorable, Table, cached, first_best
from turnorder_widgets.lessons.odds import attacks, engage
from turnorder_widgets.parts.charts.axes import Axis, Plot, steps
from turnorder_widgets.parts.charts.figures import figure
from turnorder_widgets.parts.charts.marks import layer

CROWDS = range(1, 9)
ORIGINAL, FLAT = Readings(outnumbered="downgrade"), Readings(outnumbered="flat")
THUGS = {count: Character("Thug", GANG, "minion", count=count) for count in CROWDS}

LADDER = Plot(
    steps("Dashed ranks are lost", ("Agility", "Footwork")),
    Axis("", 0, len(RANKS) - 1, tuple((rank, rank_words(rank)) for rank in range(len(RANKS)))),
    left=116,
)


class Outnumbered(Explorable):
    name = "outnumbered"
    title = "Outnumbered"
    game = "Sword Noir"
    question = "How many opponents are too many?"
    story = (
        "Now for Sword Noir. Each side rolls two ten-sided dice plus a _modifier_, and the higher total wins "
        "_initiative_: it attacks. Our hero adds a _Trait_, Agility, and a _Quality_ or talent, Footwork. "
        f"Each _rank_ above Average is +{PER_RANK}.",
        "Under the _original rule_, two or more opponents cost her a rank each. If she has too few ranks, "
        f"she loses without rolling. The designer's later _flat rule_ also takes off {PER_RANK} each, but "
        "always lets her roll.",
    )
    asked = "Thugs arrive one by one. Which of them takes the most off her chance of attacking?"
    choices = ("The second", "The third", "The fourth")
    alt_text = "The hero's ranks, and her chance of attacking against 1 to 8 opponents under each rule."
    rules = (DICE, TEST, TIED, OUTNUMBERED, AUTOMATIC_LOSS)
    consults = ("outnumbered",)
    remember = "Count your ranks above Average. Against a crowd any larger than that, you do not even roll."

    opponents = Slider("Opponents", CROWDS[0], CROWDS[-1], 2)
    agility = Slider("Agility", 0, len(RANKS) - 1, 1, rank_words)
    footwork = Slider("Footwork", 0, len(RANKS) - 1, 2, rank_words)

    @property
    def hero(self) -> Character:
        qualities = (Quality("Footwork", RANKS[self.footwork], "agility"),)
        return Character("The hero", HERO, agility=RANKS[self.agility], uses="agility", qualities=qualities)

    @cached
    def by_crowd(self) -> dict[Readings, dict[int, Engagement]]:
        """Under the rule in force, and then under the others."""
        hero, rules = self.hero, (self.noir, ORIGINAL, FLAT)
        return {rule: {count: engage(hero, thugs, rule) for count, thugs in THUGS.items()} for rule in rules}

    @property
    def tests(self) -> dict[Readings, dict[int, Engagement]]:
        return self.but(opponents=CROWDS[0]).by_crowd()

    def answer(self) -> Answer:
        tests = [self.tests[self.noir][count] for count in CROWDS[: len(self.choices) + 1]]
        odds = [*map(attacks, tests)]
        falls = [before - after for before, after in pairwise(odds)]
        worst = first_best(falls) + 1
        said = f"Under {rule_name(self.noir)}, her chance against 1 to {len(odds)} thugs is"
        explanation = f"{said} {listed(map(percent, odds))}."
        if not tests[worst].rolls:
            explanation += f" {self.choices[worst - 1]} is a **cliff**: she no longer gets a roll."
        return Answer(falls, explanation, {"opponents": CROWDS[worst]})

    @cached
    def curves(self) -> dict[str, dict[int, Fraction]]:
        return {
            _label(rule): {n: attacks(it) for n, it in tests.items()} for rule, tests in self.tests.items()
        }

    def charts(self) -> Sequence[Markup]:
        curves, at = self.but(opponents=CROWDS[0]).curves(), self.opponents
        notes = {(_label(rule), at): NO_ROLL for rule, tests in self.tests.items() if not tests[at].rolls}
        return (
            figure("Her ranks, under the original rule", LADDER, layer(self._towers())),
            chart(curves, "She attacks", across="Opponents", up="Chance", at=at, notes=notes),
        )

    def _towers(self) -> Iterator[Markup]:
        standing = self.tests[ORIGINAL][self.opponents].standings[HERO]
        for place, part in enumerate(standing.parts):
            kept = 0 if standing.modifier is None else part.left // PER_RANK
            for rank in range(part.modifier // PER_RANK):
                look = "" if rank < kept else "gone"
                yield LADDER.span((place - 0.32, place + 0.32), (rank + 0.04, rank + 0.96), look, 1)
        if standing.modifier is None:
            yield LADDER.label(0.5, 0.35, "Too few ranks", 2, "strong halo")

    def sentence(self) -> str:
        (_, test), (rival, other), *_ = ((rule, it[self.opponents]) for rule, it in self.tests.items())
        said = f"Against {counted(self.opponents, 'opponent')} {_how_she_does(test)}."
        if test.rolls:
            said += " Ties are rolled again."
        if other.modifiers == test.modifiers:
            return f"{said} Under {rule_name(rival)} it is the same."
        return f"{said} Under {rule_name(rival)} {_how_she_does(other)}."

    def numbers(self) -> Table:
        rows = [
            (n, *(f"{percent(attacks(it[n]))} ({modifier_words(it[n])})" for it in self.tests.values()))
            for n in CROWDS
        ]
        head = ("Opponents", *map(rule_name, self.tests))
        return Table("Her chance of attacking, and her modifier", head, rows)

    def working(self) -> Sequence[Reason]:
        return [initiative([self.hero, THUGS[self.opponents]], readings=rule).why for rule in self.tests]


def _label(rule: Readings) -> str:
    return rule_name(rule).removeprefix("the ")


def _how_she_does(test: Engagement) -> str:
    if test.rolls:
        return f"she rolls at {modifier_words(test)}, and attacks **{percent(attacks(test))}** of the time"
    return f"her ranks run out, so she gets no roll: **{percent(attacks(test))}**"
