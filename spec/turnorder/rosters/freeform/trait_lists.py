"""A printed list of GURPS traits, cut into its items: "Combat Reflexes; Night Vision 5"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from turnorder.rosters.cell_text import masked
from turnorder.rosters.traits import TAKES, Listed, may_matter
from turnorder.typed import is_dash, is_no, tidy
from turnorder.validation import MAX_NAME, InputError

_EFFECTS = {*TAKES, "invisibility", "invisible"}
"""What another trait may cause or resist, and so may name after a comma."""
_LOOK_ALIKES = {"nightblindness", "colorblindness", "seeinvisible", "invisibilityart", "blindfighting"}
_LOOK_ALIKES |= {"animalempathy", "animalfriend"}
_BETWEEN = re.compile(
    r"[;•|]|,(?!\s*+very\s*+(?:[;,.\0]|$))|\.(?!\d)|\n\s*[-*]\s|\n\n|\s\+\s(?!\d)"
    r"|(?<!taste)(?<!smell)(?:\s/\s|(?<=\w)/(?=[a-z]{3}))"
    r"|(?<!taste)\s(?:and|&|plus)\s|\b(?:(?:dis)?advantages|traits|perks|quirks):",
    re.IGNORECASE,
)
_PRICED = re.compile(r"[(\[][-+]?\d{1,4}[)\]](?=\s[A-Z])")
"""A cost that ends one item where no comma follows it."""
_WITHIN_AN_ITEM = (",", "and", "&", "/")
_HAS_A_LIST = re.compile(r"(?i)\b(?:immun|resist|susceptib|vulnerab|(?:causes|by|against|from|vs)\b)|:")
_IS_A_CHOICE = re.compile(
    r"(?i)\b(?:without|lacks?|lacking|except|choose|chosen|pick|either|(?:one|two|any) of)\b"
)
"""What opens a list of traits that the character may not have."""
_HAS_A_COST = re.compile(r"[\[{]-?\d|\(-\d")
_RUNS_ON = re.compile(r"(?<=\b(?:to|of|vs))\n|(?<=against)\n|(?<=[/-])\n|\n(?=\s*[\d(\[+])")
_MOST_TRAITS = 1_000
_MOST_LINES = 6
"""That one trait is looked for across."""


def traits_in(text: str) -> list[Listed]:
    mask = masked(text)
    is_punctuated = bool(re.search(r"[;,]|\.\s*$", mask))
    costs = [(it.end(), it.end()) for it in _PRICED.finditer(text) if mask[it.end()] != "\0"]
    cuts = sorted([(0, 0), *(it.span() for it in _BETWEEN.finditer(mask)), *costs, (len(text), len(text))])
    if len(cuts) + text.count("\n") > _MOST_TRAITS:
        raise InputError(
            "Traits", f"the list is past the limit of {_MOST_TRAITS:,} items or lines. Shorten it."
        )
    runs: list[list[Listed]] = [[]]
    for (gap, start), (end, _) in pairwise(cuts):
        if mask[gap:start].strip() not in _WITHIN_AN_ITEM:
            runs.append([])
        if item := text[start:end].strip(" \n-*"):
            first, *others = _on_lines(item, is_punctuated) if "\n" in item else [Listed(tidy(item))]
            runs[-1].append(first)
            runs += [[other] for other in others]
    has_semicolons = ";" in mask
    listed = (trait for run in runs for trait in _in_run(run, has_semicolons))
    traits = (replace(trait, is_text=True, is_off=trait.name.startswith("[ ]")) for trait in listed)
    return [trait for trait in traits if trait.word and not is_dash(trait.name) and not is_no(trait.name)]


def _in_run(run: Iterable[Listed], has_semicolons: bool) -> Iterator[Listed]:
    """Of items that only commas part. "Immunity to Disease, Blindness" is one trait among semicolons."""
    owner = choice = ""
    for position, item in enumerate(run):
        if choice and item.is_known:
            yield replace(item, may_belong_to=choice)
            continue
        if _IS_A_CHOICE.search(masked(item.name[:MAX_NAME])):
            choice = item.name[:MAX_NAME]
        if owner and item.word in _EFFECTS and not re.search(r"[(\[{]-\d", item.name):
            is_plain = has_semicolons and _HAS_A_LIST.search(owner)
            yield Listed(f"{owner}, {item.name}") if is_plain else replace(item, may_belong_to=owner)
            continue
        yield item
        if item.is_known or _HAS_A_COST.search(item.name):
            owner = ""
        elif _HAS_A_LIST.search(item.name) or (has_semicolons and not position):
            owner = item.name[:MAX_NAME]


def _on_lines(item: str, is_punctuated: bool) -> list[Listed]:
    """A line end may part two traits, or fall inside one: "Combat / Reflexes", "Night / Blindness"."""
    if not may_matter(item):
        return [Listed(tidy(line)) for line in ([item] if is_punctuated else item.split("\n"))]
    in_brackets = zip(item, masked(item), strict=True)
    lines = _RUNS_ON.sub(" ", "".join(" " if pair == ("\n", "\0") else pair[0] for pair in in_brackets))
    rest = lines.split("\n")[::-1]
    apart = []
    while rest:
        joins = (
            Listed(tidy(" ".join(rest[: -n - 1 : -1]))) for n in range(1, min(len(rest), _MOST_LINES) + 1)
        )
        wholes = [
            (n, it) for n, it in enumerate(joins, 1) if n == 1 or it.is_known or it.word in _LOOK_ALIKES
        ]
        apart.append(wholes[-1][1])
        del rest[-wholes[-1][0] :]
    # Among commas a line end is a wrap, unless it plainly follows or precedes a trait of several words.
    is_plain = any(trait.is_known and " " in masked(trait.name).strip("\0 0123456789") for trait in apart)
    return apart if is_plain or not is_punctuated else [Listed(tidy(item))]
