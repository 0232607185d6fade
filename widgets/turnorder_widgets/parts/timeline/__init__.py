"""A fight drawn as a table of rounds by combatants."""

from turnorder_widgets.parts.timeline.drawing import TIMELINE_STYLES, timeline
from turnorder_widgets.parts.timeline.history import History

__all__ = ["TIMELINE_STYLES", "History", "timeline"]
