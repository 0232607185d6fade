"""What a GURPS stat block leaves in doubt: a value with a rival, or a field that is named and not read."""

import re

from turnorder.rosters.blocks.gurps_tokens import QUALIFIED, USED
from turnorder.rosters.blocks.headings import Block
from turnorder.rosters.blocks.text import PROSE, Label, Text
from turnorder.rosters.freeform.columns import SCORES, SKILLS, field_of, nearest_field, title_of
from turnorder.rosters.roster import Row
from turnorder.rosters.traits import MENTION, Listed
from turnorder.typed import key
from turnorder.validation import shown

_NAMED = re.compile(
    rf"(?i)(?<![\w'-])(?:{QUALIFIED}|forward\sobservation"
    rf"|(?P<field>{USED}|{'|'.join(SKILLS)})(?P<number>[-+:=\s(]{{0,4}}\d)?)(?![^\W\d])"
)
_MAY_CHANGE = re.compile(
    r"""(?P<hp>(?:extra|increased|reduced|decreased)\s(?:hp|hit\spoints))|(?P<per>alertness)
    |(?P<hearing>hard\sof\shearing)|(?P<vision>bad\ssight)|(?P<stealth>(?<!\w)\w+!(?=[-\s]\d))
    |(?<![\w-])(?P<unknown>[a-z]{2,12})(?=:?\ ?\d)""",
    re.IGNORECASE | re.VERBOSE,
)
"""Traits and wildcard skills that a printed score would include, and words that may be misspelt labels."""
_LONGEST_GAP = 30
_MOVES = {"basic_move", "move"}
_SCORE = r"\d{1,3}(?:\.\d{1,2})?"
_LATER_VALUE = re.compile(rf"\s?(?:[-=]>|→|(?:out\s)?of\s)\s?({_SCORE})(?!\d)")
_OTHER_VALUE = re.compile(rf"(?:\s?\(|\sor\s|\sto\s){_SCORE}(?!\d|\s?(?:pts?|points?)\b)")
_CONDITION = re.compile(r" (?:in|on|when|while|with|without|if|only|vs)\b")
_GAIT = r"(?:(?:in\s)?(?:air|water)|aerial|fl[yi]\w+|swim\w*)"
_OTHER_GAIT = re.compile(rf"\s(?:{_GAIT}\b|\({_GAIT}\))", re.IGNORECASE)
_PLAINER_MOVE = re.compile(
    rf"\s?\(basic(?:\smove)?:?\s(\d+)\)|\s\(?{_GAIT}\)?[,;/\s]+(\d+)\s\(?(?:on\s)?(?:ground|land)\b(?!\s\w+:?\s\d)",
    re.IGNORECASE,
)


def doubtful_value(text: Text, label: Label, block: Block) -> str | None:
    """The value to take for a label, if it needs a warning."""
    return _one_of_several(text, label, block) or _if_stray(text, label, block)


def _one_of_several(text: Text, label: Label, block: Block) -> str | None:
    """The last of "HP 9/16", "9 of 16" and "Move 12 (air), 3 (ground)", but the first of "HT 12 (14)"."""
    if label.field == "hp" and re.fullmatch(r"-?\d{1,6} ?/ ?\d{1,6}", label.value):
        return str(max(map(int, label.value.split("/"))))
    if later := _LATER_VALUE.match(text.plain, label.end):
        return later[1]
    if _OTHER_VALUE.match(text.plain, label.end) and re.fullmatch(_SCORE, label.value):
        bracketed = sum(bool(_OTHER_VALUE.match(text.plain, it.end)) for it in block.labels if it.once)
        if bracketed < 3:  # Or else the brackets hold costs.
            return label.value
    if label.field in _MOVES and (plainer := _PLAINER_MOVE.match(text.plain, label.end)):
        return plainer[1] or plainer[2]
    if label.field in SCORES and _CONDITION.match(text.plain, label.end):
        return label.value
    if label.field not in _MOVES:
        return None
    has_more = "/" in label.value or _OTHER_GAIT.match(text.plain, label.end)
    return label.value.partition("/")[0] if has_more and label.value[:1].isdigit() else None


def _if_stray(text: Text, label: Label, block: Block) -> str | None:
    """HP or ST on a line that begins with other words may be a shield's or a weapon's."""
    if not label.is_aside or label.field not in ("hp", "st"):
        return None
    line = text.mask.rfind("\n", 0, label.start) + 1
    first = next(it for it in block.labels if it.end > line)
    is_led = line > block.labels[0].start and text.mask[line : first.start].strip("\0-•;,. ")
    return label.value if is_led else None


def unread(text: Text, block: Block, row: Row, traits: list[Listed]) -> list[str]:
    """A remark for each field and trait that the text names, and that nothing was taken for."""
    remarks: dict[str, str] = {}
    read = {*row.cells, *_MOVES} if row.cells.keys() & _MOVES else {*row.cells}
    listed = " ".join([*(key(trait.name) for trait in traits), *map(key, row.cells)])
    for opens, start, end in block.parts():
        for found in _NAMED.finditer(text.plain, start, end):
            field = field_of(found["field"] or "")
            is_label = found["number"] or found[0][0].isupper() or opens == "skills"
            in_trait = opens == "traits" and not found["number"] and field not in SKILLS
            is_another = field == "basic_speed" and found["number"] and opens in ("", PROSE)
            if field and is_label and not in_trait and (field not in read or is_another):
                place = text.quote(*found.span())
                remarks.setdefault(field, f"{title_of(field)} is mentioned in {place}. It is not read.")
        for found in _MAY_CHANGE.finditer(text.plain, start, end):
            among_scores = found["unknown"] and not opens and end - start < _LONGEST_GAP
            field = nearest_field(found[0], "gurps") if among_scores else found.lastgroup
            if field in (*SCORES, "stealth") and field not in read:
                about = f"{shown(' '.join(found[0].split()))} in {text.place(found.start())}"
                remarks.setdefault(field, f"{about} may change {title_of(field)}, but is not applied.")
        for found in MENTION.finditer(text.plain, start, end):
            if key(found[0]) not in listed:
                trait, place = " ".join(found[0].split()), text.quote(*found.span())
                remarks.setdefault(key(trait), f"{trait} is mentioned in {place}, and is not set.")
    return list(remarks.values())
