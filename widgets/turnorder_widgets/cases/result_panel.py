"""The answer: the ruling, its reasons, and whether the reading matters."""

from random import Random

from markupsafe import Markup

from turnorder.cases.comparison.alternatives import Alternative, Comparison
from turnorder.cases.play.dice_source import MissingRoll
from turnorder.cases.render.compared import roll_odds
from turnorder.cases.render.excerpts import abridged, clipped
from turnorder.cases.render.report import rules_in_force
from turnorder.cases.text.dump import as_table
from turnorder.ruling import counted
from turnorder.validation import InputError, check_choice
from turnorder_widgets.cases import presenters
from turnorder_widgets.cases.case_session import Session
from turnorder_widgets.cases.open_case import Tab
from turnorder_widgets.parts import Panel, action
from turnorder_widgets.parts.charts import chart
from turnorder_widgets.parts.timeline import timeline

_HELPERS = {
    each.__name__: each for each in (abridged, chart, clipped, counted, roll_odds, rules_in_force, timeline)
}
_PANES = {"ruling": "ruling.html", "rounds": "rounds.html", "readings": "comparison.html"}
_MOST_ROUNDS = 12


class ResultPanel(Panel):
    def __init__(self, session: Session) -> None:
        self.session = session

    def render(self) -> dict[str, Markup]:
        opened = self.session.opened
        values = {
            "opened": opened,
            "played": opened.played,
            "presenters": presenters,
            "most_rounds": _MOST_ROUNDS,
            **_HELPERS,
        }
        pane = _PANES[opened.tab]
        return {
            "verdict": self.template(
                "verdict.html", lacks_dice=isinstance(opened.error, MissingRoll), **values
            ),
            "tabs": self.template("tabs.html", **values),
            "pane": self.template(pane, **values) if opened.played else Markup(),
        }

    def _compared(self, option: str) -> tuple[Comparison, Alternative]:
        opened = self.session.opened
        if opened.comparison is None or not opened.is_compared:
            raise InputError("", "The readings have not been compared yet. Try again once they have.")
        options = {each.name: each for each in opened.comparison.alternatives}
        check_choice("", option, options, "another option")
        return opened.comparison, options[option]

    def _supply(self, totals: dict[str, int]) -> None:
        self.session.opened.supply(totals)
        self.session.catch_up()

    @action
    def look_at(self, value: Tab) -> None:
        opened = self.session.opened
        opened.tab = "ruling" if value == "rounds" and not opened.has_rounds else value
        self.session.forecast()

    @action
    def chart_rounds(self, value: int) -> None:
        self.session.opened.rounds = max(1, min(value, _MOST_ROUNDS))
        self.session.forecast()

    @action
    def keep_dice(self, value: bool) -> None:
        self.session.opened.keeps_dice = value
        self.session.forecast()

    @action
    def scrub(self, value: int) -> None:
        if played := self.session.opened.played:
            self.session.opened.step = max(0, min(value, played.history.last))

    @action
    def stop_work(self) -> None:
        self.session.opened.stop()

    @action
    def resume_work(self) -> None:
        self.session.opened.wants_comparing = True
        self.session.catch_up()

    @action
    def supply(self, roll: str, value: int | None) -> None:
        opened = self.session.opened
        shown = opened.comparison.alternatives if opened.comparison else ()
        rolls = {it.name: it.roll for each in shown for it in each.extra}
        check_choice("", roll, rolls, "a roll that another reading needs")
        rolls[roll].dice.check("", value)
        self._supply({name: it for name, it in (opened.supplied | {roll: value}).items() if it is not None})

    @action
    def roll_extra(self, option: str) -> None:
        comparison, chosen = self._compared(option)
        self._supply(self.session.opened.supplied | comparison.rerunner.rolled(chosen.chosen, Random()))

    @action
    def adopt(self, option: str) -> None:
        comparison, chosen = self._compared(option)
        case = comparison.rerunner.as_case(chosen.chosen)
        self.session.opened.before_switches.append(as_table(comparison.case))
        self.session.edit_table(as_table(case))
        self.session.opened.tab = "ruling"
        self.session.page.toast(f"The case now uses {option}. Undo takes it back.")
        self.session.page.reveal("#verdict")
