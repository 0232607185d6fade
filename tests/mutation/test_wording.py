import ast

import pytest

from tests.mutation.wording import Wording

RULE = """
def rule(score):
    total = score + 1
    sign = "plus" if total > 2 else "minus"
    text = f"{total} is {sign}"
    because = []
    if score > 3:
        because.append(Reason(RULE, "high"))
    if (bonus := score * 4) > 5:
        text += "!"
    if score > 6:
        raise InputError("score", "too high")
    return Ruling(total + bonus - 7, Reason(RULE, text, tuple(because)))
"""


@pytest.mark.parametrize(
    ("old", "new", "is_wording"),
    [
        ('"plus"', '"XX"', True),
        ("total > 2", "total >= 2", True),
        ("score > 3", "score < 3", True),
        ('"too high"', "None", True),
        ("tuple(because)", "None", True),
        ("score + 1", "score - 1", False),
        ("score * 4", "score * 5", False),
        ("score > 6", "score >= 6", False),
        ('"score"', '"XX"', False),
        ("- 7", "+ 7", False),
    ],
)
def test_a_change_is_wording_only_if_it_cannot_reach_the_result(old, new, is_wording):
    original, mutant = (ast.parse(source).body[0] for source in (RULE, RULE.replace(old, new)))
    assert Wording("rule", original).holds_the_change_in(mutant) == is_wording
