"""Advice, laid out."""

from collections.abc import Sequence

from turnorder.advice.changes import ROUNDS, Change, S
from turnorder.display import Html, muted, tag
from turnorder.ruling import counted

_FIRST_LINES = 5
_FIRST_COSTLY_LINES = 2
_HEADING = "margin-top: 0.5em; border-bottom: 1px solid var(--jp-border-color1); font-style: italic"


def effect(change: Change[S]) -> Html:
    """What a change does to the odds and to the maneuvers."""
    helps = (change.gain.edge or change.gain.maneuvers) >= 0
    colour = "var(--jp-success-color1, green)" if helps else "var(--jp-error-color1, #c00)"
    odds = tag("bdi", change.odds_in_words, style=f"border-bottom: 2px solid {colour}" * bool(change.shifts))
    maneuvers = muted(f" Maneuvers in {ROUNDS} rounds: ", tag("bdi", change.maneuvers_in_words), ".")
    return tag("span", odds, ".", maneuvers if change.maneuvers else "")


def advice_list(changes: Sequence[Change[S]]) -> Html:
    """Those that are a net loss come after the rest, under a heading that says so."""
    helpful = _lines([it for it in changes if not it.is_net_loss], _FIRST_LINES)
    if not (costly := [it for it in changes if it.is_net_loss]):
        return helpful
    heading = tag("div", "Better odds, but at a net loss of maneuvers", style=_HEADING)
    return tag("div", helpful, heading, _lines(costly, _FIRST_COSTLY_LINES))


def _lines(changes: Sequence[Change[S]], shown: int) -> Html:
    """Any past the first `shown` are folded away."""
    first, rest = (
        tag("ul", *map(_line, some), style="list-style: none; margin: 0; padding: 0")
        for some in (changes[:shown], changes[shown:])
    )
    if len(changes) <= shown:
        return first
    summary = tag("summary", counted(len(changes) - shown, "more change"), style="cursor: pointer")
    return tag("div", first, tag("details", summary, rest))


def _line(change: Change[S]) -> Html:
    others = muted(*(f", or {it}" for it in change.alternatives))
    heading = tag("b", tag("bdi", change.who), ": ", change.what), others, ". "
    return tag("li", tag("div", *heading), effect(change), style="padding: 0.25em 0")
