"""Which line is a character's name, and so where one stat block ends and the next begins."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import pairwise, takewhile

from turnorder.rosters.blocks.text import PROSE, Label, Text
from turnorder.rosters.freeform.columns import SKILLS
from turnorder.typed import tidy
from turnorder.validation import MAX_NAME, InputError, check_headcount, shown

_LONGEST_BLOCK = 50_000
_MOST_LABELS = 300
_LONGEST_LINE = 80
_NO_DEPTH = 9
_MARKS = "#>-•=_:,;\u2013\u2014 "
_SENTENCE = re.compile(r"[.;]\0*$|;|: |-\d+$|\d:\d\d|^\{\{|\b(?:has|have|is|are|with|and|or)$")
"""What no name looks like: a sentence or its start, a label, a skill, a time of day, a wiki's template."""
_AFTER_A_SENTENCE = re.compile(r".*(?:[a-z]{4}|[\d\0])\. ")
_AROUND_A_NAME = re.compile(
    r"^\d{1,3}[.)] |^\d{1,4}[ -]point | \[[^\[\]]*\]$|,? \(?pp?\. ?B?\d+\)?$"
    r"|[-\u2013\u2014, ]*[(\[]?-?\b\d{1,6}[ -](?:points?|pts)\b\.?(?: each)?[)\]]?$",
    re.IGNORECASE,
)
_SUBHEADING = re.compile(
    r".*\b(?:stats|statistics|stat ?block|profile|template|modifiers|(?:dis)?advantages|attacks|attributes"
    r"|characteristics|abilities|background|defenses?|equipment|movement|notes|rules|skills|traits)\b.*"
    r"|combat(?: reflexes)?|appearance|behaviou?r|ecology|history|tactics|offense|senses|overview|personality"
    r"|derived|details|gear|lore|(?:\w+ )?(?:powers|weapons)|secondary|vitals|.*(?:information|mechanics)",
    re.IGNORECASE,
)
_CLASS = re.compile(
    r"(?:dire |giant )?animal|construct|demon|elder thing|elemental|faerie|hybrid|mundane|plant|slime|spirit"
    r"|undead|humanoid",
    re.IGNORECASE,
)


class Stands(IntEnum):
    """How far a line stands out as a name."""

    AS_SUBHEADING = 0
    IN_A_PARAGRAPH = 1
    AS_A_CLASS = 2
    AFTER_A_STOP = 3
    FIRST = 4
    LABELLED = 5


_NEVER_RIVALS = (Stands.AS_SUBHEADING, Stands.AS_A_CLASS)


@dataclass(frozen=True, slots=True, order=True)
class Heading:
    """The greatest is the likeliest name."""

    stands: Stands
    is_title: bool
    start: int
    end: int
    name: str
    depth: int = _NO_DEPTH
    """How many # mark it."""


@dataclass(slots=True)
class Block:
    start: int
    end: int = 0
    labels: list[Label] = field(default_factory=list)
    headings: list[list[Heading]] = field(default_factory=list)
    """For each label, the lines since the one before that could be a name."""
    heading: Heading | None = None
    rivals: list[Heading] = field(default_factory=list)
    """The other lines that could be its name."""

    def name(self, stand_in: str) -> tuple[str, str]:
        """Its name, and why that is only a guess, if it is."""
        if (own := self.heading) is None:
            return stand_in, "the stat block has no name above it"
        others = (it for it in self.rivals if it.stands not in _NEVER_RIVALS and it.is_title >= own.is_title)
        rival = max((it for it in others if it.name.rstrip("s") not in own.name), default=None)
        return own.name, f"{shown(rival.name)} could be it too" if rival else ""

    @property
    def first_stat(self) -> int:
        """The place among its labels of the first number that is its own."""
        return next((n for n, it in enumerate(self.labels) if it.once and not it.opens), len(self.labels))

    def _later_headings(self) -> Iterator[tuple[int, Heading]]:
        """Those below its first number, each with the place of the label that it stands before."""
        for n in range(self.first_stat + 1, len(self.labels)):
            if (best := max(self.headings[n], default=None)) and best.stands and best is not self.heading:
                yield n, best

    def others(self) -> Iterator[int]:
        """Where numbers that were taken as its own come under what could be someone else's name."""
        seen: set[str] = set()
        for before, label in pairwise([self.labels[0], *self.labels[self.first_stat :]]):
            if label.once in seen and (
                label.field == "basic_speed" or (label.opens and before.opens == PROSE)
            ):
                yield label.start
            seen.update(filter(None, [label.once]))
        for n, heading in self._later_headings():
            is_set_off = heading.stands == Stands.FIRST or heading.end == self.labels[n].start
            if heading.is_title and is_set_off and self.labels[n].field not in ("", *SKILLS):
                yield heading.start

    def with_variants(self, name: str) -> list["Block"]:
        """Itself, cut before each heading that has `name` in it, as "Orc Chief" has "Orc"."""
        blocks = [self]
        for n, heading in reversed([*self._later_headings()]):
            if is_variant(heading.name, name) and (self.labels[n].field or self.labels[n].once):
                blocks.insert(1, Block(heading.start, self.end, self.labels[n:], self.headings[n:], heading))
                del self.labels[n:], self.headings[n:]
                self.end = heading.start
        return blocks

    def parts(self) -> Iterator[tuple[str, int, int]]:
        """The text between its labels, each stretch with what it is, from its name onwards."""
        name = self.heading or Heading(Stands.FIRST, False, self.start, self.start, "")
        after = [("", self.start), *((label.opens, label.end) for label in self.labels)]
        ends = [*(label.start for label in self.labels), self.end]
        for (opens, start), end in zip(after, ends, strict=True):
            if start <= name.start <= end:
                if opens:
                    yield opens, start, name.start
                opens, start = "", min(name.end, end)
            yield opens, start, end


