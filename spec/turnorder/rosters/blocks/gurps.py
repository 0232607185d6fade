"""GURPS stat blocks as combatants."""

import re
from dataclasses import replace

from turnorder.rosters.blocks.gurps_doubts import doubtful_value, unread
from turnorder.rosters.blocks.gurps_labels import LINKING, is_character, labels_in
from turnorder.rosters.blocks.headings import Block, blocks_of, is_variant
from turnorder.rosters.blocks.text import Label, Text
from turnorder.rosters.freeform.columns import SKILLS, title_of
from turnorder.rosters.freeform.loads import take_load
from turnorder.rosters.freeform.rows import add_row, put_name
from turnorder.rosters.freeform.skills import best_of
from turnorder.rosters.freeform.trait_lists import traits_in
from turnorder.rosters.roster import Draft, Row, located
from turnorder.rosters.traits import Listed, may_matter
from turnorder.ruling import listed
from turnorder.validation import MAX_NAME, InputError, shown

_IN_PROSE = re.compile(rf"{LINKING}\b|[;,]\s(?!and\b)[a-z]")


def looks_like_gurps(text: Text) -> bool:
    fields: set[str] = set()
    for label in labels_in(text):
        if label.value[:1].isdigit():
            fields.add(label.field)
        if "basic_speed" in fields or len(fields & {"st", "dx", "iq", "ht"}) > 1:
            return True
    return False


def read_gurps(text: Text, draft: Draft) -> None:
    template: list[Listed] = []
    base: tuple[Row, list[Listed]] = Row({"name": ""}), []
    for whole in blocks_of(text, labels_in(text)):
        template = _template(text, whole, template)
        for block in whole.with_variants(whole.name("")[0] if _is_complete(whole) else base[0].cells["name"]):
            row = _named_row(text, block, draft)
            varies = is_variant(row.cells["name"], base[0].cells["name"]) and not _is_whole(block, base[0])
            if draft.entries and not varies and block.first_stat == len(block.labels):
                part = text.quote(block.start, block.start)
                draft.warn(f"The part from {part} has no Speed or attributes of its own, and is skipped.")
                continue
            traits = _fill(row, text, block, draft)
            if varies:
                _inherit(row, base[0], draft)
                traits += base[1]
            else:
                traits += _from_template(row, template, traits, draft)
                base = replace(row, cells=dict(row.cells)), traits
            with located(text.place(block.labels[0].start)):
                add_row("gurps", row, draft, traits)


def _is_complete(block: Block) -> bool:
    return is_character(label for label in block.labels if not label.is_aside)


def _is_whole(block: Block, base: Row) -> bool:
    """Whether it gives as much as the block above, and so needs nothing from it."""
    return _is_complete(block) and ("dx" not in base.cells or any(it.field == "dx" for it in block.labels))


def _inherit(row: Row, base: Row, draft: Draft) -> None:
    """A variant, such as "Orc Chief", gives only what differs."""
    own = {"count", "dodge", *row.cells, *["hp"] * ("st" in row.cells)}
    for field in base.cells.keys() - own:
        row.put(field, base.cells[field], base.origins[field])
    draft.warn(f"{row.cells['name']}: what it does not give is taken from {base.cells['name']}.")


def _template(text: Text, block: Block, before: list[Listed]) -> list[Listed]:
    """A race's template stands above the first of its people, who each have a lesser heading."""
    if not (heading := block.heading) or (heading.start == block.start and 2 < heading.depth < 7):
        return before
    above = (part[1:] for part in block.parts() if part[0] == "traits" and part[1] < heading.start)
    return [trait for start, end in above for trait in traits_in(text.words[start:end]) if trait.is_known]


def _from_template(row: Row, template: list[Listed], own: list[Listed], draft: Draft) -> list[Listed]:
    lacking = [trait for trait in template if trait.word not in {it.word for it in own}]
    if lacking:
        names = listed(shown(trait.name) for trait in lacking)
        draft.warn(f"{row.cells['name']}: it is given {names}, of the template further up.")
    return lacking


