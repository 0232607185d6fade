"""Pasted text with its markup taken off, and the labels that a game's grammar finds in it."""

import html
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from turnorder.rosters.cell_text import masked, unlinked
from turnorder.rosters.freeform.columns import field_of
from turnorder.rosters.freeform.sheet_tables import as_lists
from turnorder.typed import plain_dashes, tidy, visible
from turnorder.validation import MAX_COMBATANTS, MAX_NAME, InputError

PROSE = "prose"

_LONGEST = 1_000_000
_MOST_LINES = 40_000
_MOST_COLONS = 50_000
_LONGEST_QUOTE = 200
_MARKUP = re.compile(
    r"(?<=rength|terity|igence|Health|Points|eption) \([A-Z]{2,3}\)"
    r"|~~[^~]{1,80}~~|\[!\w+\]|(?<=:):|\*+|__+|'{2,5}|`|\[/?(?:b|i|u|list|center|size|color)(?:=[^\[\]]{1,20})?\]|</?(?:b|i|u|em|strong)>"
    r"|^[ \t|:]*+(?:[-=]{3}|-+:? ?\| ?:?-)[-=\t |:]*$"
    r"|(?<![^\s#*])(?<!\w )(?:typical )?stats(?: for| [-\u2013\u2014]|:) (?=\w)| \((?:typical )?stats\)",
    re.IGNORECASE,
)
_SPACING = re.compile(r"^(?:> ?)+|</?(?:p|br|div|h\d|li|ul) ?/?>|\.{4,}|\.{2,3}(?=\d)|\|", re.IGNORECASE)
_IN_BRACKETS = re.compile(r"([^():;.]{1,60}) \(((?:ST|DX):? ?\d.*)\)\.?")
"""A whole stat block in brackets after its name."""
_NUMBERS_FIRST = re.compile(
    r"""(?<![\w.])(?=\d+\ ST)
        (?:\d[\d.]{0,5}\ (?:ST|DX|IQ|HT|HP|FP|Per|Will|Speed|Move|Dodge)\b[,;]?\ ?){3,12}+
        (?:(?<=[,;]\ )|(?=\.|\n(?![-\d]|N/A)))
    |(?i:(?<=skills\n)|(?<=skills:\n))(?:\d{1,2}\ [^\n\d]{1,80}\n)++""",
    re.VERBOSE,
)
"""Numbers that come before their labels: "14 ST, 11 DX, 9 IQ", or skills with "13 Stealth" on each line."""
_SHEET_LABEL = re.compile(r"\s(?:points|point total|player|race|age):.*", re.IGNORECASE)
_SENTENCE = re.compile(r"[^\s;,.:=/-](?:[^.\n]|\.(?!\s)|\n(?!\n))*+\.?")
_PARAGRAPH_END = re.compile(r"(?<=[^\s,;:])\n\n(?!\s*+[-•]\s)")


@dataclass(frozen=True, slots=True)
class Label:
    field: str
    """The cell that its value goes in, if any."""
    value: str
    start: int
    end: int
    opens: str = ""
    """What the rest of its paragraph is: a list's field, `PROSE`, or nothing in particular."""
    once: str = ""
    """What a character has only one of, so that a second belongs to the next character."""
    is_aside: bool = False
    """Whether it stands inside a list or prose, where it may speak of something else."""
    is_stat: bool = False
    has_colon: bool = False


