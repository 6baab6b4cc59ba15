"""Trying a language's whole toolchain on a small program."""

from grader.domain.case import Input
from grader.domain.errors import GraderFault
from grader.domain.limits import Limits
from grader.domain.suite import Suite, Target
from grader.judging.job import Job
from grader.judging.one_case import run_once
from grader.languages.protocol import BuildFailure
from grader.languages.registry import language
from grader.sandbox.isolation import Isolation


def self_test(name: str, isolation: Isolation) -> str:
    """The toolchain's version, once a program has said back what was typed."""
    suite = Suite(Target("Echo", (name,)), (), None, (), Limits(), 0)
    try:
        _, transcript = run_once(Job((language(name).echo,), (), suite), Input(answers=["ready"]), isolation)
    except BuildFailure as failure:
        raise GraderFault(f"a test program does not build: {failure.finding.message}") from None
    if transcript.output.strip() != "ready":
        raise GraderFault(f"a test program does not run: {transcript.crash or transcript.errors or transcript.ending}")
    return language(name).version()
