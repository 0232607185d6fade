"""Case files: read one, run it, and write one."""

from turnorder.cases.case import Case, GurpsCase, NoirCase
from turnorder.cases.casebook import casebook
from turnorder.cases.reading import read_case
from turnorder.cases.recording import recorded
from turnorder.cases.running import Result, run
from turnorder.cases.supply import MissingRoll
from turnorder.cases.writing import write_case

__all__ = [
    "Case",
    "GurpsCase",
    "MissingRoll",
    "NoirCase",
    "Result",
    "casebook",
    "read_case",
    "recorded",
    "run",
    "write_case",
]
