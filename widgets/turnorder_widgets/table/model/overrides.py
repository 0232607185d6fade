"""The GM's last word. These steps answer to no rule, and no claim covers a fight after one."""

from dataclasses import replace
from functools import partial

from turnorder import gurps
from turnorder.dice import RollsNeeded
from turnorder.engine import Source, no_dice, with_dice
from turnorder.gurps.decision import Accepted
from turnorder.gurps.turns.initiative import with_next_round
from turnorder.validation import InputError
from turnorder_widgets.table.model.play import Answer, followed_up
from turnorder_widgets.table.model.state import Die, GurpsTable, LogLine, Step, place_of


def _overridden(table: GurpsTable, fight: gurps.Fight, text: str) -> Step[GurpsTable]:
    return followed_up(table, Step(replace(table, fight=fight), LogLine(text, override=True)))


def put(table: GurpsTable, name: str, above: str | None, dice: Source = no_dice) -> Answer:
    """Put someone directly above another, or last. A slot already taken this round stays taken."""
    fight = table.under_way
    place = place_of(fight, name)
    rest = fight.without(place)
    target = place if above == name else len(rest.order) if above is None else place_of(rest, above)
    moved = rest.inserting(target, fight.order[place], above_marker=rest.is_above_marker(target))
    # That may leave nobody to come, and so end the round.
    after, rolled = with_dice(partial(with_next_round, Accepted(moved)), dice)
    if isinstance(after, RollsNeeded):
        return after
    step = _overridden(table, after.fight, f"{name} is put {'last' if above is None else f'above {above}'}.")
    return replace(step, line=replace(step.line, dice=tuple(map(Die.of, rolled))))


def clear_stun(table: GurpsTable, name: str) -> Step[GurpsTable]:
    fight = table.under_way
    place = place_of(fight, name)
    cleared = replace(fight.order[place], stun=None, just_recovered=False)
    return _overridden(table, fight.with_fighter(place, cleared), f"{name} is no longer stunned.")


def give_turn(table: GurpsTable, name: str) -> Step[GurpsTable]:
    """Let someone be up now. Play goes on from their place, among those who have yet to act this round."""
    fight = table.under_way
    place, now = place_of(fight, name), gurps.up(fight)
    if now is None or fight.order[place].down:
        raise InputError("", f"{name} is down. Wake it first.")
    if now.place == place:
        raise InputError("", f"{name} is up already.")
    fight = fight.with_fighter(place, replace(fight.order[place], had_slot_in=0, sits_out=0))
    after = replace(fight, round=now.round, marker=place, unfinished=None, maneuvers_left=0)
    return _overridden(table, after, f"{name} is up now.")


def change_side(table: GurpsTable, name: str, side: str) -> Step[GurpsTable]:
    fight = table.under_way
    place = place_of(fight, name)
    turned = replace(fight.order[place], combatant=replace(fight.order[place].combatant, side=side))
    return _overridden(table, fight.with_fighter(place, turned), f"{name} is now on the side of {side}.")
