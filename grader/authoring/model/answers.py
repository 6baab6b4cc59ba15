"""Making a part's suite, and completing it with the model program's answers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import zip_longest
from pathlib import Path

from grader.authoring.assignment.compiling import compile_suite
from grader.authoring.assignment.parts import Part
from grader.authoring.model import input_ends
from grader.authoring.model.given import owed_classes, supplies_for
from grader.authoring.model.hidden_cases import with_hidden_cases_apart
from grader.authoring.model.prompted_input import with_prompted_input_typed
from grader.authoring.model.recording import Recording
from grader.authoring.model.runs import Unreliable, run_each_once, run_model
from grader.authoring.model.sources import model_job
from grader.base.errors import InputError
from grader.base.keys.document import Place, quote
from grader.base.values.case import BadInput, Input
from grader.base.values.finding import Finding
from grader.base.values.limits import Limits
from grader.base.values.suite import Comparison, Suite, Target
from grader.base.values.transcript import Transcript
from grader.engine.checks.checker import why_stopped
from grader.engine.comparing.output import ignored
from grader.engine.comparing.turns import lines_of, printed, with_last_words
from grader.engine.judging.entry_choice import NoProgram
from grader.engine.judging.input_end import looks_at_input
from grader.engine.judging.job import Job
from grader.engine.kinds.registry import target_for
from grader.engine.languages.protocol import BuildFailure
from grader.engine.languages.registry import traits
from grader.engine.languages.vocabulary import SUFFIXES
from grader.engine.sandbox.permission import own_isolation

_MISREADS = (
    "reads only the input that is already there, and so misses answers that are typed. "
    'Make it read to the end of its input, or give the input as "stdin".'
)


def suite_with_answers(part: Part, seed: int) -> Suite:
    """The part's suite, with all that the checks need from the model program.

    The model is also run to see whether it prompts for its input, and on which inputs it reads to the end.
    """
    suite, model = suite_without_answers(part, seed), part.model
    if not model:
        return with_hidden_cases_apart(suite)
    suite = _with_prompted_input_typed(part, model, suite)
    recording = Recording(part, suite)
    ending: set[str] = set()
    unrecorded = input_ends.unrecorded_inputs(suite, recording.inputs)
    if unrecorded:
        ending |= _read_to_the_end(part, model_job(model, suite), unrecorded)
    if recording.inputs:
        suite, finished = _record(part, model, suite, recording)
        ending |= finished
    return with_hidden_cases_apart(input_ends.with_ends(suite, ending))


def suite_without_answers(part: Part, seed: int) -> Suite:
    """The part's suite as the file describes it. The model is run only for a kind that needs it to list its cases."""
    if part.model:
        part = replace(part, target=replace(part.target, owed=owed_classes(part)))
        suite = compile_suite(part, seed, _ModelsOfPart(part))
    else:
        suite = compile_suite(part, seed)
    return replace(suite, supplies=supplies_for(part, suite.target))


@dataclass(frozen=True)
class _ModelsOfPart:
    """A part's model programs, as the protocol `ModelProgram` offers them to a kind of case."""

    part: Part

    @property
    def target(self) -> Target:
        return self.part.target

    @property
    def provided_data(self) -> Sequence[str]:
        return [file.path for file in self.part.supplies.provided.data]

    def aimed_at(self, target: Target) -> "_ModelsOfPart":
        return _ModelsOfPart(replace(self.part, target=target))

    def survey(self, given: Input) -> Transcript:
        from grader.engine.judging.one_case import run_once

        with self._job(given, self._limits_of_a_survey) as job:
            _, run = run_once(job, given, own_isolation(self.part))
            if run.limit:
                raise Unreliable(given.describe(), run)
            return run

    def runs(self, inputs: Sequence[Input]) -> list[Transcript]:
        """A run on each input, in a sandbox with only the files that its case will have."""
        together: dict[object, list[Input]] = {}
        for given in inputs:
            together.setdefault(target_for(self.target, [given]).files, []).append(given)
        runs: dict[str, Transcript] = {}
        for alike in together.values():
            with self._job(alike[0], self.part.limits) as job:
                runs |= zip(map(Input.key, alike), self._run_each(job, alike), strict=True)
        return [runs[given.key()] for given in inputs]

    def surveys_of_chance(self, inputs: Sequence[Input]) -> list[Transcript]:
        with self._job(inputs[0], self._limits_of_a_survey) as job:
            sources = [source for source in (*job.assembly.sources, *job.suite.target.files) if source.language]
            if not any(re.search(traits(source.language).may_use_chance, source.text) for source in sources):
                return []
            return self._run_each(job, inputs)

    @property
    def _limits_of_a_survey(self) -> Limits:
        limits = self.part.limits
        return replace(limits, cpu=max(limits.cpu, limits.budget), wall=max(limits.wall, 2 * limits.budget))

    def _run_each(self, job: Job, inputs: Sequence[Input]) -> list[Transcript]:
        by_label = {f"{number}/{given.describe()}": given for number, given in enumerate(inputs)}
        runs = run_each_once(job, by_label, own_isolation(self.part))
        return [runs[label] for label in by_label]

    @contextmanager
    def _job(self, given: Input, limits: Limits) -> Iterator[Job]:
        """A job of the model that suits the input. A failure to build or finish it becomes the instructor's fault."""
        model = next((model for model in self.part.every_model if given.suits(SUFFIXES[model.suffix])), None)
        if not model:
            wanted = next(name.title() for name in self.target.languages if given.suits(name))
            advice = f'Name one under "model", or leave {wanted} out of "languages"'
            raise BadInput(f"the cases of this group come from a run of a model program in {wanted}. {advice}.")
        target = target_for(self.part.target, [given])
        no_cases = Suite(target, (), None, (), limits, seed=0, supplies=supplies_for(self.part, target))
        try:
            yield model_job(model, no_cases)
        except (NoProgram, BuildFailure) as obstacle:
            raise _does_not_build(model, obstacle.finding) from None
        except Unreliable as fault:
            label, reason = fault.key.split("/", 1)[-1], why_stopped(fault.runs[0], limits)
            raise BadInput(f'on {quote(label)}, the model program {reason}. Mend it, or raise "limits".') from None


