"""The wide search: Hypothesis makes the choices, and shrinks any breach that it finds."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from tempfile import TemporaryDirectory
from threading import Lock

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity, configuration, strategies
from hypothesis.errors import Unsatisfiable

from turnorder.claims.claim import UNMET, Breach, Domain
from turnorder.claims.draw import Bounds, Draw

_ONE_AT_A_TIME = Lock()


class _Found(Exception):
    def __init__(self, breach: Breach) -> None:
        self.breach = breach


@cache
def _index(size: int) -> strategies.SearchStrategy[int]:
    return strategies.integers(0, size - 1)


def sample(
    domain: Domain,
    readings: Mapping[str, str],
    bounds: Bounds,
    *,
    tries: int,
    seed: int,
    pulse: Callable[[], None],
) -> tuple[int, Breach | None]:
    """How many cases met the precondition, up to the first breach, and the smallest breach found."""
    met, breached = 0, False

    @strategies.composite
    def breaches(choose: strategies.DrawFn) -> Breach | None:
        nonlocal met, breached
        pulse()
        outcome = domain.sample(Draw(lambda size: choose(_index(size)), readings, bounds, wide=True))
        hypothesis.assume(outcome is not UNMET)
        met += not breached
        breached = breached or isinstance(outcome, Breach)
        return outcome if isinstance(outcome, Breach) else None

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=tries,
        database=None,
        deadline=None,
        derandomize=False,
        phases=(Phase.generate, Phase.shrink),
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @hypothesis.given(breaches())
    def never(breach: Breach | None) -> None:
        if breach is not None:
            raise _Found(breach)

    try:
        with _ONE_AT_A_TIME, _leaving_no_files(), suppress(Unsatisfiable):
            never()
    except _Found as found:
        return met, found.breach
    return met, None


@contextmanager
def _leaving_no_files() -> Iterator[None]:
    """Even with no database, Hypothesis keeps a cache in the working folder unless it is sent elsewhere."""
    home = configuration.storage_directory(intent_to_write=False)
    with TemporaryDirectory(prefix="turnorder-") as scratch:
        configuration.set_hypothesis_home_dir(scratch)
        try:
            yield
        finally:
            # Earlier releases of Hypothesis give the path itself.
            configuration.set_hypothesis_home_dir(str(getattr(home, "path", home)))
