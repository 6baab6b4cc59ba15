"""The unedited program, from which a worker builds and runs each edit."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from threading import local

from grader.base.values.edit import Edit
from grader.base.values.mutation import RunProfile
from grader.base.values.submission import Source
from grader.engine.judging.entry_choice import Choice, choose_entry
from grader.engine.judging.job import Job
from grader.engine.judging.runners import runner_for
from grader.engine.languages.protocol import BuildFailure
from grader.engine.mutants.failure_finder import FailureFinder
from grader.engine.running.runner import SandboxedRunner
from grader.engine.sandbox.isolation import Isolation

# A cluster's worker may take several jobs at once, each in a thread of its own.
_this_thread = local()


@dataclass(frozen=True)
class Original:
    """A job's program with its entry point chosen, and the `finder` that seeks failures of its edits."""

    job: Job
    choice: Choice
    isolation: Isolation
    finder: FailureFinder

    def source_of(self, edit: Edit) -> Source:
        return next(source for source in self.job.sources if source.path == edit.file)

    def after(self, edit: Edit) -> "Original":
        return self.with_source(edit.applied(self.source_of(edit)))

    def with_source(self, changed: Source) -> "Original":
        """The program with one file's text changed. Its entry point and its data files stay as they were."""
        job = replace(self.job, sources=tuple(changed if one.path == changed.path else one for one in self.job.sources))
        by_path = {source.path: source for source in job.assembly.sources}
        entry = self.choice.entry
        entry = replace(entry, source=by_path.get(entry.source.path, entry.source))
        return replace(self, job=job, choice=replace(self.choice, entry=entry))

    @contextmanager
    def runner(self, profile: RunProfile) -> Iterator[SandboxedRunner]:
        """Builds the program and puts it in its sandbox. Raises BuildFailure."""
        with runner_for(self.job, self.choice.entry, self.choice.outline, self.isolation) as runner:
            yield replace(runner, feeding=profile.feeding)

    def passes(self, profile: RunProfile) -> bool:
        """Whether it builds, and passes every case."""
        try:
            with self.runner(profile) as runner:
                return not self.finder.quickest_failure(runner, profile)
        except BuildFailure:
            return False


def original_of(job: Job, isolation: Isolation) -> Original:
    """A worker keeps the last one from one mutant to the next, and with it the cases that caught the earlier ones."""
    kept: Original | None = getattr(_this_thread, "original", None)
    if kept and kept.job.suite is job.suite and (kept.job.sources, kept.job.data) == (job.sources, job.data):
        return kept
    choice = choose_entry(job, isolation)
    finder = FailureFinder(job.suite.in_language(choice.entry.source.language))
    original = _this_thread.original = Original(job, choice, isolation, finder)
    return original
