"""Does the reading matter? A case is rerun under every other option, and the outcomes are compared."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from turnorder.cases.case import Case, Chosen, GurpsCase, repeats, with_readings
from turnorder.cases.comparison.account import FAULT, FactPair
from turnorder.cases.comparison.quick_forecast import USUAL_ROUNDS, quick_forecast
from turnorder.cases.comparison.refitting import with_open_dice
from turnorder.cases.comparison.rerun import ExtraRoll, Rerunner
from turnorder.cases.comparison.side_by_side import side_by_side
from turnorder.cases.forecasting.forecasts import Forecast
from turnorder.cases.play.budget import MAX_WORK
from turnorder.cases.text.load import Source, open_case
from turnorder.choices import Choice
from turnorder.house_rules import HouseRule, one_of_each
from turnorder.odds import mean_text
from turnorder.progress import Pulse
from turnorder.ruling import Option, Reading, listed

Effect = Literal["outcome", "odds", "scores", "unknown", "none"]

_EFFECTS: dict[Effect, str] = {
    "outcome": "changes the outcome",
    "odds": "changes the odds",
    "scores": "changes the scores, but not the odds",
    "unknown": "needs more dice to tell",
    "none": "makes no difference",
}
_LARGEST_SMALL_CASE = 150
_WORK_OF_A_FORECAST = MAX_WORK // 50


def size(case: Case) -> int:
    """Roughly how much work a case is to play: its cast and its steps."""
    if not isinstance(case, GurpsCase):
        return 10 * sum(each.count for each in case.characters) + len(case.seize)
    return sum(map(repeats, case.script or ())) + sum(each.count for each in case.combatants)


@dataclass(frozen=True)
class Alternative:
    """What one other option makes of a case."""

    reading: Reading
    option: Option
    choice: Choice
    """The option as `Readings` takes it: its name, or the house rule."""
    rows: tuple[FactPair, ...]
    """Every fact, whether or not it differs, and such differences in state as tell more than they do."""
    extra: tuple[ExtraRoll, ...]
    """The rolls that it needs beyond the case's own."""
    is_consulted: bool = True
    """Whether the case, as it is, reads this reading at all."""

    @property
    def name(self) -> str:
        return f"{self.reading.name}={self.option.name}"

    @property
    def chosen(self) -> dict[str, Choice]:
        return {self.reading.name: self.choice}

    @property
    def fault(self) -> tuple[FactPair, ...]:
        """What a house rule did in place of giving an answer, or that the work ran out."""
        return tuple(row for row in self.rows if row.label == FAULT)

    @cached_property
    def effect(self) -> Effect:
        if self.fault:
            return "unknown"
        weights = {row.weight for row in self.rows if row.differs}
        for weight in ("outcome", "odds", "scores"):
            if weight in weights:
                return weight
        return "unknown" if self.missing else "scores" if weights else "none"

    @cached_property
    def headline(self) -> str:
        if self.fault:
            return "fails on this case, and cannot be compared"
        if self.effect == "scores" and all(row.weight == "records" for row in self.rows if row.differs):
            return "changes only what the rules keep track of, so far"
        settled = not any(row.before is None or row.after is None for row in self.rows)
        return _EFFECTS[self.effect] + (", but not the result" if self.effect == "odds" and settled else "")

    @property
    def missing(self) -> tuple[ExtraRoll, ...]:
        return tuple(each for each in self.extra if each.total is None)

    @cached_property
    def notable(self) -> tuple[FactPair, ...]:
        """The facts that differ, and the first that is left to the dice."""
        undecided = next((row for row in self.rows if (row.before is None) != (row.after is None)), None)
        return self.fault or tuple(row for row in self.rows if row.differs or row is undecided)


