"""Claims that are false by construction: each says that three rare facts of one realistic case never meet.

`realistic` and `facts` share no code with the checker's own generator.
"""

from collections import Counter
from functools import cache
from random import Random

from tests.spec.claims.power import facts, realistic
from turnorder.cases import GurpsCase, read_case
from turnorder.claims import about_fights, about_initiative, about_surprise

KINDS = {
    "fights": (about_fights, realistic.moments, facts.OF_A_MOMENT),
    "surprise": (about_surprise, realistic.meetings, facts.OF_A_MEETING),
    "initiative": (about_initiative, realistic.engagements, facts.OF_AN_ENGAGEMENT),
}
RARE = 0.1
"""A rare fact is true of at most this share of the realistic cases."""


@cache
def _rare_facts(kind, cases):
    """For each of so many realistic cases that has three or more, those that are true of it."""
    _, make, known = KINDS[kind]
    true = [[name for name, fact in known.items() if fact(case)] for case in make(Random(kind), cases)]
    often = Counter(name for names in true for name in names)
    rare = ([name for name in names if often[name] <= RARE * len(true)] for names in true)
    return [names for names in rare if len(names) >= 3]


def false_claim(kind, number, cases=1_500):
    """Every other one works out all three facts whatever the first two are, which leaves less to follow."""
    random, (about, _, known) = Random(f"{kind} {number}"), KINDS[kind]
    names = random.sample(random.choice(_rare_facts(kind, cases)), 3)
    three = [known[name] for name in names]

    def never(case):
        return not all([fact(case) for fact in three] if number % 2 else (fact(case) for fact in three))

    return about(f"It never happens that {'; '.join(names)}.")(never)


def size(counterexample):
    """Its rows of combatants or characters, and its steps or attempts."""
    case = read_case(counterexample)
    is_gurps = isinstance(case, GurpsCase)
    return len(case.combatants if is_gurps else case.characters), len(
        case.script or () if is_gurps else case.seize
    )