def _named_row(text: Text, block: Block, draft: Draft) -> Row:
    heading, guess = block.name(draft.name)
    has_shield = bool(re.search(r"(?i)shield|buckler|cloak|\bDB\b", text.words[block.start : block.end]))
    row = Row(is_lenient=True, name_guess=guess, has_shield=has_shield)
    name, *after_name = re.split(r"(?i)(?<=.)[,;: ]+(?=combat reflexes)", heading, maxsplit=1)
    put_name(row, name)
    if after_name:
        row.put("traits", after_name[0], text.place(block.start))
    return row


def _fill(row: Row, text: Text, block: Block, draft: Draft) -> list[Listed]:
    """Put the block's numbers in its row, and return its traits."""
    who = row.cells["name"][:MAX_NAME]
    by_field: dict[str, list[Label]] = {}
    for label in block.labels:
        if label.field not in ("", "name"):
            by_field.setdefault(label.field, []).append(label)
    for field, labels in by_field.items():
        is_minor = field == "dodge" or (field == "st" and "hp" in by_field)
        label = _chosen(text, labels[:1] if is_minor else labels, who, draft)
        row.put(field, label.value or "?", text.quote(label.start, label.end))
        if not is_minor and (taken := doubtful_value(text, label, block)):
            row.cells[field] = taken
            draft.warn(f"{who}: {title_of(field)} is taken as {taken} from {row.origins[field]}.")
    found: list[tuple[Listed, int]] = []
    for opens, start, end in block.parts():
        stop = text.paragraph_end(start, end) if opens else start
        if opens == "traits":
            found += [(trait, start) for trait in traits_in(text.words[start:stop])]
        found += [(trait, stop) for trait in _unlabelled(text, stop, end)]
    traits = [trait for trait, _ in found]
    if places := dict.fromkeys(text.place(start) for trait, start in found if trait.is_known):
        row.origins["traits"] = ", ".join(places)
    remarks = [*take_load(row, text.plain, block.start, block.end, text.quote)]
    if (other := min(block.others(), default=None)) is not None:
        fix = "If that is someone else, give it a plain name on a line of its own, and its own Speed."
        remarks.append(f"what follows from {text.quote(other, other)} is taken as its own too. {fix}")
    for remark in (*remarks, *unread(text, block, row, traits)):
        draft.warn(f"{who}: {remark}")
    return traits


def _chosen(text: Text, labels: list[Label], who: str, draft: Draft) -> Label:
    """Of those for one field, the plainest: a number before words, and either before a remark."""
    if labels[0].field in SKILLS:
        with located(text.place(labels[-1].start)):
            return labels[best_of(labels[0].field, [label.value for label in labels])]

    def plainness(label: Label) -> tuple[bool, bool]:
        return label.value[:1].isdigit(), not label.is_aside

    best = max(labels, key=plainness)
    for other in labels:
        if other.value != best.value and other.once and plainness(other) == plainness(best):
            raise InputError(
                text.place(other.start),
                f"{title_of(other.field)} is given twice ({shown(best.value)} and {shown(other.value)}). "
                "Keep one, or put the next monster's name on a line of its own above its numbers.",
            )
    if others := [label for label in labels if label.value != best.value]:
        skipped = text.quote(others[0].start, others[0].end)
        draft.warn(f"{who}: {title_of(best.field)} is taken as {best.value}, and not from {skipped}.")
    return best


def _unlabelled(text: Text, start: int, end: int) -> list[Listed]:
    """The known traits in lists that have no label. A sentence is no such list."""
    lists = (it for it in text.sentences(start, end) if may_matter(it[0]) and not _IN_PROSE.search(it[0]))
    return [trait for it in lists for trait in traits_in(text.words[it.start() : it.end()]) if trait.is_known]
