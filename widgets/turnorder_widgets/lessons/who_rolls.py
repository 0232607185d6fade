"""Lesson 3: what it takes to have a chance of surprise at all."""

from collections.abc import Sequence
from fractions import Fraction

from markupsafe import Markup

from turnorder.gurps import Approach, Combatant, Scene, Surprise, surprise
from turnorder.gurps.combatant import Trait
from turnorder.gurps.play import meet
from turnorder.gurps.surprise_rules.chance import DARKVISION, NO_CHANCE, SNEAKY
from turnorder.gurps.surprise_rules.scores import DETECTION
from turnorder.odds import percent
from turnorder.ruling import Reason, listed
from turnorder_widgets.lessons.cast import PARTY, SURPRISE_READINGS, chart, how_rolled
from turnorder_widgets.lessons.controls import Setting, Slider, Switch
from turnorder_widgets.lessons.explorable import Answer, Explorable, Table, best_change, cached, first_best
from turnorder_widgets.lessons.odds import surprised

GUARDS = "Guards"
GUARD = Combatant("the guard", GUARDS, 5, per=10, vision=12)
DOG = Combatant("the dog", GUARDS, 6, per=12, smell=16, traits=("keen-nose", "animal"))

SCORES = range(6, 19)
QUESTIONS = ("Can she go unseen?", "Is she being sneaky?", "Could anyone notice her?")
GIFTS: tuple[Trait, ...] = ("darkvision", "invisible", "silent")
RUNNING = {"cover": False, "dark": True, "sneaking": False}
HELPS: dict[str, dict[str, Setting]] = {
    f"Stealth {SCORES[-1]}": {"stealth": SCORES[-1]},
    "Darkvision": {"darkvision": True},
    "Total silence": {"silent": True},
}


class WhoRolls(Explorable):
    name = "who-rolls"
    title = "Who gets to roll"
    question = "Can you always try to sneak up?"
    story = (
        "A thief approaches a guard. First the _GM_, who runs the game, decides if there is a roll at all. "
        "_Cover_ is something to hide behind. _Darkvision_ is sight without light. A torch, this GM rules, "
        "makes her too _conspicuous_ to sneak.",
    )
    usually = ("If she gets a roll, the watchers use their best sense that works, or Perception (_Per_).",)
    asked = "Suppose that she runs across an open yard in pitch darkness. What would add most to her chance?"
    choices = (*HELPS, "None of them")
    alt_text = "Three questions that decide whether there is a roll, and the chance of surprise by Stealth."
    rules = (NO_CHANCE, SNEAKY, DARKVISION, DETECTION)
    consults = SURPRISE_READINGS
    remember = (
        "First a way to go unseen, then sneakiness, and only then dice. No skill replaces the first two."
    )

    stealth = Slider("Thief's Stealth", SCORES[0], SCORES[-1], 13)
    cover = Switch("Cover", on=True, group="The scene")
    dark = Switch("Darkness", group="The scene")
    dog = Switch("A guard dog", group="The scene")
    sneaking = Switch("Creeps slowly", on=True, group="The thief")
    darkvision = Switch("Has Darkvision", group="The thief")
    invisible = Switch("Is invisible", group="The thief")
    silent = Switch("Is silent", group="The thief")
    torch = Switch("Carries a torch", group="The thief")

    @property
    def scene(self) -> Scene:
        return Scene(self.dark, self.cover, {PARTY: Approach(sneaking=self.sneaking)})

    @property
    def cast(self) -> tuple[Combatant, ...]:
        traits = tuple(gift for gift in GIFTS if getattr(self, gift))
        traits += ("conspicuous",) if self.torch else ()
        thief = Combatant("the thief", PARTY, 6, stealth=self.stealth, traits=traits)
        return (thief, GUARD, DOG) if self.dog else (thief, GUARD)

    @cached
    def attempt(self) -> Surprise:
        return meet(self.cast, self.scene, self.gurps).surprise

    @property
    def chance(self) -> Fraction:
        return surprised(self.attempt(), GUARDS)

    def curve(self) -> dict[int, Fraction]:
        return {score: self.but(stealth=score).chance for score in SCORES}

    def findings(self) -> list[tuple[bool, str]]:
        """For each of `QUESTIONS` that the rules ask here: yes or no, and why."""
        contest, (her_chance, *others) = self.attempt().contest, self.working()[0].because
        *passed, last = her_chance.because
        found = [*((True, reason.text) for reason in passed), (contest != "none", last.text)]
        detections = (it for other in others for _, it in other.walk() if it.rule is DETECTION and it.because)
        if noticed := next(detections, None):
            senses = (it.text for it in noticed.because if it.rule is DETECTION)
            found.append((contest != "unopposed", " ".join(it[0].upper() + it[1:] for it in senses)))
        return found

    @cached
    def at_any_stealth(self) -> tuple[Markup, dict[int, Fraction]]:
        return self.template("questions.html", questions=QUESTIONS, findings=self.findings()), self.curve()

    def answer(self) -> Answer:
        running = self.but(**RUNNING)
        odds = [running.but(**change).chance for change in HELPS.values()]
        each = listed(f"{percent(it)} with {name}" for name, it in zip(HELPS, odds, strict=True))
        explanation = f"Running, her chance is {percent(running.chance)}. It would be {each}."
        if running.attempt().contest == "none" and odds[1]:
            explanation += " Of these, only Darkvision lets her be sneaky at a run."
        shown = RUNNING | [*HELPS.values()][first_best(odds)]
        return Answer(best_change(running.chance, odds), explanation, shown)

    def charts(self) -> Sequence[Markup]:
        questions, curve = self.but(stealth=SCORES[0]).at_any_stealth()
        return questions, chart({"": curve}, "Surprise", across="Her Stealth", up="Chance", at=self.stealth)

    def sentence(self) -> str:
        attempt = self.attempt()
        said = f"Her chance of surprise is **{percent(self.chance)}**."
        if attempt.contest == "none":
            return f"{said} Nobody rolls, so her Stealth of {self.stealth} makes no difference."
        if attempt.contest == "unopposed":
            return f"{said} No sense can pick her up, so she needs no roll, even at Stealth {self.stealth}."
        if self.readings:
            return f"{said} That is decided by {how_rolled(attempt)}."
        return (
            f"{said} She gets a Quick Contest: her Stealth of {attempt.scores[PARTY]} against "
            f"{attempt.governed_by[GUARDS]}'s {attempt.scores[GUARDS]}."
        )

    def numbers(self) -> Table:
        asked = zip(QUESTIONS, self.findings(), strict=False)
        rows = [(question, f"{'Yes' if yes else 'No'}. {why}") for question, (yes, why) in asked]
        rows += [(f"Surprise at Stealth {score}", percent(chance)) for score, chance in self.curve().items()]
        return Table("This scene", ("Question", "Answer"), rows)

    def working(self) -> Sequence[Reason]:
        return [surprise(self.cast, self.scene, self.gurps).why]
