"""Lesson 2: a party sneaks as well as its worst member."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from markupsafe import Markup

from turnorder.gurps import Approach, Combatant, Scene, Surprise, surprise
from turnorder.gurps.play import meet
from turnorder.gurps.scene import LEFT_BEHIND
from turnorder.gurps.surprise_rules.contests import ONE_SIDED
from turnorder.gurps.surprise_rules.scores import WORST_STEALTH, stealth
from turnorder.odds import percent
from turnorder.ruling import Reason, listed
from turnorder_widgets.lessons.cast import PARTY, SURPRISE_READINGS, chart, how_rolled
from turnorder_widgets.lessons.controls import Choice, Slider, Switch
from turnorder_widgets.lessons.explorable import Answer, Explorable, Table, best_change, cached, first_best
from turnorder_widgets.lessons.odds import surprised
from turnorder_widgets.parts.charts.axes import Axis, Plot, steps
from turnorder_widgets.parts.charts.figures import figure
from turnorder_widgets.parts.charts.marks import layer, text

GUARD = Combatant("Guard", "Guards", 5, per=11)
AMBUSH = Scene(cover=True, sides={PARTY: Approach(sneaking=True)})
NAMES = ("scout", "wizard", "knight")
SCORES = range(6, 19)
TRAINING = 3

MEMBERS = Plot(
    steps("Member", [name.title() for name in NAMES]),
    Axis("Stealth, after load", 0, 20, tuple((n, str(n)) for n in range(0, 21, 5))),
)


class ClumsyKnight(Explorable):
    name = "clumsy-knight"
    title = "The clumsy knight"
    question = "Who spoils the ambush?"
    story = (
        "Three adventurers, the _party_, creep up on a guard. If he is _surprised_, he starts the fight "
        "unable to act. _Stealth_ is the skill of going unnoticed. A _load_, such as armour, lowers it.",
    )
    usually = (
        "To surprise him they must win one Quick Contest: the party's Stealth against his _Perception_ of "
        f"{GUARD.perception}.",
    )
    asked = (
        f"You can add {TRAINING} to one member's Stealth, up to {SCORES[-1]}. Whose helps the ambush most?"
    )
    choices = (*(f"The {name}'s" for name in NAMES), "Nobody's")
    alt_text = "Each member's Stealth, and the chance of surprise at each Stealth that the knight might have."
    rules = (WORST_STEALTH, ONE_SIDED, LEFT_BEHIND)
    consults = SURPRISE_READINGS
    remember = "A party is as quiet as its loudest member. Train him, lighten him or leave him behind."

    scout = Slider("Scout's Stealth", SCORES[0], SCORES[-1], 15)
    wizard = Slider("Wizard's Stealth", SCORES[0], SCORES[-1], 13)
    knight = Slider("Knight's Stealth", SCORES[0], SCORES[-1], 9)
    load = Choice("Knight's load", dict(enumerate(("None", "Light", "Medium", "Heavy", "Extra-heavy"))))
    behind = Switch("Leave the knight behind")

    @property
    def party(self) -> tuple[Combatant, ...]:
        return (
            Combatant("Scout", PARTY, 6, stealth=self.scout),
            Combatant("Wizard", PARTY, 5, stealth=self.wizard),
            Combatant(
                "Knight", PARTY, 6, stealth=self.knight, encumbrance=self.load, left_behind=self.behind
            ),
        )

    @cached
    def ambush(self) -> Surprise:
        return meet((*self.party, GUARD), AMBUSH, self.gurps).surprise

    @property
    def chance(self) -> Fraction:
        return surprised(self.ambush(), GUARD.side)

    @cached
    def curve(self) -> dict[int, Fraction]:
        return {score: self.but(knight=score).chance for score in SCORES}

    def answer(self) -> Answer:
        changes = [{name: min(getattr(self, name) + TRAINING, SCORES[-1])} for name in NAMES]
        odds = [self.but(**change).chance for change in changes]
        each = listed(f"{percent(it)} with the {name}" for name, it in zip(NAMES, odds, strict=True))
        explanation = f"The chance was {percent(self.chance)}. Training makes it {each}."
        return Answer(best_change(self.chance, odds), explanation, changes[first_best(odds)])

    def charts(self) -> Sequence[Markup]:
        curve = {"": self.but(knight=SCORES[0]).curve()}
        return (
            figure("The party", MEMBERS, layer(self._members())),
            chart(curve, "Surprising the guard", across="The knight's Stealth", up="Chance", at=self.knight),
        )

    def _members(self) -> Iterator[Markup]:
        ambush = self.ambush()
        by_worst = self.gurps.group_stealth == "worst" and PARTY in ambush.governed_by
        worst = stealth(self.party[NAMES.index(ambush.governed_by[PARTY].lower())]) if by_worst else None
        if worst is not None:
            yield MEMBERS.line([(MEMBERS.across.low, worst), (MEMBERS.across.high, worst)], None, "guide")
        for place, member in enumerate(self.party):
            score, unladen = stealth(member), member.stealth or 0
            if member.left_behind:
                yield MEMBERS.column(place, score, 0, 0.6, "gone")
                yield MEMBERS.label(place, score, "left behind", look="quiet halo")
                continue
            series, look = (2, "") if score == worst else (0, "faint")
            yield MEMBERS.column(place, score, series, 0.6, look)
            if member.encumbrance:
                yield MEMBERS.span((place - 0.3, place + 0.3), (score, unladen), "gone", 2)
            words = f"{unladen} − {member.encumbrance} load" if member.encumbrance else str(score)
            yield MEMBERS.label(place, unladen, words, look="strong halo")
            if score == worst:
                yield text(MEMBERS.x(place), MEMBERS.bottom - 7, "worst", "middle strong inverse")

    def sentence(self) -> str:
        ambush = self.ambush()
        said = f"The party surprises the guard **{percent(self.chance)}** of the time."
        if self.readings:
            return f"{said} That is decided by {how_rolled(ambush)}."
        worst = ambush.governed_by[PARTY]
        laden = " after his load" if worst == "Knight" and self.load else ""
        return (
            f"{said} It rolls with the {worst.lower()}'s Stealth{laden}, {ambush.scores[PARTY]}, because "
            "nobody who came has worse."
        )

    def numbers(self) -> Table:
        rows = [(score, percent(chance)) for score, chance in self.curve().items()]
        return Table("The chance of surprising the guard", ("The knight's Stealth", "Chance"), rows)

    def working(self) -> Sequence[Reason]:
        return [surprise((*self.party, GUARD), AMBUSH, self.gurps).why]
