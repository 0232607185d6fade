"""Playing and comparing a case, in ways that can run in the background and be stopped."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from turnorder.cases import Case, Forecast, GurpsCase, Result, recorded, write_case
from turnorder.cases.comparison.alternatives import Comparison, size
from turnorder.cases.comparison.quick_forecast import quick_forecast
from turnorder.cases.comparison.refitting import with_open_dice
from turnorder.cases.play.budget import MAX_WORK
from turnorder.cases.play.log import Entry, State
from turnorder.cases.play.result import result_of
from turnorder.cases.play.runner import moments
from turnorder.cases.render.verdict import Standing, standing_of_answer, verdict
from turnorder.cases.text.links import pack
from turnorder.house_rules import HouseRule
from turnorder.names import sides_of
from turnorder.progress import Pulse
from turnorder_widgets.cases.comments import with_answer_commented_out, with_comments_of
from turnorder_widgets.parts.timeline import History

_LARGEST_AT_ONCE = 1_000


def is_long(case: Case) -> bool:
    """Whether it has too many steps or combatants to be played between two keys."""
    return size(case) > _LARGEST_AT_ONCE


@dataclass(frozen=True, eq=False)
class Played:
    """A case that has been played, with all that is slow to work out about it."""

    result: Result
    history: History
    verdict: list[str]
    saved: str
    """Its text, where an answer that has gone stale is a comment."""
    shared: str
    """The same for others, where dice stand in for a seed."""
    token: str
    standing: Standing
    """That of the author's answer."""
    answered: Mapping[str, object]
    """The result that there was when the answer was typed, or else when the case was opened."""
    is_answered_here: bool

    @cached_property
    def is_long(self) -> bool:
        return is_long(self.result.case)

    @property
    def pairing(self) -> list[list[str]]:
        """The names in each engagement."""
        return [list(each.who) for each in self.result.engagements]


def play_case(case: Case, text: str, last: Played | None, pulse: Pulse = lambda: None) -> Played:
    """`last` is the case as it was last played, if this is an edit of it."""
    history = History((), sides_of(case.combatants) if isinstance(case, GurpsCase) else ())

    def followed() -> Iterator[tuple[Entry, State]]:
        for entry, state in moments(case):
            pulse()
            history.follow(entry, state)
            yield entry, state

    result = result_of(case, followed())
    answered, is_here = result.fields, last is not None
    if last and last.result.case.answer == case.answer:
        answered, is_here = last.answered, last.is_answered_here
    standing = standing_of_answer(result) if result.fields == answered else "stale"
    standing = "holds" if standing == "unchecked" and is_here else standing

    shared = saved = text
    if case.answer and standing == "stale" and not result.unmet:  # Nothing in its file would say so.
        shared = saved = with_answer_commented_out(text)
    if case.seed is not None:
        written = replace(recorded(result), answer=case.answer if saved == text else "")
        shared = with_comments_of(saved, write_case(written))
    return Played(result, history, verdict(result), saved, shared, pack(shared), standing, answered, is_here)


def compare(
    case: Case, supplied: Mapping[str, int], house_rules: Sequence[HouseRule], pulse: Pulse
) -> Comparison:
    comparison = Comparison(case, supplied, pulse, house_rules=house_rules)
    # These are cached, and are asked for here so that the page does not have to wait for them.
    _ = comparison.partners, [(each.notable, each.headline) for each in comparison.alternatives]
    return comparison


def forecast_of(case: GurpsCase, rounds: int, keeps_dice: bool, pulse: Pulse) -> Forecast | str:
    return quick_forecast(case if keeps_dice else with_open_dice(case), rounds, MAX_WORK // 10, pulse)
