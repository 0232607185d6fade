"""What checking every claim under the default readings last found, so that a page can show it at once.

`python -m tests.docs.claims_page` writes the record, and the tests fail if a fresh check disagrees with it.
"""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from turnorder.claims.catalogue import CLAIMS
from turnorder.claims.report import Report, Search

FILE = "record.json"


@dataclass(frozen=True, slots=True)
class Record:
    reports: dict[str, Report]
    proofs: dict[str, list[str]]
    """By claim, the statements about its arithmetic that CrossHair confirmed on every path."""


@cache
def record() -> Record:
    kept = json.loads((files(__package__) / FILE).read_text(encoding="utf-8"))
    reports = {}
    for claim in CLAIMS:
        if found := kept["reports"].get(claim.id):
            methods = tuple(Search(**each) for each in found.pop("methods"))
            reports[claim.id] = Report(
                claim.id, claim.statement, claim.rules, claim.expected, {}, methods, **found
            )
    return Record(reports, kept["proofs"])
