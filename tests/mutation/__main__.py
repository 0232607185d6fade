"""Run mutmut on the two rules packages: `python -m tests.mutation FOLDER`, with the `mutation` extra.

It works on a copy in FOLDER, since mutmut takes module names from paths, and prints the survivors.
"""

import ast
import json
import shutil
import subprocess
import sys
from collections import Counter
from difflib import unified_diff
from pathlib import Path

from tests.mutation.wording import only_changes_wording

ROOT = Path(__file__).parents[2]
PACKAGES = ("gurps", "sword_noir")
TESTS = ["tests/spec/cases/test_casebook.py", "tests/spec/sword_noir", "tests/spec/gurps"]
SETTINGS = f"""
[tool.mutmut]
source_paths = ["turnorder"]
only_mutate = {json.dumps([f"turnorder/{package}/*" for package in PACKAGES])}
pytest_add_cli_args_test_selection = {json.dumps(TESTS)}

[tool.pytest.ini_options]
pythonpath = ["."]
addopts = "--import-mode=importlib --tb=no --assert=plain"
"""


class PropertiesAsMethods(ast.NodeTransformer):
    """mutmut passes over decorated functions, and some rules are properties."""

    def visit_FunctionDef(self, node):
        if [ast.unparse(each) for each in node.decorator_list] != ["property"]:
            return node
        name, node.name, node.decorator_list = node.name, f"get_{node.name}", []
        return [node, ast.parse(f"{name} = property(lambda self: self.get_{name}())").body[0]]


def lay_out(folder):
    for source, target in (("spec/turnorder", "turnorder"), *((test, test) for test in TESTS)):
        (folder / target).parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if (ROOT / source).is_dir() else shutil.copy)(ROOT / source, folder / target)
    for package in PACKAGES:
        for path in (folder / "turnorder" / package).glob("*.py"):
            tree = PropertiesAsMethods().visit(ast.parse(path.read_text(encoding="utf-8")))
            path.write_text(ast.unparse(tree), encoding="utf-8")
    (folder / "pyproject.toml").write_text(SETTINGS, encoding="utf-8")


def mutants(folder):
    """Each mutant's name, original function, mutated function, and whether a test caught it."""
    for meta in sorted((folder / "mutants").rglob("*.py.meta")):
        tree = ast.parse(meta.with_suffix("").read_text(encoding="utf-8"))
        functions = {node.name: node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
        for key, status in json.loads(meta.read_text(encoding="utf-8"))["exit_code_by_key"].items():
            name = key.rpartition(".")[2]
            original, mutant = functions[f"{name.rpartition('_')[0]}_orig"], functions[name]
            mutant.name = original.name
            # 0 is a pass, 5 and 33 mean that no test reaches it, and None that it was not run.
            yield key, original, mutant, status not in (0, 5, 33, None)


def report(folder):
    tally = Counter()
    for key, original, mutant, killed in mutants(folder):
        if only_changes_wording(original, mutant):
            tally["wording"] += 1
            continue
        tally["killed" if killed else "survived"] += 1
        if not killed:
            diff = unified_diff(*(ast.unparse(each).splitlines() for each in (original, mutant)), n=0)
            print(key, *(line for line in list(diff)[2:] if line[0] in "+-"), sep="\n  ")
    rest = tally["killed"] + tally["survived"]
    print(f"{tally.total()} mutants; {tally['wording']} touch only an explanation or a message.")
    print(f"Of the other {rest}, the tests kill {tally['killed']} ({tally['killed'] / rest:.1%}).")


def main():
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    folder = Path(sys.argv[1])
    if not (folder / "mutants").is_dir():
        lay_out(folder)
        subprocess.run([sys.executable, "-m", "mutmut", "run"], cwd=folder, check=True, stdout=sys.stderr)
    report(folder)


if __name__ == "__main__":
    main()
