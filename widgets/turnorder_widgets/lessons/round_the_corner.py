"""Lesson 4: both sides sneak, and sneaking can hurt."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product

from markupsafe import Markup

from turnorder.gurps import Approach, Combatant, Scene, Surprise, surprise
from turnorder.gurps.meeting import ONE_SIDED
from turnorder.gurps.scores import TWO_SIDED
from turnorder.odds import percent
from turnorder.ruling import Reason
from turnorder_widgets.lessons.controls import Slider
from turnorder_widgets.lessons.explorable import Explorable, Guess, Table
from turnorder_widgets.lessons.rulings import CACHE, PARTY, meet, surprise_odds
from turnorder_widgets.parts import charts
from turnorder_widgets.parts.charts import Plot, Share, layer, share_bar, steps, text

GOBLINS = "Goblins"
KNIGHT_DX, KNIGHT_PER = 12, 10

SCORES = range(5, 17)
MAP = Plot(
    "Both sneak: chance that the party is surprised",
    *(66, 44, 378, 308),
    steps("The party's worst Per-based Stealth", SCORES),
    steps("The goblins' Per-based Stealth", SCORES),
    grid=False,
)
LEFT, RIGHT = 470, 840


def scene(sneaking: bool) -> Scene:
    return Scene(cover=True, sides={PARTY: Approach(sneaking=sneaking), GOBLINS: Approach(sneaking=True)})


def cast(knight: int, per: int, goblins: int) -> tuple[Combatant, ...]:
    """The goblins' DX equals their Per, so that one number places them on the map and in an ambush."""
    return (
        Combatant("Knight", PARTY, 6, dx=KNIGHT_DX, per=KNIGHT_PER, stealth=knight),
        Combatant("Scout", PARTY, 7, dx=14, per=per, stealth=18),
        Combatant("Goblin", GOBLINS, 6, dx=10, per=10, stealth=goblins),
    )


@lru_cache(CACHE)
def corner(knight: int, per: int, goblins: int, sneaking: bool) -> Surprise:
    return meet(cast(knight, per, goblins), scene(sneaking))


def caught(meeting: Surprise, party: int | None = None, goblins: int | None = None) -> Fraction:
    """The chance that the party is surprised, alone or not, at the meeting's scores or at these."""
    scores = {PARTY: party or meeting.scores[PARTY], GOBLINS: goblins or meeting.scores[GOBLINS]}
    odds = surprise_odds(meeting, scores)
    return odds.only[PARTY] + odds.both


@cache
def risks() -> dict[tuple[int, int], Fraction]:
    meeting = RoundTheCorner().sneaking
    return {(ours, theirs): caught(meeting, ours, theirs) for ours, theirs in product(SCORES, SCORES)}


@cache
def backdrop() -> Markup:
    return layer(
        MAP.frame,
        charts.heat_map(MAP, risks(), 2),
        charts.heat_key(MAP, 2),
        text((LEFT + RIGHT) / 2, 18, "Who is surprised?", "middle strong"),
        charts.share_axis(LEFT, RIGHT, 262, "Share of meetings"),
        charts.dot(LEFT + 4, 337, 2.5),
        text(LEFT + 14, 342, "Dotted squares on the map: walking is safer", "quiet"),
    )


@lru_cache(CACHE)
def safer_walking(per: int) -> Markup:
    walking = RoundTheCorner(per=per).walking
    risk = {theirs: caught(walking, goblins=theirs) for theirs in SCORES}
    return charts.stipple(MAP, (cell for cell, sneaking in risks().items() if sneaking > risk[cell[1]]))


