"""Cases that are as heavy as the limits allow, and heavier. Each is run once, with 1 GB of memory."""

from tests.benchmarks.figures import Figure
from tests.benchmarks.without_browser import _command
from tests.spec.cases.oversized import HEAVY, OVER_BUDGET, SCALED
from tests.widgets.refusals import cap_memory


def heavy(folder):
    def measure(text, status=0):
        (file := folder / "heavy.toml").write_text(text, encoding="utf-8")
        return _command("run", file, status=status, preexec_fn=cap_memory)

    legal = {name: measure(build(), int("expect" in name))[0] for name, build in HEAVY.items()}
    for name, build in SCALED.items():
        (legal[name], memory), (tenth, its_memory) = measure(build(10)), measure(build(1))
        yield Figure(f"{name}, against a tenth the size: time", legal[name], tenth, "s", 12)
        yield Figure("The same: peak memory", memory, its_memory, "MB", 12)
    refused = {name: measure(build(), 2)[0] for name, build in OVER_BUDGET.items()}
    worst, slowest = max(refused, key=refused.get), max(legal, key=legal.get)
    work = f"Slowest refusal by the budget ({worst}), against the slowest case that is played ({slowest})"
    yield Figure(work, refused[worst], legal[slowest], "s", 1.5)
