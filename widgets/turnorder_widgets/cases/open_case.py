"""What has been worked out from one open case's text, and what of it the page is showing."""

from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from turnorder.cases import Forecast, GurpsCase, read_case
from turnorder.cases.comparison.alternatives import Comparison
from turnorder.cases.text.load import GAMES
from turnorder.cases.text.spelling import respelled
from turnorder.cases.text.toml import parse_toml
from turnorder.house_rules import HouseRule
from turnorder.progress import Pulse
from turnorder.validation import InputError
from turnorder_widgets.cases.evaluation import Played, compare, forecast_of, is_long, play_case
from turnorder_widgets.cases.form_errors import FormError, form_error
from turnorder_widgets.cases.forms import Form, fits_a_form
from turnorder_widgets.cases.on_demand import OnDemand
from turnorder_widgets.cases.table_paths import Table
from turnorder_widgets.parts.job import Job

Answer = Played | InputError | Comparison
Tab = Literal["ruling", "rounds", "readings"]

_LONGEST_AT_ONCE = 30_000
"""Past this many characters, a case is played in the background, and compared only on request."""


@dataclass(eq=False)
class OpenCase:
    house_rules: Sequence[HouseRule]
    played: Played | None = None
    """The last good ruling."""
    error: InputError | None = None
    form: Form | None = None
    comparison: Comparison | None = None
    """It may be of an earlier text, until `is_compared`."""
    is_compared: bool = False
    wants_comparing: bool = False
    supplied: dict[str, int] = field(default_factory=dict)
    """Totals for the rolls that only other readings need."""
    job: Job[Answer] | None = None
    is_pending: bool = False
    """Whether the text has still to be ruled on."""
    step: int = 0
    """Where the slider is."""
    tab: Tab = "ruling"
    rounds: int = 6
    """How many the chart covers."""
    keeps_dice: bool = True
    """Whether the case's own rolls stand in the chart."""
    forecast: OnDemand[Forecast | str] = field(default_factory=OnDemand)
    forecasts: OnDemand[object] = field(default_factory=OnDemand)
    """Those of the comparison, which keeps them."""
    before_switches: list[Table] = field(default_factory=list)
    """The case as it was before each switch of a section or a reading, with what the switch set aside."""
    mode: Literal["forms", "text"] = "forms"
    unfolded: frozenset[str] = frozenset()
    refusal: tuple[InputError, str] | None = None
    """Why the form would not take what was typed, which is therefore not in the text; and what that was."""

    def supply(self, totals: dict[str, int]) -> None:
        if not self.is_pending:
            self.stop()
        self.supplied, self.is_compared, self.wants_comparing = totals, False, True

    def stop(self) -> None:
        if self.job:
            self.job.stop()
        self.job, self.wants_comparing = None, False

    def close(self) -> None:
        self.stop()
        self.forecast.stop()
        self.forecasts.stop()

    @property
    def has_rounds(self) -> bool:
        return self.played is not None and isinstance(self.played.result.case, GurpsCase)

    @property
    def asked_of_chart(self) -> object:
        return self.current, self.rounds, self.keeps_dice

    def start_forecast(self) -> Coroutine[object, object, None] | None:
        """The work for the tab on show, if there is any."""
        if self.current is None or not isinstance(case := self.current.result.case, GurpsCase):
            return None
        if self.tab == "rounds":
            work = partial(forecast_of, case, self.rounds, self.keeps_dice)
            return self.forecast.start(self.asked_of_chart, work)
        if self.tab == "readings" and self.comparison and self.is_compared:
            return self.forecasts.start(self.comparison, self.comparison.forecasts)
        return None

    @property
    def current(self) -> Played | None:
        """The ruling on the text as it now stands, if there is one."""
        return None if self.error or self.is_pending else self.played

    @property
    def shown_comparison(self) -> Comparison | None:
        """That of the ruling on show; or, so that the page does not jump, the one that is being replaced."""
        if self.comparison and self.played and (self.job or self.comparison.case is self.played.result.case):
            return self.comparison
        return None

    def form_error(self, error: InputError | None) -> FormError | None:
        """The error as it is said while the forms are showing."""
        return form_error(self.form, error) if error and self.form and self.mode == "forms" else None

    def read(self, text: str) -> None:
        self.close()
        self.is_pending, self.is_compared = True, False
        self.error = self.form = self.refusal = None
        if len(text) > _LONGEST_AT_ONCE:
            return
        with suppress(InputError):
            table = respelled(parse_toml(text))
            if str(table.get("game")) in GAMES and fits_a_form(table):
                self.form = Form(table, self.played.pairing if self.played else [], self.house_rules)
        try:
            if not is_long(case := read_case(text, house_rules=self.house_rules)):
                self._settle(play_case(case, text, self.played))
                self.wants_comparing = True
        except InputError as error:
            self._settle(error)

    def _settle(self, outcome: Played | InputError) -> None:
        if isinstance(outcome, InputError):
            self.error = outcome
        else:
            self.step, self.played = outcome.history.last, outcome
            self.tab = "ruling" if self.tab == "rounds" and not self.has_rounds else self.tab
            if self.form and self.form.pairing != outcome.pairing:
                self.form = Form(self.form.table, outcome.pairing, self.house_rules)
        self.is_pending = False

    def start(self, text: str) -> Job[Answer] | None:
        """A job for `work`, if anything is left to do and is not under way."""
        if self.job:
            return None
        if self.is_pending:
            self.job = Job(partial(_read_and_play, text, self.house_rules, self.played))
        elif self.wants_comparing and self.current:
            self.job = Job(partial(compare, self.current.result.case, self.supplied, self.house_rules))
        return self.job

    async def work(self, job: Job[Answer], redraw: Callable[[], None]) -> None:
        """Wait for the job, and take its answer unless an edit has stopped it."""
        try:
            answer = await job.run(redraw)
        finally:
            if self.job is job:
                self.stop()
        if isinstance(answer, Comparison):
            self.comparison, self.is_compared = answer, True
        elif answer is not None:
            self._settle(answer)


def _read_and_play(
    text: str, house_rules: Sequence[HouseRule], last: Played | None, pulse: Pulse
) -> Played | InputError:
    try:
        return play_case(read_case(text, house_rules=house_rules), text, last, pulse)
    except InputError as error:
        return error
