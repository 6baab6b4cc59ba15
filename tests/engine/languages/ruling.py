"""Holding source text to one rule, with no program run."""

from textwrap import dedent

from grader.base.values.submission import Source
from grader.base.values.suite import SourceRule
from grader.engine.languages.protocol import language
from grader.engine.languages.rules import breaches


def findings(files, starter="", **lists):
    """The first file is the entry point."""
    name = "java" if next(iter(files)).endswith(".java") else "python"
    sources = [Source(path, name, dedent(text)) for path, text in files.items()]
    rule = SourceRule(0, name, starter=dedent(starter), **{key: tuple(names) for key, names in lists.items()})
    found = breaches([rule], language(name).outline(sources), sources[0])
    return [finding for breach in found for finding in breach.findings]


def lines(files, **lists):
    return sorted({finding.line for finding in findings(files, **lists)})
