import sys

import pytest

from grader.engine.sandbox.isolation import Isolation


@pytest.fixture
def pipes(monkeypatch):
    """Programs run as on Windows."""
    monkeypatch.setenv("GRADER_PIPES", "1")
    monkeypatch.setattr("tests.lanes.choose", lambda: Isolation("none"))


# In the quick run, test_pipes.py and test_as_on_windows.py stand for the pipes.
_BOTH = ["terminal", pytest.param("pipes", marks=pytest.mark.full)]


@pytest.fixture(params=["pipes"] if sys.platform == "win32" else _BOTH)
def each_connection(request):
    """Runs a test in both ways, or in the one that Windows has."""
    if request.param == "pipes":
        request.getfixturevalue("pipes")


@pytest.fixture(autouse=True)
def _pipes_on_windows(request):
    if sys.platform == "win32":
        request.getfixturevalue("pipes")
