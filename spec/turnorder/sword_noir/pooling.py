"""A group against one: a single roll for all of them."""

from collections.abc import Sequence

from turnorder.ruling import Reason, Rule, Ruling
from turnorder.sword_noir import sources
from turnorder.sword_noir.character import INITIATIVE_TRAITS, MODIFIER, Character, InitiativeTrait
from turnorder.sword_noir.modifiers import HEROES_ONLY, contribution, explain_non_hero, total, traits_open_to
from turnorder.sword_noir.outnumbered import Standing
from turnorder.sword_noir.readings import Readings

POOL = Rule(
    "noir.pool",
    "post",
    "Several against one make a single roll, with the Qualities of all their heroes but the Trait of only "
    "the one who rolls.",
    sources.POST,
    "A hero must roll if the group has one. The roller, and each hero's Trait, are picked for the best "
    "total, and all the heroes' Flaws count.",
)


def pool(group: Sequence[Character], readings: Readings) -> Ruling[Standing]:
    side = group[0].side
    heroes = [member for member in group if member.is_hero]
    others = tuple(explain_non_hero(member) for member in group if not member.is_hero)
    if not heroes:
        return Ruling(
            Standing(0), Reason(HEROES_ONLY, f"With no hero, there is no modifier for {side}.", others)
        )

    roller, traits = _best_plan(heroes, readings)
    brought = [contribution(hero, traits[hero.name], readings, rolls=hero is roller) for hero in heroes]
    parts = tuple(part for each in brought for part in each.value)
    text = f"The pool for {side} is {total(parts):+}, and {roller.name} rolls."
    why = Reason(
        POOL, text, (*(each.why for each in brought), *others), reading=readings.cite("pooled_qualities")
    )
    return Ruling(Standing(total(parts), parts, roller.name), why)


def _best_plan(
    heroes: Sequence[Character], readings: Readings
) -> tuple[Character, dict[str, InitiativeTrait]]:
    """Who rolls, and by name the Trait that each hero uses."""
    helps = {
        (hero.name, trait): total(contribution(hero, trait, readings, rolls=False).value)
        for hero in heroes
        for trait in INITIATIVE_TRAITS
    }

    def helping_with(hero: Character, rollers_trait: InitiativeTrait) -> InitiativeTrait:
        if readings.pooled_qualities == "rollers-trait":
            return rollers_trait
        return max(traits_open_to(hero), key=lambda trait: helps[hero.name, trait])

    all_helping = {
        trait: sum(helps[hero.name, helping_with(hero, trait)] for hero in heroes)
        for trait in INITIATIVE_TRAITS
    }

    def worth(plan: tuple[Character, InitiativeTrait]) -> int:
        hero, trait = plan
        the_rest = all_helping[trait] - helps[hero.name, helping_with(hero, trait)]
        return the_rest + helps[hero.name, trait] + MODIFIER[hero.rank_in(trait)]

    roller, trait = max(((hero, trait) for hero in heroes for trait in traits_open_to(hero)), key=worth)
    return roller, {hero.name: trait if hero is roller else helping_with(hero, trait) for hero in heroes}
