"""Who moved between two runs, from what to what, and why."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.base.text import points_text
from grader.base.values.change import Change
from grader.base.values.grade import Grade, RunSettings
from grader.base.values.results import Results
from grader.classroom.reports.tables import score_text


@dataclass(frozen=True)
class Move:
    """One row of the table of who moved, as it is printed."""

    student: str
    before: str
    after: str
    why: str


def moves(old: Results, new: Results) -> list[Move]:
    """The students whose score differs between two runs.

    It includes those whose score stands while the automatic one under it, or their place on the review list, changed.
    """
    before, found = {grade.student: grade for grade in old.grades}, []
    for grade in new.grades:
        earlier = before.pop(grade.student, None)
        if not earlier:
            found.append(Move(grade.student, "-", _standing(grade), "New in this run."))
        elif _standing(earlier) != _standing(grade):
            causes = list(_causes(earlier, grade, earlier.run or old.run, grade.run or new.run))
            if not causes and earlier.automatic_score != grade.automatic_score:
                causes = ["The same program got other verdicts this time."]
            why = " ".join([*causes, *_effects(earlier, grade)]) or "Nothing is left to review."
            found.append(Move(grade.student, _standing(earlier), _standing(grade), why))
    groups = {member.student: grade for grade in new.grades for member in grade.origin.members or ()}
    for name, grade in before.items():
        if name in groups:
            why = f"A member of {groups[name].student}."
            found.append(Move(name, _standing(grade), _standing(groups[name]), why))
        else:
            found.append(Move(name, _standing(grade), "-", "Dropped from the results."))
    return found


def _standing(grade: Grade) -> str:
    """The score as the table shows it, such as "85 (automatic 70, review)"."""
    remarks = []
    if grade.automatic_score != grade.score:
        remarks.append(f"automatic {score_text(grade.automatic_score)}")
    if grade.status == "review":
        remarks.append("review")
    if any(item.mark for item in grade.to_mark):
        remarks.append("to mark again")
    return score_text(grade.score) + (f" ({', '.join(remarks)})" if remarks else "")


def _causes(old: Grade, new: Grade, old_run: RunSettings, new_run: RunSettings) -> Iterator[str]:
    """A sentence for each thing that differs between the runs, and may explain the move."""
    if old.automatic_score is None and new.automatic_score is not None:
        yield "The grader no longer fails on it."
    if old.digest != new.digest or bool(old.origin.attempts) != bool(new.origin.attempts):
        yield "The submission changed." if old.origin.attempts else "A submission arrived."
    # A suite's hash takes in every setting that its grader knows, so two versions' hashes always differ.
    same_grader = old_run.grader == new_run.grader
    if old_run.seed != new_run.seed:
        yield f"The seed changed from {old_run.seed} to {new_run.seed}."
    elif same_grader and old_run.suite != new_run.suite:
        yield "The assignment's cases, checks, rules or limits changed."
    elif old.digest == new.digest and 0 < old.cases_run != new.cases_run:
        yield f"It was judged on {new.cases_run:,} cases, and before on {old.cases_run:,}."
    if same_grader and old_run.scheme != new_run.scheme:
        yield "The assignment's scoring changed."
    if not same_grader:
        yield f"The grader changed from {old_run.grader} to {new_run.grader}."
    before, after = ({part.language: part.toolchain for part in one.parts if part.toolchain} for one in (old, new))
    for name in before:
        if after.get(name, before[name]) != before[name]:
            yield f"The toolchain changed from {before[name]} to {after[name]}."
    if _changes(old) != _changes(new):
        yield "The override changed."
    if _marks(old) != _marks(new):
        yield "The marks changed."
    if _penalty(old) != _penalty(new):
        yield f"The late penalty changed from {points_text(_penalty(old))} to {points_text(_penalty(new))}."


def _marks(grade: Grade) -> list[float]:
    return [item.earned for item in grade.rubric if item.mark]


def _penalty(grade: Grade) -> float:
    return grade.lateness.penalty if grade.lateness else 0


def _changes(grade: Grade) -> tuple[Change, ...] | None:
    return grade.override.changes if grade.override else None


def _effects(old: Grade, new: Grade) -> Iterator[str]:
    """The tiers that are gained and lost, and then the new fault or doubts."""
    passed = {tier.title: tier.counts for tier in old.tiers}
    changed = [tier for tier in new.tiers if passed.get(tier.title, tier.counts) != tier.counts and not tier.partly]
    for verb, counts in (("Gains", True), ("Loses", False)):
        tiers = [tier for tier in changed if tier.counts == counts]
        names = [f"{points_text(tier.points)}" if new.gated else f'"{tier.title}"' for tier in tiers]
        if names:
            yield f"{verb} {', '.join(names)}."
    earned = {tier.title: tier.earned for tier in old.tiers}
    for tier in new.tiers:
        if tier.partly and earned.get(tier.title, tier.earned) != tier.earned:
            yield f'"{tier.title}" earns {points_text(tier.earned)}, and earned {points_text(earned[tier.title])}.'
    known = {doubt.code for doubt in old.review}
    doubts = [doubt.message for doubt in new.review if doubt.code not in known]
    has_dropped = (new.automatic_score or 0) < (old.automatic_score or 0)
    if has_dropped and new.problems and not doubts:
        earlier = {problem.headline for problem in old.problems}
        yield next((problem for problem in new.problems if problem.headline not in earlier), new.problems[0]).headline
    yield from doubts
