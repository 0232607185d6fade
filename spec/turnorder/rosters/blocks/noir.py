"""Sword Noir characters as they are written up.

    block  = name, then any of: Trait with its rank or number, list, Qualities with no label, prose
    list   = "Concept:", "Faculty:", "Qualities:" or the like, then items to the end of the paragraph

A line end counts as a space, except after a whole Quality.
"""

import re
from collections.abc import Iterator

from turnorder.rosters.blocks.headings import Block, blocks_of
from turnorder.rosters.blocks.text import PROSE, Label, Text, text_label
from turnorder.rosters.freeform.columns import field_of, title_of
from turnorder.rosters.freeform.noir_rows import LISTS
from turnorder.rosters.freeform.qualities import RANK_WORDS, TRAIT_WORDS
from turnorder.rosters.freeform.rows import add_row, put_name
from turnorder.rosters.roster import Draft, Row, located
from turnorder.validation import MAX_NAME, InputError

_RANK = rf"(?:{'|'.join(RANK_WORDS)})\b"
_TRAIT = rf"(?:{'|'.join(TRAIT_WORDS)})\b"
_LEVEL = r"hero(?:ic)?|regular|minions?"
_NUMBER = r"[-+]?\d++(?![\w/]|\.\d)"
_BRACKETED = rf"\((?:{_RANK}|{_NUMBER})\)"
_VALUE = rf"""
    {_RANK}\s(?=[-+0]){_NUMBER}|(?:{_RANK}|{_NUMBER})(?:\s?{_BRACKETED})?|{_BRACKETED}
    |-(?![\w-])|(?<=:\ )[^\s;,:]++(?!:)"""
_FIELDS = {"physical": "physique"} | dict.fromkeys(("int", "intellectual", "mental", "men"), "intellect")
_SPELLED_OUT = r"(?:physical|intellectual|mental|men)(?=\s?[:=]?\s?\d)"
"""A minion's Traits. With no number after them, they head lists of GURPS traits."""
_STAT = rf"""
    (?P<stat>{"|".join(TRAIT_WORDS)}|{_SPELLED_OUT}|int|soc|intellect|social
        |(?:combat\s)?(?:tn|target\snumber))(?![^\W\d])
    (?P<colon>\s?[:=]|\ -(?=\ {_RANK}))?(?P<comma>,(?=\ {_RANK}))?\s?
    (?:tn\s?(?=\d))?(?P<value>(?>{_VALUE}))(?!,?\s?[(\[]{_TRAIT})"""
_TOKEN = re.compile(
    rf"""(?<![\w'-])(?:
        {_STAT}
        |(?P<rank>{_RANK})\ (?P<ranked>{_TRAIT})(?=[,;.\n]|$)
        |(?P<list>qualit(?:y|ies)|flaws?|weakness(?:es)?|concept|background|facult(?:y|ies)
            |(?P<neutral>traits)|(?P<prose>notes?|equipment|gear|description|pivots?|luck))
            (?:\s?[:=]|\ -(?=\ )|(?P<alone>(?=\n)))
        |(?P<text>name|side|team|level|count|number|qty|uses)\s?[:=]
    )|[(\[](?:{_RANK}\s)?(?P<level>{_LEVEL})(?:[,;]\s(?:tn|target\snumber):?\s?(?P<tn>\d+))?[)\]]
    |(?:,|\ -)\s(?P<after>{_LEVEL})(?=[\n:;,]|$|\ (?:-\s)?(?:tn|target|x\d))""",
    re.IGNORECASE | re.VERBOSE,
)
_NEXT_STAT = re.compile(rf"[\s;,]*+{_STAT}", re.IGNORECASE | re.VERBOSE)
_NEXT_RANKED = re.compile(rf"[,;]\s{_RANK}\s{_TRAIT}", re.IGNORECASE)
_RANKED_NAME = re.compile(r"(.+?),? \(?(?:concept:? )?(\+[2468])\)?", re.IGNORECASE)
_TAG = re.compile(
    rf"[(\[]\s?(?:{_TRAIT}|{_RANK}|[-+]\d)[^()\[\]]{{0,40}}[)\]]|[,:-]\s(?:{_RANK}|{_TRAIT})(?!\ [^\W\d])"
    r"|(?<![\w-])-\d\b|\+\d\b",
    re.IGNORECASE,
)
"""What marks words as a Quality: a rank or a Trait."""
_ATTACHED = re.compile(rf"[(\[,]\s?{_TRAIT}", re.IGNORECASE)
_NAMED = re.compile(r"[(\[,]\s?(?:agl|agility|wit)\s?[,)\]]|\b(?:agl|agility|wit|tn|target\snumber)\b", re.I)
_QUALITY_LINE = re.compile(
    rf"\n(?=[A-Z][^\n;]{{0,80}}?(?i:(?:good|great|gd|gt|\+\d)[^\n;]{{0,12}}?[(\[]{_TRAIT}))"
)
_OPENS_A_CLAUSE = re.compile(rf"(?:(?:[^\w,]|\d|\b{_RANK})\n|\.\s)$", re.IGNORECASE)
_MOST_REMARKS = 20


