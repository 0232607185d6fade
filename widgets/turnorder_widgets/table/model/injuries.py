"""Damage as the GM types it, and mooks who drop at zero. In a fight, the rules take it from there."""

import re
from collections.abc import Sequence
from dataclasses import replace

from turnorder import gurps
from turnorder.engine import Source, no_dice
from turnorder.gurps.turns.injury import is_felled
from turnorder.ruling import listed
from turnorder.validation import InputError, shown
from turnorder_widgets.table.model import play
from turnorder_widgets.table.model.marks import group_of
from turnorder_widgets.table.model.state import GurpsTable, LogLine, Step, check_names, sheets_of

_HP = re.compile(r"(=?)([+-]?)(\d{1,6})")
DROPS = "drops-at-zero"


def _injury(sheet: gurps.Combatant, typed: str) -> int:
    found = _HP.fullmatch(re.sub("[\u2212\u2013]", "-", "".join(typed.split())))
    if found is None:
        raise InputError(
            "HP", f"{shown(typed)} cannot be used. Type 7 or -7 to wound, +3 to heal, or =5 to set."
        )
    equals, sign, digits = found.groups()
    if not equals:
        return -int(digits) if sign == "+" else int(digits)
    if sheet.hp is None:
        raise InputError(
            "HP", f"{sheet.name} has no maximum yet. Type -7 to wound, or give it HP under Edit."
        )
    if (number := int(sign + digits)) > sheet.hp:
        raise InputError("HP", f"{sheet.name} has {sheet.hp} at most. Raise that under Edit first.")
    return sheet.hp - number - sheet.wounds


def wound(table: GurpsTable, names: Sequence[str], typed: str, dice: Source = no_dice) -> play.Answer:
    """Take "7" or "-7" as damage, "+3" as healing up to the maximum, and "=5" or "=-2" as the HP now."""
    check_names(table, names)
    sheets = sheets_of(table)
    injuries = {name: _injury(sheets[name], typed) for name in names}
    if table.fight is None:
        wounds = {name: max(0, sheets[name].wounds + by) for name, by in injuries.items()}
        text = " ".join(f"{name} has lost {total} HP." for name, total in wounds.items())
        return Step(table.with_wounds(wounds), LogLine(text))
    step = play.commands(table, (gurps.Injure(name, by) for name, by in injuries.items()), dice)
    if not isinstance(step, Step):
        return step
    # A case cannot give a trait in mid-fight, so its script says who dropped.
    fallen = [it for it in step.table.under_way.order if it.down and it.name in injuries]
    drops = (gurps.Down(it.name) for it in fallen if DROPS in it.combatant.traits)
    return replace(step, line=replace(step.line, commands=(*step.line.commands, *drops)))


def as_mook(sheet: gurps.Combatant, drops: bool) -> gurps.Combatant:
    traits = tuple(trait for trait in sheet.traits if trait != DROPS)
    return replace(sheet, traits=(*traits, "drops-at-zero") if drops else traits)


def drop_at_zero(table: GurpsTable, names: Sequence[str], drops: bool, dice: Source = no_dice) -> play.Answer:
    """For the whole group of each. Any who are at 0 or less already go down now."""
    fight = table.under_way
    group = {each.name: each for each in group_of(fight, names)}
    for name, each in group.items():
        group[name] = replace(each, combatant=as_mook(each.combatant, drops))
    fight = replace(fight, order=tuple(group.get(each.name, each) for each in fight.order))
    # Nor can a case take the trait away, so that is an override.
    line = LogLine(f"{listed(group)} will {'' if drops else 'no longer '}drop at 0 HP.", override=not drops)
    no_hp = [name for name, it in group.items() if drops and not it.combatant.hp]
    news = (f"Give HP under Edit, or there is no 0 to drop at: {listed(no_hp)}.",) if no_hp else ()
    spent = [name for name, it in group.items() if drops and not it.down and is_felled(it.combatant)]
    parts = (
        lambda it: Step(replace(it, fight=fight), line, news),
        lambda it: play.commands(it, map(gurps.Down, spent), dice),
    )
    return play.together(table, parts)
