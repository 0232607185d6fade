"""Rounds, and the only ways that the order changes: moving down, gathering and leaving."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from turnorder.gurps import sources
from turnorder.gurps.rank import BY_SIDE
from turnorder.gurps.state import Fight, Fighter, Played
from turnorder.ruling import Reason, Refusal, Rule, listed, refuse

ROUND = Rule(
    "order.round",
    "ruling",
    "A marker rests just below the place where the latest slot began. The first combatant below it that has "
    "neither had its slot this round nor been told to sit out is up. Failing that, the top of the order is "
    "up, and the next round starts only when it takes its maneuver. Round 1 is under way from the outset.",
    sources.OURS,
)
MOVE_DOWN = Rule(
    "order.move-down",
    "post",
    "Anyone may move to just below someone who is later in the order. The move is permanent, and no other "
    "move is allowed.",
    sources.POST,
    "It is allowed at any time, even when stunned, but not between the maneuvers of the mover's own slot. "
    "The mover ends up on its target's side of the marker, and gets no second slot in the round.",
)
GATHER = Rule(
    "order.gather",
    "post",
    "Several tokens may all move down to whichever of them is latest in the order.",
    sources.POST,
    "They line up just ahead of it in their old order, by ordinary moves down, the latest first. If any of "
    "those is refused, none is made.",
)
REMOVAL = Rule(
    "order.removal",
    "ruling",
    "Whoever is removed takes its slot, its unused maneuvers and its Wait away with it, and nobody else "
    "loses or gains a turn. Putting it back is a fresh entry on its current numbers: a correction by the "
    "GM, which the claims do not cover.",
    sources.OURS,
)


def still_to_come(fight: Fight) -> Iterator[int]:
    """The places whose slots have yet to begin in this round, in order."""
    for place in range(fight.marker, len(fight.order)):
        fighter = fight.order[place]
        if fight.round not in (fighter.had_slot_in, fighter.sits_out):
            yield place


def move_down(fight: Fight, place: int, target: int) -> Played | Refusal:
    mover, below = fight.order[place], fight.order[target]
    if target == place:
        return refuse(MOVE_DOWN, f"{mover.name} cannot move below itself.")
    if target < place:
        return refuse(
            MOVE_DOWN, f"{below.name} is earlier in the order, and {mover.name} can only move down."
        )
    if fight.unfinished == mover.name:
        return refuse(MOVE_DOWN, f"{mover.name} cannot move between the maneuvers of its own slot.")
    if refusal := _across_sides(fight, (mover, below)):
        return refusal

    marker, because = fight.marker, []
    if place < marker <= target:
        marker -= 1
        again = fight.readings.move_down_after_acting == "same-round" and mover.sits_out != fight.round
        if again:
            mover = replace(mover, had_slot_in=0)
        text = f"Its new place is still to come in round {fight.round}, "
        text += "so it acts again there." if again else "but it gets no slot there until the next round."
        because.append(Reason(MOVE_DOWN, text, reading=fight.readings.cite("move_down_after_acting")))
    order = (*fight.order[:place], *fight.order[place + 1 : target + 1], mover, *fight.order[target + 1 :])
    why = Reason(MOVE_DOWN, f"{mover.name} moves down below {below.name}, for good.", tuple(because))
    return Played(replace(fight, order=order, marker=marker), why)


def _across_sides(fight: Fight, fighters: Sequence[Fighter]) -> Refusal | None:
    if fight.readings.turn_order == "individual" or len({fighter.side for fighter in fighters}) == 1:
        return None
    text = f"Sides go as blocks, and {listed(fighter.name for fighter in fighters)} are not on one side."
    return Refusal(Reason(BY_SIDE, text, reading=fight.readings.cite("turn_order")))


def gather(fight: Fight, places: Sequence[int]) -> Played | Refusal:
    *earlier, block = sorted(set(places))
    tokens = [fight.order[place] for place in (*earlier, block)]
    if refusal := _across_sides(fight, tokens):
        return refusal
    moves = []
    for place in reversed(earlier):
        block -= 1
        if place < block:
            moved = move_down(fight, place, block)
            if isinstance(moved, Refusal):
                text = f"Nobody gathers, because {fight.order[place].name} may not move."
                return Refusal(Reason(GATHER, text, (moved.why,)))
            fight = moved.value
            moves.append(moved.why)
    names = listed(token.name for token in tokens)
    text = f"{names} gather together." if moves else f"Already together: {names}."
    return Played(fight, Reason(GATHER, text, tuple(moves)))


def remove(fight: Fight, place: int) -> Played:
    leaver = fight.order[place]
    if fight.unfinished == leaver.name:
        fight = replace(fight, unfinished=None, maneuvers_left=0)
    fight = replace(
        fight,
        order=(*fight.order[:place], *fight.order[place + 1 :]),
        away=(*fight.away, leaver),
        marker=fight.marker - 1 if place < fight.marker else fight.marker,
    )
    return Played(fight, Reason(REMOVAL, f"{leaver.name} is removed from the order."))