def is_variant(name: str, of: str) -> bool:
    return bool(of) and f" {of.casefold()} " in f" {name.casefold().replace(',', ' ')} "


def blocks_of(
    text: Text,
    labels: Iterable[Label],
    past_items: Callable[[int, int], int] = lambda start, end: start,
    *,
    are_alike: bool = True,
) -> list[Block]:
    """A label that comes a second time is the next character's, who begins at the likeliest name before it.

    Unless all blocks `are_alike`, two may share no label, so a name that stands out is enough.
    `past_items` says where a name may begin, in the text between two labels.
    """
    blocks = [Block(0)]
    seen: dict[str, int] = {}
    for label in labels:
        block = blocks[-1]
        last = block.labels[-1] if block.labels else None
        start = past_items(last.end, label.start) if last else 0
        is_closed = not last or not last.opens or start > last.end
        block.labels.append(label)
        block.headings.append([*_headings(text, start, label, is_closed=is_closed)])
        if label.once in seen:
            # Lists above a character's numbers are its template, and it may repeat them below.
            since = max(seen[label.once], block.first_stat if are_alike and label.opens else 0)
            first = _next_begins(block, since + 1, Stands.AS_SUBHEADING)
        else:
            first = None if are_alike or not seen else _next_begins(block, -1, Stands.AFTER_A_STOP)
        if first is None and label.once == "concept" and label.once in seen:
            first = len(block.labels) - 1
        if first is not None:
            start = max(block.headings[first], key=_outermost).start if block.headings[first] else label.start
            blocks.append(Block(start, 0, block.labels[first:], block.headings[first:]))
            del block.labels[first:], block.headings[first:]
            block.end = start
            check_headcount("", len(blocks))
            seen = {each.once: n for n, each in enumerate(blocks[-1].labels) if each.once}
        elif label.once:
            seen.setdefault(label.once, len(block.labels) - 1)
        _check_size(text, blocks[-1], label.end)
    blocks[-1].end = len(text.words)
    _check_size(text, blocks[-1], len(text.words))
    return _named(text, blocks) if blocks[0].labels else []


def _next_begins(block: Block, since: int, least: Stands) -> int | None:
    """The label that the likeliest name stands before."""
    numbered = list(enumerate(block.headings))[since:]
    found = [(max(map(_outermost, headings)), n) for n, headings in numbered if headings]
    if block.labels[-1].opens and block.labels[-1].once != "concept":  # Anyone may have two lists of a kind.
        least = max(least, Stands.AFTER_A_STOP)
    return max(found)[1] if found and max(found)[0][0] >= least else None


def _outermost(heading: Heading) -> tuple[Stands, int, Heading]:
    """A block begins at "## Elves", above their template, even if "### Elf Scout" is its name."""
    return heading.stands, -heading.depth, heading


def _named(text: Text, blocks: list[Block]) -> list[Block]:
    """Choose each block's name. A line that several blocks have is a subheading."""
    options = []
    for block in blocks:
        found = [heading for headings in block.headings[: block.first_stat + 1] for heading in headings]
        named = (heading for headings in block.headings for heading in headings)
        options.append([heading for heading in named if heading.stands == Stands.LABELLED] or found)
    times = Counter(name for found in options for name in {heading.name for heading in found})
    for block, found in zip(blocks, options, strict=True):
        ranked = (replace(it, stands=Stands.AS_SUBHEADING) if times[it.name] > 1 else it for it in found)
        block.rivals = sorted(ranked)
        block.heading = block.rivals.pop() if found else None
    return blocks


