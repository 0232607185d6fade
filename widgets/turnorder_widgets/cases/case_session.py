"""One visit to the casebook: which case is open, its text, undo, and keeping it as a draft."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from turnorder.cases.text.dump import toml_of
from turnorder.cases.text.links import unpack
from turnorder.encoding import decode
from turnorder.house_rules import HouseRule
from turnorder.validation import InputError, check_choice
from turnorder_widgets.cases.comments import with_comments_of
from turnorder_widgets.cases.drafts import Drafts
from turnorder_widgets.cases.forms import ABOUT
from turnorder_widgets.cases.library import STARTERS, built_in
from turnorder_widgets.cases.open_case import Answer, OpenCase
from turnorder_widgets.cases.table_paths import Table
from turnorder_widgets.parts.job import Job
from turnorder_widgets.search.cases import questions

if TYPE_CHECKING:
    from turnorder_widgets.cases.view import Casebook

_MOST_UNDONE = 100


class Session:
    def __init__(self, page: "Casebook", drafts: Drafts | None, house_rules: Sequence[HouseRule]) -> None:
        self.page, self.drafts, self.house_rules = page, drafts, tuple(house_rules)
        self.kept = ""
        """The open case's text when it was last opened or saved."""
        self._in_file = ""
        """What its file then held."""
        self.draft = ""
        """The name that it is saved under, once it has been edited."""
        self.opened = OpenCase(self.house_rules)
        self.browsing = True
        self.trouble = ""
        self.earlier: list[str] = []
        self.undone: list[str] = []
        self.is_live = False
        """Whether the page is far enough made to work in the background."""
        self._source = ""
        """The control that made the latest edit. A run of edits by one control is undone together."""
        self._is_writing = False

    @property
    def text(self) -> str:
        return self.page.text

    def follow(self, link: Mapping[str, str]) -> str | None:
        """The text that an address leads to, if any."""
        try:
            if "case" in link:
                return unpack(link["case"])
            if "open" in link:
                return built_in(link["open"])
            if "new" in link:
                check_choice("", link["new"], STARTERS, "a game")
                return STARTERS[link["new"]]
            if "draft" in link and self.drafts:
                return self.drafts.read(link["draft"])
        except InputError as error:
            self.trouble = f"The link did not open: {error}"
        return None

    def load(self, text: str, draft: str = "", *, is_kept: bool = True) -> None:
        self.opened.close()
        self.opened, self.earlier, self.undone = OpenCase(self.house_rules), [], []
        self.draft, self.kept, self.browsing, self.trouble = draft, text if is_kept else "", False, ""
        self._in_file = self.kept
        self._write(text)

    def show(self, text: str, link: Mapping[str, str], *, push: bool = True) -> None:
        """Open a case. One that no link leads to is saved at once."""
        self.page.set_query(link, push=push)
        self.load(text, link.get("draft", ""), is_kept=bool(link))
        self.page.focus("h1")
        self.page.reveal("#browse")

    def edit(self, text: str, source: str = "") -> None:
        self.opened.refusal, text = None, decode(text)
        if text != self.text:
            if not source or source != self._source:
                self._note(self.text)
            self._write(text, source)

    def edit_table(self, table: Table, source: str = "", *, same_facts: bool = False) -> None:
        if not same_facts and any(table.get("answer") == each.answer for each in questions().values()):
            # They were written for the casebook's facts.
            table = {key: it for key, it in table.items() if key not in ("title", "answer", "expect")}
        about = {each.key: table[each.key] for each in ABOUT if each.key in table}
        self.edit(with_comments_of(self.text, toml_of(about | table)), source)

    def travel(self, start: list[str], end: list[str]) -> None:
        """Undo, which is from `earlier` to `undone`, or redo."""
        if start:
            end.append(self.text)
            self._write(start.pop())

    def _note(self, before: str) -> None:
        self.earlier, self.undone = [*self.earlier, before][-_MOST_UNDONE:], []

    def _write(self, text: str, source: str = "") -> None:
        self._source, self._is_writing = source, True
        try:
            if text == self.text:
                self.text_changed(text)
            self.page.text = text
        finally:
            self._is_writing = False

    def text_changed(self, before: str) -> None:
        """The trait has changed from this, here or in someone's own code."""
        if not self._is_writing:
            self.browsing, self._source = not self.text, ""
            if before:
                self._note(before)
        self.opened.read(self.text)
        self._save()
        self.catch_up()

    def _save(self) -> None:
        saved = played.saved if (played := self.opened.current) else self.text
        if not self.drafts or saved == self._in_file or self.browsing:
            return
        try:
            name = self.drafts.save(self.draft, self._in_file, saved)
        except OSError as error:
            self.trouble = f"This case is not being saved ({error.strerror}). Download it before you leave."
            return
        if name != self.draft:
            self.page.set_query({"draft": name})
        self.draft, self.kept, self._in_file, self.trouble = name, self.text, saved, ""

    def catch_up(self) -> None:
        """Publish the result, and start whatever is too slow to do between two keys."""
        self._publish()
        if self.is_live and (job := self.opened.start(self.text)):
            self.page.spawn(self._work(self.opened, job))
        self.forecast()

    def forecast(self) -> None:
        """Start what the tab on show needs."""
        if self.is_live and (work := self.opened.start_forecast()):
            self.page.spawn(work)

    async def _work(self, opened: OpenCase, job: Job[Answer]) -> None:
        await opened.work(job, self.page.refresh)
        self._save()
        self._publish()
        if opened is self.opened and (work := opened.start_forecast()):
            self.page.refresh()
            await work

    def _publish(self) -> None:
        self.page.set_trait("result", played.result if (played := self.opened.current) else None)
