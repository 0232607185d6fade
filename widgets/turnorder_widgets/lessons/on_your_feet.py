"""Lesson 11: how long someone stays on their feet at 0 HP or less."""

from collections.abc import Sequence
from fractions import Fraction

from markupsafe import Markup

from turnorder.gurps import Act, Combatant, Fight, Injure, up
from turnorder.gurps.contest import SUCCESS
from turnorder.gurps.play import begin
from turnorder.gurps.turns.defense_and_load import DEFEND
from turnorder.gurps.turns.injury import COLLAPSE, DEADLY_MULTIPLE, FALL
from turnorder.odds import percent
from turnorder.ruling import Reason
from turnorder_widgets.lessons.cast import PARTY, chart, tenths
from turnorder_widgets.lessons.controls import Slider
from turnorder_widgets.lessons.explorable import Answer, Explorable, Table, cached, first_best
from turnorder_widgets.lessons.fights import TURNS, play_all, same_dice, streak

KNIGHT = "The knight"
HP = 10
WOUNDS = range(HP, HP - DEADLY_MULTIPLE * HP + 1)
MANEUVERS = range(1, 7)
A_FEW = 3
KNIGHTS = ({"ht": 10, "wounds": 10}, {"ht": 14, "wounds": 35})


def left(wounds: int) -> str:
    return f"{HP - wounds} HP".replace("-", "−")


class OnYourFeet(Explorable):
    name = "on-your-feet"
    title = "Staying on your feet"
    question = "How long can you fight on at 0 HP?"
    story = (
        f"Back to GURPS. Wounds come off _Hit Points_, and our knight began with {HP}. At 0 HP or less he "
        "must roll against his _HT_, or health, before each maneuver. One failure, and he is down.",
        f"Each full {HP} below zero takes 1 off the roll, and at {left(WOUNDS[-1])} he falls without one. "
        "Do Nothing spares him the roll only while he tries no defense. Whether he dies is for the GM.",
    )
    asked = "Two knights fight on, and nobody hits them again. Which is likely to last longer?"
    choices = tuple(f"HT {it['ht']}, at {left(it['wounds'])}" for it in KNIGHTS)
    alt_text = "The chance of one roll to stay conscious by HP left, and of taking 1 to 6 more maneuvers."
    rules = (COLLAPSE, DEFEND, FALL, SUCCESS)
    remember = (
        "Below zero, HT counts for more than HP. An ordinary fighter has about one blow left, and a tough "
        "one can outlast the fight."
    )

    ht = Slider("HT", 8, 16, 10)
    wounds = Slider("Wounded down to", WOUNDS[0], WOUNDS[-1], WOUNDS[0], left)
    bonus = Slider("Hard to Subdue", 0, 4, 0, "{:+}".format, "An advantage that adds to this roll.")

    def fight(self, wounds: int) -> Fight:
        knight = Combatant(KNIGHT, PARTY, 5, ht=self.ht, hp=HP, wounds=wounds, consciousness_bonus=self.bonus)
        return begin([knight], None, self.gurps, same_dice).fight

    @cached
    def lasts(self) -> tuple[Fraction, ...]:
        """The chance that he takes one more maneuver, two more, and so on."""
        return tuple(streak(self.fight(self.wounds), of_successes=True))

    @property
    def average(self) -> Fraction:
        return sum(self.lasts(), Fraction(0))

    @cached
    def staircase(self) -> dict[int, Fraction]:
        """By HP left, both ends of each step. The roll changes only at whole multiples of his HP."""
        steps = {it: next(streak(self.fight(it), of_successes=True)) for it in WOUNDS[::HP]}
        return {HP - it: steps[it // HP * HP] for it in WOUNDS if it % HP in (0, HP - 1)}

    def answer(self) -> Answer:
        averages = [self.but(**knight).average for knight in KNIGHTS]
        grazed, mauled = map(tenths, averages)
        return Answer(
            averages,
            f"Of their next {TURNS} maneuvers, the mauled one takes {mauled} on average, and the other "
            f"{grazed}. His wounds cost him less than his HT gives him.",
            KNIGHTS[first_best(averages)],
        )

    def charts(self) -> Sequence[Markup]:
        rolls = {"": self.but(wounds=WOUNDS[0]).staircase() | {HP - self.wounds: self.lasts()[0]}}
        lasts = {"": dict(zip(MANEUVERS, self.lasts(), strict=False))}
        return (
            chart(rolls, "One roll to stay conscious", across="HP left", up="Chance", at=HP - self.wounds),
            chart(
                lasts,
                "Fighting on",
                across="Maneuvers",
                up="Chance of at least so many",
                at=A_FEW,
                columns=True,
            ),
        )

    def sentence(self) -> str:
        if (now := up(self.fight(self.wounds))) is None or now.consciousness is None:
            return f"At {left(self.wounds)} he falls at once. Whatever his HT, his chance is **0%**."
        return (
            f"At {left(self.wounds)} he rolls against {now.consciousness.target}, and stays up "
            f"**{percent(self.lasts()[0])}** of the time. On average he takes **{tenths(self.average)}** of "
            f"his next {TURNS} maneuvers, and his chance of taking at least {A_FEW} is "
            f"**{percent(self.lasts()[A_FEW - 1])}**."
        )

    def numbers(self) -> Table:
        knights = (self.but(wounds=wounds) for wounds in WOUNDS[::HP])
        rows = [
            (left(it.wounds), *map(percent, it.lasts()[: len(MANEUVERS)]), tenths(it.average))
            for it in knights
        ]
        caption = "The chance of taking so many more maneuvers. Each row holds until the next"
        return Table(caption, ("From", *MANEUVERS, f"Of the next {TURNS}, on average"), rows)

    def working(self) -> Sequence[Reason]:
        """The wound, and then one maneuver on a middling roll."""
        return [record.why for record in play_all(self.fight(0), Injure(KNIGHT, self.wounds), Act(roll=11))]
