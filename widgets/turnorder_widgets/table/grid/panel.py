"""Editing characters in place. The cast of the open fight and the roster share one grid."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from markupsafe import Markup

from turnorder import gurps, sword_noir
from turnorder.fields import fields_of
from turnorder.games import Game, Member, game_of
from turnorder.gurps.combatant import TRAITS, Trait
from turnorder.names import sides_of
from turnorder.sword_noir import character
from turnorder.validation import normal
from turnorder_widgets.parts import action
from turnorder_widgets.table.desk import Desk
from turnorder_widgets.table.fields import LOADS, retyped, typed_as
from turnorder_widgets.table.model import cast_edits, marks, players
from turnorder_widgets.table.model.roster import M, differences
from turnorder_widgets.table.model.sides import NO_SIDE, folded, matched
from turnorder_widgets.table.model.state import GurpsTable, names_of, players_of
from turnorder_widgets.table.panel import TablePanel
from turnorder_widgets.table.store import Overtaken

Where = Literal["cast", "roster"]
RowAddress = tuple[Where, int, int]
"""A list, a place in it, and the `row_layout` that the page was showing."""

ROWS_A_PAGE = 40


class CharacterGrid(TablePanel[Desk]):
    styles = ("grid.css",)

    def __init__(self, session: Desk) -> None:
        super().__init__(session)
        self._pages: dict[Where, int] = {"cast": 0, "roster": 0}

    def _entries(self, where: Where) -> Sequence[Member]:
        return self.session.entries if where == "roster" else self.session.table.cast

    def entry_at(self, row: RowAddress) -> Member:
        where, at, layout = row
        if layout != self.session.row_layout or not 0 <= at < len(self._entries(where)):
            raise Overtaken
        return self._entries(where)[at]

    def _put(self, row: RowAddress, new: Member | None) -> None:
        (where, at, _), old = row, self.entry_at(row)
        if new == old:
            return
        if where == "cast":
            self.session.commit(cast_edits.edited(self.session.table, at, new))
        else:
            kept = self.session.roster.kept[at]
            changes = differences(old, new) if new else ""
            text = f"Edited {old.name}{changes and ': '}{changes}." if new else f"Took out {old.name}."
            self.session.change_roster(text, [(kept, kept.changed_to(new) if new else None)])

    def render(self, where: Where, game: Game, search: str = "", can_enlist: bool = False) -> Markup:
        rows = [
            ((where, at, self.session.row_layout), each)
            for at, each in enumerate(self._entries(where))
            if game_of(each) == game and folded(search) in folded(f"{each.name} {each.side}")
        ]
        pages = -(-len(rows) // ROWS_A_PAGE)
        page = max(0, min(self._pages[where], pages - 1))
        return self.template(
            "combatants.html" if game == "gurps" else "characters.html",
            where=where,
            rows=rows[page * ROWS_A_PAGE :][:ROWS_A_PAGE],
            page=page,
            pages=pages,
            sides=sides_of(self._entries(where)),
            players=self._players(where),
            fields=fields_of(gurps.Combatant if game == "gurps" else sword_noir.Character),
            typed_as=typed_as,
            loads=LOADS,
            noir=character,
            can_enlist=can_enlist,
            hidden=self._hidden(where),
        )

    def _players(self, where: Where) -> list[int]:
        """For each entry, how many of its copies are players' characters."""
        if where == "roster":
            return [kept.is_player * kept.entry.count for kept in self.session.roster.kept]
        marked = players_of(self.session.table)
        return [len(marked.intersection(names)) for names in names_of(self.session.table)]

    def _hidden(self, where: Where) -> list[int]:
        """For each entry of a GURPS cast, how many of its copies are hidden."""
        table = self.session.table if where == "cast" else None
        if not isinstance(table, GurpsTable):
            return []
        return [sum(table.marks_of(name).hidden for name in names) for names in names_of(table)]

    def turn_to_row(self, where: Where, position: int) -> None:
        self._pages[where] = position // ROWS_A_PAGE

    def _details(self, row: RowAddress) -> Markup:
        entry = self._at(row, gurps.Combatant)
        values = {"fields": fields_of(gurps.Combatant), "typed_as": typed_as, "hidden": self._hidden(row[0])}
        return self.template("details.html", where=row[0], row=row, entry=entry, **values)

    @action
    def turn_grid(self, where: Where, page: int) -> None:
        self._pages[where] = page

    @action
    def detail(self, row: RowAddress) -> None:
        self.entry_at(row)
        self.session.dialog = partial(self._details, row)

    @action
    def edit(self, row: RowAddress, field: str, value: str) -> None:
        entry, entries = self.entry_at(row), self._entries(row[0])
        others = sides_of(each for each in entries if each is not entry)
        if field == "side":
            value = matched(value, others) or (NO_SIDE if row[0] == "roster" else "")
        self._put(row, retyped(entry, {field: value}))
        if field == "side" and row[0] == "cast" and entry.side in others and value not in others:
            self.page.toast(f"{value} is a new side.", "warn")

    @action
    def tick(
        self, row: RowAddress, what: Trait | Literal["leader", "left_behind", "asleep"], value: bool
    ) -> None:
        entry = self._at(row, gurps.Combatant)
        if what == "leader":
            entry = replace(entry, leader=value)
        elif what == "left_behind":
            entry = replace(entry, left_behind=value, asleep=entry.asleep and not value)
        elif what == "asleep":
            entry = replace(entry, asleep=value, left_behind=entry.left_behind and not value)
        else:
            traits = (it for it in TRAITS if (value if it == what else it in entry.traits))
            entry = replace(entry, traits=tuple(traits))
        self._put(row, entry)

    @action
    def drop(self, row: RowAddress) -> None:
        entry = self.entry_at(row)
        self._put(row, None)
        self.session.row_layout += 1
        if row[0] == "roster":
            self.page.toast(f"Took out {entry.name}. Undo puts it back.")

    @action
    def mark_entry(self, row: RowAddress, value: bool) -> None:
        """Say whether it is a player's character."""
        desk, entry = self.session, self.entry_at(row)
        if row[0] == "cast":
            desk.commit(players.marked(desk.table, names_of(desk.table)[row[1]], value))
        else:
            kept = desk.roster.kept[row[1]]
            text = f"{entry.name}: {'' if value else 'not '}played by a player."
            desk.change_roster(text, [(kept, replace(kept, is_player=value))])

    @action
    def hide_entry(self, row: RowAddress, value: bool) -> None:
        self._at(row, gurps.Combatant)
        if row[0] != "cast":
            raise Overtaken
        table = self.session.gurps
        self.session.commit(marks.hide(table, names_of(table)[row[1]], value))

    @action
    def rename_side(self, side: str, value: str) -> None:
        self.session.commit(cast_edits.side_renamed(self.session.table, side, normal(value.strip())))

    def _at(self, row: RowAddress, kind: type[M]) -> M:
        if not isinstance(entry := self.entry_at(row), kind):
            raise Overtaken
        return entry

    @action
    def add_quality(
        self, row: RowAddress, name: str, rank: character.Rank, of: character.Trait | character.Kind
    ) -> None:
        """`of` is the Trait that it is attached to, or else its kind. It replaces any of the same name."""
        entry = self._at(row, sword_noir.Character)
        trait = next((each for each in character.TRAITS if each == of), None)
        kind: character.Kind = next((each for each in character.KINDS if each == of), "quality")
        quality = sword_noir.Quality(name.strip(), rank, trait, kind=kind)
        others = (each for each in entry.qualities if each.name != quality.name)
        self._put(row, replace(entry, qualities=(*others, quality)))

    @action
    def drop_quality(self, row: RowAddress, quality: str) -> None:
        entry = self._at(row, sword_noir.Character)
        self._put(row, replace(entry, qualities=tuple(it for it in entry.qualities if it.name != quality)))

    @action
    def reserve(self, row: RowAddress, quality: str, value: bool) -> None:
        entry = self._at(row, sword_noir.Character)
        qualities = (replace(it, reserved=value) if it.name == quality else it for it in entry.qualities)
        self._put(row, replace(entry, qualities=tuple(qualities)))
