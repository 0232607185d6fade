"""A fight drawn as a table of rounds by combatants."""

from turnorder_widgets.parts.timeline.drawing import TIMELINE_STYLES as TIMELINE_STYLES
from turnorder_widgets.parts.timeline.drawing import timeline as timeline
from turnorder_widgets.parts.timeline.history import History as History
