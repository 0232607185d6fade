"""What has been read but not yet added, with the GM's corrections."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from turnorder.fields import Field
from turnorder.games import Game, Member, game_of
from turnorder.gurps.combatant import TRAITS, Combatant
from turnorder.rosters.cell_text import guarded, unguarded
from turnorder.rosters.export import cells_of, entry_of
from turnorder.rosters.freeform.columns import FIELDS, title_of
from turnorder.rosters.freeform.trait_lists import traits_in
from turnorder.rosters.load import read_updates
from turnorder.rosters.roster import UNNAMED
from turnorder.rosters.updates import unspoken
from turnorder.typed import key
from turnorder.validation import InputError, normal, shown, suggestion

_TEXT = ("name", "side")
_BETWEEN = {"traits": ", ", "qualities": "; "}
"""What parts the items of each list."""


@dataclass(slots=True)
class Candidate:
    """One row of the preview."""

    id: int
    read: Member
    given: dict[str, str]
    """By field, what the file gave."""
    origins: Mapping[str, str]
    spoken: frozenset[str]
    is_name_guessed: bool
    warnings: list[str]
    typed: dict[str, str] = field(default_factory=dict)
    """What the GM has typed since. Empty for a field that was cleared."""
    kept: dict[str, str] = field(default_factory=dict)
    """What its namesake has, and the file does not mention."""
    is_taken: bool = True
    chosen_as_player: bool | None = None
    """What the GM has said of it here, if anything."""
    is_player: bool = False
    namesake: Member | None = None
    """Whom it would update."""
    entry: Member | None = None
    """As it was before any present error, so that one typing mistake does not blank the defaults."""
    error: InputError | None = None
    _cells: dict[str, str] | None = None

    @property
    def game(self) -> Game:
        return game_of(self.read)

    @property
    def name_in_file(self) -> str:
        """Empty if the file gives none, and has none of its own."""
        return "" if self.is_name_guessed and self.read.name == UNNAMED else self.read.name

    @property
    def is_guess(self) -> bool:
        """Whether its name is a guess that neither the GM nor the roster has borne out."""
        return self.is_name_guessed and "name" not in self.typed and self.namesake is None

    @property
    def name(self) -> str:
        return normal(self.typed.get("name", self.given["name"]).strip())

    @property
    def cells(self) -> dict[str, str]:
        """Defaults are absent."""
        cells = self.kept | self.given
        for name in _BETWEEN.keys() & self.kept.keys() & self.given.keys():
            cells[name] = self.given[name] + _BETWEEN[name] + self.kept[name]
        return {name: cell for name, cell in (cells | self.typed).items() if cell.strip()}

    def origin(self, field: str) -> str:
        """Where a field's value came from; empty for a default."""
        if field not in self.cells:
            return ""
        if field in self.typed:
            return "typed here"
        found = [self.origins.get(field) or "the file"] if field in self.given else []
        return ", and ".join(found + ["kept from the roster"] * (field in self.kept))

    @property
    def fields(self) -> dict[str, Field]:
        """Those that the preview shows. Marks and dice belong to one fight."""
        every = FIELDS[self.game].items()
        return {name: each for name, each in every if each.kind != "flag" and not name.endswith("_dice")}

    def settle(self, namesake: Member | None, side: str, no_side: str) -> None:
        """Work out the entry that its cells make, or why they make none. `side` replaces `no_side`."""
        if namesake is not self.namesake:
            self.kept = _kept_cells(namesake, self.read, self.spoken) if namesake else {}
            if self.kept.get("side") == no_side:
                del self.kept["side"]
        cells = {"side": side} | self.cells | ({"name": namesake.name} if namesake else {})
        for name in _TEXT:
            cells[name] = guarded(cells.get(name, "").strip())
        if self.error or cells != self._cells:
            try:
                self.entry, self.error = _parsed(self.game, cells), None
            except InputError as error:
                self.error = error
        self.namesake, self._cells = namesake, cells

    def is_wrong(self, field: str) -> bool:
        place = self.error.field.partition(",")[0] if self.error else ""
        return key(place) in (key(field), key(title_of(field)))

    @property
    def defaults(self) -> dict[str, str]:
        """What each field comes to, to show in those that are empty."""
        return _settled(self.entry) if self.entry else {}

    @property
    def changes(self) -> list[str]:
        """What an update would change, such as "DX 12 → 13"."""
        old = _settled(self.namesake) if self.namesake else self.defaults
        changes = []
        for name, new in self.defaults.items():
            if name in _BETWEEN:
                before, after = (cell.split(_BETWEEN[name]) if cell else [] for cell in (old[name], new))
                changes += [f"loses {item}" for item in before if item not in after]
                changes += [f"gains {item}" for item in after if item not in before]
            elif new != old[name]:
                changes.append(f"{title_of(name)} {old[name] or 'none'} → {new or 'none'}")
        return changes

    @property
    def keeps(self) -> list[str]:
        """What an update leaves as it is, because the file does not mention it."""
        old = _readable(self.namesake) if self.namesake else {}
        return [
            cell if name in _BETWEEN else f"{title_of(name)} {cell}"
            for name, cell in self.kept.items()
            if name not in (*self.typed, "side") and (name in _BETWEEN or cell == old[name])
        ]


@dataclass(slots=True)
class Source:
    """A file, or one paste."""

    id: int
    name: str
    digest: int
    format: str = ""
    error: str = ""
    warnings: list[str] = field(default_factory=list)
    """Those that are not about one character."""
    candidates: list[Candidate] = field(default_factory=list)

    def read(self, data: bytes | str, file_name: str, ids: Iterator[int]) -> None:
        """A Basic Speed that was worked out stays a default: the same cells work it out again."""
        roster = read_updates(data, file_name)
        self.format = roster.format
        about: dict[str, list[str]] = {entry.name: [] for entry in roster.entries}
        for warning in roster.warnings:
            name, _, remark = warning.partition(": ")
            if name in about:
                about[name].append(remark[:1].upper() + remark[1:])
            else:
                self.warnings.append(warning)
        rows = zip(roster.entries, roster.defaults, roster.origins, roster.spoken, strict=True)
        for entry, defaults, origins, spoken in rows:
            given = {name: cell for name, cell in _readable(entry).items() if name not in defaults}
            doubts = entry.name in roster.guessed_names, about[entry.name]
            self.candidates.append(Candidate(next(ids), entry, given, origins, spoken, *doubts))


def _kept_cells(old: Member, new: Member, spoken: frozenset[str]) -> dict[str, str]:
    kept = unspoken(old, new, spoken)
    change: Callable[..., Member] = replace  # The entry checks its own fields.
    return {name: cell for name, cell in _readable(change(old, **kept)).items() if name in kept}


def _parsed(game: Game, cells: dict[str, str]) -> Member:
    entry = entry_of(game, cells)
    for trait in traits_in(cells.get("traits", "")):
        if not trait.is_known:
            hint = suggestion(trait.name, map(title_of, TRAITS))
            raise InputError("Traits", f"these rules make no use of {shown(trait.name)}. {hint}")
    return entry


def _readable(entry: Member) -> dict[str, str]:
    cells = {name: unguarded(cell) if name in _TEXT else cell for name, cell in cells_of(entry).items()}
    if isinstance(entry, Combatant):
        cells["traits"] = ", ".join(map(title_of, entry.traits))
    return cells


def _settled(entry: Member) -> dict[str, str]:
    return _readable(entry.settled() if isinstance(entry, Combatant) else entry)
