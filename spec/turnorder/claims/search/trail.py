"""How far one case gets into a claim's own code.

In `a and b and c`, only a case that has the first two ever runs the third test, so each instruction that is
run is a place that the case has reached. Where all three are worked out first, the place is which were true.
"""

import gc
import sys
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from types import FrameType
from typing import Any, TypeVar

T = TypeVar("T")
Place = tuple[int, Hashable]
"""A function, and one of its instructions, a number of calls to it (below 0), or what was true in it."""

_CALLS_COUNTED = 5
_MOST_FACTS = 6
_MOST_INSTRUCTIONS = 500
"""Past so many, comprehensions run unwatched: a horde would make them slow to follow."""
_NOT_THE_USERS = sys.stdlib_module_names | {"turnorder"}
_LOOPS = {"<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>"}


class Trail:
    def __init__(self) -> None:
        self.places = dict[Place, None]()
        """In the order in which they were reached."""
        self._calls = dict[int, int]()
        self._depth = self._instructions = 0
        self._yeses = Counter[int]()
        """How often each function that the claim itself calls has answered True."""

    def following(self, judge: Callable[[Any], T], subject: object) -> T:
        """The collector waits meanwhile: what it calls, such as a hook of Hypothesis, is not the claim's."""
        earlier, was_collecting = sys.gettrace(), gc.isenabled()
        gc.disable()
        sys.settrace(self._on_call)
        try:
            return judge(subject)
        finally:
            sys.settrace(earlier)
            if was_collecting:
                gc.enable()

    def _on_call(self, frame: FrameType, event: str, arg: object) -> Any:
        code = frame.f_code
        count = self._calls[id(code)] = self._calls.get(id(code), 0) + 1
        if count > _CALLS_COUNTED or frame.f_globals.get("__name__", "").partition(".")[0] in _NOT_THE_USERS:
            return None
        self.places[id(code), -count] = None
        self._depth += code.co_name not in _LOOPS
        frame.f_trace, frame.f_trace_lines, frame.f_trace_opcodes = self._on_instruction, False, True
        return frame.f_trace

    def _on_instruction(self, frame: FrameType, event: str, arg: object) -> Any:
        code = frame.f_code
        self.places[id(code), frame.f_lasti] = None
        self._instructions += 1
        if self._instructions > _MOST_INSTRUCTIONS and code.co_name in _LOOPS:
            frame.f_trace = None
        elif event == "return" and code.co_name not in _LOOPS:
            self._returned(frame, arg)
        return frame.f_trace

    def _returned(self, frame: FrameType, answer: object) -> None:
        self._depth -= 1
        if self._depth == 1 and answer is True:
            self._yeses[id(frame.f_code)] += 1
        elif self._depth == 0:
            facts = frozenset((*self._yeses.items(), *_true_variables(frame)))
            if len(facts) <= _MOST_FACTS:
                self.places[id(frame.f_code), facts] = None


def _true_variables(frame: FrameType) -> Iterator[tuple[str, int]]:
    """Those that are True, and the items of short lists that are."""
    for name, value in frame.f_locals.items():
        items = value if isinstance(value, list | tuple) and len(value) <= _MOST_FACTS else (value,)
        yield from ((name, place) for place, item in enumerate(items) if item is True)
