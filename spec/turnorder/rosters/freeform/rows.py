"""One character's cells, by field, as a combatant or a Sword Noir character."""

import re
from collections.abc import Sequence

from turnorder.games import Game
from turnorder.gurps.combatant import SENSES, Combatant
from turnorder.plurals import singulars
from turnorder.rosters.cell_text import unguarded
from turnorder.rosters.checks import check_numbers, is_move_under_load
from turnorder.rosters.freeform.cells import read_cell
from turnorder.rosters.freeform.columns import FIELDS, SKILLS, TICKED, title_of
from turnorder.rosters.freeform.noir_rows import add_character, take_target_numbers
from turnorder.rosters.freeform.sheet_tables import SCORE_HEADING
from turnorder.rosters.freeform.skills import read_skill, skills_in
from turnorder.rosters.freeform.trait_lists import traits_in
from turnorder.rosters.roster import Draft, Row, located
from turnorder.rosters.traits import Listed, apply_traits
from turnorder.ruling import listed
from turnorder.typed import is_dash, is_number, key, plain, tidy, yes
from turnorder.validation import MAX_NAME, MAX_SCORE, InputError, check_name, shown

_LONGEST_CELL = 50_000
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_IN_WORDS = rf"(?i:{'|'.join(_NUMBERS)})(?=.*(?:s|men)$)"
_COPIES = (r"(?P<name>.+) \(?[x×] ?(?P<count>\d{1,7})\)?", r"(?P<count>\d{1,7}) ?[x×] (?P<name>.+)")
_PLURALS = (
    rf"(?P<count>[2-9]|[1-9]\d|{_IN_WORDS}) (?!(?i:foot|ft|yard|year)\b)(?P<name>[A-Za-z].*)",
    r"(?P<name>\D+(?:s|men)) \((?P<count>[2-9]|1\d|20)\)",
)
_PLAIN_NAME = re.compile(
    rf"(?!(?i:{SCORE_HEADING})$|\()\d*"
    r"(?:(?! [-\u2013\u2014] )[^\d\[\]{}<>|~=*_:;@])++(?:\d{1,4}[A-Za-z]?)?"
)
"""Words, and at most a number at either end. Anything else may be markup, a count or a misread score."""
_HT_AND_HP = re.compile(r"(\d{1,3}) ?/ ?(\d{1,4})")
_UNTRAINED = ("none", "no", "untrained", "default")


def put_name(row: Row, name: str) -> None:
    """With any count. "Orc x3" is three, and "3 Orcs" and "Orcs (3)" are probably three, each an Orc."""
    tidied = tidy(name) if len(name) <= 2 * MAX_NAME else ""
    row.cells["name"] = name
    if found := next(filter(None, (re.fullmatch(form, tidied) for form in _COPIES + _PLURALS)), None):
        row.cells["name"], count = found["name"], found["count"].lower()
        if "count" not in row.cells:
            row.put("count", str(_NUMBERS.index(count) + 2) if count in _NUMBERS else count, "its name")
        if found.re.pattern in _PLURALS:
            row.cells["name"] = singulars(found["name"])[0]
            row.name_guess = f"{shown(tidied)} is taken as a name and a count"
    elif not _PLAIN_NAME.fullmatch(tidied):
        row.name_guess = row.name_guess or "not all of it reads like a name"


def add_row(game: Game, row: Row, draft: Draft, traits: Sequence[Listed] = ()) -> None:
    """Add a character, with any `traits` besides those in its cells. An empty cell is the same as none."""
    cells = row.cells = {field: cell for field, cell in row.cells.items() if cell.strip()}
    if not 0 < len(name := cells.get("name", "")) <= _LONGEST_CELL:
        check_name("name", name)
    for field, cell in cells.items():
        if len(cell) > _LONGEST_CELL:
            limit = MAX_NAME if field == "side" else _LONGEST_CELL
            raise InputError(title_of(field), f"it is past the limit of {limit:,} characters. Shorten it.")
    check_name("name", name := unguarded(name))
    row.given["name"] = name
    if not is_dash(cells.get("side", "-")):
        row.given["side"] = unguarded(cells["side"])
    if game == "sword-noir":
        take_target_numbers(row, draft)
    else:
        _take_hp(row, draft)
    has_only_move = "move" in cells and "basic_move" not in cells
    if has_only_move:
        row.put("basic_move", cells["move"], row.origins["move"])
    for field in FIELDS[game]:
        if field in cells:
            _read(game, field, row, draft)
    if game == "sword-noir":
        return add_character(row, draft)
    _read_skills(row, draft)
    lines = _read_traits(row, draft, traits)
    _take_speed(row, draft)
    if has_only_move and row.is_lenient and is_move_under_load(row):
        del row.given["basic_move"]
        row.denied.add("basic_move")
    draft.add(Combatant, row)
    return check_numbers(row, lines, draft)