def looks_like_noir(text: Text, *, is_unclaimed: bool) -> bool:
    """A level alone is enough only if the text `is_unclaimed` by GURPS, which has minions too."""
    fields: set[str] = set()
    for label in _labels(text):
        fields.add(label.field or label.opens)
        telling = fields & {"agility", "wit", "qualities", "physique", "social", "faculty", "level"}
        if "target_number" in fields or len(telling) > 1 or (telling - {"level"} and "concept" in fields):
            return True
        if is_unclaimed and label.field == "level" and text.plain[label.start] == "(":
            return True
    return False


def read_noir(text: Text, draft: Draft) -> None:
    def past_qualities(start: int, end: int) -> int:
        return max((tag.end() for tag in _TAG.finditer(text.plain, start, end)), default=start)

    for block in blocks_of(text, _labels(text), past_qualities, are_alike=False):
        row = _row(text, block, draft)
        with located(text.place(block.labels[0].start)):
            add_row("sword-noir", row, draft)


def _labels(text: Text) -> Iterator[Label]:
    last = Label("", "", 0, 0)
    position = 0
    while found := _TOKEN.search(text.plain, position):
        position = found.end("rank" if found["rank"] else 0)
        if last.opens and text.paragraph_end(last.end, found.start()) < found.start():
            last = Label("", "", last.start, last.end)
        if label := _label(text, found, last):
            yield (last := label)
            position = label.end
            if found["tn"]:
                yield (last := Label("target_number", found["tn"], position, position, once="target_number"))


def _label(text: Text, found: re.Match[str], last: Label) -> Label | None:
    start, end = found.span()
    before = text.before(start)
    if level := found["level"] or found["after"]:
        is_heading = not last.opens or "\n" in text.mask[last.end : start]
        return Label("level", level, start, end, once="level") if is_heading else None
    if text.mask[start] == "\0":
        return None
    if found["text"]:
        return text_label(text, found, _next_label)
    if found["rank"]:  # "Good Physique, Great Agility", but not the end of "Fast, Great Agility".
        follows_one = last.field in TRAIT_WORDS and not text.mask[last.end : start].strip(",; \n")
        starts_a_row = before.endswith(("\n", ": ")) and _NEXT_RANKED.match(text.plain, end)
        field = field_of(found["ranked"]) or ""
        return Label(field, found["rank"], start, end, once=field) if follows_one or starts_a_row else None
    if found["list"]:
        if found["alone"] is not None and before.rstrip("#= ")[-1:] not in ("", "\n"):
            return None
        opens = PROSE if found["prose"] else "" if found["neutral"] else field_of(found["list"]) or ""
        return Label(
            "", "", start, end, opens, opens if opens in ("concept", "background", "qualities") else ""
        )
    if found["comma"] and (last.opens or not before.endswith(("; ", ": ", "\n"))):
        return None  # "Agility, Good" is a Trait, but "Quick Wit, Good" is a Quality.
    is_stated = found["colon"] or _OPENS_A_CLAUSE.search(before) or _NEXT_STAT.match(text.plain, end)
    if (last.opens and not is_stated) or re.search(r"\b(?:has|have|with|of|is|her|his|their)\s$", before):
        return None
    field = _FIELDS.get(found["stat"].lower()) or field_of(found["stat"]) or ""
    return Label(field, found["value"].rstrip("."), start, end, once=field)


