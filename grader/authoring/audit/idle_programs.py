"""Programs that do no work, and what they earn."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from grader.authoring.assignment.parts import Part
from grader.authoring.model.given import starters
from grader.authoring.safeguards.no_work import idle_program
from grader.base.errors import GraderFault
from grader.base.values.audit import Idleness, IdleScore
from grader.base.values.case import Case
from grader.base.values.evidence import Evidence
from grader.base.values.idle_script import IdleScript
from grader.base.values.scheme import Scheme
from grader.base.values.submission import Source, Submission
from grader.base.values.suite import Suite
from grader.base.values.transcript import Event, Transcript
from grader.engine.grading import Grader
from grader.engine.kinds.model_answers import results_by_method
from grader.engine.languages.registry import NAMES, traits
from grader.engine.mutants.mutators import mutator
from grader.engine.scoring.parts import joined
from grader.engine.scoring.tiers import points, tier_results
from grader.engine.workers.protocol import Workers

_Sources = tuple[Source, ...]


def idle_evidence(
    part: Part, suite: Suite, model: _Sources, runs: Mapping[str, Transcript], workers: Workers
) -> dict[Idleness, Evidence]:
    """`runs` are the model's, by case. Of the programs that are idle in one way, the one that earns most is given."""
    programs = list(_programs(part, suite, model, runs))
    any_language = replace(suite, target=replace(suite.target, languages=NAMES))
    grader = Grader((any_language,), part.scheme, workers)
    found = dict(grader.evidence([job for _, sources in programs for job in grader.jobs_for(Submission("", sources))]))
    best: dict[Idleness, Evidence] = {}
    for index, (does, _) in enumerate(programs):
        if found[index].error:
            raise GraderFault(f"an idle program could not be graded. {found[index].error}")
        if does not in best or points(part.scheme, found[index]) > points(part.scheme, best[does]):
            best[does] = found[index]
    return best


def idle_scores(scheme: Scheme, by_part: Sequence[Mapping[Idleness, Evidence]]) -> Iterator[IdleScore]:
    """Only the cases count: not `attempt_points`, which an instructor gives on purpose, nor the source rules."""
    for does in dict.fromkeys(does for found in by_part for does in found):
        evidence = joined([found[does] for found in by_part if does in found])
        earned = tuple(tier.title for tier in tier_results(scheme, evidence) if tier.earned)
        yield IdleScore(does, points(scheme, evidence), earned)


def _programs(
    part: Part, suite: Suite, model: _Sources, runs: Mapping[str, Transcript]
) -> Iterator[tuple[Idleness, _Sources]]:
    cases = [case for group in suite.groups for case in group.cases]
    answers = [(case, runs.get(case.id) or _as_stated(case)) for case in cases]
    commonest = _commonest(answers)
    scripts: dict[Idleness, IdleScript] = {
        "nothing": IdleScript(),
        "echo": IdleScript(events=commonest.events, echoes=True),
        "commonest": commonest,
    }
    for does, script in scripts.items():
        yield does, idle_program(script, suite)
    # An idle program has only the methods that the cases call. A provided file or a test may need the model's others.
    tools = mutator(model[0].language) if model else None
    if tools:
        yield "nothing", tuple(map(tools.hollowed, model))
    # Grading gives an untouched starter 0 without running it. An audit asks what it earns once a comment is added.
    for sources in starters(part):
        yield (
            "starter",
            tuple(replace(one, text=f"{one.text}\n{traits(one.language).comment} touched\n") for one in sources),
        )


def _as_stated(case: Case) -> Transcript:
    """A run that does what the case says is right, for want of a model."""
    typed = [Event("typed", answer) for answer in case.input.answers]
    if not case.wanted:
        return Transcript(tuple(typed))
    lines = [case.wanted.output or "", *(sought.text for sought in case.wanted.sought if not sought.regex)]
    return Transcript((*typed, Event("out", "\n".join(filter(None, lines)) + "\n")), returned=_stated_results(case))


def _stated_results(case: Case) -> tuple[Any, ...]:
    """A value for each call, which is None where the case states none."""
    values = {value.call: value.value for value in case.wanted.values} if case.wanted else {}
    return tuple(map(values.get, range(len(case.input.calls))))


def _commonest(answers: list[tuple[Case, Transcript]]) -> IdleScript:
    """The shortest run with the commonest reply, and the value that each method most often returns."""
    alike = defaultdict[object, list[Transcript]](list)
    values = defaultdict[str, Counter[str]](Counter)
    by_spelling = {}
    for case, run in answers:
        alike[run.reply.output, run.reply.errors, run.status or 0].append(run)
        for method, value in results_by_method(case.input, run):
            values[method][repr(value)] += 1
            by_spelling[repr(value)] = value
    most_alike = max(alike.values(), key=len)
    run = min(most_alike, key=lambda run: len(run.events))
    returns = {method: by_spelling[counts.most_common(1)[0][0]] for method, counts in values.items()}
    return IdleScript(events=run.events, status=run.status or 0, returns=returns)
