"""The built-in checks that apply only to calls."""

from types import MappingProxyType

from grader.engine.comparing.endings import wrong_exception
from grader.engine.comparing.question import Findings, Question, if_any
from grader.engine.kinds.calls.arguments import compare_arguments
from grader.engine.kinds.calls.returns import compare_values


def _returns(asked: Question) -> Findings:
    """Checks what the calls return, and any exception that a call must throw instead."""
    finding = compare_values(asked.case.input, asked.wanted.values, asked.transcript, asked.how, asked.dialect)
    return if_any(finding or wrong_exception(asked.case, asked.transcript, asked.dialect))


def _arguments(asked: Question) -> Findings:
    due = [after for after in asked.wanted.arguments if after.in_correct or asked.check == "arguments"]
    if not due:
        return ()
    return if_any(compare_arguments(asked.case.input, due, asked.transcript, asked.how, asked.dialect))


def _outcomes(asked: Question) -> Findings:
    """Finds the first call that is wrong in what it returns or, if it has nothing to return, in what it changes."""
    found = (*_returns(asked), *_arguments(asked))
    return (min(found, key=lambda finding: (finding.doubt, finding.call or 0)),) if found else ()


CHECKS = MappingProxyType({"returns": _returns, "arguments": _arguments, "outcomes": _outcomes})
