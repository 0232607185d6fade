"""Lesson 6: how long a stun lasts, and what it does to a Dodge."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from markupsafe import Markup

from turnorder.gurps import Act, Combatant, Fight, Readings, Scene, defense, dodge, success_chance
from turnorder.gurps.play import begin, play
from turnorder.gurps.turns import stun
from turnorder.gurps.turns.defense_and_load import MOVE_AND_DODGE
from turnorder.odds import percent
from turnorder.ruling import Reason
from turnorder_widgets.lessons.cast import PARTY, chart, tenths
from turnorder_widgets.lessons.controls import Slider
from turnorder_widgets.lessons.explorable import Answer, Explorable, Table, cached
from turnorder_widgets.lessons.fights import TURNS, same_dice, streak
from turnorder_widgets.lessons.odds import CACHE

LOST = ("1", "2", "3", "4 or more")
STATES = ("Alert", "Stunned")
HAVING = {"Without Combat Reflexes": False, "With": True}
SAGE, BRUTE = 13, 8


def victim(readings: Readings, iq: int = 10, speed: int = 5, reflexes: bool = False, name: str = "") -> Fight:
    """A fight of one, who has been surprised."""
    name = name or ("The veteran" if reflexes else "The novice")
    alone = Combatant(name, PARTY, speed, iq=iq, traits=("combat-reflexes",) if reflexes else ())
    return begin([alone], Scene(declared=(PARTY,)), readings, same_dice).fight


@lru_cache(CACHE)
def turns_lost(
    readings: Readings, iq: int, speed: int, reflexes: bool
) -> tuple[dict[str, Fraction], Fraction]:
    """The chance of each of `LOST`, and how many of its first `TURNS` it can expect to lose."""
    loses = (Fraction(1), *streak(victim(readings, iq, speed, reflexes), of_successes=False))[:TURNS]
    exactly = (this - following for this, following in pairwise((*loses[: len(LOST)], Fraction(0))))
    return dict(zip(LOST, exactly, strict=True)), sum(loses, Fraction(0))


class CombatReflexes(Explorable):
    name = "combat-reflexes"
    title = "Who needs Combat Reflexes?"
    question = "How long does surprise last?"
    story = (
        "Fighters take _turns_ to act. The surprised start out _stunned_: they spend each turn rolling to "
        "recover.",
        "Meanwhile they are easy to hit. _Dodge_, the score for avoiding a blow, comes from _Basic Speed_, "
        f"or quickness. A stun takes {-stun.STUN_PENALTY} off it, and the stunned cannot retreat.",
    )
    usually = (
        f"The roll to recover is against IQ, or IQ + {stun.COMBAT_REFLEXES_BONUS} with Combat Reflexes.",
    )
    asked = "Who is likelier to lose only one turn?"
    choices = (f"A sage with IQ {SAGE}", f"A brute with IQ {BRUTE} and Combat Reflexes")
    alt_text = "The chance of each number of turns lost, and of dodging, with and without Combat Reflexes."
    rules = (stun.DO_NOTHING, stun.RECOVERY, stun.DEFENSE, MOVE_AND_DODGE)
    consults = ("surprise_rules", "recovery", "stun_penalty_ends")
    remember = (
        "Surprise costs at least one turn. The lower your IQ, the more it costs, and the more you need "
        "Combat Reflexes."
    )

    iq = Slider("IQ", 5, 16, 10)
    speed = Slider("Basic Speed", 4, 10, 6)

    @cached
    def fights(self) -> dict[str, Fight]:
        return {label: victim(self.gurps, self.iq, self.speed, has) for label, has in HAVING.items()}

    def stuns(self) -> dict[str, tuple[dict[str, Fraction], Fraction]]:
        """Only a house rule can make Basic Speed count in recovering."""
        speed = self.speed if self.gurps.house_rules() else 5
        return {label: turns_lost(self.gurps, self.iq, speed, has) for label, has in HAVING.items()}

    def lost(self) -> dict[str, dict[str, Fraction]]:
        return {label: chances for label, (chances, _) in self.stuns().items()}

    def just_one(self) -> list[Fraction]:
        return [each[LOST[0]] for each in self.lost().values()]

    def averages(self) -> list[str]:
        return [tenths(mean) for _, mean in self.stuns().values()]

    def dodges(self) -> dict[str, dict[str, int]]:
        fighters = {label: fight.order[0] for label, fight in self.fights().items()}
        return {
            label: {
                "Alert": dodge(it.combatant),
                "Stunned": dodge(it.combatant) + int(defense(it, self.gurps)),
            }
            for label, it in fighters.items()
        }

    def dodging(self) -> dict[str, dict[str, Fraction]]:
        return {label: {it: success_chance(by[it]) for it in STATES} for label, by in self.dodges().items()}

    def answer(self) -> Answer:
        (sage, _), (plain, brute) = self.but(iq=SAGE).just_one(), self.but(iq=BRUTE).just_one()
        return Answer(
            (sage, brute),
            f"The brute manages it {percent(brute)} of the time, and the sage {percent(sage)}. Without "
            f"Combat Reflexes the brute would manage {percent(plain)}.",
            {"iq": BRUTE if brute >= sage else SAGE},
        )

    def charts(self) -> Sequence[Markup]:
        return (
            chart(self.lost(), "How long the stun lasts", across="Turns lost", up="Chance"),
            chart(self.dodging(), "Dodging a blow", up="Chance"),
        )

    def sentence(self) -> str:
        (without, having), (novice, veteran) = self.just_one(), self.averages()
        (alert, stunned), _ = (each.values() for each in self.dodges().values())
        return (
            f"At IQ {self.iq} you lose just one turn **{percent(without)}** of the time, or "
            f"**{percent(having)}** with Combat Reflexes. On average you lose {novice} of your first "
            f"{TURNS} turns, or {veteran} with it. While stunned, a Dodge of {alert} becomes {stunned}, and "
            f"works **{percent(success_chance(stunned))}** of the time instead of "
            f"{percent(success_chance(alert))}."
        )

    def numbers(self) -> Table:
        lost, dodging = self.lost().values(), self.dodging().values()
        rows = [(f"Turns lost: {turns}", *(percent(it[turns]) for it in lost)) for turns in LOST]
        rows.append((f"Lost of the first {TURNS}, on average", *self.averages()))
        rows += [(f"Dodging, {state.lower()}", *(percent(it[state]) for it in dodging)) for state in STATES]
        return Table(f"IQ {self.iq} and Basic Speed {self.speed}", ("Outcome", *HAVING), rows)

    def working(self) -> Sequence[Reason]:
        """One turn of each, on the same middling roll."""
        return [play(fight, Act(roll=11), same_dice).why for fight in self.fights().values()]
