"""Choosing a case: from the casebook, one's own, a file, or whatever was pasted."""

from collections.abc import Mapping
from typing import Literal

from markupsafe import Markup

from turnorder.encoding import decode
from turnorder.validation import InputError, check_choice
from turnorder_widgets.cases.case_session import Session
from turnorder_widgets.cases.draft_labels import labels
from turnorder_widgets.cases.drafts import Draft
from turnorder_widgets.cases.library import LINK, STARTERS, built_in, case_in
from turnorder_widgets.parts import Panel, Upload, action
from turnorder_widgets.search.cases import Question, questions, search_cases
from turnorder_widgets.search.rules import TOPICS
from turnorder_widgets.search.vocabulary import is_filler, words_in

_LONGEST_QUERY = 500


class LibraryPanel(Panel):
    def __init__(self, session: Session, link: Mapping[str, str]) -> None:
        self.session = session
        self.deleted: tuple[str, str] | None = None
        """The name and the text of the case that was last deleted."""
        self._recall(link)

    def render(self) -> Markup:
        found = search_cases(self.query, self.topic)
        shelves: dict[str, list[Question]] = {name: [] for name in TOPICS}
        for each in found.items:
            shelves.setdefault(found.heading or each.topic, []).append(each)
        stocked = {each.topic for each in questions().values()}
        return self.template(
            "library.html",
            found=found,
            shelves={name: shelf for name, shelf in shelves.items() if shelf},
            topics=tuple(each for each in TOPICS if each in stocked),
            labels=labels,
            listed=self._own_cases(),
        )

    def _own_cases(self) -> list[Draft]:
        """Those that have every telling word of the search."""
        listed = self.session.drafts.listed() if self.session.drafts and not self.topic else []
        words = [word for word in words_in(self.query) if not is_filler(word)]
        return [it for it in listed if all(word in f"{it.file_name} {it.start}".lower() for word in words)]

    def _recall(self, link: Mapping[str, str]) -> None:
        self.query = link.get("q", "")[:_LONGEST_QUERY]
        self.topic = link["topic"] if link.get("topic") in TOPICS else ""

    def _remember(self, *, push: bool = False) -> None:
        """In the address, so that Back and a reload find the search as it was left."""
        link = {"q": self.query.strip(), "topic": self.topic}
        self.session.page.set_query({key: value for key, value in link.items() if value}, push=push)

    @action
    def browse(self) -> None:
        self.session.browsing, self.session.trouble = True, ""
        self._remember(push=True)
        self.session.page.focus("#case-search", select=True)

    @action
    def revisit(self, link: dict[str, str]) -> None:
        """The browser has gone back or forward."""
        session = self.session
        session.trouble, session.browsing = "", not session.draft or link != {"draft": session.draft}
        if session.browsing and (text := session.follow(link)) is not None:
            session.show(text, link, push=False)
        elif session.browsing:
            self._recall(link)

    @action
    def go_back(self) -> None:
        self.session.browsing = False

    @action
    def seek(self, value: str) -> None:
        if ("\n" in value.strip() or LINK.search(value)) and (case := case_in(value)) is not None:
            self.session.show(case, {})
        else:
            self.query = value[:_LONGEST_QUERY]
            self._remember()

    @action
    def open_best(self) -> None:
        """Only a case that is asked for by its name or its question. A related one may say the opposite."""
        found, words = search_cases(self.query, self.topic), words_in(self.query)
        for each in found.items if found.is_ranked else ():
            if each.name == self.query.strip() or words_in(each.question) == words:
                self.open_case(each.name)
                return
        self.session.page.focus(".question")

    @action
    def narrow(self, topic: str) -> None:
        check_choice("", topic, ("", *TOPICS), "a topic")
        self.topic = topic
        self._remember()

    @action
    def open_case(self, name: str) -> None:
        self.session.show(built_in(name), {"open": name})

    @action
    def start_case(self, game: Literal["gurps", "sword-noir"]) -> None:
        self.session.show(STARTERS[game], {"new": game})

    @action
    def open_files(self, files: list[Upload]) -> None:
        if len(files) != 1:
            raise InputError("", "Open one case file at a time.")
        try:
            self.session.show(decode(files[0].content), {})
        except InputError as error:
            raise error.inside(files[0].name[:100]) from None

    @action
    def open_pasted(self, text: str) -> None:
        if (case := case_in(text)) is None:
            raise InputError("", "That is not a case. Paste a case file's text, or a link to a case.")
        self.session.show(case, {})

    @action
    def open_draft(self, name: str) -> None:
        if drafts := self.session.drafts:
            self.session.show(drafts.read(name), {"draft": name})

    @action
    def delete_draft(self, name: str) -> None:
        if drafts := self.session.drafts:
            self.deleted = name, drafts.read(name)
            drafts.delete(name)
            if name == self.session.draft:
                self.session.draft = ""
            self.session.page.focus("#restore")

    @action
    def restore_draft(self) -> None:
        if self.deleted and (drafts := self.session.drafts):
            name, text = self.deleted
            try:
                name = drafts.save(name, text, text)
            except OSError as error:
                raise InputError("", f"It cannot be saved ({error.strerror}). Try again.") from None
            self.deleted = None
            self.open_draft(name)
