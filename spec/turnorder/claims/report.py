"""What a check found, and how it looked."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from html import escape
from textwrap import fill, indent
from typing import Literal

from turnorder.claims.claim import Expected

Verdict = Literal["holds", "refuted", "vacuous"]


@dataclass(frozen=True, slots=True)
class Search:
    """One method's part in a check."""

    method: Literal["exhaustive", "hypothesis"]
    cases: int
    """How many met the precondition. Of fights, a walk counts steps, and Hypothesis whole fights."""
    bounds: Mapping[str, str]
    """The options for each thing that was varied."""
    refuted: bool

    @property
    def finding(self) -> str:
        exhaustive = self.method == "exhaustive"
        if self.refuted:
            return f"refuted by {'case' if exhaustive else 'random try'} {self.cases:,}"
        if not self.cases:
            return f"no {'case within these bounds' if exhaustive else 'random try'} meets its precondition"
        if exhaustive:
            return f"true of all {self.cases:,} cases within these bounds"
        return f"none found in {self.cases:,} tries"

    @property
    def within(self) -> str:
        return "; ".join(f"{what}: {options}" for what, options in self.bounds.items())


class Printed:
    """Shows in a notebook as it does in a terminal."""

    def _repr_html_(self) -> str:
        return f'<pre style="white-space: pre-wrap">{escape(str(self))}</pre>'


@dataclass(frozen=True, repr=False)
class Report(Printed):
    """The verdict on one claim. It shows as the text that `turnorder check` prints."""

    id: str
    statement: str
    rules: tuple[str, ...]
    expected: Expected
    readings: Mapping[str, str]
    """Those that were asked for."""
    methods: tuple[Search, ...]
    counterexample: str | None = None
    """The text of a case file."""
    breach: str | None = None
    """What goes wrong in that case."""

    @property
    def cases(self) -> int:
        return sum(search.cases for search in self.methods)

    @property
    def verdict(self) -> Verdict:
        if self.counterexample is not None:
            return "refuted"
        return "holds" if self.cases else "vacuous"

    def as_json(self) -> dict[str, object]:
        record = {"id": self.id, "verdict": self.verdict, "cases": self.cases, **asdict(self)}
        return {key: value for key, value in record.items() if value is not None}

    def __repr__(self) -> str:
        verdict: str = self.verdict
        if self.expected == "refuted":
            verdict += ", as expected" if verdict == "refuted" else ", though false by default"
        elif verdict != "holds":
            verdict = verdict.upper()
        lines = [f"{self.id}: {verdict}", paragraph(self.statement)]
        for search in self.methods:
            within = f" ({search.within})" if search.method == "exhaustive" else ""
            lines.append(paragraph(f"- {search.method.title()}: {search.finding}{within}.", hang="  "))
        if self.counterexample is not None:
            lines += [paragraph(self.breach or ""), "", indent(self.counterexample.rstrip(), "    ")]
        return "\n".join(lines)


def paragraph(text: str, hang: str = "") -> str:
    return fill(text, 100, initial_indent="  ", subsequent_indent=f"  {hang}", break_on_hyphens=False)
