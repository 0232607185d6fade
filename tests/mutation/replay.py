"""Holds the wording class to its name: no mutant in it may change a result of the casebook.

It runs in a process of its own, which imports the mutated spec, and reads their names from standard input.
"""

import sys
from collections import Counter

from mutmut.mutation.trampoline import set_mutant_under_test
from mutmut.state import state

from turnorder.cases import casebook, read_case, run


def functions_called_by(case):
    state()._stats.clear()
    set_mutant_under_test("stats")
    run(case)
    set_mutant_under_test("")
    return set(state()._stats)


def effect_of(name, played):
    relevant = [(case, fields) for case, fields, called in played if name.partition("__mutmut_")[0] in called]
    if not relevant:
        return "are in a function that no case calls"
    set_mutant_under_test(name)
    try:
        same = all(run(case).fields == fields for case, fields in relevant)
    except (AttributeError, LookupError, TypeError, ValueError, NameError):
        return "crash while explaining"
    if not same:
        raise SystemExit(f"{name} is classed as wording, but it changes a result.")
    return "leave every result as it was"


def main():
    played = [
        (case, run(case).fields, functions_called_by(case)) for case in map(read_case, casebook().values())
    ]
    tally = Counter(effect_of(name, played) for name in sys.stdin.read().split())
    print(
        f"Replaying the casebook under those: {'; '.join(f'{n} {what}' for what, n in tally.most_common())}."
    )


if __name__ == "__main__":
    main()
