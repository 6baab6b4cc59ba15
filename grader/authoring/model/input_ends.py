"""Finding the inputs that a model program reads to their end. Those inputs then end for every program."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from grader.authoring.model.runs import Unreliable
from grader.base.values.case import Input
from grader.base.values.submission import Source
from grader.base.values.suite import Suite
from grader.base.values.transcript import Transcript
from grader.engine.judging.entry_choice import NoProgram
from grader.engine.judging.input_end import squeezed
from grader.engine.languages.protocol import BuildFailure
from grader.engine.languages.registry import traits

RunModel = Callable[[Mapping[str, Input]], dict[str, Transcript]]
"""A function that runs the model on inputs. Both they and the runs go by the inputs' keys."""

_SAMPLED_IN_A_GROUP = 20


@dataclass(frozen=True)
class RunsAtTheEnd:
    """The model's runs, with the end of the input, wherever it had wanted more. It `finished` there, or `failed`."""

    finished: dict[str, Transcript]
    failed: dict[str, Transcript]


def offer_the_end(run_model: RunModel, inputs: Mapping[str, Input], runs: Mapping[str, Transcript]) -> RunsAtTheEnd:
    """Runs the model again wherever it wanted more input, this time with an input that ends."""
    waiting = {key: replace(inputs[key], ends=True) for key, run in runs.items() if _waits(inputs[key], run)}
    try:
        ended = run_model(waiting) if waiting else {}
    except Unreliable as fault:
        if not fault.runs[0].limit:
            raise
        return RunsAtTheEnd({}, dict.fromkeys(waiting, fault.runs[0]))
    finished = {key: run for key, run in ended.items() if run.ending == "exited"}
    return RunsAtTheEnd(finished, {key: run for key, run in ended.items() if key not in finished})


def _waits(given: Input, run: Transcript) -> bool:
    """Whether the run wanted more input. A game does not count, since its player ends the input."""
    return run.ending == "wants-input" and not given.player


def misread_input(run_model: RunModel, inputs: Mapping[str, Input], runs: Mapping[str, Transcript]) -> str | None:
    """The key of an input whose answers the model leaves unread only because they are not typed ahead."""
    unread = [key for key, run in runs.items() if len(run.answers) < len(inputs[key].answers)]
    from_files = {key: inputs[key].from_a_file() for key in _sample(unread) if not inputs[key].player}
    if not from_files:
        return None
    for key, run in run_model(from_files).items():
        if squeezed(run) != squeezed(runs[key]):
            return key
    return None


def unrecorded_inputs(suite: Suite, recorded: Mapping[str, Input]) -> list[dict[str, Input]]:
    """For each group with typed answers, the inputs that the model is not run on for the sake of its output."""
    groups = [group for group in suite.groups if group.checks and any(case.input.answers for case in group.cases)]
    keyed = ({case.input.key(): case.input for case in group.cases} for group in groups)
    remaining = ({key: given for key, given in inputs.items() if key not in recorded} for inputs in keyed)
    return [inputs for inputs in remaining if inputs]


def may_notice_the_end(sources: Sequence[Source]) -> bool:
    """Whether the source has a sign of testing for the end of its input. Without one, no run is needed."""
    return any(re.search(traits(source.language).may_notice_the_end, source.text) for source in sources)


def read_to_the_end(run_model: RunModel, groups: Sequence[Mapping[str, Input]]) -> set[str]:
    """The keys of the inputs at whose end the model finishes.

    Most models never get there, which a sample of each group shows. A model that cannot be run tells nothing: these
    cases do not depend on it, and `grader verify` reports it.
    """

    def tried(inputs: Mapping[str, Input]) -> set[str]:
        return set(offer_the_end(run_model, inputs, run_model(inputs)).finished)

    everything = {key: given for inputs in groups for key, given in inputs.items()}
    sample = {key: everything[key] for inputs in groups for key in _sample(list(inputs))}
    found: set[str] = set()
    with suppress(NoProgram, BuildFailure, Unreliable):
        found = tried(sample)
        if found and len(sample) < len(everything):
            found = tried(everything)
    return found


def _sample(keys: list[str]) -> list[str]:
    return keys[:: max(1, len(keys) // _SAMPLED_IN_A_GROUP)]


def with_ends(suite: Suite, keys: set[str]) -> Suite:
    """The suite in which the inputs with these keys end."""
    if not keys:
        return suite
    groups = []
    for group in suite.groups:
        cases = (
            replace(case, input=replace(case.input, ends=True)) if case.input.key() in keys else case
            for case in group.cases
        )
        groups.append(replace(group, cases=tuple(cases)))
    return replace(suite, groups=tuple(groups))
