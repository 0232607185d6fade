"""Lesson 10: a gang of heroes gains a bonus while its target takes a penalty."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from markupsafe import Markup

from turnorder.odds import percent
from turnorder.ruling import Reason
from turnorder.sword_noir import Character, Engagement, Quality, initiative
from turnorder.sword_noir.character import Level
from turnorder.sword_noir.modifiers import HEROES_ONLY, SITUATIONAL
from turnorder.sword_noir.outnumbered import OUTNUMBERED
from turnorder.sword_noir.pooling import POOL
from turnorder_widgets.lessons.controls import Slider
from turnorder_widgets.lessons.explorable import Explorable, Guess, Table
from turnorder_widgets.lessons.rulings import CACHE, GANG, HERO, RANKS, engage, initiative_odds, rank_words
from turnorder_widgets.parts.charts import Plot, chance_axis, layer, steps, text

SPECIALIST = Character(
    "Specialist", HERO, agility="great", qualities=(Quality("Fast Blade", "exceptional", "agility"),)
)
ALL_ROUNDER = Character(
    "All-rounder", HERO, agility="good", qualities=(Quality("Nimble", "good", "agility"),)
)
LEVELS: dict[Level, str] = {"minion": "Minions", "regular": "Regulars", "heroic": "Heroes"}
SEVEN, CAT = "Seven in One Blow", "Cat-like Reflexes"

GANGS = Plot(
    "One gang, three ways",
    *(66, 64, 440, 312),
    steps("The gang is made of", range(3), LEVELS.values()),
    chance_axis("Chance of winning the roll"),
)
TALENTS = Plot(
    "The all-rounder learns a Quality",
    *(530, 64, 850, 312),
    steps("She faces", range(2), ("One minion", "The gang, as minions")),
    chance_axis("Chance of winning the roll"),
)
BACKDROP = layer(
    GANGS.frame,
    TALENTS.frame,
    text(150, 14, "■ Specialist", "strong", 1),
    text(260, 14, "■ All-rounder", "strong", 2),
    text(530, 14, f"■ {SEVEN}", "strong", 3),
    text(700, 14, f"■ {CAT}", "strong", 4),
)


@lru_cache(CACHE)
def gang(level: Level, size: int, speed: int) -> Character:
    return Character("Thug", GANG, level, qualities=(Quality("Fast", RANKS[speed], "agility"),), count=size)


@lru_cache(CACHE)
def having(talent: str, rank: int, opponents: int) -> Character:
    """The all-rounder with a new Quality. Whether it applies is the GM's call: Seven needs a crowd."""
    if talent == SEVEN and opponents == 1:
        return ALL_ROUNDER
    return replace(ALL_ROUNDER, qualities=(*ALL_ROUNDER.qualities, Quality(talent, RANKS[rank], "agility")))


def wins(engagement: Engagement) -> Fraction:
    return initiative_odds(engagement).attacker[HERO]


def pair(plot: Plot, place: int, engagements: Sequence[Engagement], first_series: int) -> Iterator[Markup]:
    for offset, series, each in zip(
        (-0.22, 0.22), (first_series, first_series + 1), engagements, strict=True
    ):
        yield plot.column(place + offset, wins(each), series, 0.4)
        words = percent(wins(each)) if each.rolls else "no roll"
        yield plot.label(place + offset, wins(each), words, series, "strong")