class RoundTheCorner(Explorable):
    name = "round-the-corner"
    title = "Round the corner"
    question = "Can sneaking make things worse?"
    story = (
        "Sneaking goblins meet a sneaking party. Each side rolls its worst _Per-based Stealth_: Stealth, with "
        f"Perception in place of _DX_, or dexterity. The knight has DX {KNIGHT_DX} and Per {KNIGHT_PER}.",
        "The loser is surprised, and a tie surprises both. A party that just walks cannot surprise anyone, "
        "but keeps watch with its best Per.",
    )
    pictured = (
        "A heat map of the party's risk by both sides' scores, and the outcomes of sneaking and walking."
    )
    rules = (TWO_SIDED, ONE_SIDED)
    remember = "Sneaking stakes your worst member; walking stakes your best lookout. A clumsy party is safer walking."

    knight = Slider("Knight's Stealth", 7, 18, 15)
    goblins = Slider("Goblins' Stealth", SCORES[0], SCORES[-1], 11)
    per = Slider("Scout's Per", 10, 16, 11)

    @property
    def sneaking(self) -> Surprise:
        return corner(self.knight, self.per, self.goblins, True)

    @property
    def walking(self) -> Surprise:
        return corner(self.knight, self.per, self.goblins, False)

    @staticmethod
    def guess() -> Guess:
        clumsy = RoundTheCorner(knight=9)
        sneaking, walking = caught(clumsy.sneaking), caught(clumsy.walking)
        even = surprise_odds(clumsy.sneaking, {PARTY: clumsy.goblins, GOBLINS: clumsy.goblins})
        return Guess(
            f"Suppose the knight's Stealth is only {clumsy.knight}. How is the party least likely to be surprised?",
            {"By sneaking": -sneaking, "By walking": -walking},
            f"Walking risks **{percent(walking)}**, and sneaking {percent(sneaking)}. Try matching the two "
            f"sides' scores too: then {percent(even.both)} of meetings surprise everyone.",
            {"knight": clumsy.knight},
        )

    def chart(self) -> Sequence[Markup]:
        ours, theirs = self.sneaking.scores[PARTY], self.sneaking.scores[GOBLINS]
        cursor = MAP.span((ours - 0.5, ours + 0.5), (theirs - 0.5, theirs + 0.5), "cursor", 0)
        return backdrop(), safer_walking(self.per), layer(cursor, self._sneaking()), layer(self._walking())

    def _sneaking(self) -> Iterator[Markup]:
        odds, (ours, theirs) = surprise_odds(self.sneaking), self.sneaking.scores.values()
        yield text(LEFT, 62, f"The party sneaks: {ours} against {theirs}")
        shares = [(PARTY, odds.only[PARTY], 2), ("Both", odds.both, 4), (GOBLINS, odds.only[GOBLINS], 1)]
        yield share_bar(LEFT, RIGHT, 72, [Share(*each) for each in shares], 34)

    def _walking(self) -> Iterator[Markup]:
        odds, (ours, theirs) = surprise_odds(self.walking), self.walking.scores.values()
        yield text(LEFT, 172, f"The party walks: Per {ours} against Stealth {theirs}")
        shares = [(PARTY, odds.only[PARTY], 2), ("Nobody", odds.nobody, 0), (GOBLINS, odds.only[GOBLINS], 1)]
        yield share_bar(LEFT, RIGHT, 182, [Share(*each) for each in shares], 34)

    def sentence(self) -> str:
        sneaking, walking = caught(self.sneaking), caught(self.walking)
        verdict = "Sneaking is the riskier" if sneaking > walking else "Sneaking is the safer"
        return (
            f"Sneaking, the party is surprised **{percent(sneaking)}** of the time, counting the "
            f"{percent(surprise_odds(self.sneaking).both)} when both sides are. Walking, it is surprised "
            f"**{percent(walking)}** of the time. {'The risk is the same' if sneaking == walking else verdict}."
        )

    def numbers(self) -> Table:
        rows = [
            (
                theirs,
                percent(caught(self.walking, goblins=theirs)),
                *(percent(risks()[ours, theirs]) for ours in SCORES),
            )
            for theirs in reversed(SCORES)
        ]
        caption = "The chance that the party is surprised: walking, and sneaking at each Per-based Stealth"
        return Table(caption, ("Goblins", "Walking", *SCORES), rows)

    def working(self) -> Sequence[Reason]:
        everyone = cast(self.knight, self.per, self.goblins)
        return [surprise(everyone, scene(sneaking)).why for sneaking in (True, False)]
