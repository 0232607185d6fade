"""Lesson 5: one meeting under three sets of surprise rules."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from markupsafe import Markup

from turnorder.gurps import Approach, Combatant, Readings, Scene, Surprise, surprise
from turnorder.gurps.play import meet
from turnorder.gurps.surprise_rules.contests import INITIATIVE_ROLL, ONE_SIDED, TWO_SIDED
from turnorder.odds import percent
from turnorder.ruling import Reason, listed
from turnorder_widgets.lessons.cast import PARTY, SURPRISE_READINGS, chart, how_rolled
from turnorder_widgets.lessons.controls import Choice, Slider, Switch
from turnorder_widgets.lessons.explorable import Answer, Explorable, Table, cached
from turnorder_widgets.lessons.odds import surprise_odds

ORCS = "Orcs"
LEADER = Combatant("Leader", PARTY, 6, dx=11, per=11, leader=True)
CHIEF = Combatant("Orc chief", ORCS, 6, dx=11, iq=10, per=11, stealth=11, leader=True)
UNTRAINED = 9
"""The notch of the Tactics slider that stands for not having the skill."""


class ThreeWays(Explorable):
    name = "three-ways"
    title = "Three ways to be surprised"
    question = "Which rules most often surprise nobody?"
    story = (
        "So far you have followed one GM's account of _DFRPG_, the Dungeon Fantasy RPG. Here it is beside "
        "its parent, the GURPS _Basic Set_, and our own blend of the two.",
    )
    usually = (
        "In Basic Set each side rolls one die, and the lower is surprised. A good leader adds to the die. "
        "Our blend is DFRPG with that bonus.",
    )
    asked = "Suppose that both sides sneak. Which rules more often surprise nobody?"
    choices = ("DFRPG", "Basic Set")
    stacked = True
    alt_text = "For each set of rules, a bar split by who is surprised."
    rules = (ONE_SIDED, TWO_SIDED, INITIATIVE_ROLL)
    consults = SURPRISE_READINGS
    remember = (
        "DFRPG rewards Stealth and Basic Set rewards leaders. DFRPG often surprises nobody in a close "
        "ambush, but never when both sides sneak."
    )

    stealth = Slider("Party's Stealth", 6, 18, 11)
    iq = Slider("Leader's IQ", 8, 14, 10, hint=f"Intelligence. The orc chief's is {CHIEF.iq}.")
    tactics = Slider(
        "Leader's Tactics",
        *(UNTRAINED, 20, UNTRAINED),
        lambda n: "none" if n == UNTRAINED else str(n),
        hint="The skill of leading a fight.",
    )
    meeting = Choice("Meeting", {"ambush": "The party ambushes", "corner": "Both sides sneak"})
    reflexes = Switch("Leader has Combat Reflexes", hint="A knack for danger.")

    def encounter(self) -> tuple[list[Combatant], Scene]:
        leader = replace(
            LEADER,
            iq=self.iq,
            stealth=self.stealth,
            tactics=None if self.tactics == UNTRAINED else self.tactics,
            traits=("combat-reflexes",) if self.reflexes else (),
        )
        sides = {PARTY: Approach(sneaking=True), ORCS: Approach(sneaking=self.meeting == "corner")}
        return [leader, CHIEF], Scene(cover=True, sides=sides)

    def ways(self) -> dict[str, Readings]:
        """A house rule that replaces the surprise rules or their contest stands beside them."""
        book = replace(self.gurps, surprise_rules="dfrpg", surprise_contest="standard")
        own = [str(it) for it in self.gurps.house_rules() if it not in book.house_rules()]
        return {
            "DFRPG": book,
            "Basic Set": replace(book, surprise_rules="basic-set"),
            "Our blend": replace(book, surprise_rules="dfrpg-with-leaders"),
        } | ({f"House rule {listed(own)}": self.gurps} if own else {})

    @cached
    def meetings(self) -> dict[str, Surprise]:
        return {way: meet(*self.encounter(), readings).surprise for way, readings in self.ways().items()}

    def nobody(self) -> list[Fraction]:
        """For each way, the chance that nobody is surprised."""
        return [surprise_odds(each).nobody for each in self.meetings().values()]

    def answer(self) -> Answer:
        ambush, corner = (self.but(meeting=each).nobody()[:2] for each in ("ambush", "corner"))
        return Answer(
            corner,
            f"When both sneak, nobody is surprised {percent(corner[0])} of the time under DFRPG, and "
            f"{percent(corner[1])} under Basic Set. In an ambush it is {listed(map(percent, ambush))}.",
            {"meeting": "corner"},
        )

    def charts(self) -> Sequence[Markup]:
        return [
            chart(surprise_odds(each), f"{way}: who is surprised?", note=f"By {how_rolled(each)}.")
            for way, each in self.meetings().items()
        ]

    def sentence(self) -> str:
        dfrpg, basic, blend, *own = (f"**{percent(chance)}**" for chance in self.nobody())
        each = [f"{dfrpg} of the time under DFRPG", f"{basic} under Basic Set", f"{blend} under our blend"]
        return f"Nobody is surprised {listed([*each, *(f'{it} under the house rule' for it in own)])}."

    def numbers(self) -> Table:
        rows = [
            (way, how_rolled(each), *(percent(chance) for _, chance in surprise_odds(each).outcomes))
            for way, each in self.meetings().items()
        ]
        return Table("Who is surprised", ("Rules", "Decided by", PARTY, ORCS, "Both", "Nobody"), rows)

    def working(self) -> Sequence[Reason]:
        return [surprise(*self.encounter(), readings).why for readings in self.ways().values()]