def _does_not_build(model: Path, finding: Finding) -> InputError:
    place = Place(model.parent / finding.file if finding.file else model, finding.line or 1)
    return place.fault(f"the model program does not build.\n{finding.message}")


def _with_prompted_input_typed(part: Part, model: Path, suite: Suite) -> Suite:
    """Types `stdin` where the model prompts. A model that cannot be run is reported later, by `_record`."""

    def run(inputs: Mapping[str, Input]) -> dict[str, Transcript]:
        try:
            return run_each_once(model_job(model, suite), inputs, own_isolation(part))
        except (NoProgram, BuildFailure, Unreliable):
            return {}

    return with_prompted_input_typed(part, suite, run)


def _read_to_the_end(part: Part, job: Job, groups: Sequence[Mapping[str, Input]]) -> set[str]:
    """The keys of the inputs that the model reads to their end. Only its ending matters, so its output may vary."""
    if not input_ends.may_notice_the_end(job.assembly.sources):
        return set()
    run = partial(run_model, job, gist=lambda run: run.ending, isolation=own_isolation(part))
    return input_ends.read_to_the_end(run, groups)


def _record(part: Part, model: Path, suite: Suite, recording: Recording) -> tuple[Suite, set[str]]:
    """The suite with the model's answers, and the keys of the inputs that it read to their end."""
    left_out = Comparison(ignore_lines=tuple(text for group in suite.groups for text in group.comparison.ignore_lines))
    gist = partial(_gist, how=left_out)
    job = model_job(model, suite)
    run = partial(run_model, job, gist=gist, isolation=own_isolation(part))
    try:
        runs = run(recording.inputs)
        if looks_at_input(job.assembly.sources):
            misread = input_ends.misread_input(run, recording.inputs, runs)
            if misread:
                raise recording.fault(misread, _MISREADS)
        at_end = input_ends.offer_the_end(run, recording.inputs, runs)
        return recording.completed(runs | at_end.finished, at_end.failed), set(at_end.finished)
    except (NoProgram, BuildFailure) as obstacle:
        raise _does_not_build(model, obstacle.finding) from None
    except Unreliable as fault:
        if fault.runs[0].limit:
            reason = why_stopped(fault.runs[0], suite.limits)
            raise recording.fault(fault.key, f'{reason}. Mend it, or raise "limits".') from None
        one, other = next(pair for pair in zip_longest(*map(gist, fault.runs), fillvalue="") if pair[0] != pair[1])
        advice = (
            'No right program can match chance: judge it by a check in checker.py, with a "player" for a game. '
            'Or fix its random seed, leave such lines out with "ignore_lines", or state what the case expects.'
        )
        problem = f"does not do the same each time: it gave {quote(one)}, then {quote(other)}"
        raise recording.fault(fault.key, f"{problem}. {advice}") from None


def _gist(run: Transcript, how: Comparison) -> list[str]:
    """The lines that sum up a run, which must be the same each time: its output, files, values and ending."""
    lines = [line for turn in printed(with_last_words(run)) for line in (*lines_of(turn), "") if not ignored(line, how)]
    for name, text in (run.files or {}).items():
        lines += [name, *(line for line in lines_of(text) if not ignored(line, how))]
    lines += (repr(argument.value) for argument in run.arguments if argument.changed)
    return [*lines, *map(repr, run.returned), run.crash.kind if run.crash else f"status {run.status or 0}"]
