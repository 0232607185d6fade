"""Running a rule over all its dice is costly, and many settings come to the same scores, so odds are kept."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from turnorder import sword_noir
from turnorder.frozen import FrozenDict
from turnorder.gurps import Surprise, SurpriseOdds
from turnorder.sword_noir import Character, Engagement
from turnorder.sword_noir.pairing import pair_off
from turnorder_widgets.lessons.cast import HERO

CACHE = 512


def surprise_odds(surprise: Surprise) -> SurpriseOdds:
    return _surprise_odds(replace(surprise, governed_by=FrozenDict()))


@lru_cache(CACHE)
def _surprise_odds(surprise: Surprise) -> SurpriseOdds:
    odds = replace(surprise).odds  # Of a copy, so that the key does not keep a house rule's whole table.
    assert odds is not None, "A declared surprise has no odds."
    return odds


def surprised(surprise: Surprise, side: str) -> Fraction:
    """The chance that a side is surprised, alone or not."""
    odds = surprise_odds(surprise)
    return odds.only[side] + odds.both


@lru_cache(CACHE)
def engage(hero: Character, gang: Character, readings: sword_noir.Readings) -> Engagement:
    """How one hero and a gang would test initiative."""
    return pair_off([hero, gang], None, readings)[0]


def attacks(engagement: Engagement) -> Fraction:
    """The hero's chance, once ties are rolled again."""
    return engagement.odds.after_ties[HERO]
