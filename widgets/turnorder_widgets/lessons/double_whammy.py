"""Lesson 10: a gang of heroes gains a bonus while its target takes a penalty."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from markupsafe import Markup

from turnorder.odds import percent
from turnorder.ruling import Reason, counted
from turnorder.sword_noir import Character, Engagement, Quality, initiative
from turnorder.sword_noir.character import PER_RANK, Level
from turnorder.sword_noir.modifiers import HEROES_ONLY, SITUATIONAL
from turnorder.sword_noir.outnumbered import OUTNUMBERED
from turnorder.sword_noir.pooling import POOL
from turnorder_widgets.lessons.cast import GANG, HERO, NO_ROLL, RANKS, chart, modifier_words, rank_words
from turnorder_widgets.lessons.controls import Slider
from turnorder_widgets.lessons.explorable import Answer, Explorable, Table, best_change, cached
from turnorder_widgets.lessons.odds import CACHE, attacks, engage

SIZES = range(1, 9)
DUELLIST = Character(
    "The hero", HERO, agility="great", qualities=(Quality("Fast Blade", "exceptional", "agility"),)
)
GANGS: dict[str, Level] = {"Minions": "minion", "Heroes": "heroic"}
TALENTS = {"None": "", "Only for crowds": "Seven in One Blow", "For any fight": "Cat-like Reflexes"}


@lru_cache(CACHE)
def gang(level: Level, size: int, speed: int) -> Character:
    return Character("Thug", GANG, level, qualities=(Quality("Fast", RANKS[speed], "agility"),), count=size)


@lru_cache(CACHE)
def having(talent: str, rank: int, opponents: int) -> Character:
    """The hero with a new Quality. Whether it applies is the GM's call."""
    if talent == "None" or (talent == "Only for crowds" and opponents == 1):
        return DUELLIST
    return replace(
        DUELLIST, qualities=(*DUELLIST.qualities, Quality(TALENTS[talent], RANKS[rank], "agility"))
    )


class DoubleWhammy(Explorable):
    name = "double-whammy"
    title = "The double whammy"
    game = "Sword Noir"
    question = "Does it matter who is in the gang?"
    story = (
        "Our hero faces a gang. If they are _minions_, the story's extras, all that counts is how many they "
        "are. If they are heroes like her, they also _pool_ their Qualities, adding them all to one roll.",
    )
    usually = (f"Either way, once she is outnumbered, each of them takes {PER_RANK} off her roll.",)
    asked = "She faces this gang as minions. Which would cost her more?"
    choices = ("One more minion", "The same gang, as heroes", "Neither costs anything")
    alt_text = "Her chance against each size of gang, as minions and as heroes, and what a Quality is worth."
    rules = (HEROES_ONLY, POOL, OUTNUMBERED, SITUATIONAL)
    consults = ("outnumbered",)
    remember = (
        "Any crowd lowers your roll, and a crowd of heroes raises its own as well. Rank for rank, a Quality "
        "that always applies is the better buy."
    )

    size = Slider("Gang size", SIZES[0], SIZES[-1], 2)
    fast = Slider("Their Quality", 0, len(RANKS) - 1, 1, rank_words, "Each of them is Fast.")
    talent = Slider(
        "Her new Quality", 0, len(RANKS) - 1, 1, rank_words, "One just for crowds, or one for any fight."
    )

    def facing(self, level: Level, size: int, talent: str = "None") -> Engagement:
        return engage(having(talent, self.talent, size), gang(level, size, self.fast), self.noir)

    @cached
    def curves(self) -> dict[str, dict[int, Fraction]]:
        return {label: {n: attacks(self.facing(level, n)) for n in SIZES} for label, level in GANGS.items()}

    def answer(self) -> Answer:
        gangs: tuple[tuple[Level, int], ...] = (("minion", 0), ("minion", 1), ("heroic", 0))
        now, larger, heroic = (attacks(self.facing(level, self.size + more)) for level, more in gangs)
        return Answer(
            best_change(-now, (-larger, -heroic)),
            f"Her chance was {percent(now)}. One more minion makes it {percent(larger)}, and the same gang "
            f"as heroes {percent(heroic)}.",
            {"size": self.size + 1} if larger < heroic and self.size + 1 in SIZES else {},
        )

    def charts(self) -> Sequence[Markup]:
        curves = self.but(size=SIZES[0], talent=0).curves()
        notes = {(it, self.size): NO_ROLL for it in GANGS if not self.facing(GANGS[it], self.size).rolls}
        talents = {
            talent: {counted(n, "minion"): attacks(self.facing("minion", n, talent)) for n in (1, self.size)}
            for talent in TALENTS
        }
        return (
            chart(curves, "She attacks", across="Gang size", up="Chance", at=self.size, notes=notes),
            chart(talents, "If she learns a new Quality", up="Chance of attacking"),
        )

    def sentence(self) -> str:
        minions, heroes = (self.facing(level, self.size) for level in GANGS.values())
        crowds, always = (attacks(self.facing("minion", self.size, it)) for it in [*TALENTS][1:])
        heroic = "a hero who adds" if self.size == 1 else f"{self.size} heroes who pool"
        which = "either new Quality" if crowds == always else "only the Quality for any fight"
        helps = always > attacks(minions)
        change = f"{which} lifts her to **{percent(always)}**" if helps else "neither new Quality helps"
        rolls = f"rolls at {modifier_words(minions)}" if minions.rolls else "gets no roll"
        return (
            f"She {rolls}, and attacks **{percent(attacks(minions))}** of the time against "
            f"{counted(self.size, 'minion')}, or **{percent(attacks(heroes))}** against {heroic} "
            f"{heroes.modifiers[GANG]:+}. Against the minions, {change}."
        )

    def numbers(self) -> Table:
        ways: list[tuple[Level, str]] = [
            *((level, "None") for level in GANGS.values()),
            *(("minion", it) for it in [*TALENTS][1:]),
        ]
        rows = [(n, *(percent(attacks(self.facing(level, n, it))) for level, it in ways)) for n in SIZES]
        head = ("Gang size", *GANGS, *(f"Minions, with a Quality {it.lower()}" for it in [*TALENTS][1:]))
        return Table("Her chance of attacking", head, rows)

    def working(self) -> Sequence[Reason]:
        fights = [(DUELLIST, gang(level, self.size, self.fast)) for level in GANGS.values()]
        fights.append((having("Only for crowds", self.talent, self.size), fights[0][1]))
        return [initiative(characters, readings=self.noir).why for characters in fights]
