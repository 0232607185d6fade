"""TOML text to a table, with the limits checked before the slow parser sees it."""

import re

import tomli

from turnorder.cases.text.limits import check_depth, check_text
from turnorder.cases.text.paste_repair import ODD_SPACE, repaired
from turnorder.cases.text.tokens import STRING_OR_COMMENT
from turnorder.validation import InputError

_LONGEST_REPAIRED = 500_000
_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)


def parse_toml(text: str) -> dict[str, object]:
    return readable(text)[1]


def readable(text: str) -> tuple[str, dict[str, object]]:
    """The text as valid TOML, which may take a repair that moves no line, and its table."""
    try:
        return text, _parse(text)
    except InputError as error:
        is_syntax = error.field.startswith("line")
        if not is_syntax or len(text) > _LONGEST_REPAIRED or (plain := repaired(text)) == text:
            raise
    return plain, _parse(plain)


def _parse(text: str) -> dict[str, object]:
    check_text(text)
    try:
        table = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise _explain(error, text) from None
    except ValueError:
        raise InputError("", "a number has thousands of digits. Use a smaller one.") from None
    check_depth(table)
    return table


def _explain(error: tomli.TOMLDecodeError, text: str) -> InputError:
    lines = text.rstrip("\n").split("\n")
    found = _POSITION.fullmatch(str(error))
    cause = found[1] if found else str(error)
    number = min(int(found[2]), len(lines)) if found and found[2] else len(lines)
    line = lines[number - 1]
    if line.lstrip().startswith(("```", "~~~")):
        fix = "Remove this code fence."
    elif re.search(r"[=,\[]\s*+[“”„‘’]|[”’]\s*+([,}\]]|$)", line):
        fix = 'Use straight quotes (") in place of curly ones.'
    elif re.search(ODD_SPACE, STRING_OR_COMMENT.sub("", line[:_LONGEST_REPAIRED])):
        fix = "Replace its no-break spaces with ordinary ones."
    elif re.search(r"=\s*\d+,\d", line):
        fix = "Write decimals with a point, as in 6.25."
    elif re.search(r"=\s*(True|False|TRUE|FALSE|yes|no)\b", line):
        fix = "Write true or false, in lower case."
    elif "overwrite" in cause or "twice" in cause or "Duplicate" in cause:
        fix = "Give each key and table once."
    else:
        fix = 'Write key = value, put "quotes" round text and commas between items, and close every bracket.'
    return InputError(f"line {number}", f"this is not valid TOML ({cause[:100]}). {fix}")
