"""What wounds do: reeling, the roll to stay conscious, and falling outright."""

from dataclasses import replace

from turnorder.dice import THREE_D6, Roll
from turnorder.gurps import sources
from turnorder.gurps.combatant import MAX_WOUNDS, Combatant
from turnorder.gurps.contest import Check
from turnorder.gurps.state import Fighter
from turnorder.gurps.turns.down import after_going_down
from turnorder.ruling import Rule
from turnorder.validation import InputError

REELING = Rule(
    "injury.reeling",
    "book",
    "Someone with under a third of its HP left has half its Move and Dodge, rounded up.",
    sources.INJURY,
    "The halving comes last, after load and Combat Reflexes. Like the other injury rules, it needs an HP of "
    "1 or more.",
    title="Reeling",
)
COLLAPSE = Rule(
    "injury.collapse",
    "book",
    "At 0 HP or less, every maneuver except Do Nothing first takes an HT roll to stay conscious, at -1 for "
    "each whole multiple of HP below zero. Fit and Hard to Subdue help. Whoever fails it goes down.",
    sources.INJURY,
    "Each maneuver of a hasted slot is rolled for. A failure begins the slot, and any new round, but the "
    "maneuver is not taken. There is no roll for a refused maneuver, a triggered Wait, or the maneuver taken "
    "on joining.",
    title="Staying conscious",
)
FALL = Rule(
    "injury.fall",
    "book",
    "An injury that leaves someone at -5 times its HP, or lower, puts it down without a roll.",
    sources.INJURY,
    "For someone who drops at zero, 0 HP is enough. It takes an injury of at least 1, but whoever enters a "
    "fight that low enters it down, counts for nothing in surprise, and joins as the summoned do. Healing "
    "stops at full HP, and wakes nobody. Death checks and knockdown rolls are left to the GM.",
    title="Falling outright",
)
HARDY = Rule(
    "injury.hardy",
    "book",
    "The Unkillable fall at -10 times their HP, not -5. Someone with Supernatural Durability never falls "
    "from injury, never rolls to stay conscious, reels only below 0 HP, and ignores a physical stun.",
    sources.HARDY,
    "Someone who drops at zero does so with either trait. Both need an HP of 1 or more.",
    title="Unkillable and Supernatural Durability",
)

DEADLY_MULTIPLE = -5
UNKILLABLE_MULTIPLE = -10


def is_reeling(combatant: Combatant) -> bool:
    if not combatant.hp:
        return False
    left = combatant.hp - combatant.wounds
    return left < 0 if combatant.is_durable else 3 * left < combatant.hp


def multiples_below_zero(combatant: Combatant) -> int:
    """How many times over it has lost its HP again."""
    return max(0, combatant.wounds // combatant.hp - 1) if combatant.hp else 0


def consciousness_roll(fighter: Fighter) -> Roll | None:
    """The roll that any maneuver but Do Nothing needs first, if one does."""
    sheet = fighter.combatant
    if not sheet.is_out_of_hp or sheet.is_durable or fighter.came_round:
        return None
    target = sheet.ht + sheet.ht_bonus + sheet.consciousness_bonus - multiples_below_zero(sheet)
    return Roll(sheet.name, "consciousness", THREE_D6, COLLAPSE, target)


def after_consciousness_roll(fighter: Fighter, check: Check | None) -> Fighter:
    return after_going_down(fighter) if check and not check.succeeded else fighter


def falls_at(combatant: Combatant) -> int | None:
    """The HP at which it goes down with no roll; None if no wound is enough."""
    if not combatant.hp:
        return None
    if "drops-at-zero" in combatant.traits:
        return 0
    if combatant.is_durable:
        return None
    return combatant.hp * (UNKILLABLE_MULTIPLE if "unkillable" in combatant.traits else DEADLY_MULTIPLE)


def is_felled(combatant: Combatant) -> bool:
    """Whether an injury that leaves it like this puts it down."""
    left, limit = combatant.hp_left, falls_at(combatant)
    return left is not None and limit is not None and left <= limit


def starts_down(combatant: Combatant) -> bool:
    return combatant.asleep or is_felled(combatant)


def after_injury(fighter: Fighter, by: int) -> Fighter:
    """An injury of 1 or more may fell it, and ends the respite of one who came round."""
    wounds = max(0, fighter.combatant.wounds + by)
    if wounds > MAX_WOUNDS:
        raise InputError("by", f"that takes its wounds past the limit of {MAX_WOUNDS:,}. Use less.")
    fighter = replace(fighter, combatant=replace(fighter.combatant, wounds=wounds))
    if by < 1:
        return fighter
    fighter = replace(fighter, came_round=False)
    return after_going_down(fighter) if is_felled(fighter.combatant) else fighter
