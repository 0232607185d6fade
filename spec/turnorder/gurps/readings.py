"""The ways that GURPS tables really play. The defaults are one GM's account of DFRPG."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from turnorder.choices import Choice, Choices
from turnorder.gurps import sources
from turnorder.house_rules import HouseRule
from turnorder.ruling import Option, Reading

READINGS = (
    Reading(
        "surprise_rules",
        "Which surprise rules?",
        ("surprise.one-sided", "surprise.two-sided", "surprise.initiative-roll", "surprise.total"),
        (
            Option("dfrpg", "Contests of Stealth, as in one GM's account of DFRPG.", sources.POST),
            Option("basic-set", "1d plus leadership a side, and the unwary freeze.", sources.BASIC_SURPRISE),
            Option(
                "dfrpg-with-leaders",
                "Our own blend: DFRPG's contests, with leadership added to each score.",
                sources.OURS,
            ),
        ),
    ),
    Reading(
        "basic_ambush",
        "Under Basic Set, what decides an ambush?",
        ("surprise.initiative-roll", "surprise.one-sided"),
        (
            Option("initiative-roll", "The 1d roll, unless the victims are unwary.", sources.BASIC_SURPRISE),
            Option(
                "contest",
                "Stealth against detection, whenever only one side has a chance.",
                sources.EDITOR_ON_AMBUSHES,
            ),
        ),
    ),
    Reading(
        "quick_contest",
        "Can a failed roll beat a successful one?",
        ("roll.quick-contest",),
        (
            Option(
                "success-first", "No: a success beats a failure, and then margins count.", sources.CONTESTS
            ),
            Option("margin-only", "Yes: only the margins count.", sources.EDITOR_ON_MARGINS),
        ),
    ),
    Reading(
        "group_stealth",
        "Whose Stealth does a group roll?",
        ("surprise.worst-stealth", "surprise.two-sided"),
        (
            Option("worst", "Its worst member's.", sources.POST),
            Option("covered", "Its best member's, less 1 for each untrained member.", sources.GROUP_ROLLS),
        ),
    ),
    Reading(
        "stun_penalty_ends",
        "When does the -4 of a stun end?",
        ("stun.defense",),
        (
            Option("on-recovery", "With the successful recovery roll.", sources.POST),
            Option("next-turn", "With the combatant's next maneuver after recovering.", sources.OURS),
        ),
    ),
    Reading(
        "turn_order",
        "How is the turn order set?",
        ("order.rank", "order.by-side", "order.rolled"),
        (
            Option("individual", "Each combatant has its own place, by Basic Speed.", sources.POST),
            Option(
                "fastest-side-first", "Sides go as blocks; the fastest member's side is first.", sources.POST
            ),
            Option(
                "slowest-side-last", "Sides go as blocks; the slowest member's side is last.", sources.POST
            ),
            Option("rolled", "By Basic Speed plus 1d, rolled once.", sources.ROLLED_INITIATIVE),
            Option(
                "rolled-each-round", "By Basic Speed plus 1d, rolled every round.", sources.ROLLED_INITIATIVE
            ),
        ),
    ),
    Reading(
        "move_down_after_acting",
        "If you act and then move down, when do you go again?",
        ("order.move-down",),
        (
            Option("next-round", "Next round: one slot a round, wherever you stand.", sources.OURS),
            Option("same-round", "This round, as a drag-and-drop tracker allows.", sources.OURS),
        ),
    ),
    Reading(
        "summon_first_acts",
        "When does a summoned creature first act?",
        ("join.summoned",),
        (
            Option("next-round", "In the round after it appears.", sources.POST),
            Option("next-slot", "This round, if its place is still to come.", sources.OURS),
        ),
    ),
    Reading(
        "arrival_moves",
        "When does an arrival take its Move or Concentrate?",
        ("join.offscreen",),
        (
            Option("on-arrival", "As it joins, which uses its slot for the round.", sources.POST),
            Option("in-own-slot", "When its own place next comes up.", sources.OURS),
        ),
    ),
    Reading(
        "feint_in_haste",
        "In a slot of several maneuvers, what does a Feint cost?",
        ("tempo.haste",),
        (
            Option("ordinary", "One maneuver, like any other: haste is two turns.", sources.POST),
            Option(
                "whole-slot", "The whole slot: it must come first, and ends it.", sources.ALTERED_TIME_RATE
            ),
        ),
    ),
    Reading(
        "surprise_contest",
        "What decides a contest for surprise?",
        ("surprise.one-sided", "surprise.two-sided", "surprise.initiative-roll"),
        (Option("standard", "The contest that the surprise rules call for.", sources.POST),),
    ),
    Reading(
        "recovery",
        "What do the stunned roll against?",
        ("stun.recovery", "stun.physical"),
        (Option("standard", "IQ for a mental stun, and HT for a physical one.", sources.POST),),
    ),
)

TurnOrder = Literal["individual", "fastest-side-first", "slowest-side-last", "rolled", "rolled-each-round"]


@dataclass(frozen=True, slots=True)
class Readings(Choices):
    """One table's choice for each of `READINGS`."""

    OFFERED = READINGS

    surprise_rules: Literal["dfrpg", "basic-set", "dfrpg-with-leaders"] | HouseRule = "dfrpg"
    basic_ambush: Literal["initiative-roll", "contest"] = "initiative-roll"
    quick_contest: Literal["success-first", "margin-only"] | HouseRule = "success-first"
    group_stealth: Literal["worst", "covered"] | HouseRule = "worst"
    stun_penalty_ends: Literal["on-recovery", "next-turn"] = "on-recovery"
    turn_order: TurnOrder | HouseRule = "individual"
    move_down_after_acting: Literal["next-round", "same-round"] = "next-round"
    summon_first_acts: Literal["next-round", "next-slot"] = "next-round"
    arrival_moves: Literal["on-arrival", "in-own-slot"] = "on-arrival"
    feint_in_haste: Literal["ordinary", "whole-slot"] = "ordinary"
    surprise_contest: Literal["standard"] | HouseRule = "standard"
    recovery: Literal["standard"] | HouseRule = "standard"


AnyReadings = Readings | Mapping[str, Choice]

DEFAULTS = Readings()
