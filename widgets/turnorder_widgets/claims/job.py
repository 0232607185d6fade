"""A search that runs on a thread of its own, so that the page stays usable and can stop it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from turnorder.claims.checking import Cancelled, Pulse

_SECONDS_BETWEEN_REDRAWS = 0.25


class Job:
    def __init__(self, work: Callable[[Pulse], None]) -> None:
        self._work = work
        self.running = True
        self.cases = 0
        """How many it has tried so far."""

    def stop(self) -> None:
        self.running = False

    async def run(self, redraw: Callable[[], None]) -> bool:
        """Whether it came to its end without being stopped."""
        thread = asyncio.ensure_future(asyncio.to_thread(self._until_stopped))
        try:
            while not (await asyncio.wait([thread], timeout=_SECONDS_BETWEEN_REDRAWS))[0]:
                redraw()
            thread.result()
            return self.running
        finally:
            self.stop()

    def _until_stopped(self) -> None:
        with suppress(Cancelled):
            self._work(self._pulse)

    def _pulse(self) -> None:
        if not self.running:
            raise Cancelled
        self.cases += 1
