"""A wrong implementation is a plain function. It is handed the real one, and then the arguments."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

from turnorder.sword_noir import engagement


@dataclass(frozen=True)
class Wrong:
    real: Callable | property
    claims: tuple[str, ...]
    function: Callable
    also: "Wrong | None"

    def apply(self, monkeypatch):
        """Put it in place of the real one, in every module and class that holds that."""
        real = self.real.fget if isinstance(self.real, property) else self.real

        def stand_in(*arguments, **named):
            return self.function(real, *arguments, **named)

        monkeypatch.setattr(engagement, "_cached_odds", engagement._odds)  # No wrong odds outlast the test.
        if self.also:
            self.also.apply(monkeypatch)
        modules = [module for name, module in sys.modules.items() if name.startswith("turnorder.")]
        classes = [each for module in modules for each in vars(module).values() if isinstance(each, type)]
        for holder in (*modules, *classes):
            for name in [name for name, value in vars(holder).items() if value is self.real]:
                monkeypatch.setattr(holder, name, stand_in if real is self.real else property(stand_in))


def instead_of(real, *, breaks="", also=None):
    return lambda function: Wrong(real, tuple(breaks.split()), function, also)
