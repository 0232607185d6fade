"""What a search found, in a terminal."""

from collections.abc import Sequence
from typing import TypeVar

from turnorder import InputError
from turnorder_apps.cli.output import say
from turnorder_widgets.search import Found

T = TypeVar("T")


def items_after_notes(found: Found[T], advice: str = "Try fewer words, or other ones.") -> Sequence[T]:
    """Its items, once standard error has been told how the words were understood."""
    if not found.items:
        raise InputError("", " ".join([*found.doubts, advice]))
    for sentence in (*found.doubts, *found.guesses):
        say(sentence, err=True)
    return found.items
