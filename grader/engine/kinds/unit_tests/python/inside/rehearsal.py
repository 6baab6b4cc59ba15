"""Runs pytest once, on no tests. The warm lane imports this before it forks its cases.

Each case then finds pytest's parts imported and its patterns compiled, which is a third of the time of a short run.
"""

import io
import os
from contextlib import redirect_stdout

import pytest

_HERE = os.path.dirname(__file__)

# A course's plugins must be loaded by the run that uses them.
os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
with redirect_stdout(io.StringIO()):
    plugins = (f"-pno:{name}" for name in ("cacheprovider", "stepwise", "faulthandler", "debugging"))
    pytest.main([_HERE, f"--rootdir={_HERE}", "-c", os.devnull, "--noconftest", "--capture=no", *plugins])
del os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"]
