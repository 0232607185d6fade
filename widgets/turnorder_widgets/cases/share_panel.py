"""A case's heading, and the ways to take it elsewhere."""

import re
from typing import Literal

from markupsafe import Markup

from turnorder.cases import GurpsCase
from turnorder.cases.comparison.alternatives import Comparison
from turnorder.cases.render import bbcode, markdown
from turnorder.names import sides_of
from turnorder.validation import InputError
from turnorder_widgets.cases.case_session import Session
from turnorder_widgets.cases.evaluation import Played
from turnorder_widgets.cases.presenters import title
from turnorder_widgets.cases.web_page import web_page
from turnorder_widgets.parts import Panel, action
from turnorder_widgets.parts.links import is_static, origin, shared_link, site
from turnorder_widgets.search.cases import questions

_LONGEST_TOKEN = 400_000
"""Within the server's limit on an address."""
_LONGEST_ON_A_SITE = 8_000
"""File hosts commonly refuse an address of more than 8 KB."""
_LONGEST_FILE_NAME = 60


class SharePanel(Panel):
    def __init__(self, session: Session) -> None:
        self.session = session

    def render(self) -> dict[str, Markup]:
        played, current = self.session.opened.played, self.session.opened.current
        case = played.result.case if played else None
        cast = () if case is None else case.combatants if isinstance(case, GurpsCase) else case.characters
        heading = self.template(
            "heading.html",
            title=title(played.result.case) if played else "Your case",
            current=current,
            can_link=bool(origin() or site()),
            to_table=origin() and not is_static() and played and len(played.token) <= _LONGEST_TOKEN,
            can_explore=len(sides_of(cast)) == 2 and not is_static(),
        )
        return {"heading": heading}

    @property
    def _played(self) -> Played:
        if (played := self.session.opened.current) is None:
            raise InputError("", "The case has no ruling as it stands. Fix it, or let it finish.")
        return played

    @property
    def _comparison(self) -> Comparison | None:
        return self.session.opened.comparison if self.session.opened.is_compared else None

    @property
    def _link(self) -> str:
        """Empty if the case is too long for one. On a site, a shipped case has a page of its own."""
        if site() and (names := [it.name for it in questions().values() if it.text == self.session.text]):
            return shared_link("cases", {"open": names[0]})
        fits = len(self._played.token) <= (_LONGEST_ON_A_SITE if site() else _LONGEST_TOKEN)
        return shared_link("cases", {"case": self._played.token}) if fits else ""

    def _file_name(self, suffix: str) -> str:
        case = played.result.case if (played := self.session.opened.played) else None
        words = re.findall(r"\w+", (case.question or case.title)[:_LONGEST_FILE_NAME].lower()) if case else []
        return f"{'-'.join(words) or 'case'}.{suffix}"

    @action
    def copy_link(self) -> None:
        if not self._link:
            raise InputError("", "This case is too long for a link. Download it, and send the file.")
        who = "Anyone can open the link" if site() else "Anyone with Turn Order can open the link"
        self.session.page.copy(self._link, f"Copied. {who}, or paste it into their casebook.")

    @action
    def copy_post(self, markup: Literal["Markdown", "BBCode"]) -> None:
        """With a link, where there is a site that its readers could open it on."""
        render, linked = (
            (markdown.markdown, "[{1}]({0})")
            if markup == "Markdown"
            else (bbcode.bbcode, "[url={0}]{1}[/url]")
        )
        post = render(self._played.result, self._comparison, self._played.standing)
        if site() and self._link:
            post += f"\n{linked.format(self._link, 'Open this case in your browser')}\n"
        self.session.page.copy(post, f"Copied the ruling as {markup}.")

    @action
    def save_page(self) -> None:
        page = web_page(
            self._played.result,
            self._comparison,
            self._played.history,
            self._link if site() else "",
            self._played.standing,
        )
        self.session.page.download(self._file_name("html"), page, "text/html")

    @action
    def save_file(self) -> None:
        """Even of a case with errors, so that no work is ever stuck here."""
        text = played.shared if (played := self.session.opened.current) else self.session.text
        self.session.page.download(self._file_name("toml"), text, "application/toml")

    @action
    def explore(self) -> None:
        from turnorder_widgets.editors import InitiativeExplorer, SurpriseExplorer

        case, rules = self._played.result.case, self.session.house_rules
        self.session.page.show(
            SurpriseExplorer(case.combatants, case.surprise, readings=case.readings, house_rules=rules)
            if isinstance(case, GurpsCase)
            else InitiativeExplorer(
                case.characters, pairs=case.pairs, readings=case.readings, house_rules=rules
            )
        )
