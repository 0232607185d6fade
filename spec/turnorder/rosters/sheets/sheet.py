"""What every program's sheet comes down to, and how that becomes a combatant."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from turnorder.gurps.combatant import SENSES, Combatant
from turnorder.rosters.checks import check_numbers
from turnorder.rosters.freeform.columns import FIELDS, field_of, title_of
from turnorder.rosters.roster import TYPE_IT_IN, Draft, Row, located
from turnorder.rosters.sheets.documents import stored_level, stored_number
from turnorder.rosters.sheets.skills import Skill, Warn, read_skills
from turnorder.rosters.traits import FROM_TRAITS, Listed, apply_traits
from turnorder.ruling import listed
from turnorder.typed import tidy
from turnorder.validation import InputError, check_name, shown

_SCORES = ("basic_speed", "basic_move", "dx", "iq", "ht", "per", "hp", *SENSES)


@dataclass(slots=True)
class Sheet:
    name: str
    scores: Mapping[str, object]
    """By the file's own names, and as it stores them: numbers, text or None."""
    traits: list[Listed]
    skills: list[Skill]
    encumbrance: int | None
    load_from: str = "the level marked as current"
    remarks: list[str] = field(default_factory=list)
    """Warnings, which will be given the character's name."""
    dodge: object = None
    """As it is stored, under the present load."""


def priced(traits: list[tuple[Listed, object]], remarks: list[str]) -> list[Listed]:
    """Traits with their points. One that was switched off in GCS is exported at 0, with no other sign."""
    has_prices = any(stored_level(points) for _, points in traits)
    found = []
    for trait, points in traits:
        if trait.is_known and stored_level(points) == 0:
            outcome = "is taken as switched off" if has_prices else "may have been switched off"
            remarks.append(f"{shown(tidy(trait.name))} costs no points, so it {outcome}. Check it.")
            trait = replace(trait, is_off=has_prices)
        found.append(trait)
    return found


def add_sheet(sheet: Sheet, draft: Draft) -> None:
    name = tidy(sheet.name) or draft.name
    check_name("name", name)
    row = Row(origins={"traits": "the sheet's traits", "encumbrance": sheet.load_from}, given={"name": name})
    row.name_guess = "" if tidy(sheet.name) else "the sheet has no name"
    row.denied |= FROM_TRAITS  # A whole sheet lists every trait that it has.
    warn = sheet.remarks.append
    _read_scores(sheet.scores, row, warn)
    if sheet.encumbrance is None:
        warn("the sheet gives no level of encumbrance, so none is assumed.")
    else:
        row.given["encumbrance"] = sheet.encumbrance
    read_skills(sheet.skills, row, warn)
    apply_traits(row, sheet.traits, draft, typed=False)
    if missing := [title_of(score) for score in ("dx", "iq", "ht", "per", *SENSES) if score not in row.given]:
        warn(f"the sheet has no {listed(missing, 'or')}, so defaults are used.")
    for remark in sheet.remarks:
        draft.warn(f"{name}: {remark}")
    draft.add(Combatant, row)
    row.cells["dodge"] = str(stored_level(sheet.dodge) or "")
    check_numbers(row, sheet.traits, draft)


def _read_scores(scores: Mapping[str, object], row: Row, warn: Warn) -> None:
    # A file may have both "Basic Speed" and "Speed", of which the longer name is the plainer.
    names = {field_of(name): name for name in sorted(scores, key=len)}
    if "move" in names:
        names.setdefault("basic_move", names["move"])
    if "st" in names and scores.get(names.get("hp", "")) in (None, ""):
        names["hp"] = names["st"]  # HP is ST unless it is given.
    for score in filter(names.__contains__, _SCORES):
        with located(title_of(score)):
            value = stored_number(scores[names[score]])
        if value is None:
            continue
        taken = max(FIELDS["gurps"][score].low, value if score == "basic_speed" else math.floor(value))
        row.given[score], row.origins[score] = taken, f"the attribute {shown(names[score])}"
        if taken != value:
            warn(f"{title_of(score)} is stored as {value:g}, and taken as {taken}.")
    if "basic_speed" not in row.given:
        raise InputError("Basic Speed", f"the sheet stores none. Export it again, or {TYPE_IT_IN}.")
    if row.given.get("per") and all(row.given.get(sense) == 0 for sense in SENSES):
        for sense in SENSES:  # A sheet that was filled in by hand leaves them at zero.
            del row.given[sense]
