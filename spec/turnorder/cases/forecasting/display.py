"""A forecast as a table, at a prompt and in a notebook."""

from itertools import groupby

from turnorder.cases.forecasting.estimates import EstimatedDistribution
from turnorder.cases.forecasting.forecasts import Forecast
from turnorder.display import grid, muted, odds_bar, panel, show_as, tag
from turnorder.odds import mean_text, percent, worded
from turnorder.ruling import counted, listed, one_line


def _heading(forecast: Forecast) -> str:
    kind = f"Estimated from {forecast.samples:,} fights" if forecast.samples else "Exact odds"
    return f"{kind}: the chance of acting in each round, and the maneuvers to expect in all."


def _rows(forecast: Forecast) -> list[list[str]]:
    """The headings first. Neighbours with the same odds share a row."""

    def odds_of(name: str) -> tuple[str, ...]:
        return (
            forecast.sides[name],
            *map(percent, forecast.acts[name]),
            mean_text(forecast.maneuvers[name]),
        )

    rows = [["Name", "Side", *(f"Round {n}" for n in range(1, forecast.rounds + 1)), "Maneuvers"]]
    for (_, odds), alike in groupby(
        forecast.acts, key=lambda name: (name.rstrip("0123456789"), odds_of(name))
    ):
        first, *others = alike
        rows.append([f"{first} to {others[-1]}, each" if others else first, *odds])
    return rows


def _totals(forecast: Forecast) -> str:
    each = (f"{side} {mean_text(mean)}" for side, mean in forecast.maneuvers_by_side.items())
    return f"Maneuvers in {counted(forecast.rounds, 'round')}, Do Nothing aside: {listed(each)}."


def _engagement_heading(forecast: Forecast, number: int) -> str:
    where = f" in engagement {number}" if len(forecast.attacker) > 1 else ""
    return f"Odds of attacking{where}, with ties rolled again"


def _text(forecast: Forecast) -> str:
    if forecast.attacker:
        return "\n".join(
            one_line(f"{_engagement_heading(forecast, number)}: {worded(each.items(), exact=True)}.")
            for number, each in enumerate(forecast.attacker, 1)
        )
    rows = [[*map(one_line, row)] for row in _rows(forecast)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join(
            cell.ljust(width) if at < 2 else cell.rjust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    )
    return "\n".join([_heading(forecast), *lines, one_line(_totals(forecast))])


def _html(forecast: Forecast) -> str:
    if forecast.attacker:
        numbered = enumerate(forecast.attacker, 1)
        return panel(
            *(
                tag("div", tag("b", _engagement_heading(forecast, n)), odds_bar(it.items()))
                for n, it in numbered
            )
        )
    headings, *rows = _rows(forecast)
    return panel(tag("b", _heading(forecast)), grid(headings, rows), muted(_totals(forecast)))


def _estimates(odds: EstimatedDistribution[object]) -> str:
    return one_line(f"Estimated from {odds.samples:,} fights: {worded(odds.outcomes)}.")


show_as(Forecast, _text, _html)
show_as(EstimatedDistribution, _estimates, lambda odds: panel(_estimates(odds)))
