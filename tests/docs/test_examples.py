"""The examples in the README and the manual run, and their links lead somewhere."""

import doctest
import importlib
import pkgutil
import re
from pathlib import Path

import pytest

import turnorder
from turnorder.cases import read_case, run

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [it for it in PAGES if blocks(it, language)], ids=lambda it: it.name
    )


@pages_with("python")
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for block in blocks(page, "python"):
        if ">>>" in block:
            examples = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert doctest.DocTestRunner(optionflags=FLAGS).run(examples, clear_globs=False).failed == 0
            names = examples.globs
        else:
            exec(compile(block, str(page), "exec"), names)


def test_case_examples():
    cases = [block for page in PAGES for block in blocks(page, "toml") if re.search("^game =", block, re.M)]
    assert cases
    assert [run(read_case(case)).unmet for case in cases] == [()] * len(cases)


def test_links_between_pages():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert [link for link in links if not link.exists()] == []
    assert set(PAGES[1:]) <= {link.resolve() for link in links}


def test_docstring_examples():
    modules = [
        importlib.import_module(it.name) for it in pkgutil.walk_packages(turnorder.__path__, "turnorder.")
    ]
    results = [doctest.testmod(module, optionflags=FLAGS) for module in modules]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0
