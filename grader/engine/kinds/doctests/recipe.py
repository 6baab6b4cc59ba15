"""The recipe for doctests, which is that of Python's unit tests with another launcher."""

from pathlib import Path

from grader.base.values.suite import Target
from grader.engine.kinds.unit_tests.python.recipe import PythonTestRecipe


class DoctestRecipe(PythonTestRecipe):
    launcher = Path(__file__).parent / "inside" / "doctest_launcher.py"

    def preloaded(self, target: Target) -> tuple[str, ...]:
        return ("json", "traceback", "enum", "zlib", "importlib.util", "contextlib")

    def sought(self, target: Target) -> str:
        return f"the name {target.program}"


RECIPE = DoctestRecipe("python")
