"""Searching a short list by words, as someone would type a question."""

import re
from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")

_FILLER = re.compile(r"a|an|and|are|can|do|does|for|how|i|if|in|is|it|me|my|of|on|s|the|to|we|what|when")
_MOST_CHARACTERS = 200


def _stems(text: str) -> set[str]:
    """Roughly, so that "moving", "moves" and "move" meet."""
    words = (word for word in re.findall(r"[^\W_]+", text.casefold()) if not _FILLER.fullmatch(word))
    return {re.sub(r"(?<=\w{3})(?:ing|ed|es|e|s)$", "", word).replace("nn", "n") for word in words}


def _found(wanted: set[str], text: str) -> int:
    stems = _stems(text)
    return sum(any(stem.startswith(each) for stem in stems) for each in wanted)


def search(query: str, texts: Mapping[T, tuple[str, str]]) -> list[T]:
    """Of items with a heading and a body, those that have the most of the words, best heading first."""
    wanted = _stems(query[:_MOST_CHARACTERS])
    if not wanted:
        return list(texts)
    found = {item: _found(wanted, f"{heading} {body}") for item, (heading, body) in texts.items()}
    most = max(1, *found.values()) if found else 1
    best = (item for item in texts if found[item] == most)
    return sorted(best, key=lambda item: -_found(wanted, texts[item][0]))
