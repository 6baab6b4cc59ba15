"""Trying a language's whole toolchain on a small program."""

from grader.base.errors import GraderFault
from grader.base.values.case import Input
from grader.base.values.limits import Limits
from grader.base.values.suite import Suite, Target
from grader.engine.judging.job import Job
from grader.engine.judging.one_case import run_once
from grader.engine.languages.protocol import BuildFailure, language
from grader.engine.sandbox.isolation import Isolation


def self_test(name: str, isolation: Isolation) -> str:
    """Builds and runs a program that repeats what is typed, and returns the toolchain's version. Raises GraderFault."""
    suite = Suite(Target("Echo", (name,)), (), None, (), Limits(), 0)
    try:
        _, transcript = run_once(Job((language(name).echo,), (), suite), Input(answers=["ready"]), isolation)
    except BuildFailure as failure:
        raise GraderFault(f"a test program does not build: {failure.finding.message}") from None
    if transcript.output.strip() != "ready":
        raise GraderFault(f"a test program does not run: {transcript.crash or transcript.errors or transcript.ending}")
    return language(name).version()
