"""Case files: read one, run it, and write one."""

from turnorder.cases.case import Case, GurpsCase, NoirCase, Seize
from turnorder.cases.casebook import casebook
from turnorder.cases.comparison.alternatives import Comparison, compare
from turnorder.cases.forecasting import display as display  # It gives a forecast its display.
from turnorder.cases.forecasting.forecasts import Forecast, forecast
from turnorder.cases.play.dice_source import MissingRoll
from turnorder.cases.play.record_dice import recorded
from turnorder.cases.play.result import Result
from turnorder.cases.play.runner import run
from turnorder.cases.render import compared as compared  # It gives a comparison its display.
from turnorder.cases.render import notebook as notebook  # It gives a result its display.
from turnorder.cases.text.dump import write_case
from turnorder.cases.text.load import read_case

__all__ = [
    "Case",
    "Comparison",
    "Forecast",
    "GurpsCase",
    "MissingRoll",
    "NoirCase",
    "Result",
    "Seize",
    "casebook",
    "compare",
    "forecast",
    "read_case",
    "recorded",
    "run",
    "write_case",
]
