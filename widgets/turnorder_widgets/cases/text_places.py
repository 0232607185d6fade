"""Where in a case's text each part of its table is written."""

import re
from collections.abc import Iterator

from turnorder.cases.text.tokens import STRING_OR_COMMENT
from turnorder.cases.text.toml import parse_toml, readable
from turnorder.validation import InputError
from turnorder_widgets.cases.table_paths import Place, is_within

LIST_END = "]"
"""The last part of the place of a list's closing bracket."""

_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_KEY = rf"{_PART}(?:[ \t]*+\.[ \t]*+{_PART})*+"
_HEADING = re.compile(rf"\[(?P<listed>\[)?[ \t]*+(?P<key>{_KEY})[ \t]*+\]\]?")
_TOKEN = re.compile(rf"(?P<key>{_KEY})[ \t]*+=|{STRING_OR_COMMENT.pattern}|[][{{}},]|[^][{{}},#\s]++", re.S)


def places(text: str) -> Iterator[tuple[int, Place]]:
    """The line, from 0, and the place of each heading, key, list item and list's end. The TOML is valid."""
    section: Place = ()
    latest: dict[Place, int] = {}  # Of each list, the position of its latest item.
    brackets: list[tuple[str, Place]] = []
    key: Place | None = None  # That whose value comes next.
    line = at = end = 0
    while token := _TOKEN.search(text, end):
        line, at, end, word = line + text.count("\n", at, token.start()), token.start(), token.end(), token[0]
        if word[0] in "#,":
            continue
        if token["key"]:
            yield line, (key := (*(brackets[-1][1] if brackets else section), *_parts(token["key"])))
        elif word in ("]", "}"):
            if (closed := brackets.pop())[0] == "[":
                yield line, (*closed[1], LIST_END)
        elif not (brackets or key) and (heading := _HEADING.match(text, at)):
            section, end = (), heading.end()
            for part in _parts(heading["key"]):
                section = (*section, *([latest[section]] if section in latest else []), part)
            if heading["listed"]:
                latest[section] = latest.get(section, -1) + 1
                section = (*section, latest[section])
            yield line, section
        elif brackets or key:
            if key is None:
                holder = brackets[-1][1]
                latest[holder] = latest.get(holder, -1) + 1
                yield line, (key := (*holder, latest[holder]))
            if word in ("[", "{"):
                brackets.append((word, key))
            key = None


def _parts(key: str) -> list[str]:
    parts = re.findall(_PART, key)
    return [str(parse_toml(f"key = {part}")["key"]) if part[0] in "\"'" else part for part in parts]


def line_of(text: str, field: str) -> int | None:
    """That which an error is about, from 1. A key that is missing gives the line of what should hold it."""
    if numbered := re.fullmatch(r"line (\d+)", field):
        return int(numbered[1])
    try:
        lines = first_lines(readable(text)[0])
    except InputError:
        return None
    holders = [place for place in lines if is_within(field, place)]
    return lines[max(holders, key=len)] + 1 if holders else None


def first_lines(text: str) -> dict[Place, int]:
    """By place, the line on which it is first written, or anything within it is."""
    lines: dict[Place, int] = {}
    for line, place in places(text):
        for length in range(1, len(place) + 1):
            lines.setdefault(place[:length], line)
    return lines


def span_of(text: str, line: int) -> tuple[int, int]:
    """Where a line starts and ends, counted as a browser counts."""
    lengths = [len(each.encode("utf-16-le")) // 2 for each in text.split("\n")[:line]]
    end = sum(lengths) + len(lengths) - 1
    return end - lengths[-1], end
