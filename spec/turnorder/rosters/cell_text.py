"""Brackets, spellings, and text that a spreadsheet must not run."""

import re
from collections.abc import Mapping
from typing import TypeVar

from turnorder.typed import is_dash, tidy

T = TypeVar("T")

_FORMULA = re.compile(r"['\s]*[-=+@＝＋－＠]")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]++)\]\]|\[([^\[\]]++)\]\([^()\s./#]*+[./#][^()\s]*+\)")
_BRACKETED = re.compile(r"\([^()]{0,400}+\)|\[[^\[\]]{0,400}+\]|\{[-+]?\d{1,4}\}")


def by_spelling(spellings: Mapping[T, str]) -> dict[str, T]:
    """What each word means, from the words for each meaning."""
    return {word: meaning for meaning, words in spellings.items() for word in words.split()}


def masked(text: str) -> str:
    """The text with each bracket and what is in it turned to NULs, and everything else where it was."""
    for _depth in range(3):
        text = _BRACKETED.sub(lambda found: "\0" * len(found[0]), text)
    return text


def unlinked(text: str) -> str:
    """With each link of a wiki or of Markdown replaced by its words."""
    return _LINK.sub(r"\1\2", text)


def guarded(text: str) -> str:
    """Text as a cell that no spreadsheet will run, and that `unguarded` gives back exactly."""
    return f"'{text}" if _needs_guard(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_guard(cell[1:]) else tidy(cell)


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'")
    return bool(_FORMULA.match(text)) or bare != tidy(bare) or is_dash(bare)
