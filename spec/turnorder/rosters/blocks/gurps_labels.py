"""The grammar of a GURPS stat block.

    block  = name, description, then any of: run, list, prose
    run    = stats with only punctuation between them: "ST 13; DX: 12 [40] Move/Dodge 6/9 Stealth-12"
    list   = "Traits" or "Skills", then items to the end of the paragraph
    prose  = "Notes", or any other label such as "Bite (14):", then sentences to the end of the paragraph

A line end counts as a space. A run that a sentence leads into is only talked about: "a cub has DX 10".
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from turnorder.rosters.blocks.gurps_tokens import PART, tokens_in
from turnorder.rosters.blocks.text import PROSE, Label, Text
from turnorder.rosters.freeform.columns import SKILLS
from turnorder.rosters.freeform.skills import is_named_alone

LINKING = (
    r"\b(?:has|have|had|with|at|or|is|are|gets?|gives?|uses?|as|adds?|by|an?|the|than|for|when|while|if|in|its"
    r"|their|they|it|he|she)"
)
"""Words that only a sentence has."""
_LED_INTO = re.compile(rf"(?:{LINKING}|\b(?:to|of|vs\.?|against))\s$")
_IN_A_SENTENCE = re.compile(r"\b[a-z]+\s$")
_WITHIN_A_RUN = re.compile(r"(?:[ \0;,•·/-]|\n(?!\n)|lbs?\b\.?|(?:kg|ground|and)\b)*+")
_LONGEST_RUN = 40
_CORE = {"st", "dx", "iq", "ht", "basic_speed"}
_ONE_EACH = {*_CORE, "hp", "per"}
_MINOR = ("", PART, "dodge")


def labels_in(text: Text) -> Iterator[Label]:
    """The labels that the text states, leaving out those that it only talks about."""
    section, since, has_stats = "", 0, False
    runs = _runs(text)
    following = next(runs, None)
    while run := following:
        following = next(runs, None)
        label = run[0]
        if section and text.paragraph_end(since, label.start) < label.start:
            section = ""
        if run[0].is_stat:
            labels = _stated(text, run, section)
            has_stats = has_stats or bool(labels)
        elif text.mask[label.start] == ":":
            labels = _other_label(text, label, section, following, since) if has_stats or section else []
        else:
            labels = [label]
        yield from labels
        if labels:
            section, since = labels[-1].opens, labels[-1].end


def _other_label(
    text: Text, colon: Label, section: str, following: list[Label] | None, since: int
) -> list[Label]:
    """Any other words before a colon open prose, unless they are an item of a list or a name."""
    is_name = following and following[0].start <= colon.end + 2 and is_character(following)
    if section == PROSE or is_name:
        return []
    before = text.mask[max(0, colon.start - 80) : colon.start]
    words = re.split(r"[\n;,:]|\.\s", before)[-1]
    above = before.removesuffix(words)
    if above.rstrip().endswith((";", ",", ":") if section else ";") or (section and words[:1] in ("-", "•")):
        return []
    start = max(since, colon.start - len(words))
    return [replace(colon, start=start, end=start)]


def is_character(run: Iterable[Label]) -> bool:
    fields = {token.field for token in run if token.value[:1].isdigit()}
    return "basic_speed" in fields or {"dx", "ht"} <= fields


def _stated(text: Text, run: list[Label], section: str) -> list[Label]:
    """A run that is plainly a character's own ends any list or prose. A lesser one only fills gaps."""
    is_own = _is_own(text, run, section)
    if not is_own and not _stands_alone(text, run, section):
        # In a list, what follows an item that ends like a stat is another item: "Bow DX 12; Stealth-11".
        return _stated(text, run[1:], section) if section not in ("", PROSE) and run[1:] else []
    return [
        replace(
            label,
            opens="" if is_own or (section == PROSE and len(run) > 1) else section,
            once=label.field if is_own and label.field in _ONE_EACH and label.value[:1].isdigit() else "",
            is_aside=section == PROSE or not is_own,
        )
        for label in run
        if label.field != PART
    ]


def _is_own(text: Text, run: list[Label], section: str) -> bool:
    first, before = run[0], text.before(run[0].start)
    fields = {token.field for token in run}
    if _LED_INTO.search(before):
        return len(fields & _CORE) > 3
    if run[0].has_colon and first.field not in SKILLS and not (section and first.field in _MINOR):
        return True
    in_sentence = section == PROSE or _IN_A_SENTENCE.search(before)
    if is_character(run):
        return not (len(run) == 1 and in_sentence and re.match(r"[.,]| [a-z]", _after(text, run)))
    return len(fields & _ONE_EACH) > 1 and not in_sentence


def _stands_alone(text: Text, run: list[Label], section: str) -> bool:
    """Whether it is a clause or an item by itself."""
    first, before = run[0], text.before(run[0].start)
    runs_on = re.match(" [a-z]" if section != PROSE else r"\s[a-z]", _after(text, run))
    if section == PROSE:
        starts_line = before.endswith("\n") and not before.endswith((";\n", ",\n"))
        is_row = starts_line and first.field not in _MINOR and (run[1:] or run[0].has_colon)
        return bool(re.search(r"\.\s$", before) or is_row) and not (runs_on or _IN_A_SENTENCE.search(before))
    if first.field in SKILLS:
        return is_named_alone(before, in_list=section == "skills") and bool(section or not runs_on)
    ends_an_item = section and re.search(r"[^\W\d][\s\0]*$", before)
    return not (_IN_A_SENTENCE.search(before) or ends_an_item or (runs_on and len(run) == 1))


def _after(text: Text, run: list[Label]) -> str:
    return text.mask[run[-1].end : run[-1].end + 2]


def _runs(text: Text) -> Iterator[list[Label]]:
    run: list[Label] = []
    for token in tokens_in(text):
        if run and not _goes_on(text, run, token):
            yield run
            run = []
        run.append(token)
    if run:
        yield run


def _goes_on(text: Text, run: list[Label], token: Label) -> bool:
    last = run[-1]
    is_alike = last.is_stat and token.is_stat and (run[0].has_colon or not token.has_colon)
    gap = last.end, max(last.end, token.start)
    return is_alike and len(run) < _LONGEST_RUN and bool(_WITHIN_A_RUN.fullmatch(text.mask, *gap))
