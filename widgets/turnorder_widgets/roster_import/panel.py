"""The import panel: a box to paste in, the preview, and the roster's export."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, ClassVar, Protocol

from markupsafe import Markup

from turnorder.games import NAMES, Game, Member, game_of
from turnorder.names import sides_of
from turnorder.validation import MAX_NAME, InputError, check_headcount, check_name, normal
from turnorder_widgets.parts import Effects, Panel, Upload, action

if TYPE_CHECKING:  # The readers load with the first file, not with the page.
    from turnorder_widgets.roster_import.preview import Candidate, Source

_ROWS_A_PAGE = 25
_LONGEST_KEPT = 1_000_000
"""A refused paste stays in its box to be corrected, unless it would choke the page."""
_PASTED = "Pasted text"
_PLAYERS_SIDE = "Party"


class Known(Protocol):
    """An entry of the roster."""

    @property
    def entry(self) -> Member: ...
    @property
    def former_names(self) -> tuple[str, ...]: ...
    @property
    def is_player(self) -> bool: ...


@dataclass(frozen=True, slots=True)
class Imported:
    """A row that the GM has accepted. It replaces any entry of the same name."""

    entry: Member
    is_player: bool
    name_in_file: str
    """What its next sheet will call it. Empty if its file had no name for it."""


class ImportPanel(Panel):
    styles: ClassVar[tuple[str, ...]] = ("roster_import.css",)

    def __init__(
        self,
        effects: Effects,
        roster: Callable[[], Sequence[Known]],
        take: Callable[[Sequence[Imported]], None],
        no_side: str,
        *,
        elsewhere: Callable[[Upload], bool] = lambda upload: False,
        fight_game: Callable[[], Game | None] = lambda: None,
    ) -> None:
        """`take` saves them all or none, and an `InputError` from it keeps the preview.

        `no_side` goes to a foe that is given no side. `elsewhere` may take a file instead. `fight_game`
        is that of any fight which `take` will add them to.
        """
        self._effects, self._roster, self._take, self._no_side = effects, roster, take, no_side
        self._elsewhere, self._fight_game = elsewhere, fight_game
        self._ids = count(1)
        self.sources: list[Source] = []
        self.side = ""
        """That of the foes whom a file gives none."""
        self.text = self.text_error = ""
        self.pastes = self.page = 0

    def render(self) -> Markup:
        entries, candidates = self._entries, self._settled()
        taken = [each for each in candidates if each.is_taken]
        pages = -(-len(candidates) // _ROWS_A_PAGE)
        self.page = max(0, min(self.page, pages - 1))
        return self.template(
            "roster_import.html",
            shown=[each.id for each in candidates[self.page * _ROWS_A_PAGE :][:_ROWS_A_PAGE]],
            pages=pages,
            warned=sorted({n // _ROWS_A_PAGE + 1 for n, each in enumerate(candidates) if each.warnings}),
            updates=sum(each.namesake is not None for each in taken),
            additions=sum(each.namesake is None for each in taken),
            for_fight=sum(each.game == self._fight_game() for each in taken),
            marks=[each.is_player for each in taken],
            sides=[side for side in sides_of(entries) if side != self._no_side],
            exports={game: name for game, name in NAMES.items() if game in map(game_of, entries)},
        )

    @action
    def import_files(self, files: list[Upload]) -> None:
        if files := [file for file in files if not self._elsewhere(file)]:
            # A file that comes again takes the place of its refusal, or of itself.
            again = {(file.name[:MAX_NAME], hash(file.content)) for file in files}
            names = {name for name, _ in again}
            self.sources = [
                source
                for source in self.sources
                if (source.name, source.digest) not in again and not (source.error and source.name in names)
            ]
            self._show([self._read(file.content, file.name) for file in files])

    @action
    def import_text(self, text: str) -> None:
        self.pastes += 1
        self.text = self.text_error = ""
        if self._elsewhere(Upload(_PASTED, text.encode(errors="replace"))):
            return
        source = self._read(text, "")
        if source.error:
            self.text = text if len(text) <= _LONGEST_KEPT else ""
            self.text_error = self.sources.pop().error
            self._effects.focus("#import-text")
        else:
            self._show([source])

    @action
    def import_side(self, value: str) -> None:
        if value.strip():
            check_name("side", value)
        self.side = normal(value.strip())

    @action
    def import_mark(self, is_player: bool, row: int | None = None) -> None:
        """Say that one row, or every row, is a player's character or a foe."""
        for candidate in self._candidates if row is None else [self._candidate(row)]:
            candidate.chosen_as_player = is_player

    @action
    def import_edit(self, row: int, field: str, value: str) -> None:
        candidate = self._candidate(row)
        if field not in candidate.fields:
            raise InputError("", "The preview has no such field. Reload the page.")
        candidate.typed[field] = value

    @action
    def import_choose(self, row: int, value: bool) -> None:
        self._candidate(row).is_taken = value

    @action
    def import_keep_both(self, row: int) -> None:
        """Rename a candidate, so that it is added beside its namesake instead of updating it."""
        candidate = self._candidate(row)
        names = {name for _, name in self._known()} | {each.name for each in self._candidates}
        candidate.typed["name"] = next(
            name for n in count(2) if (name := f"{candidate.name} ({n})") not in names
        )
        self._effects.focus(f"#import-{row}-name", select=True)

    @action
    def import_turn_to(self, page: int) -> None:
        self.page = page

    @action
    def import_discard(self, source: int | None = None) -> None:
        """Drop one file from the preview, or all of them."""
        self.sources = [each for each in self.sources if source not in (None, each.id)]
        self._effects.focus("#import-preview" if self.sources else "#import-files")

    @action
    def import_confirm(self) -> None:
        taken: list[Imported] = []
        updates = 0
        for position, each in enumerate(self._settled()):
            if each.is_taken and each.error:
                self.page = position // _ROWS_A_PAGE
                self._effects.focus(f"#import-{each.id} [aria-invalid=true]", select=True)
                raise InputError("", "Nobody is added yet. Correct the marked row, or untick it.")
            if each.is_taken and each.entry:
                taken.append(Imported(each.entry, each.is_player, each.name_in_file))
                updates += each.namesake is not None
        if not taken:
            raise InputError("", "Nobody is ticked. Tick those to bring in.")
        self._effects.focus("#import-files")
        self._take(taken)
        self.sources = [source for source in self.sources if source.error]
        done = [f"{n} {verb}" for n, verb in ((len(taken) - updates, "added"), (updates, "updated")) if n]
        self._effects.toast(f"Roster: {', '.join(done)}.", "good")

    @action
    def import_export(self, game: Game) -> None:
        from turnorder.rosters import roster_csv

        entries = [entry for entry in self._entries if game_of(entry) == game]
        # Without a byte order mark, Excel garbles accents.
        self._effects.download(f"roster-{game}.csv", "\ufeff" + roster_csv(entries), "text/csv")

    def _read(self, data: bytes | str, file_name: str) -> Source:
        """Add a file to the preview, or its refusal."""
        from turnorder_widgets.roster_import.preview import Source

        source = Source(next(self._ids), file_name[:MAX_NAME] or _PASTED, hash(data))
        try:
            source.read(data, file_name, self._ids)
            check_headcount("", len(self._candidates) + len(source.candidates))
        except InputError as error:
            source.error, source.candidates = str(error), []
        self.sources.append(source)
        return source

    def _show(self, sources: Sequence[Source]) -> None:
        read = sum(len(source.candidates) for source in sources)
        refused = sum(bool(source.error) for source in sources)
        self.page = (len(self._candidates) - read) // _ROWS_A_PAGE
        self._effects.announce(
            f"{read} read into the preview." + f" Files refused: {refused}." * bool(refused)
        )
        self._effects.focus("#import-confirm" if read else "#import-preview")
        self._effects.reveal("#import-preview")

    @property
    def _candidates(self) -> list[Candidate]:
        return [candidate for source in self.sources for candidate in source.candidates]

    @property
    def _entries(self) -> list[Member]:
        return [known.entry for known in self._roster()]

    def _known(self) -> dict[tuple[Game, str], Known]:
        """The roster, by the names that its entries have or had."""
        roster = self._roster()
        former = {(game_of(it.entry), name): it for it in roster for name in it.former_names}
        return former | {(game_of(it.entry), it.entry.name): it for it in roster}

    def _settled(self) -> list[Candidate]:
        """Every candidate as it now stands against the roster. Names stay unique within each game."""
        known = self._known()
        in_any_case = {(game, name.casefold()): entry for (game, name), entry in known.items()}
        exact = {(each.game, each.name) for each in self._candidates}
        used: set[tuple[Game, str]] = set()
        for each in self._candidates:
            namesake = known.get((each.game, each.name))
            alike = in_any_case.get((each.game, each.name.casefold()))
            if namesake is None and alike and (each.game, alike.entry.name) not in exact:
                namesake = alike
            was_player = namesake is not None and namesake.is_player
            each.is_player = was_player if each.chosen_as_player is None else each.chosen_as_player
            side = _PLAYERS_SIDE if each.is_player else self.side or self._no_side
            each.settle(namesake.entry if namesake else None, side, self._no_side)
            if each.is_taken and each.entry and not each.error:
                if (each.game, each.entry.name) in used:
                    each.error = InputError(
                        "name", "it is already in this preview. Rename one, or leave one out."
                    )
                used.add((each.game, each.entry.name))
        return self._candidates

    def _candidate(self, row: int) -> Candidate:
        for candidate in self._candidates:
            if candidate.id == row:
                return candidate
        raise InputError("", "That row is no longer in the preview.")
