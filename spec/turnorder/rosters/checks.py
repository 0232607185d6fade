"""Checks on the numbers read: they should be likely, and give the Dodge and Move that are printed."""

import re
from collections.abc import Sequence

from turnorder import gurps
from turnorder.rosters.freeform.columns import SKILLS, title_of
from turnorder.rosters.roster import Draft, Row
from turnorder.rosters.traits import Listed

_SHIELD_BONUSES = (1, 2, 3)
_UNLIKELY = {
    **dict.fromkeys(("dx", "iq", "ht", "per", *SKILLS), 35),
    **{"basic_speed": 20, "extra_maneuvers": 10, "consciousness_bonus": 10},
}
"""From here up, a number is more probably a cost, a height, or a Speed that lost its decimal comma."""


def is_move_under_load(row: Row) -> bool:
    """Whether the Move that was read is just what its load leaves of the usual Basic Move."""
    speed, load = row.given["basic_speed"], row.given.get("encumbrance")
    if not (isinstance(speed, float) and isinstance(load, int) and speed and load):
        return False
    return row.given.get("basic_move") == gurps.move(gurps.Combatant(row.who, "Any", speed, encumbrance=load))


def check_numbers(row: Row, traits: Sequence[Listed], draft: Draft) -> None:
    """Of the combatant that the row has just added."""
    entry = draft.entries[-1]
    assert isinstance(entry, gurps.Combatant)
    for field, least in _UNLIKELY.items():
        if (score := getattr(entry, field) or 0) >= least:
            draft.warn(f"{row.who}: {title_of(field)} is {score:g}, which is unlikely. Check it.")
    for field in ("dx", "ht", "per", *SKILLS):
        if entry.iq and getattr(entry, field) == 0:
            draft.warn(
                f"{row.who}: {title_of(field)} is taken as a score of 0. Leave it empty if it has none."
            )
    strength = _printed(row, "st")
    if strength and entry.hp and not strength / 2 <= entry.hp <= strength * 3:
        draft.warn(f"{row.who}: HP is {entry.hp}, which is unlikely with ST {strength}. Check it.")
    if strength and row.is_lenient and "dx" not in row.cells:
        draft.warn(f"{row.who}: ST is given but no DX is found, so 10 is used.")
    if (printed := _printed(row, "dodge")) is not None:
        dodge = gurps.dodge(entry)
        # These rules leave out Enhanced Dodge and shields, but a printed Dodge may include them.
        enhanced = max(
            (it.level or 1 for it in traits if it.word == "enhanceddodge" and not it.is_off), default=0
        )
        if printed - dodge - enhanced not in (0, *_SHIELD_BONUSES * row.has_shield) and printed != dodge:
            cause = "its load" if printed < dodge else "Combat Reflexes"
            draft.warn(
                f"{row.who}: Dodge is printed as {printed}, but the numbers read make it {dodge}. "
                f"Check {cause} and Basic Speed."
            )
    if (printed := _printed(row, "move")) is not None and printed != gurps.move(entry):
        draft.warn(
            f"{row.who}: Move is printed as {printed}, but the numbers read make it {gurps.move(entry)}. "
            "Check its load, and Basic Move, which is before encumbrance."
        )


def _printed(row: Row, field: str) -> int | None:
    found = re.match(r"\s*(\d{1,4})(?!\d)", row.cells.get(field, ""))
    return int(found[1]) if found else None