def _next_label(text: Text, start: int, end: int) -> int:
    found = _TOKEN.search(text.plain, start, end + 1)
    return min(found.start(), end) if found else end


def _row(text: Text, block: Block, draft: Draft) -> Row:
    row = Row(is_lenient=True)
    for label in block.labels:
        if label.field and label.field in row.cells:
            twice = f"{title_of(label.field)} is given twice. Put each character's name above its Traits."
            raise InputError(text.place(label.start), twice)
        if label.field:
            row.put(label.field, label.value, text.quote(label.start, label.end))
    unread = []
    under = _groups(text, block)
    for opens, start, end in block.parts():
        if start in under:
            lines = filter(None, (line.strip("-•.;, ") for line in text.words[start:end].split("\n")))
            items = "; ".join(it if _ATTACHED.search(it) else f"{it} [{under[start]}]" for it in lines)
            _add_items(row, "qualities", items, text.quote(start + 1, end))
            continue
        stop = text.paragraph_end(start, end) if opens else start
        if opens not in ("qualities", "faculty"):
            stop = _before_qualities(text, start, stop)
        if opens in LISTS:
            _add_items(row, opens, text.words[start:stop], text.quote(start, stop))
        elif named := _NAMED.search(text.plain, start, stop):
            unread.append(named.span())
        for found in text.sentences(stop, end):
            if count := re.fullmatch(r"[x×] ?(\d+)[.\s]*", found[0]):
                row.put("count", count[1], text.quote(*found.span()))
            elif _TAG.search(text.plain, *found.span()):
                items = text.words[found.start() : found.end()].removesuffix(".")
                _add_items(row, "qualities", items, text.quote(*found.span()))
            elif start > block.labels[0].start or _NAMED.search(text.plain, *found.span()):
                unread.append(found.span())
    concept = re.split(r",|\s[-+(]", row.cells.get("concept", ""))[0].strip("; \n")
    name, row.name_guess = block.name(" ".join(concept.split()) or draft.name)
    if not concept and "social" in row.cells and (ranked := _RANKED_NAME.fullmatch(name[:MAX_NAME])):
        name = ranked[1]
        row.put("concept", " ".join(ranked.groups()), "its name")
    put_name(row, name)
    for span in unread[:_MOST_REMARKS]:
        draft.warn(f"{row.cells['name']}: not all of {text.quote(*span)} is understood. The rest is skipped.")
    return row


def _groups(text: Text, block: Block) -> dict[int, str]:
    """By where they start, the Trait that some Qualities stand under. Some must be above the last Trait."""
    traits = {label.end: label.field for label in block.labels if label.field in TRAIT_WORDS}
    groups = {
        start: traits[start]
        for _, start, end in block.parts()
        if start in traits and text.plain.startswith("\n", start) and _TAG.search(text.plain, start, end)
    }
    return groups if groups and min(groups) < max(traits) else {}


def _before_qualities(text: Text, start: int, end: int) -> int:
    """A Concept with no rank, or a note, ends where a line of unlabelled Qualities begins."""
    for found in _QUALITY_LINE.finditer(text.plain, start + 1, end):
        if text.plain[found.start() - 1] == "." or not text.wraps_before(found.end()):
            return found.start()
    return end


def _add_items(row: Row, field: str, items: str, origin: str) -> None:
    items = re.sub(r"(?:^|\n) ?[-•] ", "; ", items).strip("; \n")
    row.cells[field] = f"{row.cells.get(field, '')}; {items}".lstrip("; ")
    row.origins.setdefault(field, origin)