class Comparison:
    """A case beside every other option of its game's readings. It shows as `turnorder run --compare` prints.

    `supplied` gives totals for rolls that only another option needs, each by the name of its `ExtraRoll`.
    """

    def __init__(
        self,
        case: Case,
        supplied: Mapping[str, int] | None = None,
        pulse: Pulse = lambda: None,
        house_rules: Sequence[HouseRule] = (),
    ) -> None:
        self.case, self._pulse = case, pulse
        self.rerunner = Rerunner(case, supplied or {}, pulse)
        self._forecasts: dict[str, Forecast | str] = {}
        self._options = [
            (reading, option, choice)
            for reading in case.readings.OFFERED
            for option, choice in _options_of(reading, house_rules)
            if option.name != case.readings.named()[reading.name]
        ]

    @cached_property
    def alternatives(self) -> tuple[Alternative, ...]:
        others = [{reading.name: choice} for reading, _, choice in self._options]
        contrasts = side_by_side(self.rerunner, {}, others, self._pulse)
        return tuple(
            Alternative(*option, each.rows, each.extra, each.is_consulted)
            for option, each in zip(self._options, contrasts, strict=True)
        )

    @cached_property
    def partners(self) -> dict[str, tuple[str, ...]]:
        """By the name of each option that makes no difference alone, the others that would give it one.

        A large case tries only the readings that bear on one of the same rules.
        """
        idle = [each for each in self.alternatives if each.effect == "none"]
        is_small = size(self.case) <= _LARGEST_SMALL_CASE
        matter: set[frozenset[str]] = set()
        for place, first in enumerate(self.alternatives):
            # Two that make no difference alone need trying together only once.
            later = self.alternatives[place + 1 :] if first.effect == "none" else self.alternatives
            tried = [
                it
                for it in later
                if it.effect == "none"
                and it.reading != first.reading
                and (first.is_consulted or it.is_consulted)
                and (is_small or set(it.reading.rules) & set(first.reading.rules))
            ]
            changes = [it.chosen for it in tried]
            contrasts = side_by_side(self.rerunner, first.chosen, changes, self._pulse) if tried else []
            for second, contrast in zip(tried, contrasts, strict=True):
                if any(row.differs for row in contrast.rows):
                    matter.add(frozenset((first.name, second.name)))
        return {
            each.name: tuple(it.name for it in self.alternatives if {each.name, it.name} in matter)
            for each in idle
        }

    def remark(self, alternative: Alternative, named: Callable[[str], str] = str) -> str:
        """How an option matters, alone or with another, to follow its name. Empty if it does not."""
        if alternative.effect != "none":
            return alternative.headline
        partners = self.partners[alternative.name]
        return f"matters only together with {listed(map(named, partners), 'or')}" if partners else ""

    @property
    def rounds(self) -> int:
        """How many the forecasts cover: at least those of the script."""
        return max(USUAL_ROUNDS, self.rerunner.last_round)

    def forecasts(self, pulse: Pulse = lambda: None) -> dict[str, Forecast | str]:
        """By each option's name, and under "" for the case as it is: its forecast, or why there is none.

        The case's rolls are left open, since they would favour the readings that they were made under.
        """
        if self._forecasts or not isinstance(self.case, GurpsCase):
            return self._forecasts
        opened = with_open_dice(self.case)

        def under(chosen: Chosen) -> Forecast | str:
            return quick_forecast(with_readings(opened, chosen), self.rounds, _WORK_OF_A_FORECAST, pulse)

        others = () if isinstance(own := under({}), str) else self.alternatives
        self._forecasts = {"": own} | {each.name: under(each.chosen) for each in others}
        return self._forecasts

    def maneuvers(self, name: str = "") -> str:
        """What each side can expect under that option, in words. Empty if no forecast was tried."""
        if isinstance(found := self.forecasts().get(name, ""), str):
            return found
        return ", ".join(f"{side} {mean_text(mean)}" for side, mean in found.maneuvers_by_side.items()) + "."

    def _by_side(self, name: str) -> dict[str, str] | None:
        if not isinstance(found := self.forecasts().get(name), Forecast):
            return None
        return {side: str(mean) for side, mean in found.maneuvers_by_side.items()}

    def changes_maneuvers(self, name: str) -> bool:
        """Whether that option is known to change what some side can expect."""
        return self._by_side(name) not in (None, self._by_side(""))

    def as_json(self) -> list[dict[str, object]]:
        return [
            {
                "reading": each.reading.name,
                "option": each.option.name,
                "effect": each.effect,
                "differences": [
                    {"fact": row.label, "before": row.before, "after": row.after} for row in each.notable
                ],
                "extra_rolls": [{"roll": it.name, "total": it.total} for it in each.extra],
                "matters_with": self.partners.get(each.name, ()),
                "maneuvers": {
                    "rounds": self.rounds,
                    "before": self._by_side(""),
                    "after": self._by_side(each.name),
                }
                if self.forecasts()
                else None,
            }
            for each in self.alternatives
        ]


def _options_of(reading: Reading, house_rules: Sequence[HouseRule]) -> Iterator[tuple[Option, Choice]]:
    yield from ((option, option.name) for option in reading.options)
    for rule in (each for each in one_of_each(house_rules) if each.reading == reading.name):
        yield Option(rule.name, rule.description, "A house rule"), rule


def compare(
    case: Source, *, readings: Chosen | None = None, house_rules: Sequence[HouseRule] = ()
) -> Comparison:
    """Does the reading matter? The case, given as to `run`, beside each other option and each house rule."""
    return Comparison(open_case(case, house_rules, readings), house_rules=house_rules)