def _take_hp(row: Row, draft: Draft) -> None:
    """HP is ST unless it is given. The third edition gives it after HT: "12/16"."""
    cells = row.cells
    if row.is_lenient and (both := _HT_AND_HP.fullmatch(cells.get("ht", ""))):
        cells["ht"] = both[1]
        if "hp" not in cells:
            row.put("hp", both[2], row.origins["ht"])
        draft.warn(f"{row.who}: HT is taken as {both[1]} from {row.origins['ht']}, and HP as {cells['hp']}.")
    elif "hp" not in cells and "st" in cells and not is_dash(cells["st"]):
        if re.fullmatch(r"\d{1,4}(?:\.0)?", plain(cells["st"])):
            row.put("hp", cells["st"], f"its ST, in {row.origins['st']}")
        else:
            draft.warn(f"{row.who}: it has no HP, because ST in {row.origins['st']} is not one number.")


def _read(game: Game, field: str, row: Row, draft: Draft) -> None:
    cell, described = row.cells[field], FIELDS[game][field]
    if field in ("name", "side", "traits", "qualities"):
        return
    if is_dash(cell) or (field in SKILLS and key(cell) in _UNTRAINED):
        row.denied.add(field)
        if field in ("dx", "iq", "ht", "per", *SENSES):
            hint = ' Write "none" for a sense that it lacks.' if field in SENSES else ""
            place = f" in {row.origins[field]}" * row.is_lenient
            draft.warn(f"{row.who}: {title_of(field)} has no number{place}, so its default is used.{hint}")
    elif field not in SKILLS or is_number(cell):
        with draft.reading(row, field, title_of(field)):
            value = read_cell(described, cell)
            row.given[field] = value if field == "count" else described.checked(value)


def _read_skills(row: Row, draft: Draft) -> None:
    """Those that are more than a number, once the attributes that they may be relative to are known."""
    items = [(skill, skill, row.cells[skill]) for skill in SKILLS if skill in row.cells]
    with located("Skills"):
        items += [("skills", *pair) for pair in skills_in(row.cells.get("skills", "")).items()]
    for column, skill, item in items:
        if column == skill and (skill in row.given or skill in row.denied):
            continue
        origin = row.origins.setdefault(skill, row.origins.get(column, ""))

        def warn(remark: str, about: str = f"{skill.title()} in {origin}") -> None:
            draft.warn(f"{row.who}: {about} {remark}.")

        with draft.reading(row, skill, title_of(column)):
            for field, value in read_skill(skill, item, row.given, warn).items():
                row.origins.setdefault(field, origin)
                if row.given.setdefault(field, value) != value:
                    raise InputError(
                        "", f"{title_of(field)} is both {row.given[field]} and {value}. Keep one."
                    )


def _read_traits(row: Row, draft: Draft, more: Sequence[Listed]) -> list[Listed]:
    lines = [*traits_in(row.cells.get("traits", "")), *more]
    # A stat block lists every trait, but a table is usually typed for these rules.
    if unknown := [line.name for line in lines if not line.is_known and not row.is_lenient]:
        others = [f"{len(unknown) - 5} more"] if len(unknown) > 5 else []
        draft.warn(
            f"{row.who}: these rules make no use of {listed([*map(shown, unknown[:5]), *others], 'or')}."
        )
    for trait in TICKED:
        if trait in row.cells:
            with draft.reading(row, trait, title_of(trait)):
                lines.append(Listed(trait, is_off=not yes(row.cells[trait])))
            row.origins.setdefault("traits", row.origins.get(trait, ""))
    apply_traits(row, lines, draft, typed=True)
    return lines


def _take_speed(row: Row, draft: Draft) -> None:
    given = row.given
    if "basic_speed" in given:
        return
    row.worked_out.add("basic_speed")
    dx, ht = given.get("dx"), given.get("ht")
    if isinstance(dx, int) and isinstance(ht, int):
        given["basic_speed"] = min(dx + ht, MAX_SCORE) / 4
        draft.warn(f"{row.who}: no Basic Speed is given, so (DX + HT) / 4 is used: {given['basic_speed']}.")
    elif draft.may_update and not row.is_lenient:
        given["basic_speed"] = 0.0
        row.cells.pop("dodge", None)
    else:
        if_title = ' If it is a title, remove it and use a "Side" column.' if len(row.cells) == 1 else ""
        has = f"has {shown(row.cells['basic_speed'])}" if "basic_speed" in row.cells else "has none"
        raise InputError("Basic Speed", f"{shown(row.who)} {has}. Give it a Speed, such as 5.75.{if_title}")
