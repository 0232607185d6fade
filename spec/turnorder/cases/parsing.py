"""TOML text to a table, with the limits checked before the slow parser sees it."""

import re
import tomllib

from turnorder.cases.case import check_steps
from turnorder.checks import MAX_NESTING, MAX_STEPS, InputError, check_headcount

_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"\.(?:[\w \t-]*+\.){{{MAX_NESTING - 1}}}")
_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_BRACKETS = re.compile(r"[^\[\]{}]++")


def parse_toml(text: str) -> dict[str, object]:
    _check_limits(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _explain(error, text) from None
    except ValueError:
        raise InputError("", "a number has thousands of digits. Use a smaller one.") from None


def _check_limits(text: str) -> None:
    # Two million strings are more than the most steps and combatants can hold, so the count can stop there.
    bare = _STRING_OR_COMMENT.sub("", text, count=20 * MAX_STEPS)
    packed = bare.replace(" ", "").replace("\t", "")
    check_steps(_keys(packed, "do"))
    check_headcount("", _keys(packed, "side"))
    if _LONG_KEY.search(packed) or _too_deep(_BRACKETS.sub("", packed)):
        raise InputError("", f"this is past the limit of {MAX_NESTING} levels of nesting. Flatten it.")


def _keys(packed: str, key: str) -> int:
    return sum(packed.count(f"{before}{key}=") for before in "\n{,")


def _too_deep(brackets: str) -> bool:
    """Each pass takes out the innermost pairs, so whatever outlasts the passes is nested too deeply."""
    brackets = brackets.replace("{", "[").replace("}", "]")
    for _ in range(MAX_NESTING):
        if "[" * (MAX_NESTING + 1) in brackets:
            return True
        brackets, before = brackets.replace("[]", ""), brackets
        if brackets == before:
            return False
    return "[]" in brackets or "[" * (MAX_NESTING + 1) in brackets


def _explain(error: tomllib.TOMLDecodeError, text: str) -> InputError:
    lines = text.rstrip("\n").split("\n")
    found = _POSITION.fullmatch(str(error))
    cause = found[1] if found else str(error)
    number = min(int(found[2]), len(lines)) if found and found[2] else len(lines)
    line = lines[number - 1]
    if re.search("[=,\\[]\\s*[\u201c\u201d\u201e\u2018\u2019]", line):
        fix = 'Use straight quotes (") in place of curly ones.'
    elif re.search(r"=\s*\d+,\d", line):
        fix = "Write decimals with a point, as in 6.25."
    elif re.search(r"=\s*(True|False|TRUE|FALSE|yes|no)\b", line):
        fix = "Write true or false, in lower case."
    elif "overwrite" in cause or "twice" in cause or "Duplicate" in cause:
        fix = "Give each key and table once."
    else:
        fix = 'Write key = value, put "quotes" round text and commas between items, and close every bracket.'
    return InputError(f"line {number}", f"this is not valid TOML ({cause[:100]}). {fix}")