class DoubleWhammy(Explorable):
    name = "double-whammy"
    title = "The double whammy"
    game = "Sword Noir"
    question = "Does it matter who is in the gang?"
    story = (
        "Sword Noir has _minions_ (extras), _regulars_ (the supporting cast) and _heroes_. All count as "
        "opponents, but only heroes _pool_ their Qualities into the gang's roll. Every thug here is Fast.",
        "Our _specialist_ was built for initiative, and our _all-rounder_ was not. She may learn one more "
        f"Quality: “{SEVEN}” applies only against a crowd, and “{CAT}” always.",
    )
    pictured = "Two heroes' chances against minions, regulars and heroes, and what two Qualities are worth."
    rules = (HEROES_ONLY, POOL, OUTNUMBERED, SITUATIONAL)
    remember = (
        "Any crowd lowers your roll, and a crowd of heroes raises its own as well. Rank for rank, a Quality "
        "that always applies is the better buy."
    )

    size = Slider("Gang size", 1, 8, 2)
    fast = Slider("Thugs' Fast", 0, len(RANKS) - 1, 1, rank_words)
    talent = Slider("New Quality", 0, len(RANKS) - 1, 0, rank_words)

    def facing(self, level: Level) -> list[Engagement]:
        return [engage(hero, gang(level, self.size, self.fast)) for hero in (SPECIALIST, ALL_ROUNDER)]

    def talented(self, opponents: int) -> list[Engagement]:
        minions = gang("minion", opponents, self.fast)
        return [engage(having(talent, self.talent, opponents), minions) for talent in (SEVEN, CAT)]

    @staticmethod
    def guess() -> Guess:
        lesson = DoubleWhammy(size=3, talent=2)
        (seven, cat), (seven_alone, cat_alone) = (map(wins, lesson.talented(n)) for n in (lesson.size, 1))
        return Guess(
            f"Both are offered at {rank_words(lesson.talent)}. Which is better against {lesson.size} minions?",
            {SEVEN: seven > cat, CAT: cat > seven, "Neither": seven == cat},
            f"The first gives **{percent(seven)}** and the second **{percent(cat)}**: a rank is a rank. In a "
            f"duel only {CAT} applies, for {percent(cat_alone)} against {percent(seven_alone)}.",
            {"size": lesson.size, "talent": lesson.talent},
        )

    def chart(self) -> Sequence[Markup]:
        gangs = layer(*(pair(GANGS, place, self.facing(level), 1) for place, level in enumerate(LEVELS)))
        talents = layer(
            *(pair(TALENTS, place, self.talented(n), 3) for place, n in enumerate((1, self.size)))
        )
        return BACKDROP, gangs, talents

    def sentence(self) -> str:
        (minions, rounder), (heroes, _) = self.facing("minion"), self.facing("heroic")
        seven, cat = map(wins, self.talented(self.size))
        return (
            f"Against {self.size}, the specialist wins **{percent(wins(minions))}** if they are minions, and "
            f"**{percent(wins(heroes))}** if they are heroes at {heroes.modifiers[GANG]:+}. The all-rounder's "
            f"{percent(wins(rounder))} against minions is **{percent(seven)}** with {SEVEN}, "
            f"**{percent(cat)}** with {CAT}."
        )

    def numbers(self) -> Table:
        rows = [
            (f"{hero.name} against {words.lower()}", each)
            for level, words in LEVELS.items()
            for hero, each in zip((SPECIALIST, ALL_ROUNDER), self.facing(level), strict=True)
        ]
        rows += [
            (f"All-rounder with {talent} against {foes}", each)
            for count, foes in ((1, "one minion"), (self.size, "the gang as minions"))
            for talent, each in zip((SEVEN, CAT), self.talented(count), strict=True)
        ]
        cells = [
            (
                who,
                f"{it.modifiers[HERO]:+}" if it.rolls else "no roll",
                f"{it.modifiers[GANG]:+}",
                percent(wins(it)),
            )
            for who, it in rows
        ]
        return Table(f"A gang of {self.size}", ("Who", "Her modifier", "Theirs", "She wins one roll"), cells)

    def working(self) -> Sequence[Reason]:
        fights = [(SPECIALIST, gang(level, self.size, self.fast)) for level in ("minion", "heroic")]
        fights.append((having(SEVEN, self.talent, self.size), gang("minion", self.size, self.fast)))
        return [initiative(characters).why for characters in fights]
