"""Mutants of the model that the instructor's own cases catch, so that a student's tests can catch each too."""

import hashlib
import json
import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, zip_longest

from grader.base.disk.cache_folder import usable_cache_folder
from grader.base.disk.whole_files import replacing
from grader.base.values.codec import codec
from grader.base.values.edit import Edit
from grader.base.values.mutation import TryMutant
from grader.engine.judging.entry_choice import choose_entry
from grader.engine.judging.job import Job
from grader.engine.kinds.kind_keys import PlaceOf, WrongProgram
from grader.engine.mutants.baseline import take_baseline
from grader.engine.mutants.edited_runs import try_edits
from grader.engine.mutants.program_edits import edits_of
from grader.engine.sandbox.isolation import Isolation


def caught_mutants(jobs: Sequence[Job], count: int, place_of: PlaceOf, isolation: Isolation) -> list[WrongProgram]:
    """Up to `count` mutants that the cases catch. Finding them is slow, so the answer is cached on the disk.

    Each of the `jobs` has the model, with the cases of one part.
    """
    if not jobs:
        return []
    key = hashlib.sha256(ascii([count, *(job.key("") for job in jobs)]).encode()).hexdigest()[:24]
    path, form = usable_cache_folder() / f"mutants-{key}.json", codec(tuple[WrongProgram, ...])
    with suppress(OSError, TypeError, ValueError):
        return list(form.load(json.loads(path.read_bytes())))
    found = _search(jobs, count, place_of, isolation)
    with suppress(OSError), replacing(path) as file:
        file.write(json.dumps(form.dump(found)).encode())
    return found


def _search(jobs: Sequence[Job], count: int, place_of: PlaceOf, isolation: Isolation) -> list[WrongProgram]:
    trials = []
    for job in jobs:
        choice = choose_entry(job, isolation)
        scored = tuple(group for group in job.suite.in_language(choice.entry.source.language).groups if group.scored)
        baseline = take_baseline(replace(job, suite=replace(job.suite, groups=scored)), choice, isolation)
        trials.append((replace(job, suite=baseline.suite), baseline.profile))

    def is_caught(edit: Edit) -> bool:
        """Whether the mutant builds and fails a case. One that hangs does not count, since each student would wait."""
        for job, profile in trials:
            result = try_edits(
                replace(job, mutation=TryMutant(edit, profile, job.suite.limits.budget)), isolation
            ).mutant
            if result and (result.caught_by or not result.builds):
                return result.builds and not result.was_stopped
        return False

    found = []
    for edit in _spread_over_lines(edits_of(jobs[-1], choice, rare=False), jobs[0].suite.seed):
        place = place_of(next(one for one in jobs[0].sources if one.path == edit.file), edit.line)
        if place and is_caught(edit):
            found.append(WrongProgram(tuple(map(edit.applied, jobs[0].sources)), place))
        if len(found) == count:
            break
    return found


def _spread_over_lines(edits: Sequence[Edit], seed: int) -> list[Edit]:
    """The edits in a random order in which each line has a turn before any has a second."""
    by_line: dict[tuple[str, int], list[Edit]] = {}
    for edit in random.Random(seed).sample(list(edits), len(edits)):
        by_line.setdefault((edit.file, edit.line), []).append(edit)
    return list(filter(None, chain(*zip_longest(*by_line.values()))))
