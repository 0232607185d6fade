"""Editing characters in place. The cast of the open fight and the roster share one grid."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from markupsafe import Markup

from turnorder import gurps, sword_noir
from turnorder.checks import InputError, shown
from turnorder.gurps.combatant import TRAITS, Trait
from turnorder.listing import sides_of
from turnorder.sword_noir import character
from turnorder.table import casting
from turnorder.table.state import Game, Member
from turnorder_widgets.parts import action
from turnorder_widgets.table.desk import Desk
from turnorder_widgets.table.fields import LABELS, retyped, typed_as
from turnorder_widgets.table.saves import Overtaken, Saves

Where = Literal["cast", "roster"]

ROWS_A_PAGE = 40
KINDS: dict[Game, type[Member]] = {"gurps": gurps.Combatant, "sword-noir": sword_noir.Character}


class Editing(Desk):
    """A row is addressed by its place and its name, so that a stale page cannot edit the wrong one."""

    def __init__(self, saves: Saves, fight: int | None) -> None:
        self.roster = saves.roster()
        self.dropped: Member | None = None
        """The latest entry taken out of the roster, for as long as it can be put back."""
        self._pages: dict[Where, int] = {"cast": 0, "roster": 0}
        self._wrong: tuple[Where, int, str] | None = None
        self._detailed: tuple[Where, int] = ("cast", 0)
        super().__init__(saves, fight)

    def catch_up(self) -> None:
        super().catch_up()
        self.roster = self.saves.roster()

    def change_roster(self, changes: Sequence[tuple[Member | None, Member | None]]) -> None:
        self.saves.change_roster(changes)
        self.roster = self.saves.roster()

    def _entries(self, where: Where) -> Sequence[Member]:
        return self.roster if where == "roster" else self.open_fight.table.cast

    def entry_at(self, where: Where, at: int, name: str | None = None) -> Member:
        entries = self._entries(where)
        if not 0 <= at < len(entries) or name not in (None, entries[at].name):
            raise Overtaken
        return entries[at]

    def _put(self, where: Where, at: int, new: Member | None) -> None:
        old = self.entry_at(where, at)
        if new == old:
            return
        if where == "cast":
            self.commit(casting.edited(self.open_fight.table, at, new))
        else:
            self.change_roster([(old, new)])

    def grid(self, where: Where, game: Game, search: str = "") -> Markup:
        rows = [
            (at, each)
            for at, each in enumerate(self._entries(where))
            if isinstance(each, KINDS[game]) and search.casefold() in f"{each.name} {each.side}".casefold()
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
            wrong=self._wrong,
            labels=LABELS,
            typed_as=typed_as,
            noir=character,
        )

    def details_dialog(self) -> Markup:
        where, at = self._detailed
        entries = self._entries(where)
        if at >= len(entries) or not isinstance(entry := entries[at], gurps.Combatant):
            return Markup()
        values = {"labels": LABELS, "typed_as": typed_as, "traits": TRAITS, "wrong": self._wrong}
        return self.template("details.html", where=where, at=at, entry=entry, **values)

    @action
    def turn_grid(self, where: Where, page: int) -> None:
        self._pages[where] = page

    @action
    def detail(self, where: Where, at: int) -> None:
        self.entry_at(where, at)
        self.dialog, self._detailed = "details", (where, at)

    @action
    def edit(self, where: Where, at: int, field: str, value: str) -> None:
        entry, self._wrong = self.entry_at(where, at), (where, at, field)
        self._put(where, at, retyped(entry, {field: value}))
        self._wrong = None

    @action
    def tick(
        self, where: Where, at: int, what: Trait | Literal["leader", "left_behind"], value: bool
    ) -> None:
        entry = self.entry_at(where, at)
        if not isinstance(entry, gurps.Combatant):
            raise Overtaken
        if what == "leader":
            entry = replace(entry, leader=value)
        elif what == "left_behind":
            entry = replace(entry, left_behind=value)
        else:
            entry = replace(
                entry, traits=tuple(it for it in TRAITS if (value if it == what else it in entry.traits))
            )
        self._put(where, at, entry)

    @action
    def drop(self, where: Where, at: int, name: str) -> None:
        entry = self.entry_at(where, at, name)
        self._put(where, at, None)
        self._wrong = None
        if where == "roster":
            self.dropped = entry

    @action
    def put_back(self) -> None:
        if self.dropped:
            self.change_roster([(None, self.dropped)])
            self.dropped = None

    def _character_at(self, where: Where, at: int) -> sword_noir.Character:
        if not isinstance(entry := self.entry_at(where, at), sword_noir.Character):
            raise Overtaken
        return entry

    @action
    def add_quality(
        self, where: Where, at: int, name: str, rank: character.Rank, of: character.Trait | character.Kind
    ) -> None:
        """`of` is the Trait that it is attached to, or else its kind. It replaces any of the same name."""
        entry = self._character_at(where, at)
        if (of in ("flaw", "weakness")) != (character.MODIFIER[rank] < 0):
            problem = "A Flaw or Weakness is Basic or lower, and anything else Average or higher."
            raise InputError("", f"{problem} Change the rank or the kind of {shown(name)}.")
        trait = next((each for each in character.TRAITS if each == of), None)
        kind: character.Kind = next((each for each in character.KINDS if each == of), "quality")
        quality = sword_noir.Quality(name.strip(), rank, trait, kind=kind)
        others = (each for each in entry.qualities if each.name != quality.name)
        self._put(where, at, replace(entry, qualities=(*others, quality)))

    @action
    def drop_quality(self, where: Where, at: int, quality: str) -> None:
        entry = self._character_at(where, at)
        self._put(
            where, at, replace(entry, qualities=tuple(it for it in entry.qualities if it.name != quality))
        )

    @action
    def reserve(self, at: int, quality: str, value: bool) -> None:
        entry = self._character_at("cast", at)
        qualities = (replace(it, reserved=value) if it.name == quality else it for it in entry.qualities)
        self._put("cast", at, replace(entry, qualities=tuple(qualities)))
