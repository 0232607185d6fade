"""Runs CrossHair on the contracts, in a process of its own because it patches the interpreter."""

import inspect
import re
import subprocess
import sys

from tests.proofs import contracts

CONFIRMED = "Confirmed over all paths."

_OPTIONS = "--report_all", "--analysis_kind=PEP316", "--per_condition_timeout=300", "--per_path_timeout=60"


def verdicts():
    """By function, all that CrossHair said of it."""
    command = [sys.executable, "-m", "crosshair", "check", *_OPTIONS, contracts.__file__]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    said = re.findall(r"contracts\.py:(\d+): \w+: (.*)", done.stdout)
    assert said, done.stdout + done.stderr

    def about(function):
        lines, first = inspect.getsourcelines(function)
        return [text for line, text in said if first <= int(line) < first + len(lines)]

    return {function: about(function) for function in (*contracts.PROOFS, contracts.untrue)}


def proved(verdicts):
    """By claim, the statements that were confirmed on every path."""
    statements = {}
    for function, claim in contracts.PROOFS.items():
        if verdicts[function] == [CONFIRMED]:
            statements.setdefault(claim, []).append(contracts.statement(function))
    return statements
