"""Lesson 4: both sides sneak, and sneaking can hurt."""

from collections.abc import Sequence
from fractions import Fraction

from markupsafe import Markup

from turnorder.gurps import Approach, Combatant, Scene, Surprise, surprise
from turnorder.gurps.play import meet
from turnorder.gurps.surprise_rules.contests import ONE_SIDED, TWO_SIDED
from turnorder.odds import percent
from turnorder.ruling import Reason
from turnorder_widgets.lessons.cast import PARTY, SURPRISE_READINGS, chart, how_rolled
from turnorder_widgets.lessons.controls import Slider
from turnorder_widgets.lessons.explorable import Answer, Explorable, Table, cached
from turnorder_widgets.lessons.odds import surprise_odds, surprised

GOBLINS = "Goblins"
KNIGHT_DX, KNIGHT_PER = 12, 10
SCORES = range(7, 19)
CLUMSY = 9
WAYS = {"Sneaking": True, "Walking": False}


class RoundTheCorner(Explorable):
    name = "round-the-corner"
    title = "Round the corner"
    question = "Can sneaking make things worse?"
    story = ("A knight and a scout come round a corner, into sneaking goblins. They can sneak too, or walk.",)
    usually = (
        "If they sneak, each side rolls for its worst sneak. The loser is surprised, and a tie surprises "
        f"both. Alertness counts too, which takes {KNIGHT_DX - KNIGHT_PER} off the knight's Stealth.",
        "If they walk, they cannot surprise anyone. But their best lookout, the scout, keeps watch.",
    )
    asked = f"Suppose that the knight's Stealth is {CLUMSY}. Which way is the party surprised less often?"
    choices = tuple(WAYS)
    alt_text = "The party's risk by the knight's Stealth, and the outcomes of sneaking and of walking."
    rules = (TWO_SIDED, ONE_SIDED)
    consults = SURPRISE_READINGS
    remember = (
        "Sneak, and you rely on your worst sneak. Walk, and you rely on your best lookout. So a clumsy party "
        "is surprised less often if it walks."
    )

    knight = Slider("Knight's Stealth", SCORES[0], SCORES[-1], 15)
    goblins = Slider("Goblins' Stealth", 5, 16, 11)
    per = Slider("Scout's Perception", 10, 16, 11)

    def corner(self, sneaking: bool) -> tuple[list[Combatant], Scene]:
        """The scout is never the worst sneak. The goblins' DX is their Per, so both their Stealths agree."""
        cast = [
            Combatant("Knight", PARTY, 6, dx=KNIGHT_DX, per=KNIGHT_PER, stealth=self.knight),
            Combatant("Scout", PARTY, 7, dx=12, per=self.per, stealth=18),
            Combatant("Goblin", GOBLINS, 6, dx=10, per=10, stealth=self.goblins),
        ]
        return cast, Scene(cover=True, sides={PARTY: Approach(sneaking), GOBLINS: Approach(sneaking=True)})

    @cached
    def sneaking(self) -> Surprise:
        return meet(*self.corner(True), self.gurps).surprise

    @cached
    def walking(self) -> Surprise:
        return meet(*self.corner(False), self.gurps).surprise

    def meetings(self) -> dict[str, Surprise]:
        return {"Sneaking": self.sneaking(), "Walking": self.walking()}

    def risks(self) -> list[Fraction]:
        return [surprised(each, PARTY) for each in self.meetings().values()]

    @cached
    def sneaking_curve(self) -> dict[int, Fraction]:
        return {score: surprised(self.but(knight=score).sneaking(), PARTY) for score in SCORES}

    def curves(self) -> dict[str, dict[int, Fraction]]:
        """Under the usual rules each way turns on one of the party, which spares a slider most contests."""
        if self.readings:
            walking = {score: surprised(self.but(knight=score).walking(), PARTY) for score in SCORES}
            return {"Sneaking": self.but(knight=CLUMSY).sneaking_curve(), "Walking": walking}
        walking = dict.fromkeys(SCORES, surprised(self.walking(), PARTY))
        return {"Sneaking": self.but(knight=CLUMSY, per=KNIGHT_PER).sneaking_curve(), "Walking": walking}

    def answer(self) -> Answer:
        sneaking, walking = self.but(knight=CLUMSY).risks()
        explanation = (
            f"It is surprised {percent(sneaking)} of the time sneaking, and {percent(walking)} walking."
        )
        return Answer((-sneaking, -walking), explanation, {"knight": CLUMSY})

    def charts(self) -> Sequence[Markup]:
        curves = self.curves()
        bars = (
            chart(surprise_odds(each), f"{way}: who is surprised?", note=f"By {how_rolled(each)}.")
            for way, each in self.meetings().items()
        )
        risk = chart(
            curves, "The party is surprised", across="The knight's Stealth", up="Chance", at=self.knight
        )
        return risk, Markup().join(bars)

    def sentence(self) -> str:
        sneaking, walking = self.risks()
        both = surprise_odds(self.sneaking()).both
        counting = f", counting the {percent(both)} when both sides are" if both else ""
        verdict = "Walking is safer" if sneaking > walking else "Sneaking is safer"
        return (
            f"Sneaking, the party is surprised **{percent(sneaking)}** of the time{counting}. Walking, it is "
            f"surprised **{percent(walking)}** of the time. "
            f"{'The risk is the same' if sneaking == walking else verdict}."
        )

    def numbers(self) -> Table:
        rows = [(score, *map(percent, self.but(knight=score).risks())) for score in SCORES]
        return Table("The chance that the party is surprised", ("The knight's Stealth", *WAYS), rows)

    def working(self) -> Sequence[Reason]:
        return [surprise(*self.corner(sneaking), self.gurps).why for sneaking in WAYS.values()]
