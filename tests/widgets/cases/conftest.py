import pytest

from tests.widgets.driver import Driver
from turnorder_widgets import Casebook
from turnorder_widgets.parts.links import ORIGIN_VARIABLE


@pytest.fixture
def visit(tmp_path, monkeypatch):
    """Opens /cases with these parameters in its address."""
    monkeypatch.setenv(ORIGIN_VARIABLE, "http://127.0.0.1:8866")
    return lambda **link: Driver(Casebook(link=link, drafts=tmp_path / "cases"))


@pytest.fixture
def uncompared(monkeypatch):
    """With no event loop each edit would wait for its comparison, which is most of the time taken."""
    monkeypatch.setattr("turnorder_widgets.cases.open_case.compare", lambda *_: None)
