"""The words of a GURPS stat block that may be labels, each with its value. A line end counts as a space."""

import re
from collections.abc import Iterator

from turnorder.gurps.combatant import TRAITS
from turnorder.rosters.blocks.text import PROSE, Label, Text, text_label
from turnorder.rosters.freeform.columns import FIELDS, SCORES, SKILLS, SPELLINGS, field_of
from turnorder.rosters.freeform.skills import printed_at
from turnorder.typed import key


def _any_of(*phrases: str) -> str:
    return "|".join(re.sub("[-_ ]", r"[-_\\s]", phrase) for phrase in phrases)


def _labels(*kinds: str) -> list[str]:
    return [it.label for it in FIELDS["gurps"].values() if it.kind in kinds and it.key not in SKILLS]


USED = _any_of(
    r"(?:taste|smell)(?:\s?/\s?| & )(?:smell|taste)|encumbrance(?: level)?|enc|qty",
    "extra maneuvers|consciousness bonus",
    *sorted({word for score in SCORES[1:] for word in SPELLINGS[score]}, key=lambda word: (-len(word), word)),
    *_labels("whole"),
)
"""The labels of the numbers that the rules use."""
QUALIFIED = _any_of(
    r"(?:binding|lifting|striking|arm|min|effective|extra|increased|decreased|reduced|current|cur)\.?"
    " (?:st|strength|hp|hit points|fp|dx|iq|ht|per|perception|will|(?:basic )?(?:speed|move))",
    "(?:enhanced|air|aerial|water|swim|swimming|flying|flight|space|tunnell?ing|climbing|top)"
    " (?:ground )?(?:speed|move)|altered time rate|enhanced dodge",
    "(?:acute|night|dark|telescopic|microscopic|parabolic|discriminatory|subsonic|of)"
    r" (?:vision|hearing|(?:taste(?:\s?/\s?| and | & ))?smell)",
)
"""The same words in the names of other things."""
PART = "part"
"""What stands for the field of one of those."""

