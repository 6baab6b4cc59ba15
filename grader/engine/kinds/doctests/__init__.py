"""The kind of case that runs the examples of one docstring, or one test of an otter notebook.

The examples come from the instructor's copy. Start with exchange.py, which says how they are run and judged.
written_tests.py finds them, keys.py makes cases of them, and inside/ runs them in the sandbox.
"""

from grader.base.values.call import Call
from grader.base.values.case import Case, Input
from grader.base.values.dialect import Dialect
from grader.base.values.finding import Finding
from grader.base.values.transcript import Transcript
from grader.engine.kinds import calls
from grader.engine.kinds.doctests.exchange import Session, faults
from grader.engine.kinds.protocol import Kind
from grader.engine.kinds.recipe import Recipe


class Doctests(Kind):
    does = "runs a doctest"
    each_failure_is_told = True
    calls_in = True
    is_per_language = True
    judges_effects = True
    uses_dialect = False
    # Each case loads the whole program, which for a notebook is all of its work.
    least_patience = 1.5

    def recipe(self, language: str) -> Recipe:
        if language != "python":
            return Recipe(language)
        from grader.engine.kinds.doctests.recipe import RECIPE

        return RECIPE

    def arguments(self, input: Input) -> list[str]:
        """The examples' source, as a call of the launcher's `run`. What they must give stays outside the sandbox."""
        session = Session.of(input)
        sources = [[example.source for example in examples] for examples in session.examples()]
        return calls.KIND.arguments(Input(calls=[Call("run", (session.module, session.question, sources))]))

    def verdict(self, case: Case, transcript: Transcript, dialect: Dialect) -> tuple[Finding, ...]:
        return faults(case.input, transcript)

    def given(self, input: Input, dialect: Dialect) -> str:
        return ""

    def telltale_texts(self, input: Input) -> list[str]:
        return list(Session.of(input).texts)

    def by_hand(self, input: Input, dialect: Dialect) -> str:
        return "\n".join(["Load the program in Python, and try:", *Session.of(input).texts])


KIND = Doctests()
