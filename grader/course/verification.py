"""What an assignment claims of its model programs and sample submissions, and whether grading bears it out."""

from dataclasses import dataclass, replace
from pathlib import Path

from grader.assignment.expectations import Expectation, read_expectations
from grader.assignment.loading import Assignment
from grader.domain.errors import InputError, suggest
from grader.domain.grade import Grade
from grader.domain.submission import Submission
from grader.intake.hand_ins import read_class, read_submission


@dataclass(frozen=True)
class Claim:
    """`spotless` is asked of model programs: no finding at all, not even an advisory one."""

    submission: Submission
    expected: Expectation
    spotless: bool = False

    def disagreement(self, grade: Grade) -> str | None:
        problems = (*grade.problems, *(grade.advisories if self.spotless else ()))
        findings = [finding for problem in problems for finding in problem.findings]
        why = f": {findings[0].message}" if findings else f": {grade.review[0].message}" if grade.review else ""
        if grade.score != self.expected.score:
            return (
                f"expected {self.expected.score:g}, got {'error' if grade.score is None else f'{grade.score:g}'}{why}"
            )
        if self.expected.status not in (None, grade.status):
            return f"expected the status {self.expected.status}, got {grade.status}{why}"
        if self.expected.finding and self.expected.finding not in (codes := {finding.code for finding in findings}):
            return f"expected the finding {self.expected.finding}, got {', '.join(sorted(codes)) or 'none'}"
        return f"expected no finding{why}" if self.spotless and findings else None


def sample_folder(assignment: Assignment) -> Path:
    """submissions/NAME, beside the folder that holds cases/NAME."""
    return assignment.path.resolve().parent.parent.parent / "submissions" / assignment.name


def claims(assignment: Assignment) -> list[Claim]:
    full = Expectation(score=assignment.scheme.max_score, finding=None, status="graded")
    found = [
        Claim(replace(read_submission(model), student=f"reference/{model.name}"), full, spotless=True)
        for model in assignment.models
    ]
    folder = sample_folder(assignment)
    if (listing := folder / "expected.yaml").is_file():
        expected = read_expectations(listing)
        samples = {sample.student: sample for sample in read_class(folder, assignment.target.program).submissions}
        for name in sorted(expected.keys() ^ samples.keys()):
            if name in expected:
                raise InputError(f'{listing}: there is no sample "{name}". {suggest(name, samples)}')
            raise InputError(f'{listing}: the sample "{name}" has no expected score. Add one.')
        found += (Claim(sample, expected[name]) for name, sample in samples.items())
    if not found:
        raise InputError(f"{assignment.path} has nothing to verify: no model program, and no {listing}.")
    return found
