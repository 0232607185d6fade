"""The pages. Each module here has a `page(visit)` that returns the widget for its route."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Visit:
    """One opening of a page."""

    query: Mapping[str, str]
    """The address's parameters, decoded. Anyone can write a link, so trust none of them."""
    data_dir: Path
    """Where fights are saved. It exists and could be written to when the server started."""
