"""Every GURPS rule in the order of play, with the function that carries it out."""

from collections.abc import Callable

from turnorder.gurps import (
    chance,
    contest,
    joining,
    meeting,
    order,
    rank,
    scene,
    scores,
    standing,
    stun,
    tempo,
    turn,
    waiting,
)
from turnorder.ruling import Rule

IMPLEMENTED_BY: dict[Rule, Callable[..., object]] = {
    contest.SUCCESS: contest.succeeds,
    contest.QUICK_CONTEST: contest.quick_contest,
    scene.LEFT_BEHIND: scene.two_sides,
    chance.NO_CHANCE: chance.can_go_unseen,
    chance.SNEAKY: chance.is_sneaky,
    chance.DARKVISION: chance.is_sneaky,
    scores.WORST_STEALTH: scores.group_score,
    scores.DETECTION: scores.detection,
    meeting.ONE_SIDED: meeting.Surprise.surprised_on,
    scores.TWO_SIDED: meeting.Surprise.surprised_on,
    scores.INITIATIVE_ROLL: scores.leadership_terms,
    stun.TOTAL_SURPRISE: stun.surprised,
    stun.DO_NOTHING: turn.act,
    stun.RECOVERY: stun.recover,
    stun.DEFENSE: standing.defense,
    stun.PHYSICAL: stun.recovery_roll,
    rank.RANK: rank.opening_order,
    rank.COPIES: rank.with_tie_dice,
    standing.FIXED: standing.change,
    order.ROUND: turn.up,
    order.MOVE_DOWN: order.move_down,
    order.GATHER: order.gather,
    rank.BY_SIDE: rank.opening_order,
    order.REMOVAL: order.remove,
    waiting.WAIT_DECLARE: waiting.declare,
    waiting.WAIT_TRIGGER: waiting.trigger,
    tempo.HASTE: tempo.slot_size,
    tempo.SLOW: tempo.loses_slot,
    tempo.ALL_OUT_ATTACK: standing.defense,
    joining.PLACE: rank.place_for,
    joining.SUMMONED: joining.enter,
    joining.OFFSCREEN: joining.enter,
    standing.MOVE_AND_DODGE: standing.move,
}

RULES = tuple(IMPLEMENTED_BY)
