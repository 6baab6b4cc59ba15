"""The class page and a student's page, and the values that their templates show. The desk uses the same values."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any
from urllib.parse import quote

from grader.base.values.grade import FailingCase, Grade
from grader.base.values.results import Results
from grader.classroom.pages.cases import instructors_replay, show
from grader.classroom.pages.class_rows import filters, rows
from grader.classroom.pages.distribution import distribution, figures
from grader.classroom.pages.ladder import ladder
from grader.classroom.pages.marked_source import MOST_LINES, listings
from grader.classroom.pages.mistakes import mistakes
from grader.classroom.pages.part_table import program_rows
from grader.classroom.pages.rendering import render
from grader.classroom.reports.review_list import review_list
from grader.engine.feedback.notes import notes_for_student
from grader.engine.feedback.override_wording import late_note, rule_text
from grader.engine.feedback.replaying import Replay, for_student
from grader.engine.feedback.rubric_and_lateness import deadline_notes, score_lines, still_to_mark, unmarked
from grader.engine.feedback.secrecy import as_told
from grader.engine.feedback.text import why_no_file


def class_page(results: Results, links: Mapping[str, str]) -> str:
    """The instructor's page. `links` gives the relative path of each student's page, not yet quoted for a URL."""
    return render("class", scripts=("class",), **class_values(results, links))


def class_values(results: Results, links: Mapping[str, str]) -> dict[str, Any]:
    bars, shared = distribution(results.grades), mistakes(results.grades)
    choices = filters(results.grades, bars, shared)
    examples = [show(mistake.problem, instructors_replay(results, mistake.shown)) for mistake in shared]
    return {
        "results": results,
        "links": {student: quote(path, errors="surrogateescape") for student, path in links.items()},
        "review": review_list(results),
        "to_mark": [(grade, still_to_mark(grade)) for grade in unmarked(results)],
        "figures": figures(results.grades),
        "bars": bars,
        "programs": program_rows(results.grades),
        "mistakes": list(zip(shared, examples, strict=True)),
        "filters": choices,
        "rows": rows(results.grades, choices),
    }


def student_page(results: Results, grade: Grade) -> str:
    """The page to hand back to a student. It holds nothing of anyone else, and no secret case."""
    replay = partial(for_student, results.alone(grade).seed)
    return render("student", **student_values(results, as_told(grade), replay))


def student_values(
    results: Results,
    grade: Grade,
    replay: Callable[[FailingCase], Replay],
    most_lines: int = MOST_LINES,
    *,
    coloured: bool = False,
) -> dict[str, Any]:
    files, anchors = listings(grade, most_lines, coloured=coloured)
    return {
        "results": results.alone(grade),
        "grade": grade,
        "judged": [(part, why_no_file(part)) for part in grade.judged_files],
        "rungs": ladder(grade, replay),
        "rules": [(rule_text(p.rule, grade), show(p, replay)) for p in grade.problems if p.rule],
        "advice": [show(problem, replay) for problem in grade.advice],
        "late_note": late_note(grade),
        "deadline_notes": deadline_notes(grade),
        "score_lines": score_lines(grade),
        "notes": notes_for_student(grade),
        "files": files,
        "anchors": anchors,
    }
