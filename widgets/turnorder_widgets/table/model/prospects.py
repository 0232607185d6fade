"""What each side can expect of a fight that is being set up."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from turnorder import gurps
from turnorder.advice.maneuvers import distinct_sheets, expected_maneuvers
from turnorder.gurps.play import meet
from turnorder.gurps.surprise_rules.meeting import before_the_dice

_MAX_MANEUVERS = 150
"""Maneuvers a round among unlike sheets, to keep up with typing. A party and a horde have a dozen."""


@dataclass(frozen=True, slots=True)
class Maneuvers:
    """How many a side can expect in the first rounds, Do Nothing aside."""

    expected: Fraction
    unsurprised: Fraction
    """If nobody were surprised."""


@lru_cache(maxsize=8)
def maneuvers(
    cast: tuple[gurps.Combatant, ...], scene: gurps.Scene, readings: gurps.Readings
) -> dict[str, Maneuvers]:
    """By side. Empty if the exact answer would take too long."""
    meeting = meet(cast, scene, readings)
    if sum(1 + it.extra_maneuvers for it in distinct_sheets(meeting.everyone, readings)) > _MAX_MANEUVERS:
        return {}
    unsurprised = expected_maneuvers(before_the_dice(meeting.everyone, gurps.Scene(declared=()), readings))
    return {side: Maneuvers(mean, unsurprised[side]) for side, mean in expected_maneuvers(meeting).items()}
