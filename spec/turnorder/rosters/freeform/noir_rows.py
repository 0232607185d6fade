"""What only a Sword Noir row has: Qualities, and Traits that are Target Numbers."""

import re

from turnorder.rosters.freeform.columns import title_of
from turnorder.rosters.freeform.qualities import phrases_in, quality_of
from turnorder.rosters.roster import Draft, Row, check_listed, located
from turnorder.sword_noir.character import MODIFIER, RANK_OF, TRAITS, Character, Kind, Quality
from turnorder.typed import is_dash, is_no, key, plain

LISTS: dict[str, Kind] = {
    "faculty": "quality",
    "qualities": "quality",
    "concept": "concept",
    "background": "background",
    "flaw": "flaw",
    "weakness": "weakness",
}
"""The cells that hold Qualities, each with their kind."""

_TARGET = re.compile(r"(?:tn ?)?\(?(\d{1,6})\)?(?: ?\((\d{1,6})\))?")
"""A number, and perhaps in brackets that for combat."""
_LEAST_TARGET = 5
"""Below this, a number with no sign is a modifier."""


def take_target_numbers(row: Row, draft: Draft) -> None:
    """Only a hero's Traits are ranks. A regular has five Target Numbers, and a minion Phy, Int and Soc."""
    cells, level = row.cells, key(row.cells.get("level", ""))
    written = {trait: plain(cells[trait]) for trait in (*TRAITS, "intellect", "social") if trait in cells}
    targets = {trait: found for trait, cell in written.items() if (found := _TARGET.fullmatch(cell))}
    numbers = {trait: int(found[1]) for trait, found in targets.items()}
    if max(numbers.values(), default=0) < _LEAST_TARGET or level.startswith(("hero", "pc")):
        return
    are_ranks = "social" not in numbers and set(numbers.values()) <= RANK_OF.keys()
    if not level and are_ranks and (len(numbers) < 3 or min(numbers.values()) < _LEAST_TARGET):
        draft.warn(f"{row.who}: the Traits are taken as a hero's ranks. For Target Numbers, give a Level.")
        return
    own = [trait for trait in ("agility", "wit") if trait in numbers]
    is_minion = "physique" in numbers and (not own or level.startswith(("minion", "mook")))
    used = "physique" if is_minion else max(own, key=numbers.__getitem__, default=None)
    for trait in numbers:
        del cells[trait]
    if not level:
        row.put("level", "minion" if is_minion else "regular", "its Traits, which are Target Numbers")
    if used and "target_number" not in cells:
        row.put("target_number", str(numbers[used]), f"{title_of(used)} in {row.origins.get(used)}")
        if in_combat := targets[used][2]:
            row.put("combat_target_number", in_combat, row.origins["target_number"])
        if is_minion and "combat_target_number" not in cells and (bonus := _concept_bonus(row, draft)):
            origin = f"Physique {numbers[used]}, and {bonus:+} for its Concept"
            row.put("combat_target_number", str(numbers[used] + bonus), origin)
        if not is_minion:
            draft.warn(
                f"{row.who}: the Traits are Target Numbers, and initiative takes the higher of Agility and "
                f"Wit, {numbers[used]} (our ruling). So does an attempt to seize, unless you give another."
            )


def _concept_bonus(row: Row, draft: Draft) -> int:
    return next((MODIFIER[quality.rank] for quality in _qualities("concept", row, draft)), 0)


def _qualities(field: str, row: Row, draft: Draft) -> list[Quality]:
    cell = row.cells.get(field, "")
    if is_dash(cell) or is_no(cell):
        row.denied.add(LISTS[field])
        return []
    qualities = []
    with located(title_of(field)):
        check_listed(len(phrases := phrases_in(cell)))
    draft.count_traits(len(phrases))
    for position, phrase in enumerate(phrases):
        # Qualities with no label may follow a Concept or a Flaw.
        kind = "quality" if position and phrase.is_attached else LISTS[field]
        with draft.reading(row, field, title_of(field)):
            if quality := quality_of(phrase, kind, lambda remark: draft.warn(f"{row.who}: {remark}")):
                qualities.append(quality)
                row.origins.setdefault("qualities", row.origins.get(field, ""))
    return qualities


def add_character(row: Row, draft: Draft) -> None:
    given = row.given
    if qualities := [quality for field in LISTS for quality in _qualities(field, row, draft)]:
        given["qualities"] = tuple(qualities)
    if "target_number" in given and "level" not in given:
        given["level"] = "minion"
        row.worked_out.add("level")
        draft.warn(f"{row.who}: with a Target Number and no Level, it is taken as a minion.")
    draft.add(Character, row)
