"""`grader verify`: grading an assignment's models and sample submissions, to see that each gets what it must."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from grader.authoring.assignment.loading import Assignment
from grader.authoring.expectations import Expectation, read_expectations
from grader.authoring.model.sources import read_model
from grader.authoring.suite_warnings import warn_about
from grader.authoring.suites import build_suites
from grader.base.errors import InputError, suggest
from grader.base.values.grade import Grade
from grader.base.values.submission import Submission
from grader.engine.grading import Grader, Progress
from grader.engine.hand_in.submission import read_samples
from grader.engine.sandbox.permission import Warn, isolation
from grader.engine.workers.machine import machine_size
from grader.engine.workers.pool import Pool


@dataclass(frozen=True)
class Claim:
    """The claim that a program gets a certain grade.

    `spotless` is asked of model programs: no finding at all, not even an advisory one. A model is graded only on the
    `parts` that it is for, given by their indices.
    """

    submission: Submission
    expected: Expectation
    spotless: bool = False
    parts: tuple[int, ...] | None = None

    def grader(self, whole: Grader) -> Grader:
        """The grader for this claim: the whole assignment's, or one for only the model's parts."""
        if self.parts is None:
            return whole
        # The model is known to be meant for these parts, whatever its file is called.
        own = (whole.suites[index] for index in self.parts)
        suites = tuple(replace(suite, target=replace(suite.target, other_programs=())) for suite in own)
        scheme = whole.scheme.of_groups({group.name for suite in suites for group in suite.groups})
        return replace(whole, suites=suites, scheme=scheme)

    def disagreement(self, grade: Grade) -> str | None:
        """How the grade differs from the claim, or None if it bears the claim out."""
        problems = (*grade.problems, *(grade.advisories if self.spotless else ()))
        findings = [finding for problem in problems for finding in problem.findings]
        reasons = [*(finding.message for finding in findings), *(doubt.message for doubt in grade.review)]
        why = f": {reasons[0]}" if reasons else ""
        if grade.score != self.expected.score:
            got = "error" if grade.score is None else f"{grade.score:g}"
            return f"expected {self.expected.score:g}, got {got}{why}"
        if self.expected.status not in (None, grade.status):
            return f"expected the status {self.expected.status}, got {grade.status}{why}"
        codes = {finding.code for finding in findings}
        if self.expected.finding and self.expected.finding not in codes:
            return f"expected the finding {self.expected.finding}, got {', '.join(sorted(codes)) or 'none'}"
        return f"expected no finding{why}" if self.spotless and findings else None


@dataclass(frozen=True)
class CheckedClaim:
    """The outcome of one claim. `disagreement` is None if the grade bore it out."""

    assignment: str
    program: str
    expected: float
    disagreement: str | None


def verify_all(
    assignments: Sequence[Assignment], seed: int, jobs: int | None, warn: Warn, progress: Progress, *, no_sandbox: bool
) -> Iterator[CheckedClaim]:
    """Grades the models and samples of each assignment, and yields the outcome of each claim."""
    # Every file is read first, so that a mistake in the last does not wait for the others to be graded.
    work = [(assignment, build_suites(assignment, seed), claims(assignment)) for assignment in assignments]
    for assignment, suites, claimed in work:
        warn_about(assignment, suites, warn)
        sandbox = isolation(assignment, sample_folder(assignment), warn=warn, waived=no_sandbox)
        whole = Grader(suites, assignment.scheme, Pool(sandbox, jobs or machine_size()))
        grades: list[Grade] = []
        with progress(f"Verifying {assignment.name}", len(claimed)) as advance:
            for _, same_parts in groupby(claimed, key=lambda claim: claim.parts):
                batch = list(same_parts)
                grades += batch[0].grader(whole).grade([claim.submission for claim in batch], advance)
        for claim, grade in zip(claimed, grades, strict=True):
            yield CheckedClaim(assignment.name, grade.student, claim.expected.score, claim.disagreement(grade))


def sample_folder(assignment: Assignment) -> Path:
    """The folder of an assignment's samples: submissions/NAME, in the folder that holds cases/NAME."""
    return assignment.path.resolve().parent.parent.parent / "submissions" / assignment.name


def claims(assignment: Assignment) -> list[Claim]:
    """An assignment's claims: full marks for each model program, and for each sample what expected.yaml says."""
    found = list(_claims_of_models(assignment))
    folder = sample_folder(assignment)
    listing = folder / "expected.yaml"
    if listing.is_file():
        expected = read_expectations(listing)
        samples = read_samples(folder)
        for name in sorted(expected.keys() ^ samples.keys()):
            if name in expected:
                raise InputError(f'{listing}: there is no sample "{name}". {suggest(name, samples)}')
            raise InputError(f'{listing}: the sample "{name}" has no expected score. Add one.')
        found += (Claim(sample, expected[name]) for name, sample in samples.items())
    if not found:
        raise InputError(f"{assignment.path} has nothing to verify: no model program, and no {listing}.")
    return found


def _claims_of_models(assignment: Assignment) -> Iterator[Claim]:
    models = dict.fromkeys(model for part in assignment.parts_with_cases for model in part.models)
    names = [model.name for model in models]
    for model in models:
        parts = {index: part for index, part in enumerate(assignment.parts_with_cases) if model in part.models}
        given = [file for part in parts.values() for file in (*part.supplies.provided.sources, *part.target.files)]
        name = model.name if names.count(model.name) == 1 else f"{model.parent.name}/{model.name}"
        scheme = assignment.scheme.of_groups({plan.name for part in parts.values() for plan in part.groups})
        yield Claim(
            replace(read_model(model, given), student=f"reference/{name}"),
            Expectation(score=scheme.max_score, finding=None, status="graded"),
            spotless=True,
            parts=tuple(parts) if len(parts) < len(assignment.parts) else None,
        )
