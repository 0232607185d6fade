"""The turn order as the TV and the phones show it. It is drawn from `player_view` and from nothing else."""

from pathlib import Path

from turnorder_widgets.parts.markup import templates
from turnorder_widgets.table.model.player_view import Board, board
from turnorder_widgets.table.store import Saves

_HERE = Path(__file__).parent
STYLES = _HERE / "board.css"


def board_html(saves: Saves) -> str:
    """The fight that is on show."""
    if saved := saves.being_played():
        return _drawn(board(saved.table))
    is_damaged = saves.on_show() or (saves.file_damage() and not saves.fights())
    return message_html("The saved fight is damaged") if is_damaged else waiting_html()


def waiting_html() -> str:
    return _drawn(None)


def message_html(heading: str) -> str:
    return _drawn(Board(heading, ()))


def _drawn(shown: Board | None) -> str:
    return templates(_HERE).get_template("board.html").render(board=shown)
