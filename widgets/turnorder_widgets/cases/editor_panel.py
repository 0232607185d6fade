"""Changing a case: its forms, its text, and its dice."""

from random import Random
from typing import Literal

from markupsafe import Markup

from turnorder.cases import MissingRoll, read_case, recorded, run
from turnorder.cases.text.dump import as_table, toml_of
from turnorder.engine import rolling_with
from turnorder.validation import InputError
from turnorder_widgets.cases import form_edits
from turnorder_widgets.cases.case_session import Session
from turnorder_widgets.cases.comments import with_answer_commented_out, with_comments_of
from turnorder_widgets.cases.evaluation import is_long
from turnorder_widgets.cases.forms import Form, FormRow
from turnorder_widgets.cases.library import LONGEST_EDITED
from turnorder_widgets.cases.presenters import step_notes
from turnorder_widgets.cases.table_paths import element_id
from turnorder_widgets.cases.text_places import line_of, span_of
from turnorder_widgets.parts import Panel, action

_STALE = InputError("", "That part of the form has gone. Try again.")


class EditorPanel(Panel):
    def __init__(self, session: Session) -> None:
        self.session = session
        self._drawn: tuple[object, Markup] = (None, Markup())

    def render(self) -> dict[str, Markup]:
        """The editor is most of the page, and the slider does not change it, so it is kept."""
        opened = self.session.opened
        state = (opened, self.session.text, opened.current, self._error, opened.mode, opened.unfolded)
        if state != self._drawn[0]:
            self._drawn = state, self._draw()
        return {"editor": self._drawn[1]}

    def _draw(self) -> Markup:
        opened, text, error = self.session.opened, self.session.text, self._error
        form = opened.form if opened.mode == "forms" else None
        editable = len(text) <= LONGEST_EDITED
        return self.template(
            "editor.html",
            session=self.session,
            opened=opened,
            form=form,
            editable=editable,
            error=error,
            lacks_dice=isinstance(error, MissingRoll),
            form_error=opened.form_error(error),
            line=line_of(text, error.field) if error and editable and not form else None,
            notes=step_notes(opened.current.result) if form and opened.current else {},
        )

    @property
    def _error(self) -> InputError | None:
        opened = self.session.opened
        return opened.refusal[0] if opened.refusal else opened.error

    @property
    def _form(self) -> Form:
        if self.session.opened.form is None:
            raise _STALE
        return self.session.opened.form

    def _row(self, row: str) -> FormRow:
        if row not in self._form.rows:
            raise _STALE
        return self._form.rows[row]

    @action
    def edit_as(self, value: Literal["forms", "text"]) -> None:
        self.session.opened.mode, self.session.opened.refusal = value, None

    @action
    def type_text(self, value: str) -> None:
        self.session.opened.mode = "text"
        self.session.edit(value, "text")

    @action
    def fill(self, control: str, value: str | bool) -> None:
        if (filled := self._form.controls.get(control)) is None:
            raise _STALE
        try:
            after = form_edits.changed(self._form, filled, value, self.session.opened.before_switches)
        except InputError as error:
            self.session.opened.refusal = error, str(value)
            return
        # So that emptying a field does not fold it away from under the cursor.
        self.session.opened.unfolded |= {control}
        about = len(filled.place) == 1 and filled.kind == "text"
        typed = filled.kind in ("text", "number", "dice")
        self.session.edit_table(after, control if typed else "", same_facts=about)

    @action
    def unfold(self, row: str) -> None:
        opened = self.session.opened
        opened.unfolded = (opened.unfolded - {each.id for each in self._row(row).controls}) ^ {row}

    @action
    def add_item(self, row: str, what: str) -> None:
        if what not in self._row(row).adds:
            raise _STALE
        table, place = form_edits.added(self._form.table, self._row(row), what)
        self.session.edit_table(table)
        self.session.page.focus(f"#r-{element_id(place)} :is(input, select)", select=True)

    @action
    def remove_item(self, row: str) -> None:
        if not (leaving := self._row(row)).is_listed:
            raise _STALE
        self.session.edit_table(form_edits.removed(self._form.table, leaving.place))
        if (form := self.session.opened.form) and row not in form.rows:
            self.session.page.focus(f"#r-{leaving.place[0]} .adds button")
        self.session.page.announce("Removed.")

    @action
    def raise_item(self, row: str) -> None:
        *holder, position = place = self._row(row).place or ("",)
        if isinstance(position, int) and position > 0:
            self.session.edit_table(form_edits.moved_up(self._form.table, place))
            self.session.page.focus(f"#r-{element_id((*holder, position - 1))}-up")

    @action
    def undo(self) -> None:
        self.session.travel(self.session.earlier, self.session.undone)

    @action
    def redo(self) -> None:
        self.session.travel(self.session.undone, self.session.earlier)

    @action
    def roll_missing(self) -> None:
        text = self.session.text
        if len(text) > LONGEST_EDITED or is_long(
            case := read_case(text, house_rules=self.session.house_rules)
        ):
            raise InputError("", "This case is too long to write its dice in. Add seed = 1 at its top.")
        self.session.edit_table(as_table(recorded(run(case, rolling_with(Random())))))

    @action
    def drop_expectation(self) -> None:
        table = {key: it for key, it in self._form.table.items() if key not in ("expect", "answer")}
        self.session.edit(with_comments_of(with_answer_commented_out(self.session.text), toml_of(table)))

    @action
    def find_error(self) -> None:
        opened, text = self.session.opened, self.session.text[:LONGEST_EDITED]
        if (error := self._error) is None:
            return
        if form_error := opened.form_error(error):
            self.session.page.focus(f"#{form_error.id}")
        else:
            opened.mode, line = "text", line_of(text, error.field)
            self.session.page.focus("#case-text", select=span_of(text, line) if line else False)
