"""Telling an edit that mends a fault from one that only steps around it.

A program whose faulty function merely speeds it up passes every case once that function is never called, or is always
given 0. The edit that does so lies on a right line, and a hint must not name it.
"""

import re
from collections import Counter
from contextlib import closing
from dataclasses import replace

from grader.base.values.edit import Edit
from grader.base.values.mutation import RunProfile
from grader.engine.languages.protocol import BuildFailure
from grader.engine.mutants.editing import EditKind
from grader.engine.mutants.mutators import Mutator, mutator
from grader.engine.mutants.original import Original
from grader.engine.mutants.program_edits import own_sources
from grader.engine.mutants.sieve import Sieve

_WORD = re.compile(r"[^\W\d]\w*")


def makes_a_constant(program: Original, edit: Edit) -> bool:
    """Whether the edit makes an expression whose variables no longer matter, such as `p[0] - p[0]`."""
    source, tools = program.source_of(edit), _tools(program)
    return tools.constants(edit.applied(source)) > tools.constants(source)


def leaves_a_variable_unread(program: Original, edit: Edit) -> bool:
    """Whether the edit removes the one use of a variable, and so passes by the line that works its value out."""
    source = program.source_of(edit)
    replaced, after = edit.replaced_text(source), edit.applied(source).text
    words = Counter(_WORD.findall(after))
    lone = (word for word in _WORD.findall(replaced) if words[word] == 1 and word not in _WORD.findall(edit.text))
    return any(re.search(rf"\b{word}\s*=(?!=)", after) for word in lone)


def makes_code_dead(program: Original, edit: Edit, profile: RunProfile) -> bool:
    """For an edit that passes every case: whether a statement on another line was run before, and now never is.

    This is measured by making each statement a crash. Where the edited program still passes, it never gets there.
    """
    edited = program.after(edit)
    traps = [trap for trap in _traps(edited) if not trap.shares_a_line_with(edit)]
    sieve = Sieve(edited, profile, traps)
    unreached = {
        (trap.file, trap.line, trap.change)
        for trap in traps
        if sieve.lets_through(trap) and edited.after(trap).passes(profile)
    }
    before = (trap for trap in _traps(program) if (trap.file, trap.line, trap.change) in unreached)
    return any(_is_reached(program, trap, profile) for trap in before)


def _tools(program: Original) -> Mutator:
    tools = mutator(program.choice.entry.source.language)
    assert tools
    return tools


def _traps(program: Original) -> list[Edit]:
    """For each simple statement, an edit that crashes just before it."""
    tools = _tools(program)
    return [
        replace(edit, text=tools.trap.format(edit.replaced_text(source)))
        for source in own_sources(program.job, program.choice)
        for kind, edit in tools.edits(source)
        if kind is EditKind.STATEMENT
    ]


def _is_reached(program: Original, trap: Edit, profile: RunProfile) -> bool:
    """Whether the trap changes any run. The cases that the program fails come first."""
    finder = program.finder
    tasks = finder.in_order()
    try:
        with (
            program.runner(profile) as plain,
            program.after(trap).runner(profile) as trapped,
            closing(finder.runs(plain, tasks, profile)) as plain_runs,
            closing(finder.runs(trapped, tasks, profile)) as trapped_runs,
        ):
            pairs = zip(plain_runs, trapped_runs, strict=True)
            return any(repr(one.transcript) != repr(other.transcript) for (_, one), (_, other) in pairs)
    except BuildFailure:
        return False
