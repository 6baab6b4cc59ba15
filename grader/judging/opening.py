"""Putting a built program in its sandbox, with the hand-in's data files."""

from contextlib import AbstractContextManager
from dataclasses import replace

from grader.judging.data_files import used_data, working_folder
from grader.judging.job import Job
from grader.languages.protocol import Outline, Program
from grader.running.runner import SandboxedRunner, open_runner
from grader.sandbox.isolation import Isolation


def open_program(
    job: Job, program: Program, outline: Outline, isolation: Isolation
) -> AbstractContextManager[SandboxedRunner]:
    data = used_data(job.data, outline, job.suite)
    beside_the_code = {f"{program.folder}/{file.path}": file.content for file in data}
    program = replace(program, files={**beside_the_code, **program.files})
    return open_runner(program, job.suite.limits, isolation, working_folder(data, program.entry.source, outline))
