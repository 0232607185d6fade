"""Which readings a playing of a case consults. Another option of any other cannot change it."""

from dataclasses import replace
from functools import cache

from turnorder.cases.case import Case


def watched(case: Case, consulted: set[str]) -> Case:
    """The same case, whose readings add their names to `consulted` as they are read."""
    kind: type = type(case.readings)
    readings = _watching(kind)(**case.readings.chosen())
    case = replace(case, readings=readings)
    object.__setattr__(readings, "_consulted", consulted)
    return case


@cache
def _watching(readings: type) -> type:
    def note(self: object, name: str) -> object:
        if (consulted := object.__getattribute__(self, "__dict__").get("_consulted")) is not None:
            consulted.add(name)
        return object.__getattribute__(self, name)

    # Equal only to itself, so that no cache answers for it without the readings having been read.
    members = {"__getattribute__": note, "__eq__": object.__eq__, "__hash__": object.__hash__}
    return type(readings.__name__, (readings,), members)
