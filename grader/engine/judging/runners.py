"""The one way from a job's sources to a runner: build the program, and put it in its sandbox with its data files.

Judging, the choice of entry point, replay and the model's runs all come through here, so a program meets the same
files and limits in each.
"""

from contextlib import AbstractContextManager
from dataclasses import replace

from grader.engine.judging.data_files import data_for, provided_in_place, working_folder
from grader.engine.judging.job import Job
from grader.engine.kinds.registry import recipe_for
from grader.engine.languages.protocol import EntryPoint, Outline, Program
from grader.engine.running.runner import SandboxedRunner, open_runner
from grader.engine.sandbox.isolation import Isolation


def runner_for(
    job: Job, entry: EntryPoint, outline: Outline, isolation: Isolation
) -> AbstractContextManager[SandboxedRunner]:
    """Builds the program, and opens a runner for it. Raises BuildFailure when it does not compile."""
    return runner_for_built(job, build(job, entry, isolation), outline, isolation)


def build(job: Job, entry: EntryPoint, isolation: Isolation) -> Program:
    name = entry.source.language
    sources = job.assembly.written_in(name)
    # The entry point was chosen for the whole suite, and a compartment may lack a provided file.
    entry = replace(entry, companions=tuple(source for source in entry.companions if source in sources))
    return recipe_for(job.suite.target, name).build(entry, sources, job.suite.target, isolation)


def runner_for_built(
    job: Job, program: Program, outline: Outline, isolation: Isolation
) -> AbstractContextManager[SandboxedRunner]:
    """Opens a runner for a built program. The `outline` tells which of the data files the program may open."""
    data = data_for(job.data, outline, job.suite)
    provided = provided_in_place(job.suite.supplies.provided.data, outline)
    by_path = {file.path: file.content for file in data} | provided
    beside_the_code = {f"{program.folder}/{path}": content for path, content in by_path.items()}
    program = replace(program, files={**beside_the_code, **program.files})
    in_the_folder = working_folder(data, program.entry.source, outline, provided)
    return open_runner(
        program, job.suite.limits, isolation, in_the_folder, seed=job.suite.seed, checker=job.suite.checker
    )
