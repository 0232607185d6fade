"""Carrying a case's comments over to its text as that is written afresh."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import dropwhile

from turnorder.cases.text.spelling import respelled
from turnorder.cases.text.tokens import STRING_OR_COMMENT
from turnorder.cases.text.toml import parse_toml, readable
from turnorder_widgets.cases.table_paths import Place, get, items, lined_up
from turnorder_widgets.cases.text_places import LIST_END, first_lines, places


def with_comments_of(old: str, new: str) -> str:
    """`new`, with each comment of `old` beside or above what it was about.

    Where that has gone, the comment goes with whatever held it, or else to the end.
    """
    if "#" not in old:
        return new
    old, table = readable(old)
    moved, line_of, lines = _moves(respelled(table), parse_toml(new)), first_lines(new), new.split("\n")
    written = list(places(old))
    above = defaultdict[int, list[str]](list)
    for line, comment, is_beside in _comments(old):
        nearest = bisect_left(written, line, key=lambda each: each[0])
        place = moved.get(written[nearest][1], ()) if nearest < len(written) else ()
        while place and place not in line_of:
            place = place[:-1]
        if nearest == 0 and not is_beside:
            above[0].append(comment)
        elif place and is_beside and written[nearest][0] == line:
            lines[line_of[place]] += f"  {comment}"
        else:
            above[line_of[place] if place else len(lines) - 1].append(comment)
    for line, comments in above.items():
        indent = "  " * lines[line].startswith((" ", "]"))
        lines[line] = "".join(f"{indent}{comment}\n" for comment in comments) + lines[line]
    return "\n".join(lines)


def _comments(text: str) -> Iterator[tuple[int, str, bool]]:
    """Each with its line, and whether it follows something on that line. It keeps a blank line below it."""
    line = at = 0
    for token in STRING_OR_COMMENT.finditer(text):
        if token[0].startswith("#"):
            line, at = line + text.count("\n", at, token.start()), token.start()
            is_beside = bool(text[text.rfind("\n", 0, at) + 1 : at].strip())
            yield line, token[0] + "\n" * (not is_beside and text.startswith("\n\n", token.end())), is_beside


def _moves(old: object, new: object, was: Place = (), now: Place = ()) -> dict[Place, Place]:
    """By each place in the old table, its place in the new. An item that has gone has that of its list."""
    moves = {was: now}
    if isinstance(old, dict):
        for key, value in old.items():
            moves |= _moves(value, get(new, key), (*was, key), (*now, key))
    elif isinstance(old, list):
        moves[*was, LIST_END] = (*now, LIST_END)
        for before, after in lined_up(old, items(new)):
            if before is not None:
                position = -1 if after is None else after
                moves |= _moves(old[before], get(new, position), (*was, before), (*now, position))
    return moves


def with_answer_commented_out(text: str) -> str:
    """For an answer that was written for another result. Nothing shows it then, and its words are kept."""
    text, table = readable(text)
    if "answer" not in table:
        return text
    lines = text.split("\n")
    rest = (line for line, _ in dropwhile(lambda each: each[1] != ("answer",), places(text)))
    start, end = next(rest), next(rest, len(lines))
    lines[start:end] = ["# Written for another result:", *(it and f"# {it}" for it in lines[start:end])]
    return "\n".join(lines)