_UNUSED = _any_of(
    "st|str|strength|will|fp|fatigue points|sm|dr|dodge|parry|block|bl|basic lift|damage|dmg|thr|sw|tl"
)
_FLAGS = _any_of("cr|dark vision", *TRAITS, *_labels("flag"))
_STAT = re.compile(rf"(?:(?P<qualified>{QUALIFIED})|{USED}|{_UNUSED})(?![^\W\d])", re.IGNORECASE)
_ANY_STAT = _STAT.pattern.replace("?P<qualified>", "?:")
_KINDS = "(?:advantages|disadvantages|(?:dis)?ads|perks|quirks|traits|features)"
_TOKEN = re.compile(
    rf"""(?<![\w'-])(?<![^\d]/)(?=\w)(?:
        (?P<stats>{_ANY_STAT}(?:(?:\s?/\s?|\s++){_ANY_STAT}){{0,15}})\.?
            (?:(?P<colon>\s?[:=]|\s-(?=\s))|(?=\s*+[-+]?\d|\s\w|\s-[,;]))
        |(?P<skill>{"|".join(SKILLS)})(?![^\W\d])
        |(?P<flag>{_FLAGS})\b
        |(?P<heading>
            (?:(?:racial|primary|secondary|background|combat|other|key|notable|special|general|relevant)\s)?
            (?:(?P<traits>{_KINDS}(?:(?:\s?[/&,]\s?|\sand\s){_KINDS}){{0,5}}
                |(?:trait|(?:class\s)?abilities)(?=:))
            |(?P<skills>skills(?:(?:\s?[/&]\s?|\sand\s)(?:techniques|spells))?|skill(?=:))
            |(?P<neutral>attributes|characteristics|(?:senses|secondary|derived|defenses)(?=:))
            |notes?|class|description|equipment|gear|attacks|weapons|spells|languages|techniques)
        )\b(?P<marked>\s?\0*+\s?:|\ ?=(?!=))?
        |(?P<text>(?:character\s)?name|side|team|number(?:\sappearing)?|quantity)\s?[:=]
    )|(?<!meta-trait):(?=\s)""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMBER = r"[-+]?\d++(?:[.,]\d++)?(?:\s?[¼½¾]|\s[1-3]/[24]\b|\s(?:lb|kg))?[^\s;,.\0/]*+"
_VALUE = re.compile(rf"\s*+({_NUMBER}(?:\s?/\s?{_NUMBER})*+)")
_WORD = re.compile(rf"\s*+(?!\w+:|{_ANY_STAT})((?:extra|x)\sheavy|[^\s;,\0]++)", re.IGNORECASE)
_NOTHING = re.compile(r"\s(n/a\b|-(?=[,;]))", re.IGNORECASE)
_GROUP = re.compile(r"(?:(?!\bor\b)[^;:.\d]){0,200}?,\s(?:all|both)\b")
"""The rest of some skills that share a level: "Stealth and Climbing, both DX+1 [4]-14"."""
_ANSWER = re.compile(r"\s?[:=(]\s?(yes|no|y|n|true|false)\b\)?", re.IGNORECASE)
_NOT_A_HEADING = re.compile(r"[^\W\d] $|\b(?:natural|unnatural|distinctive|extra|innate)\n$", re.IGNORECASE)


def tokens_in(text: Text) -> Iterator[Label]:
    position = 0
    while found := _TOKEN.search(text.mask, position):
        tokens = list(_read(text, found))
        yield from tokens
        position = tokens[-1].end if tokens else found.end()


def _read(text: Text, found: re.Match[str]) -> Iterator[Label]:
    start, end = found.span()
    if found["stats"]:
        yield from _stats(text, found)
    elif skill := key(found["skill"] or ""):
        if printed := printed_at(text.plain, end):
            value = text.plain[start : printed.end]
            yield Label(skill, value, start, printed.end, is_stat=True, has_colon=text.plain[end] == ":")
        elif (group := _GROUP.match(text.mask, end)) and (printed := printed_at(text.plain, group.end())):
            yield Label(skill, text.plain[group.end() : printed.end], start, end, is_stat=True)
    elif found["flag"]:
        if answer := _ANSWER.match(text.plain, end):
            yield Label(
                field_of(found[0]) or "", answer[1], start, answer.end(), is_stat=True, has_colon=True
            )
    elif found["text"]:
        if not re.search(r"(?i)\b(?:player|weapon|real|nick)(?:'s)?\s$", text.before(start)):
            yield text_label(text, found, _next_label)
    elif not found["heading"]:
        yield Label("", "", start, end, PROSE)
    elif found["marked"] or _is_bare_heading(text, found):
        kind = next((kind for kind in ("traits", "skills") if found[kind]), "")
        once = key(found["heading"])
        yield Label("", "", start, end, kind or ("" if found["neutral"] else PROSE), kind and once)


def _next_label(text: Text, start: int, end: int) -> int:
    """Where the next label with a value begins."""
    for found in _TOKEN.finditer(text.mask, start, end):
        if found["text"] or (found[0] != ":" and any(_read(text, found))):
            return found.start()
    return end


def _is_bare_heading(text: Text, found: re.Match[str]) -> bool:
    """A wiki sets a heading in bold, and pasting leaves only its capital: "Skills Brawling-11"."""
    follows = text.mask[found.end() : found.end() + 40]
    if _NOT_A_HEADING.search(text.before(found.start())):
        return False
    if re.match(r" ?\0*(?:\n|$)", follows) and text.before(found.start()).rstrip("#= ")[-1:] in ("", "\n"):
        return found[0][0].isupper() or not re.match(r"\n[a-z]", follows)
    return found[0][0].isupper() and bool(re.match(r"[-\s=]+[A-Z•]", follows))


def _stats(text: Text, found: re.Match[str]) -> Iterator[Label]:
    """One label and its value; or several and then their values, as in "Move/Dodge 9/7" or a small table."""
    names = list(_STAT.finditer(text.mask, *found.span("stats")))
    fields = [PART if name["qualified"] else field_of(name[0]) or "" for name in names]
    values: list[str] = []
    end = found.end()
    while len(values) < len(names) and (value := _VALUE.match(text.mask, end)):
        values += re.split(r"\s?/\s?", value[1]) if len(names) > 1 else [value[1]]
        end = value.end()
    words = _WORD if found["colon"] else _NOTHING
    if not values and (word := words.match(text.mask, end)):
        values, end = [word[1].rstrip(".")], word.end()
    if not found["colon"] and (not values or (fields[-1] not in ("", PART) and values[0][0] in "+-")):
        return
    start = found.start()
    if len(names) == 2 and len(values) == 1 and "/" not in text.mask[names[0].end() : names[1].start()]:
        start, names, fields = names[1].start(), names[1:], fields[1:]
    if len(values) != len(names):
        values = ["?"] * len(names)
    for field, written in zip(fields, values, strict=True):
        field = PART if field == "ht" and re.match(r"\d+(?:['’]|cm)", written) else field  # A height.
        yield Label(field, written.rstrip("†‡"), start, end, is_stat=True, has_colon=bool(found["colon"]))
