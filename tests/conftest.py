import gc
import os
from collections import Counter

import pytest

from grader.engine.languages.java import homes, jdk
from tests import seeded
from tests.programs import adder


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="Run every row of the broad tests, and every seeded example.")


def pytest_configure(config):
    config.addinivalue_line("markers", "full(quick=0): runs only with --full, but for its first `quick` rows")
    seeded.in_full = config.getoption("--full", default=False)
    # As in the command itself. By default, Python would search pytest's many objects for garbage again and again.
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since tests often wait. The grader's limits leave out the wait for a free core."""
    cores = yield
    return cores + 1


def pytest_collection_modifyitems(config, items):
    if config.getoption("--full", default=False):
        return
    rows_seen, kept, left_out = Counter(), [], []
    for item in items:
        test = item.nodeid.partition("[")[0]
        rows_seen[test] += 1
        if any(rows_seen[test] > mark.kwargs.get("quick", 0) for mark in item.iter_markers("full")):
            left_out.append(item)
        else:
            kept.append(item)
    config.hook.pytest_deselected(items=left_out)
    items[:] = kept


@pytest.fixture(scope="session")
def adding(tmp_path_factory):
    """The folder of the small assignment in tests.programs. Tests do not change it."""
    return adder(tmp_path_factory.mktemp("adding") / "adder")


@pytest.fixture
def bytecode_is_kept(monkeypatch):
    """For a test that runs a new copy of the package, which each of its processes would otherwise compile anew."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


@pytest.fixture
def use_jdk(monkeypatch):
    """A function that leaves the grader one JDK, of a release from `least` to `most`. Without one, the test skips."""
    found = homes.installed()
    if named := os.environ.get("GRADER_TEST_NEW_JDK"):
        with monkeypatch.context() as briefly:
            briefly.setenv("GRADER_JDK", named)
            found.append(homes.find())

    def use(least=homes.OLDEST, most=999):
        fitting = [one for one in found if least <= one.feature <= most]
        if not fitting:
            pytest.skip(f"no JDK from {least} to {most} is installed")
        monkeypatch.setenv("GRADER_JDK", str(fitting[0].home))
        jdk.ready.cache_clear()
        return fitting[0]

    yield use
    jdk.ready.cache_clear()


def _releases(least, most, name):
    """The quick run keeps to the JDK that the grader itself would choose."""
    newest = max((one.feature for one in homes.installed()), default=homes.OLDEST)
    return pytest.param((least, most), id=name, marks=() if least <= newest <= most else pytest.mark.full)


@pytest.fixture(params=[_releases(17, 23, "JDK 17 to 23"), _releases(24, 999, "JDK 24+")])
def each_jdk(request, use_jdk):
    """Runs a test on a JDK that has a SecurityManager, and on one that has none."""
    use_jdk(*request.param)
