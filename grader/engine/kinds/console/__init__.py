"""The kind of case in which a program is started with arguments, and answered at its console.

keys.py reads its YAML. It uses the plain `Recipe`, and engine/comparing judges its output.
"""

from grader.base.text import shell_words
from grader.base.values.case import Input
from grader.base.values.dialect import Dialect
from grader.engine.kinds.protocol import Kind


class Console(Kind):
    does = "runs a program"
    answer = "output"
    prints = True
    uses_dialect = False

    def arguments(self, input: Input) -> list[str]:
        return list(input.args)

    def given(self, input: Input, dialect: Dialect) -> str:
        return input.describe() if input.args else ""

    def by_hand(self, input: Input, dialect: Dialect) -> str:
        if not input.args:
            return "Start the program."
        return f"Start the program with the arguments: {shell_words(*input.args, windows=False)}"


KIND = Console()
