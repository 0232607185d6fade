"""The dialogs about the picked rows, and what only they can do: edit a combatant, or override the rules."""

from contextlib import suppress
from functools import partial
from typing import Literal

from markupsafe import Markup

from turnorder import gurps
from turnorder.gurps.commands import CHANGEABLE
from turnorder.validation import InputError, check_choice
from turnorder_widgets.parts import action
from turnorder_widgets.table.fields import LOADS, retyped, typed_as
from turnorder_widgets.table.fight.fighter_actions import Who, names_of
from turnorder_widgets.table.model import overrides, play
from turnorder_widgets.table.model.conditions import annotated, endings, imposed, read
from turnorder_widgets.table.model.sides import sides_on
from turnorder_widgets.table.model.state import fighter_named
from turnorder_widgets.table.panel import TablePanel
from turnorder_widgets.table.session import Session
from turnorder_widgets.table.store import Overtaken

Dialog = Literal["stun", "condition", "move", "gather", "edit", "override"]


class FighterDialogs(TablePanel[Session]):
    _as_opened: object = None
    """What the Edit dialog last showed, to tell if another tab has changed it."""
    _endings = ""
    """When the conditions that are being typed would end."""

    def _editable(self, who: str) -> tuple[list[str], str, str]:
        sheet = fighter_named(self.session.gurps.under_way, who).combatant
        marks = self.session.gurps.marks_of(who)
        return [typed_as(sheet, key) for key in CHANGEABLE], marks.conditions, marks.note

    def _dialog(self, dialog: Dialog, names: list[str]) -> Markup:
        table = self.session.gurps
        subjects = [fighter_named(table.under_way, name) for name in names]
        return self.template(
            f"{dialog}.html",
            who=names,
            title=names[0] if len(names) == 1 else f"{len(names)} picked",
            subjects=subjects,
            fighter=subjects[0],
            table=table,
            order=table.under_way.order,
            sides=sides_on(table),
            sleepers=[each.name for each in subjects if each.down and each.combatant.asleep],
            endings=self._endings,
            numbers=CHANGEABLE,
            loads=LOADS,
            typed_as=typed_as,
        )

    @action
    def ask_about(self, dialog: Dialog, who: Who) -> None:
        names = names_of(who)
        self._as_opened, self._endings = self._editable(names[0]), ""
        self.session.dialog = partial(self._dialog, dialog, names)

    @action
    def preview_condition(self, who: Who, condition: str, counts_on: str = "") -> None:
        names, self._endings = names_of(who), ""
        with suppress(InputError):  # It is half typed.
            table = imposed(self.session.gurps, names, condition, counts_on).table
            self._endings = endings(table, names, read(condition))

    @action
    def edit_fighter(self, who: str, conditions: str, note: str, **typed: str) -> None:
        shown, self._as_opened = self._as_opened, self._editable(who)
        if shown != self._as_opened:
            raise Overtaken
        table = self.session.gurps
        old = fighter_named(table.under_way, who).combatant
        for key, text in typed.items():
            check_choice("", key, CHANGEABLE, "a number that can change")
            if typed_as(old, key) and not text.strip():
                raise InputError(CHANGEABLE[key].label, "it cannot be emptied during a fight. Type a number.")
        new = retyped(old, typed)
        changed = {key: getattr(new, key) for key in typed if typed_as(new, key) != typed_as(old, key)}
        change = partial(play.commands, orders=[gurps.Change(who, **changed)] if changed else [])
        self.session.finish(play.together(table, (lambda it: annotated(it, who, conditions, note), change)))

    @action
    def override(self, who: str, how: Literal["put", "unstun", "turn"], above: str | None = None) -> None:
        table = self.session.gurps
        if how == "put":
            self.session.play(partial(overrides.put, table, who, above))
        else:
            self.session.finish(
                (overrides.clear_stun if how == "unstun" else overrides.give_turn)(table, who)
            )

    @action
    def change_side(self, who: str, side: str) -> None:
        table = self.session.gurps
        check_choice("", side, sides_on(table), "a side in this fight")
        self.session.finish(overrides.change_side(table, who, side))
