"""Running a case of either game."""

from collections.abc import Iterator, Sequence

from turnorder.cases.case import Case, Chosen, GurpsCase
from turnorder.cases.play import gurps, noir
from turnorder.cases.play.budget import Budget, work_of_entry
from turnorder.cases.play.log import Entry, State
from turnorder.cases.play.result import Result, result_of
from turnorder.cases.text.load import Source, open_case
from turnorder.engine import Source as Dice
from turnorder.engine import seeded
from turnorder.house_rules import HouseRule
from turnorder.validation import InputError


def moments(
    case: Case, dice: Dice | None = None, budget: Budget | None = None
) -> Iterator[tuple[Entry, State]]:
    """Each entry of the log, with what it decides. `dice` takes the place of the seed."""
    dice, budget = dice or seeded(case.seed), budget or Budget()
    played = gurps.moments(case, dice, budget) if isinstance(case, GurpsCase) else noir.moments(case, dice)
    for entry, state in played:
        budget.spend(work_of_entry(entry, state))
        yield entry, state


def run(
    case: Source,
    roller: Dice | None = None,
    *,
    readings: Chosen | None = None,
    house_rules: Sequence[HouseRule] = (),
) -> Result:
    """Play a case, which may be given by its text, its `Path` or its name in the casebook.

    Dice that it lacks come from `roller`, or else from its seed. `readings` apply as if its file had been
    edited, and `house_rules` are those that it may name.

    Raises `MissingRoll` if a die cannot be had, and `InputError` for anything else that cannot be used.
    """
    if roller is not None and not callable(roller):
        raise InputError(
            "roller", "it is not a function from a roll to a total. For readings, use readings=."
        )
    opened = open_case(case, house_rules, readings)
    return result_of(opened, moments(opened, roller))
