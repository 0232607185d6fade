"""One budget for the work of playing a case, so that any case ends soon and within 1 GB.

Work is counted as it is done, and never timed, so a case is played or refused alike on every machine. The
unit is a look at one place in the order.
"""

import json
from collections import Counter

from turnorder.cases.play.log import Entry, State
from turnorder.gurps import Fight, Join
from turnorder.gurps.commands import names_in
from turnorder.gurps.play import Record
from turnorder.gurps.turns.initiative import NewRound
from turnorder.ruling import Reason
from turnorder.validation import InputError

MAX_WORK = 400_000_000

ENTRY = 800
SENTENCE = 150
DIE = 500
BYTE = 10
"""Of a sentence, as JSON writes it. It is dear for the memory that it takes, not the time."""
RANKING = 700
"""Working out where one combatant stands."""


class OverBudget(InputError):
    pass


class Budget:
    def __init__(self, work: int | None = None) -> None:
        self.left = work or MAX_WORK

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            fix = "Use fewer steps or combatants, or shorter names and triggers, or split the case."
            raise OverBudget("", f"playing this case is past the limit on work. {fix}")


def work_of_entry(entry: Entry, state: State) -> int:
    work = ENTRY + DIE * len(entry.dice) + _work_of_wording(entry.why)
    if isinstance(state, Fight) and not entry.step:
        work += 2 * RANKING * (len(state.order) + len(state.away))
    return work


def _work_of_wording(reason: Reason) -> int:
    return SENTENCE + BYTE * len(json.dumps(reason.text)) + sum(map(_work_of_wording, reason.because))


def work_of_step(record: Record) -> int:
    """What the rules did beyond what its entry tells: looking through the order, and ranking anew."""
    before, after, command = record.before, record.after, record.command
    crowd = len(after.order) + len(after.away)
    names = sum(map(len, names_in(command).values()))
    if names or not record.turns or isinstance(command, Join):
        work = crowd * (1 + names)
    else:
        work = 5 * ((after.marker - before.marker - 1) % crowd)
    if isinstance(command, Join):
        work += (RANKING + 8 * crowd) * max(1, len(after.order) - len(before.order))
    if isinstance(record.decision, NewRound):
        work += 3 * RANKING + sum(RANKING + len(each.spare_initiative_dice) // 8 for each in after.order)
    # The rules start the step again for each die of a tie.
    ties = Counter(die.roll.who for die in record.dice if die.roll.purpose == "tie-break")
    return work * (1 + max(ties.values(), default=0))
