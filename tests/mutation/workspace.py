"""A copy of the spec that mutmut can work on, and the mutants that it leaves there."""

import ast
import json
import shutil
from dataclasses import dataclass
from difflib import unified_diff
from pathlib import Path

from tests.mutation.error_text import is_error_text

ROOT = Path(__file__).parents[2]
PACKAGES = ("gurps", "sword_noir")
TESTS = ("tests/spec/sword_noir", "tests/spec/gurps")
SETTINGS = f"""
[tool.mutmut]
source_paths = ["turnorder"]
also_copy = ["conftest.py"]
only_mutate = {json.dumps([f"turnorder/{package}/*" for package in PACKAGES])}
do_not_mutate = ["*/wording/*", "*/rulings.py"]
pytest_add_cli_args_test_selection = {json.dumps(TESTS)}
track_dependencies = false
use_git_change_detection = false
timeout_constant = 120.0
timeout_multiplier = 3.0

[tool.pytest.ini_options]
pythonpath = ["."]
addopts = "--import-mode=importlib --tb=no --assert=plain --disable-plugin-autoload -p no:cacheprovider"
"""
CONFTEST = """
import pytest
from hypothesis import Phase, settings

from turnorder.gurps.surprise_rules import outcome
from turnorder.sword_noir import engagement

settings.register_profile("mutation", phases=[Phase.explicit, Phase.generate], database=None)
settings.load_profile("mutation")


@pytest.fixture(autouse=True)
def empty_caches():
    for each in (*vars(outcome).values(), *vars(engagement).values()):
        if hasattr(each, "cache_clear"):
            each.cache_clear()
"""
SKIPPED = 34
"""The exit code that tells mutmut to leave a mutant alone."""


class PropertiesAsMethods(ast.NodeTransformer):
    """mutmut passes over decorated functions, and some rules are properties."""

    def visit_FunctionDef(self, node):
        if [ast.unparse(each) for each in node.decorator_list] not in (["property"], ["cached_property"]):
            return node
        name, node.name, node.decorator_list = node.name, f"get_{node.name}", []
        return [node, ast.parse(f"{name} = property(lambda self: self.get_{name}())").body[0]]


def lay_out(folder):
    """mutmut takes module names from paths, so the package goes at the top of the copy."""
    for source, target in (("spec/turnorder", "turnorder"), *((test, test) for test in TESTS)):
        shutil.copytree(ROOT / source, folder / target, ignore=shutil.ignore_patterns("__pycache__"))
    for package in PACKAGES:
        for path in (folder / "turnorder" / package).rglob("*.py"):
            tree = PropertiesAsMethods().visit(ast.parse(path.read_text(encoding="utf-8")))
            path.write_text(ast.unparse(tree), encoding="utf-8")
    (folder / "conftest.py").write_text(CONFTEST, encoding="utf-8")
    (folder / "pyproject.toml").write_text(SETTINGS, encoding="utf-8")


@dataclass
class Mutant:
    name: str
    original: ast.FunctionDef
    mutated: ast.FunctionDef
    is_error_text: bool
    exit_code: int | None
    """That of its test run; None before it has had one."""

    @property
    def builds_a_field(self):
        """Such a function fills the table of fields on import, before a mutant can be switched on."""
        return self.original.returns is not None and ast.unparse(self.original.returns) == "Field"

    def __str__(self):
        diff = unified_diff(*(ast.unparse(each).splitlines() for each in (self.original, self.mutated)), n=0)
        return "\n  ".join([self.name, *(line for line in list(diff)[2:] if line[0] in "+-")])


def records(folder):
    return sorted((folder / "mutants").rglob("*.py.meta"))


def mutants(folder):
    for record in records(folder):
        tree = ast.parse(record.with_suffix("").read_text(encoding="utf-8"))
        functions = {node.name: node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
        for key, exit_code in json.loads(record.read_text(encoding="utf-8"))["exit_code_by_key"].items():
            # mutmut calls them x_function__mutmut_7 and xǁClassǁmethod__mutmut_7.
            name = key.rpartition(".")[2]
            stem = name.partition("__mutmut_")[0]
            original, mutated = functions[f"{stem}__mutmut_orig"], functions[name]
            mutated.name = original.name
            yield Mutant(key, original, mutated, is_error_text(original, mutated), exit_code)


def skip(folder, names):
    for record in records(folder):
        data = json.loads(record.read_text(encoding="utf-8"))
        data["exit_code_by_key"] |= dict.fromkeys(names & data["exit_code_by_key"].keys(), SKIPPED)
        record.write_text(json.dumps(data), encoding="utf-8")