def _check_size(text: Text, block: Block, end: int) -> None:
    if len(block.labels) > _MOST_LABELS or end - block.start > _LONGEST_BLOCK:
        raise InputError(
            text.place(block.start),
            f"a stat block has a limit of {_LONGEST_BLOCK:,} characters and {_MOST_LABELS} labels, and its "
            f"name one of {MAX_NAME} characters. Paste less of it.",
        )


def _headings(text: Text, start: int, label: Label, *, is_closed: bool) -> Iterator[Heading]:
    """The lines before a label that read as names. `is_closed` if nothing is under way at `start`."""
    if label.field == "name":
        yield Heading(Stands.LABELLED, True, label.start, label.end, _name(label.value))
    spans, position = [], start
    for line in text.mask[start : label.start].split("\n"):
        spans.append((position, position + len(line)))
        position += len(line) + 1
    if sentence := _AFTER_A_SENTENCE.match(text.mask, *spans[-1]):
        spans[-1:] = [(spans[-1][0], sentence.end()), (sentence.end(), label.start)]
    lines = [text.mask[start:end].strip() for start, end in spans]
    for n, line in enumerate(lines):
        is_last = n == len(lines) - 1
        above = lines[n - 1] if n else ""
        is_first = not n and not start
        if not any(map(str.isalpha, line)) or not (n or is_first or (is_last and is_closed)):
            continue
        heads_stats = label.once and not label.opens and (is_last or (not above and lines[n + 1 :] == [""]))
        if not is_closed and line[0] in "-•" and not heads_stats:
            continue  # An item of a list.
        if above.endswith((",", ";")) and not is_last and not (n == 1 and start and is_closed):
            continue
        is_only = is_first and not "".join(lines[1:]) and (len(line) > MAX_NAME or line.count(" ") < 3)
        if not is_only and (len(line) > _LONGEST_LINE or _SENTENCE.search(line.strip(",;." * is_last))):
            # "Orc Sgt." and "K-9" are names too, where nothing else could be.
            stands_apart = n > 1 and not above and lines[n + 1 :] == [""] and line.count(" ") < 4
            if stands_apart and (odd := _heading(text, Stands.AS_SUBHEADING, *spans[n])) and odd.is_title:
                yield odd
            continue
        if (
            is_first
            or line[0] in "#="
            or (not above and (n > 1 or not start))
            or (is_last and n and not label.opens and label.once and not text.wraps_before(spans[n][0]))
        ):
            stands = Stands.FIRST
        elif above.rstrip("\0").endswith((".", "!", "?")) or (
            n == 1 and is_closed and not above.strip("\0,; ")
        ):
            stands = Stands.AFTER_A_STOP
        else:
            stands = Stands.IN_A_PARAGRAPH
        below = list(takewhile(bool, lines[n + 1 : n + 20]))
        last = n
        if stands > Stands.IN_A_PARAGRAPH and not any(map(_SENTENCE.search, below)):
            while last < n + len(below) and _goes_on(text, *spans[last + 1]):
                last += 1
        elif below and below[0][0].islower():
            continue
        if heading := _heading(text, stands, spans[n][0], spans[last][1]):
            yield heading


def _goes_on(text: Text, start: int, end: int) -> bool:
    return text.wraps_before(start) and not _SUBHEADING.fullmatch(text.words[start:end].strip(_MARKS))


def _heading(text: Text, stands: Stands, start: int, end: int) -> Heading | None:
    name = _name(text.words[start:end])
    if _SUBHEADING.fullmatch(name):
        stands, name = Stands.AS_SUBHEADING, re.sub(r"(?i)(?:^| )(?:stats|statistics)$", "", name)
    elif _CLASS.fullmatch(name):
        stands = min(stands, Stands.AS_A_CLASS)
    words = [word for word in name.split() if len(word) > 3]
    is_title = not name[:1].islower() and 2 * sum(word[0].islower() for word in words) <= len(words)
    depth = text.words.count("#", start, min(end, start + 6)) or _NO_DEPTH
    return Heading(stands, is_title, start, end, name, depth) if name else None


def _name(line: str) -> str:
    name = re.sub(r'^["“]([^"“”]*)["”]$', r"\1", tidy(line).strip(_MARKS))
    return name if len(name) > 2 * MAX_NAME else _AROUND_A_NAME.sub("", name).strip(_MARKS)
