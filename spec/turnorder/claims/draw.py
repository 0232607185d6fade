"""Choices, made so that one builder of cases serves both an odometer and Hypothesis."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from turnorder import gurps, sword_noir
from turnorder.ruling import Reading, listed

T = TypeVar("T")


class Bounds:
    """The options that a search was offered. Taken from the search itself, they cannot misstate it."""

    def __init__(self) -> None:
        self._offered: dict[tuple[str, str], dict[Sequence[object], None]] = {}

    def offer(self, what: str, options: Sequence[object], whose: str = "") -> None:
        self._offered.setdefault((what, whose), {})[options] = None

    def state(self, what: str, text: str) -> None:
        self._offered[what, ""] = {(text,): None}

    def described(self) -> dict[str, str]:
        """Such as `{"Stealth of Ada and Bo": "9 or 12"}`. Those with the same options share an entry."""
        owners: dict[tuple[str, str], list[str]] = {}
        for (what, whose), offers in self._offered.items():
            spelled = _spelled(dict.fromkeys(option for options in offers for option in options))
            owners.setdefault((what, spelled), []).extend([whose] if whose else [])
        return {
            f"{what} of {listed(sorted(names))}" if names else what: spelled
            for (what, spelled), names in owners.items()
        }


def _spelled(options: Iterable[object]) -> str:
    """Options for people to read.

    >>> _spelled([None, 10, 11, 9, 14]), _spelled([False, True]), _spelled([(), ("silent", "stinky")])
    ('unset, 9 to 11 or 14', 'no or yes', 'none or silent + stinky')
    """
    words, runs = [], list[list[float]]()
    for option in options:
        if isinstance(option, bool):
            words.append("yes" if option else "no")
        elif isinstance(option, int | float):
            runs.append([option])
        elif isinstance(option, tuple):
            words.append(" + ".join(map(str, option)) or "none")
        else:
            words.append("unset" if option is None else str(option))
    joined: list[list[float]] = []
    for run in sorted(runs):
        if joined and joined[-1][-1] + 1 == run[0]:
            joined[-1] += run
        else:
            joined.append(run)
    for run in joined:
        words += [f"{run[0]:g} to {run[-1]:g}"] if len(run) > 2 else [f"{number:g}" for number in run]
    return listed(words, "or")


@dataclass(frozen=True, slots=True)
class Draw:
    """Where a builder gets every choice. It lists the simplest option first, so that cases shrink."""

    _choose: Callable[[int], int]
    _readings: Mapping[str, str]
    _bounds: Bounds
    wide: bool
    _whose: str = ""

    def of(self, name: str) -> "Draw":
        """For one person's numbers, since a small world may vary them for some people and not others."""
        return self if self.wide else Draw(self._choose, self._readings, self._bounds, False, name)

    def pick(self, what: str, small: Sequence[T], wide: Sequence[T] | None = None) -> T:
        """One of `small` in a small world; in the wide one, one of `wide` if that is given."""
        options = wide if self.wide and wide is not None else small
        if len(options) > 1 or wide is None:
            self._bounds.offer(what, options, self._whose)
        return self.among(options)

    def headcount(self, what: str, small: Sequence[int], wide: Sequence[int]) -> int:
        """Like `pick`, but a bound even where there is no choice."""
        return self.pick(what, wide if self.wide else small)

    def among(self, options: Sequence[T]) -> T:
        """One of some options that depend on the case so far, and so set no bound of their own."""
        return options[self._choose(len(options)) if len(options) > 1 else 0]

    def flag(self, what: str, small: Sequence[bool] = (False, True)) -> bool:
        return self.pick(what, small, (False, True))

    def gurps_readings(self, **ranging: tuple[str, ...]) -> gurps.Readings:
        """The readings asked for. One that nobody chose takes its default, or each option in `ranging`."""
        return self._chosen(gurps.Readings, gurps.READINGS, ranging)

    def noir_readings(self) -> sword_noir.Readings:
        return self._chosen(sword_noir.Readings, sword_noir.READINGS, {})

    def _chosen(
        self, make: Callable[..., T], known: Iterable[Reading], ranging: Mapping[str, tuple[str, ...]]
    ) -> T:
        chosen = {each.name: self._readings[each.name] for each in known if each.name in self._readings}
        for name, options in ranging.items():
            chosen[name] = self.pick(name, (chosen[name],) if name in chosen else options)
        return make(**chosen)


def every_draw(readings: Mapping[str, str], bounds: Bounds) -> Iterator[Draw]:
    """An odometer over a builder's choices. Each draw must be used up before the next is asked for."""
    wheels: list[tuple[int, int]] = []
    turned = 0

    def choose(size: int) -> int:
        nonlocal turned
        if turned == len(wheels):
            wheels.append((0, size))
        turned += 1
        return wheels[turned - 1][0]

    draw = Draw(choose, readings, bounds, wide=False)
    while True:
        turned = 0
        yield draw
        while wheels and wheels[-1][0] == wheels[-1][1] - 1:
            wheels.pop()
        if not wheels:
            return
        wheels[-1] = wheels[-1][0] + 1, wheels[-1][1]


def around(usual: int, low: int, high: int) -> tuple[int, ...]:
    """The numbers from `low` to `high`, those nearest to `usual` first."""
    return tuple(sorted(range(low, high + 1), key=lambda number: abs(number - usual)))
