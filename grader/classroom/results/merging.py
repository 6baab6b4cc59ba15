"""Merging a new run's grades with those that the output folder already holds."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from grader.base.values.evidence import Doubt
from grader.base.values.grade import Grade
from grader.base.values.results import Results
from grader.base.values.submission import Origin
from grader.classroom.platforms.registry import platform
from grader.classroom.results.overrides.applying import automatic

_NOT_REGRADED = Doubt(
    "not-regraded", "The submission has changed, and the grader failed on the new one. This score is for the old one."
)


def missing(old: Mapping[str, Origin], new: Mapping[str, Origin]) -> list[str]:
    """The earlier students who are not in the new run, or who had handed in and are now only on the roster."""
    now_absent = {name for name, origin in new.items() if not origin.attempts}
    return [name for name, origin in old.items() if name not in new or (origin.attempts and name in now_absent)]


def placeholders(among: Mapping[str, Origin], others: Mapping[str, Origin]) -> set[str]:
    """The absent students `among` one run's who have a hand-in in the `others`, under the platform's name for them."""
    hand_ins = [origin for name, origin in others.items() if origin.attempts and name not in among]
    known = {key for origin in hand_ins for key in _keys(origin)}
    absent = {name: origin for name, origin in among.items() if not origin.attempts and name not in others}
    return {name for name, origin in absent.items() if known & _keys(origin)}


def successors(old: Mapping[str, Origin], new: Mapping[str, Origin]) -> dict[str, str]:
    """The new name of each hand-in whose old one is gone, as a group's may be when another member sends it."""
    names = {sign: name for name, origin in new.items() if origin.attempts for sign in _signs(origin)}
    gone = {name: origin for name, origin in old.items() if name not in new and origin.is_a_hand_in}
    return {name: names[sign] for name, origin in gone.items() for sign in _signs(origin) if sign in names}


def _signs(origin: Origin) -> list[object]:
    return platform(origin.platform).lasting_signs(origin)


def _keys(origin: Origin) -> set[str]:
    name = " ".join(sorted((origin.name or "").replace(",", " ").casefold().split()))
    return {key.casefold() for key in (name, origin.email) if key}


def failures(old: Results, new: Results) -> dict[str, str]:
    """For each student who had a score and got none in the new run, the reason."""
    scored = {grade.student for grade in old.grades if automatic(grade).score is not None}
    return {g.student: g.problems[0].headline for g in new.grades if g.score is None and g.student in scored}


def merge(old: Results, new: Results, kept: Collection[str]) -> Results:
    """The new results, with the old grades of the students in `kept`. Overrides are yet to be applied."""
    fresh = {grade.student: grade for grade in new.grades}
    grades = dict(fresh)
    for grade in old.grades:
        if grade.student in kept:
            run = grade.run or old.run
            grades[grade.student] = replace(_kept(grade, fresh.get(grade.student)), run=None if run == new.run else run)
        elif grade.student in fresh:
            grades[grade.student] = _inheriting(fresh[grade.student], grade)
    mostly_old = 2 * len(kept) > len(grades)
    return replace(
        new,
        grades=tuple(grades[name] for name in sorted(grades, key=lambda name: (name.casefold(), name))),
        replays={name: (old if name in kept else new).replays[name] for name in grades},
        platform=old.platform if mostly_old else new.platform,
    )


def _kept(grade: Grade, failed: Grade | None) -> Grade:
    """An earlier grade that stands. It is in doubt if the new run `failed` on a submission that has changed."""
    if not failed:
        return grade
    base = automatic(grade)
    review = tuple(doubt for doubt in base.review if doubt.code != _NOT_REGRADED.code)
    if failed.digest != grade.digest:
        review += (_NOT_REGRADED,)
    return replace(base, review=review, status="review" if review else "graded", override=grade.override)


def _inheriting(grade: Grade, old: Grade) -> Grade:
    """The new grade, with what an earlier roster told of the student, and the override with what its author saw."""
    own, known = grade.origin, old.origin
    origin = replace(own, name=own.name or known.name, id=own.id or known.id, email=own.email or known.email)
    if not own.person:
        origin = replace(origin, person=known.person, due=own.due or known.due)
    if not own.submitted and grade.digest == old.digest:
        origin = replace(origin, submitted=known.submitted)
    if own.members is None and known.members:
        origin = replace(origin, name=known.name, group=known.group, members=known.members)
    return replace(grade, origin=origin, override=old.override)
