"""The two pages."""

from collections.abc import Mapping
from functools import partial
from urllib.parse import quote

from grader.domain.grade import Grade
from grader.domain.results import Results
from grader.reporting.html.cases import show
from grader.reporting.html.class_rows import filters, rows
from grader.reporting.html.distribution import distribution, figures
from grader.reporting.html.ladder import ladder
from grader.reporting.html.marked_source import listings
from grader.reporting.html.mistakes import mistakes
from grader.reporting.html.rendering import render
from grader.reporting.marking import deadline_notes, score_lines, still_to_mark, unmarked
from grader.reporting.phrases import late_note, rule_text
from grader.reporting.replaying import by_command, for_student
from grader.reporting.review_list import review_list


def class_page(results: Results, links: Mapping[str, str]) -> str:
    """`links` gives the path of each student's page, relative to this one and not yet quoted for a URL."""
    bars, shared = distribution(results.grades), mistakes(results.grades)
    choices = filters(results.grades, bars, shared)
    return render(
        "class",
        scripted=True,
        results=results,
        links={student: quote(path, errors="surrogateescape") for student, path in links.items()},
        review=review_list(results),
        to_mark=[(grade, still_to_mark(grade)) for grade in unmarked(results)],
        figures=figures(results.grades),
        bars=bars,
        mistakes=[(m, show(m.problem, partial(by_command, results.replays.get(m.shown.student, "")))) for m in shared],
        filters=choices,
        rows=rows(results.grades, choices),
    )


def student_page(results: Results, grade: Grade) -> str:
    """One file to hand back, with nothing in it of anyone else."""
    own = results.alone(grade)
    replay = partial(for_student, own.seed)
    files, anchors = listings(grade)
    return render(
        "student",
        results=own,
        grade=grade,
        rungs=ladder(grade, replay),
        rules=[(rule_text(p.rule, grade), show(p, replay)) for p in grade.problems if p.rule],
        advice=[show(problem, replay) for problem in grade.advice],
        late_note=late_note(grade),
        deadline_notes=deadline_notes(grade),
        score_lines=score_lines(grade),
        notes=grade.notes_for_student,
        files=files,
        anchors=anchors,
    )
