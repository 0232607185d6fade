"""The casebook's widget: a session, and the panels that are handed it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from markupsafe import Markup
from traitlets import Bunch, observe

from turnorder.cases import Case, Result, write_case
from turnorder.encoding import bytes_of, decode
from turnorder.house_rules import HouseRule, one_of_each
from turnorder_widgets.cases.case_session import Session
from turnorder_widgets.cases.drafts import Drafts
from turnorder_widgets.cases.editor_panel import EditorPanel
from turnorder_widgets.cases.library import built_in, case_in
from turnorder_widgets.cases.library_panel import LibraryPanel
from turnorder_widgets.cases.result_panel import ResultPanel
from turnorder_widgets.cases.share_panel import SharePanel
from turnorder_widgets.parts import Checked, View, instance_of
from turnorder_widgets.parts.charts import CHART_STYLES
from turnorder_widgets.parts.timeline import TIMELINE_STYLES


def _text_of(case: Case | Path | str) -> str:
    if isinstance(case, Path):
        return decode(bytes_of(case))
    if isinstance(case, Case):
        return write_case(case)
    case = instance_of(str)(case)
    if "\n" in case.strip():
        return decode(case)
    return _text_of(Path(case)) if case.endswith(".toml") else case_in(case) or built_in(case)


class Casebook(View):
    """The casebook, or one case: `Casebook("order-two-turns-in-a-row")`.

    `case` is a name from the casebook, a file, a case's text, a shared link or a `Case`. `link` holds the
    parameters of an address. Edited cases are saved in the folder `drafts`, if there is one. A case can name
    any of `house_rules`, and the Readings menu offers them.
    """

    styles = (TIMELINE_STYLES, CHART_STYLES, "cases.css")
    scripts = ("casebook.js",)

    text = Checked(lambda value: decode(instance_of(str)(value)), "")
    """The open case as it now stands, mistakes and all. Empty if none is open."""
    result = Checked(instance_of(Result), None, allow_none=True, read_only=True)
    """The ruling on that text, if it has one."""

    def __init__(
        self,
        case: Case | Path | str | None = None,
        *,
        link: Mapping[str, str] | None = None,
        drafts: Path | Drafts | None = None,
        house_rules: Sequence[HouseRule] = (),
        **keywords: object,
    ) -> None:
        its_own = case.readings.house_rules() if isinstance(case, Case) else ()
        store = drafts if drafts is None or isinstance(drafts, Drafts) else Drafts(Path(drafts))
        self._session = session = Session(self, store, one_of_each((*one_of_each(house_rules), *its_own)))
        link = link if link and case is None else {}
        if (text := session.follow(link) if case is None else _text_of(case)) is not None:
            session.load(text, link.get("draft", ""))
        self._library = LibraryPanel(session, link)
        self._about_the_case = (SharePanel(session), ResultPanel(session), EditorPanel(session))
        self.panels = (self._library, *self._about_the_case)
        super().__init__(**keywords)
        session.is_live = True
        session.catch_up()

    @observe("text")
    def _text_changed(self, change: Bunch) -> None:
        self._session.text_changed(change["old"])

    def close(self) -> None:
        if session := getattr(self, "_session", None):
            session.opened.close()
        super().close()

    def render(self) -> dict[str, Markup]:
        if self._session.browsing:
            return {"main": self._library.render()}
        regions = {name: html for panel in self._about_the_case for name, html in panel.render().items()}
        return {"main": self.template("case.html", trouble=self._session.trouble), **regions}
