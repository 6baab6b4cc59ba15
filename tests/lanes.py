"""Running one program in each lane, without the judging that normally chooses between them."""

from contextlib import closing, contextmanager
from textwrap import dedent

from grader.base.values.call import Call
from grader.base.values.case import Input
from grader.base.values.limits import MB, Limits
from grader.base.values.submission import Source
from grader.base.values.suite import Suite, Target
from grader.engine.judging.entry_choice import choose_entry
from grader.engine.judging.job import Job
from grader.engine.judging.runners import runner_for
from grader.engine.kinds.registry import target_for
from grader.engine.sandbox.probing import choose


class Lanes:
    def __init__(self, runner):
        self.program, self.runner = runner.program, runner
        self.starts = 0

    def terminal(self, input):
        return self.runner.run(input).transcript

    def warm(self, inputs):
        """A transcript for each input, or None where it took the runtime down."""
        transcripts = []
        while rest := inputs[len(transcripts) :]:
            self.starts += 1
            with closing(self.runner.run_many(rest, lambda: 1)) as runs:
                transcripts += [run and run.transcript for run in runs]
        return transcripts


@contextmanager
def lanes_of(job):
    choice = choose_entry(job, choose())
    with runner_for(job, choice.entry, choice.outline, choose()) as runner:
        yield Lanes(runner)


def target_of(program, languages, methods=()):
    """With `methods` it is a class to call, and without, a program to start."""
    return target_for(Target(program, languages), [Input(calls=[Call(method)]) for method in methods])


def lanes(files, methods=(), **limits):
    sources = tuple(
        Source(name, "java" if name.endswith("java") else "python", dedent(text)) for name, text in files.items()
    )
    limits = Limits(**{"cpu": 2, "wall": 3, "memory": 64 * MB, "output": MB // 4, **limits})
    return lanes_of(Job(sources, (), Suite(target_of("Main", ("java", "python"), methods), (), None, (), limits, 1)))


def dialogue(transcript):
    return [(event.stream, event.text) for event in transcript.events]
