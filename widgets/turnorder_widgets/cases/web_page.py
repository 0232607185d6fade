"""A ruling as a web page of its own, which needs no script and asks nothing of any server."""

from dataclasses import replace
from pathlib import Path

from markupsafe import Markup

from turnorder.cases import GurpsCase, Result, recorded, write_case
from turnorder.cases.comparison.alternatives import Comparison
from turnorder.cases.render.compared import spelled
from turnorder.cases.render.excerpts import abridged, clipped
from turnorder.cases.render.report import rules_in_force
from turnorder.cases.render.verdict import Standing, standing_of_answer, verdict
from turnorder_widgets.cases import presenters
from turnorder_widgets.cases.evaluation import is_long
from turnorder_widgets.parts.markup import stylesheet, templates
from turnorder_widgets.parts.timeline import TIMELINE_STYLES, History, timeline

_HERE = Path(__file__).parent
_MOST_STEPS = 200

WEB_PAGE_STYLES = (Path(TIMELINE_STYLES), _HERE / "web_page.css")
"""For `stylesheet`, wherever `case_article` is shown."""


def web_page(
    result: Result,
    comparison: Comparison | None = None,
    history: History | None = None,
    link: str = "",
    standing: Standing | None = None,
) -> str:
    """`history` saves playing the fight again, and `link` is where the case can be opened."""
    return (
        templates(_HERE / "templates")
        .get_template("web_page.html")
        .render(
            title=presenters.title(result.case),
            description=description_of(result, standing),
            styles=Markup(stylesheet(*WEB_PAGE_STYLES)),
            article=case_article(result, comparison, history, link, standing),
        )
    )


def description_of(result: Result, standing: Standing | None = None) -> str:
    """The answer, short enough for a link's preview."""
    answer = result.case.answer * ((standing or standing_of_answer(result)) == "holds")
    return clipped(" ".join([answer, *verdict(result)]).strip(), 300)


def case_article(
    result: Result,
    comparison: Comparison | None = None,
    history: History | None = None,
    link: str = "",
    standing: Standing | None = None,
) -> Markup:
    """The question and its answer, then the reasons, the timeline, the sources and the case itself."""
    case = result.case if result.case.seed is None else recorded(result)
    if (standing := standing or standing_of_answer(result)) == "stale":
        case = replace(case, answer="")
    fight = history or (History.of(case) if isinstance(case, GurpsCase) else None)
    steps = [each for each in result.log if each.step] if result.fight else []
    article = templates(_HERE / "templates").get_template("case_article.html")
    return Markup(
        article.render(
            result=result,
            standing=standing,
            presenters=presenters,
            abridged=abridged,
            clipped=clipped,
            spelled=spelled,
            verdict=" ".join(verdict(result)),
            in_force=rules_in_force(case),
            timeline=timeline(fight, rounds=20, rows=100) if fight else "",
            opening=fight.frames[0].entry if fight and fight.frames else None,
            steps=steps[:_MOST_STEPS],
            left_out=len(steps[_MOST_STEPS:]),
            comparison=comparison,
            text="" if is_long(case) else write_case(case),
            link=link,
        )
    )
