"""Playing a case under other readings, with each die kept for the roll that it was made for."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from turnorder.cases.case import Case, Chosen, GurpsCase, with_readings
from turnorder.cases.comparison.refitting import refitted, script_of, with_steps, without_maneuver_roll
from turnorder.cases.play.dice_source import MissingRoll
from turnorder.cases.play.log import Entry
from turnorder.cases.play.record_dice import recorded, with_dice_of
from turnorder.cases.play.runner import moments, run
from turnorder.dice import DiceQueue, Purpose, Roll, RollKey
from turnorder.engine import Source, first_of, rolling_with
from turnorder.gurps import Act, Trigger
from turnorder.house_rules import HouseRule
from turnorder.progress import Pulse
from turnorder.validation import InputError

_OF_A_MANEUVER: tuple[Purpose, ...] = ("recovery", "consciousness")


@dataclass(frozen=True, slots=True)
class ExtraRoll:
    """A roll that other readings call for, and that the case does not have."""

    name: str
    """Such as "Orc: recovery roll 2 (3d6)". It is the same under every option that needs this roll."""
    roll: Roll
    total: int | None
    """None until it is supplied."""
    from_seed: bool = False


class ExtraDice:
    """The source for one rerun: the case's `own` dice, then the totals supplied, and then the seed's."""

    def __init__(self, own: Source, supplied: Mapping[str, int], seed: int | None) -> None:
        self._own, self._supplied, self._seed = own, supplied, seed
        self._asked = Counter[object]()
        self.rolls: list[ExtraRoll] = []
        """Those that the case had no total for."""

    def __call__(self, roll: Roll) -> int | None:
        round = roll.round or 1
        self._asked[roll.key, round] = nth = self._asked[roll.key, round] + 1
        if (total := self._own(roll)) is not None:
            return total
        where = (
            f" in engagement {roll.engagement}" if roll.engagement else f" for round {round}" * (round > 1)
        )
        name = f"{roll.who}: {roll.purpose} roll{f' {nth}' * (nth > 1)}{where} ({roll.dice})"
        total = self._supplied.get(name)
        roll.dice.check(name, total)
        if from_seed := total is None and self._seed is not None:
            total = rolling_with(Random(f"{self._seed} {name!a}"))(roll)
        self.rolls.append(ExtraRoll(name, roll, total, from_seed))
        return total


class Rerunner:
    """A case that has been played once, to learn whose each of its dice is, and what it was rolled for.

    The rolls of maneuvers leave their steps, because under other readings someone else may be up then. Every
    other die already names its roller, and is written in where the seed made it.
    """

    def __init__(self, case: Case, supplied: Mapping[str, int], pulse: Pulse = lambda: None) -> None:
        self.supplied, self._seed, self.last_round = supplied, case.seed, 1
        script, log = script_of(case), []
        used: list[tuple[RollKey, int]] = []
        unused: list[tuple[RollKey, int]] = []
        for entry, _ in moments(case):
            pulse()
            self.last_round = entry.turns[-1].round if entry.turns else self.last_round
            if entry.command and entry.step and isinstance(step := script[entry.step - 1], Act | Trigger):
                own = [die for die in entry.dice if die.roll.purpose in _OF_A_MANEUVER]
                used += [(die.roll.key, die.total) for die in own]
                if not own and step.roll is not None and entry.turns:
                    unused += [(RollKey(entry.turns[0].who, it), step.roll) for it in _OF_A_MANEUVER]
                entry = replace(entry, dice=tuple(die for die in entry.dice if die not in own))
            log.append(entry)
        self._held = used + unused
        self._case = with_steps(with_dice_of(case, log), without_maneuver_roll)

    def prepared(self, chosen: Chosen, earlier: Sequence[Case] = ()) -> tuple[Case, ExtraDice]:
        """The case under those readings, and the source of dice for the engine to play it with."""
        dice = ExtraDice(DiceQueue(self._held).take, self.supplied, self._seed)
        return refitted(self._case, chosen, earlier), dice

    def as_case(self, chosen: Chosen) -> Case:
        """The rerun as a case of its own, with its dice written in."""
        try:
            return recorded(run(*self.prepared(chosen)))
        except MissingRoll as error:
            raise InputError("", f"That needs {error.roll}. Give its total first.") from None

    def rolled(self, chosen: Chosen, random: Random) -> dict[str, int]:
        """A total for each extra roll that these readings go on to need."""
        (case, dice), totals = self.prepared(chosen), {}

        def roll_it(roll: Roll) -> int:
            totals[dice.rolls[-1].name] = total = rolling_with(random)(roll)
            return total

        _as_far_as_it_goes(case, first_of(dice, roll_it))
        return totals


def switched(
    case: Case, chosen: Chosen, house_rules: Sequence[HouseRule] = (), earlier: Sequence[Case] = ()
) -> Case:
    """The case under other readings, with each die kept for its roll, as a comparison has it.

    Dice are written in only where the change would otherwise deal them differently. The seed stays, and a die
    that is now needed and cannot be had is left missing. `earlier` has the case as it was before earlier
    switches, so that switching back brings back the totals that were set aside.
    """
    readings = with_readings(case, chosen, house_rules).readings
    edited = refitted(case, readings, earlier)
    try:
        loose, dice = Rerunner(case, {}).prepared(readings, earlier)
    except InputError:
        return edited
    log = _as_far_as_it_goes(loose, dice)
    if [it.dice for it in log] == [it.dice for it in _as_far_as_it_goes(edited, None)]:
        return edited
    if isinstance(loose, GurpsCase) and loose.script:
        # A step keeps a roll that it does not use, unless it is the one that now lacks another's.
        redealt = {it.step for it in log for die in it.dice if die.roll.purpose in _OF_A_MANEUVER}
        redealt |= _stopped_at(loose, log)
        steps = enumerate(zip(loose.script, script_of(case), strict=True), 1)
        kept = (
            was if isinstance(was, Act | Trigger) and n not in redealt else now for n, (now, was) in steps
        )
        loose = replace(loose, script=tuple(kept))
    return replace(with_dice_of(loose, log), seed=case.seed)


def _stopped_at(case: GurpsCase, log: Sequence[Entry]) -> set[int]:
    """The step that could not be played, if the fight began and stopped short."""
    if len(log) <= (case.surprise is not None):
        return set()
    step = script_of(case)[log[-1].step - 1] if log[-1].step else None
    is_unfinished = isinstance(step, Act) and not log[-1].refused and 0 < log[-1].repeat < step.times
    return {(log[-1].step or 0) + (not is_unfinished)}


def _as_far_as_it_goes(case: Case, dice: Source | None) -> list[Entry]:
    log = []
    with suppress(InputError):
        for entry, _ in moments(case, dice):
            log.append(entry)
    return log