class Text:
    """Three views of the same text, in which everything is at the same position."""

    def __init__(self, pasted: str) -> None:
        if len(pasted) > _LONGEST or pasted.count("\n") > _MOST_LINES or pasted.count(":") > _MOST_COLONS:
            raise InputError(
                "",
                f"stat blocks have a limit of {_LONGEST:,} characters, {_MOST_LINES:,} lines, "
                f"{_MOST_COLONS:,} colons or {MAX_COMBATANTS:,} combatants, and a name one of {MAX_NAME} "
                "characters. Paste fewer.",
            )
        self._lines = [line.rstrip() for line in visible(pasted).split("\n")]
        self._width = max((len(line) for line in self._lines if " " in line), default=0)
        self._starts = [0]
        lines = [*map(_unmarked, as_lists(self._lines))]
        for n, following in enumerate(lines[1:]):
            lines[n] = _ended(lines[n], following)
            self._starts.append(self._starts[-1] + len(lines[n]))
        self.words = _NUMBERS_FIRST.sub(_labels_first, "".join(lines) + "\n")[:-1]
        self.plain = plain_dashes(self.words)
        self.mask = masked(self.plain)
        self._breaks = [*(found.start() for found in _PARAGRAPH_END.finditer(self.mask)), len(self.mask)]

    def place(self, position: int) -> str:
        return f"line {bisect_right(self._starts, position)}"

    def quote(self, start: int, end: int) -> str:
        """The lines that hold a part of the text, as they were pasted."""
        first, last = bisect_right(self._starts, start), bisect_right(self._starts, max(start, end - 1))
        lines = self._lines[first - 1 : last]
        if sum(map(len, lines)) > _LONGEST_QUOTE:
            lines = [f"...{self.words[max(0, start - 20) : end + 40][:_LONGEST_QUOTE]}..."]
        return f'line {first}, "{tidy(" ".join(lines))}"'

    def wraps_before(self, position: int) -> bool:
        """Whether the word that starts a line would not have fitted on the line above."""
        n = bisect_right(self._starts, position) - 1
        return len(self._lines[n - 1]) + 1 + len(self._lines[n].lstrip().partition(" ")[0]) > self._width

    def before(self, position: int) -> str:
        return self.mask[max(0, position - 40) : position]

    def sentences(self, start: int, end: int) -> Iterator[re.Match[str]]:
        return _SENTENCE.finditer(self.mask, start, end)

    def paragraph_end(self, start: int, end: int) -> int:
        """A list goes on past an empty line if it is still empty, ends in a comma, or has bullets."""
        return min(self._breaks[bisect_right(self._breaks, start, hi=len(self._breaks) - 1)], end)


def text_label(text: Text, found: re.Match[str], next_label: Callable[[Text, int, int], int]) -> Label:
    """A label such as "Name:" or "Side:", whose value runs to the end of its line or to the next label."""
    start = found.end() + text.mask.startswith("\n", found.end())
    line = _SHEET_LABEL.sub("", text.mask[start : start + 2 * MAX_NAME].partition("\n")[0])
    end = next_label(text, start, start + len(line))
    field = field_of(found[0]) or ""
    return Label(field, text.words[start:end].strip(" ,;"), found.start(), end, once=field)


def _unmarked(line: str) -> str:
    """Without the marks of Markdown, BBCode, a wiki or a web page."""
    line = re.sub(r"^ *(?:[*+] |\[\*\] ?)", "- ", line.replace("：", ":"))
    words = _SPACING.sub(" ", _MARKUP.sub("", unlinked(line)))
    words = " ".join(re.sub(r"&(?:[a-z]{2,8}|#\d{2,5});", lambda it: html.unescape(it[0]), words).split())
    return f"{found[1]}: {found[2]}" if (found := _IN_BRACKETS.fullmatch(words)) else words


def _labels_first(run: re.Match[str]) -> str:
    return re.sub(r"(\d[\d.]*) ([^\d,;\n]*[^\d,;\s])", r"\2 \1", run[0])


def _ended(line: str, following: str) -> str:
    """With its line end, unless it breaks at a hyphen: "Stealth-" and "12", or "Ste-" and "alth"."""
    head, tail = re.search(r"(\w+)[-\u2010-\u2013]$", line[-30:]), re.match(r"\w+", following)
    if not (head and tail):
        return f"{line}\n"
    return line[:-1] if tail[0].islower() and field_of(head[1] + tail[0]) else line
