"""Fights, cases and backups as files, in and out, and a case that a link brings."""

from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING

from turnorder.ruling import counted
from turnorder.validation import MAX_BYTES, MAX_NAME, InputError
from turnorder_widgets.parts import Upload, action
from turnorder_widgets.table.desk import Desk
from turnorder_widgets.table.panel import TablePanel
from turnorder_widgets.table.saved_fights.backup_panel import BackupPanel
from turnorder_widgets.table.session import roll_dice
from turnorder_widgets.table.store import FightId, Overtaken, Saved

if TYPE_CHECKING:  # The case reader loads with the first case, not with the page.
    from turnorder.cases import Case


class FilesPanel(TablePanel[Desk]):
    _offered: Case | None = None
    """A case that a link has brought. Anyone can write a link, so it waits for the GM's word."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._backups = BackupPanel(desk)
        self.panels = (self._backups,)

    def offer(self, token: str) -> None:
        from turnorder.cases import read_case
        from turnorder.cases.text.links import unpack

        try:
            self._offered = case = read_case(unpack(token), self.session.saves.house_rules)
            self.session.dialog = partial(self.template, "offer.html", title=_title(case))
        except InputError as error:
            self.page.toast(f"The case in this link was not opened: {error}", "bad")

    @action
    def accept_case(self) -> None:
        if self._offered is not None:
            self._open_case(self._offered)
            self._offered = None

    def _open_case(self, case: Case) -> None:
        from turnorder_widgets.table.model.case_conversion import from_case

        opened, desk = from_case(case, roll_dice), self.session
        desk.turn_to(desk.saves.create(desk.unused(_title(case)), opened.table, opened.steps, opened.spare))

    def take(self, file: Upload) -> bool:
        """Open a fight or a case as a fight of its own, or restore a backup. False for anything else."""
        from turnorder.cases import read_case
        from turnorder.encoding import decode
        from turnorder.rosters.load import kind_of

        desk = self.session
        try:
            if self._backups.restore(file.content):
                return True
            match kind_of(file.content):
                case "fight":
                    self._open_fight(decode(file.content))
                case "case":
                    self._open_case(read_case(file.content, desk.saves.house_rules))
                case _:
                    return False
            self.page.toast(f"Opened {desk.open_fight.name}, as a fight of its own.", "good")
        except InputError as error:
            self.page.toast(f"{file.name[:MAX_NAME]} was not imported: {error}", "bad")
        return True

    def _open_fight(self, text: str) -> None:
        desk = self.session
        saved = desk.saves.restore(text)
        desk.saves.rename(saved.id, desk.unused(saved.name, saved.id))
        desk.turn_to(self._read(saved.id))

    def _read(self, fight: int) -> Saved:
        if (saved := self.session.saves.read(fight)) is None:
            raise Overtaken
        return saved

    @action
    def export_fight(self, fight: FightId) -> None:
        name, text = f"{_file_stem(self._read(fight))}.fight.json", self.session.saves.export(fight)
        self.page.download(name, text, "application/json")
        if lost := self.session.saves.lost_steps(fight):
            self.page.toast(f"Damaged, and not in this file: {counted(lost, 'step')} of the history.", "warn")
        if len(text.encode()) > MAX_BYTES:
            problem = f"This file is past the {MAX_BYTES >> 20} MB that can be imported."
            self.page.toast(f"{problem} Use Back up everything instead.", "warn")

    @action
    def export_case(self, fight: FightId) -> None:
        from turnorder.cases import GurpsCase, write_case
        from turnorder_widgets.table.model.case_conversion import ends_alike, to_case

        saved = self._read(fight)
        log = self.session.saves.log(saved, 1, saved.done)
        case = to_case(saved.name, saved.table, log)
        self.page.download(f"{_file_stem(saved)}.toml", write_case(case), "application/toml")
        if isinstance(case, GurpsCase) and case.hidden:
            self.page.toast("This file names those who are hidden, so do not send it to the players.", "warn")
        if any(line.override for line in log):
            self.page.toast(
                "A case cannot hold an override or a damaged step, so this one ends before the first.", "warn"
            )
        elif not ends_alike(case, saved.table):
            self.page.toast(
                "Today's rules end this case otherwise than the fight stands. Export keeps it whole.", "warn"
            )


def _title(case: Case) -> str:
    return " ".join((case.title.strip() or case.question).split())[:MAX_NAME] or "An untitled case"


def _file_stem(saved: Saved) -> str:
    return "-".join(re.findall(r"\w+", saved.name.casefold()))[:60] or "fight"
