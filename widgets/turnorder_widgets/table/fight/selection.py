"""Which rows the keys act on, and whether the fallen are shown."""

from turnorder import gurps
from turnorder_widgets.parts import action
from turnorder_widgets.table.model.marks import group_of
from turnorder_widgets.table.panel import TablePanel
from turnorder_widgets.table.session import Session

_MAX_FALLEN_SHOWN = 40


class Selection(TablePanel[Session]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.cursor: str | None = None
        """The row last clicked, or reached with the arrows."""
        self.kept: set[str] = set()
        """Those that stay picked when the cursor moves on."""
        self._folds: bool | None = None

    @property
    def is_folded(self) -> bool:
        """As the GM has said, or else once the fallen would fill a screen or two."""
        if self._folds is not None:
            return self._folds
        return sum(each.down for each in self.session.gurps.under_way.order) > _MAX_FALLEN_SHOWN

    @property
    def picked(self) -> set[str]:
        return self.kept if self.cursor is None else {*self.kept, self.cursor}

    @property
    def subjects(self) -> list[gurps.Fighter]:
        """Those picked who are still in the order; with no pick, whoever is up."""
        fight = self.session.gurps.under_way
        if picked := self.picked:
            return [each for each in fight.order if each.name in picked]
        return [now.fighter] if (now := gurps.up(fight)) else []

    def shown(self) -> tuple[gurps.Fighter, ...]:
        order, picked = self.session.gurps.under_way.order, self.picked
        return tuple(it for it in order if not it.down or it.name in picked) if self.is_folded else order

    def hold(self, names: list[str]) -> None:
        """Keep the keys on these, or a second press would fall on whoever is up next."""
        if not self.picked:
            self.cursor, self.kept = names[-1], set(names[:-1])

    def clear(self) -> None:
        self.cursor, self.kept = None, set()

    @action
    def pick(self, who: str | None = None) -> None:
        """That row alone, or none. A second click keeps it, or a second hit would fall on whoever is up."""
        self.cursor, self.kept = who, set()
        self.session.free_keys()

    @action
    def pick_also(self, who: str, value: bool) -> None:
        self.cursor, self.kept = None, (self.picked | {who} if value else self.picked - {who})
        self.session.free_keys()

    @action
    def pick_next(self, by: int, keep: bool = False) -> None:
        names, subjects = [each.name for each in self.shown()], self.subjects
        if not names:
            return
        if self.cursor not in names and not subjects:
            self.clear()
            subjects, by = self.subjects, 0
        start = self.cursor if self.cursor in names else subjects[-1].name if subjects else names[0]
        if keep:
            self.kept = self.kept | {start}
        self.cursor = names[(names.index(start) + by) % len(names)]
        self.page.announce(self.cursor)
        self.page.reveal(".order .cursor")

    @action
    def keep_picked(self) -> None:
        """Let the cursor's row stay picked when the arrows move on, or no longer."""
        self.cursor = self.cursor or next((each.name for each in reversed(self.subjects)), None)
        if self.cursor:
            self.kept = self.kept ^ {self.cursor}

    @action
    def pick_group(self) -> None:
        """All the orcs who are standing, when one is picked."""
        subjects = self.subjects
        group = group_of(self.session.gurps.under_way, [each.name for each in subjects])
        self.kept = {each.name for each in group if not each.down} | {each.name for each in subjects}

    @action
    def fold(self, value: bool) -> None:
        self._folds = value
