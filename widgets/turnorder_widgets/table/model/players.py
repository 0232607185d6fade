"""The GM's word on who the players' characters are, and what the roster keeps of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from turnorder.games import game_of
from turnorder.ruling import listed
from turnorder_widgets.table.model.player_view import board
from turnorder_widgets.table.model.roster import Kept
from turnorder_widgets.table.model.state import (
    GurpsTable,
    LogLine,
    Step,
    Table,
    check_names,
    game_on,
    identities_of,
    with_players,
)


def marked(table: Table, names: Sequence[str], value: bool) -> Step[Table]:
    check_names(table, names)
    text = f"{listed(names)}: {'' if value else 'not '}played by a player."
    return Step(with_players(table, names, value), LogLine(text))


def remembered(before: Table, after: Table, roster: Sequence[Kept]) -> Iterator[tuple[Kept, Kept]]:
    """The roster follows a correction or its Undo, and the marks that play begins with.

    One orc of several, or one who was given a name of its own, does not make the roster's Orc a player.
    """
    is_under_way = isinstance(before, GurpsTable) and before.fight is not None
    begins = not is_under_way and board(before) is None and board(after) is not None
    if not begins and before.identities == after.identities:
        return
    was = {(it.character, it.copy): it.is_player for it in identities_of(before).values()}
    known, by_id = identities_of(after), {it.id: it for it in roster if game_of(it.entry) == game_on(after)}
    copies = Counter(it.character for it in known.values())
    for name, it in known.items():
        kept = by_id.get(it.character)
        if kept is None or kept.is_player == it.is_player or copies[it.character] > 1:
            continue
        is_corrected = was.get((it.character, it.copy), it.is_player) != it.is_player
        if (begins or is_corrected) and (kept.is_player or name in kept.names):
            yield kept, replace(kept, is_player=it.is_player)
