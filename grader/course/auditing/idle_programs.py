"""Programs that do no work, and what they earn."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from grader.assignment.parts import Part
from grader.course.given import starters
from grader.course.grading import Grader
from grader.course.no_work import parrot
from grader.domain.audit import Idleness, IdleScore
from grader.domain.case import Case
from grader.domain.errors import GraderFault
from grader.domain.evidence import Evidence
from grader.domain.parrot import Parrot
from grader.domain.scheme import Scheme
from grader.domain.submission import Source, Submission
from grader.domain.suite import Suite
from grader.domain.transcript import Event, Transcript
from grader.kinds.calls.answers import results_by_method, stated_results
from grader.languages.mutators import mutator
from grader.languages.registry import NAMES, traits
from grader.scoring.parts import joined
from grader.scoring.tiers import points, tier_results
from grader.workers.protocol import Workers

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
    scripts: dict[Idleness, Parrot] = {
        "nothing": Parrot(),
        "echo": Parrot(events=commonest.events, echoes=True),
        "commonest": commonest,
    }
    for does, script in scripts.items():
        yield does, parrot(script, suite)
    # A parrot knows only the methods that the cases call. A provided file or a unit test may need the model's others.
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
    return Transcript((*typed, Event("out", "\n".join(filter(None, lines)) + "\n")), returned=stated_results(case))


def _commonest(answers: list[tuple[Case, Transcript]]) -> Parrot:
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
    return Parrot(events=run.events, status=run.status or 0, returns=returns)
