"""A combatant's numbers, as they stand on the sheet."""

from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Annotated, Literal, get_args

from turnorder.display import Sheet
from turnorder.fields import Field, check_fields, fields_of
from turnorder.names import Count, Name, SideName
from turnorder.validation import MAX_SCORE, InputError, check_count

Trait = Literal[
    "combat-reflexes", "darkvision", "invisible", "silent", "keen-nose", "stinky", "conspicuous", "animal",
    "enhanced-time-sense", "drops-at-zero", "unkillable", "supernatural-durability",
]  # fmt: skip
TRAITS: tuple[Trait, ...] = get_args(Trait)

Sense = Literal["vision", "hearing", "smell"]
SENSES: tuple[Sense, ...] = get_args(Sense)

Keenness = int | Literal[False] | None

InitiativeDice = Annotated[
    tuple[int, ...], Field("Initiative dice", "Its totals, one after another, where initiative is rolled.", 1)
]

MAX_ENCUMBRANCE = 4
MAX_WOUNDS = 1_000 * MAX_SCORE


def _score(label: str, description: str, blank: str = "", high: int = MAX_SCORE) -> Field:
    """A number that is never negative."""
    return Field(label, description, 0, high, blank)


def _sense(label: str) -> Field:
    return Field(label, f"Its {label}, by default its Per; false if it lacks it.", blank="Per")


def _skill(label: str, note: str = "") -> Field:
    return Field(label, f"Its level in {label}{note}. Left out, it is untrained.", blank="–")


@dataclass(frozen=True, slots=True, repr=False)
class Combatant(Sheet):
    """One combatant, or `count` copies of one. A field left at None takes its default."""

    name: Name
    side: SideName
    basic_speed: Annotated[float, _score("Speed", "Basic Speed, with its fraction.")]
    dx: Annotated[int, _score("DX", "Dexterity.")] = 10
    iq: Annotated[int, _score("IQ", "Intelligence.")] = 10
    ht: Annotated[int, _score("HT", "Health.")] = 10
    per: Annotated[int | None, _score("Per", "Perception, by default its IQ.", "IQ")] = None
    vision: Annotated[Keenness, _sense("Vision")] = None
    hearing: Annotated[Keenness, _sense("Hearing")] = None
    smell: Annotated[Keenness, _sense("Smell")] = None
    stealth: Annotated[int | None, _skill("Stealth", ", before encumbrance")] = None
    stealth_base: Annotated[
        Literal["dx", "iq"],
        Field("Stealth on", "What its Stealth is based on.", what="an attribute that Stealth is based on"),
    ] = "dx"
    observation: Annotated[int | None, _skill("Observation")] = None
    tactics: Annotated[int | None, _skill("Tactics")] = None
    encumbrance: Annotated[int, _score("Load", "From 0 (none) to 4 (extra-heavy).", high=MAX_ENCUMBRANCE)] = 0
    extra_maneuvers: Annotated[int, _score("Time Rate", "Levels of Altered Time Rate.")] = 0
    basic_move: Annotated[int | None, _score("Basic Move", "By default, whole Basic Speed.", "Speed")] = None
    hp: Annotated[int | None, _score("HP", "Its maximum Hit Points.", "–")] = None
    traits: Annotated[
        tuple[Trait, ...], Field("Traits", "Those that matter here.", what="a trait that these rules know")
    ] = ()
    leader: Annotated[bool, Field("Leader", "Whether it leads its side, which has one at most.")] = False
    left_behind: Annotated[bool, Field("Left behind", "Out of surprise and the order till it joins.")] = False
    count: Count = 1
    tie_dice: Annotated[tuple[int, ...], Field("Tie dice", "The tie-break die, then re-rolls.", 1, 6)] = ()
    wounds: Annotated[int, Field("Wounds", "HP already lost.", 0, MAX_WOUNDS)] = 0
    consciousness_bonus: Annotated[
        int, Field("Stay conscious", "Added to that roll alone, as for Hard to Subdue.")
    ] = 0
    asleep: Annotated[bool, Field("Asleep", "It starts down, and is stunned when it first wakes.")] = False
    ht_bonus: Annotated[int, Field("HT bonus", "Added to every HT roll: 1 for Fit, 2 for Very Fit.")] = 0
    initiative_dice: InitiativeDice = ()

    def __post_init__(self) -> None:
        check_count(self.count)
        check_fields(self)
        if self.asleep and self.left_behind:
            raise InputError("asleep", "a sleeper is in the order, so it is not left behind. Choose one.")

    def __eq__(self, other: object) -> bool:
        """Python takes False for 0, but to lack a sense is not to have it at 0."""
        if type(other) is not type(self):
            return NotImplemented
        return _values(self) == _values(other) and _lacking(self) == _lacking(other)

    @property
    def perception(self) -> int:
        return self.iq if self.per is None else self.per

    @property
    def unladen_move(self) -> int:
        return int(self.basic_speed) if self.basic_move is None else self.basic_move

    @property
    def has_combat_reflexes(self) -> bool:
        """Enhanced Time Sense counts as it, for every rule."""
        return "combat-reflexes" in self.traits or self.has_time_sense

    @property
    def has_time_sense(self) -> bool:
        return "enhanced-time-sense" in self.traits

    @property
    def is_durable(self) -> bool:
        """Supernatural Durability is a rule of injury, and so needs HP."""
        return bool(self.hp) and "supernatural-durability" in self.traits

    @property
    def hp_left(self) -> int | None:
        return None if self.hp is None else self.hp - self.wounds

    @property
    def is_out_of_hp(self) -> bool:
        """Whether it has HP at all, and is at 0 or less."""
        return bool(self.hp and self.wounds >= self.hp)

    def sense(self, sense: Sense) -> int | None:
        """Its score in a sense, or None if it lacks that sense."""
        score: int | None = getattr(self, sense)
        if score is False:
            return None
        return self.perception if score is None else score

    def settled(self) -> "Combatant":
        """The same combatant with its defaults written in, so that no later change moves them."""
        return replace(
            self,
            per=self.perception,
            vision=self.perception if self.vision is None else self.vision,
            hearing=self.perception if self.hearing is None else self.hearing,
            smell=self.perception if self.smell is None else self.smell,
            basic_move=self.unladen_move,
        )


_values = attrgetter(*fields_of(Combatant))


def _lacking(combatant: object) -> list[bool]:
    return [getattr(combatant, sense) is False for sense in SENSES]
