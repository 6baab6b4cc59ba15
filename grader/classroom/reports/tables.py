"""The class as a whole: on the terminal, in Markdown and as CSV."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from grader.base.tables import markdown_text, spreadsheet_text, table
from grader.base.text import first_few, one_line, plural, points_text, shell_words
from grader.base.values.grade import Grade, TierResult
from grader.base.values.results import Results
from grader.classroom.reports.review_list import ReviewList, review_list
from grader.engine.feedback.override_wording import grader_failed, override_note
from grader.engine.feedback.rubric_and_lateness import deadline_notes, still_to_mark, unmarked

_MOST_NAMED = 20
_NARROWEST_PROBLEM = 50
_WIDEST_PART = 16


class _Column(NamedTuple):
    """The column for a tier, named by its points, or for a part, by its title. `repeat` tells namesakes apart."""

    points: float = 0
    title: str = ""
    repeat: int = 1

    def __str__(self) -> str:
        name = self.title or points_text(self.points)
        return f"{name} ({self.repeat})" if self.repeat > 1 else name


def _cells(grade: Grade) -> dict[_Column, TierResult]:
    cells, seen = {}, Counter[_Column]()
    for tier in grade.tiers:
        column = _Column(points=tier.points) if grade.gated else _Column(title=tier.title)
        seen[column] += 1
        cells[_Column(column.points, column.title, seen[column])] = tier
    return cells


def _columns(results: Results) -> list[_Column]:
    """The columns of all the grades. One that was kept from before the assignment changed may have tiers of its own."""
    found = dict.fromkeys(column for grade in results.grades for column in _cells(grade))
    return sorted(found, key=lambda column: column.points)


def _tier_cells(grade: Grade, columns: list[_Column], unjudged: str) -> Iterator[str]:
    for tier in map(_cells(grade).get, columns):
        if tier is None:
            yield ""
        elif tier.passed:
            yield "pass" if tier.counts else "(pass)"
        elif tier.earned:
            yield f"{points_text(tier.earned)} of {points_text(tier.points)}"
        else:
            yield "FAIL" if tier.judged else unjudged


def score_text(score: float | None) -> str:
    return "error" if score is None else points_text(score)


def _first_problem(grade: Grade) -> str:
    return one_line(grade.problems[0].headline) if grade.problems else ""


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def _shows_automatic(grade: Grade) -> bool:
    return bool(grade.override) or (grade.is_a_sum and grade.score != grade.automatic_score)


def class_table(results: Results, style: str, width: int | None = None) -> str:
    """A row for each student. Given the `width` of a terminal, long texts are cut."""
    columns, overridden = _columns(results), any(map(_shows_automatic, results.grades))
    names = [_cut(str(column), _WIDEST_PART) if width else str(column) for column in columns]
    headers = ["student", "language", *names, "score"]
    if overridden:
        headers.append("automatic")
    rows = []
    for grade in results.grades:
        student, score = grade.student, score_text(grade.score)
        if grade.is_late:
            student += " (late)"
        if grade.to_mark:
            score += " (to mark)"
        row = [student, ", ".join(grade.languages) or "-", *_tier_cells(grade, columns, "-"), score]
        if overridden:
            row.append(score_text(grade.automatic_score) if _shows_automatic(grade) else "")
        rows.append(row)
    problems = list(map(_first_problem, results.grades))
    if width:
        taken = sum(max(len(head) + 2, *map(len, cells)) + 2 for head, *cells in zip(headers, *rows, strict=True))
        problems = [_cut(problem, max(_NARROWEST_PROBLEM, width - taken)) for problem in problems]
    return table(([*row, last] for row, last in zip(rows, problems, strict=True)), [*headers, "first problem"], style)


def _counts(results: Results, style: str) -> str:
    """A table of how many students reached each tier, or passed each part."""
    columns = _columns(results)
    if not all(grade.gated for grade in results.grades):
        cells = [cell for grade in results.grades for cell in _cells(grade).items()]
        worth, passed = dict(cells), Counter(column for column, tier in cells if tier.passed)
        rows = [(str(column), points_text(worth[column].points), str(passed[column])) for column in columns]
        return table(rows, ["part", "points", "students passing"], style)
    reached = Counter("error" if grader_failed(grade) else _tier_name(grade) for grade in results.grades)
    names = [*map(str, reversed(columns)), "none"]
    if "error" in reached:
        names.append("error")
    return table([(name, str(reached[name])) for name in names], ["tier reached", "students"], style)


def _tier_name(grade: Grade) -> str:
    tier = grade.tier_reached
    return points_text(tier.points) if tier else "none"


def override_list(results: Results) -> list[tuple[str, str]]:
    return [(grade.student, override_note(grade)) for grade in results.grades if grade.override]


def _doubts(review: ReviewList) -> list[tuple[str, str]]:
    return [(_with_score(entry.grade), " ".join(entry.reasons)) for entry in review.doubts]


def _to_mark(results: Results) -> list[tuple[str, str]]:
    """Who still lacks which marks. At first that is the whole class, so those who lack the same are named together."""
    lacking: dict[str, list[str]] = {}
    for grade in unmarked(results):
        lacking.setdefault(still_to_mark(grade), []).append(grade.student)
    return [(first_few(students, _MOST_NAMED), items) for items, students in lacking.items()]


def _late(results: Results) -> Iterator[tuple[str, str]]:
    for grade in results.grades:
        lateness = grade.lateness
        if not (lateness and grade.is_a_sum):
            continue
        if lateness.days or lateness.extension:
            penalty = [f"Penalty: {points_text(lateness.penalty)}."] if lateness.penalty else []
            yield grade.student, " ".join([*deadline_notes(grade), *penalty])


def _with_score(grade: Grade) -> str:
    return f"{grade.student} ({score_text(grade.score)})"


def _shared_causes(review: ReviewList, folder: str, clean: Callable[[str], str]) -> Iterator[str]:
    for group in review.groups:
        names = [_with_score(entry.grade) for entry in group.entries]
        yield "- " + clean(one_line(f"{group.sentence}: {first_few(names, _MOST_NAMED)}"))
        yield "  " + clean(one_line(f"To accept: grader override {folder} {group.override_words()}"))


def warning_lines(results: Results) -> list[str]:
    """A line for each warning about the class. They are printed before the class table."""
    return [one_line(f"Warning ({warning.code}): {warning.message}") for warning in results.warnings]


def _summary(results: Results, style: str, clean: Callable[[str], str], heading: str, folder: str) -> str:
    """The counts, and the lists of those who need attention, for the terminal or in Markdown.

    `style` is that of the tables, `clean` escapes other people's text, and `heading` is a pattern for a title.
    """
    grades, parts = results.grades, []
    if any(tier.passed and not tier.counts for grade in grades for tier in grade.tiers):
        parts.append("(pass): the tier's own cases pass, but a tier before it fails.")
    parts.append(_counts(results, style))

    def listed(items: Iterable[tuple[str, str]]) -> list[str]:
        return [f"- {clean(one_line(name))}: {clean(one_line(why))}" for name, why in items]

    review = review_list(results)
    lists = {
        "Not graded": listed((g.student, _first_problem(g)) for g in grades if g.status == "error"),
        "To review": listed(_doubts(review)),
        "To review, with a plain cause": list(_shared_causes(review, folder, clean)),
        "One edit from full marks": listed((g.student, repair.summary) for g in grades for repair in g.repairs),
        "To mark, with `grader mark` or `grader review`": listed(_to_mark(results)),
        "Lateness": listed(_late(results)),
        "Overrides": listed(override_list(results)),
        "Files that belong to no student": listed(results.unassigned),
    }
    parts += ["\n".join([heading.format(title), *lines]) for title, lines in lists.items() if lines]
    run = f"{plural(len(grades), 'submission')}, {plural(results.cases, 'case')}"
    run += f", seed {results.seed}, isolation: {clean(results.isolation)}."
    kept = sum(grade.run is not None for grade in grades)
    if kept:
        run += f" Kept from earlier runs with other cases, points or settings: {plural(kept, 'grade')}."
    return "\n\n".join([*parts, run]) + "\n"


def terminal_summary(results: Results, folder: str = ".") -> str:
    """What follows the class table: the counts, and whoever needs a person's attention. `folder` is for commands."""
    if folder.startswith("-"):
        folder = f"./{folder}"
    return _summary(results, "simple", str, "{}:", shell_words(folder))


def markdown_report(results: Results) -> str:
    title = "# " + markdown_text(one_line(results.title))
    summary = _summary(results, "github", markdown_text, "## {}\n", ".")
    return "\n\n".join([title, *map(markdown_text, warning_lines(results)), class_table(results, "github"), summary])


def scores_csv(results: Results) -> str:
    sheet, columns = io.StringIO(), _columns(results)
    # Without the byte-order mark, Excel misreads accents.
    sheet.write("\ufeff")
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    tiers = [f"{'part' if column.title else 'tier'}_{column}" for column in columns]
    head = ["student", "id", "language", "status", "score", "max_score", *tiers, "late", "submitted", "first_problem"]
    by_hand = list(dict.fromkeys(heading for grade in results.grades for heading in _marking_cells(grade)))
    writer.writerow(map(_cell, [*head, "automatic_score", "override_reason", "override_author", "review", *by_hand]))
    for grade in results.grades:
        origin, override = grade.origin, grade.override
        row = [grade.student, origin.id, grade.language, grade.status, grade.score, grade.max_score]
        late = "late" if grade.is_late else ""
        row += [*_tier_cells(grade, columns, ""), late, origin.submitted, _first_problem(grade)]
        row.append(grade.automatic_score if _shows_automatic(grade) else grade.score)
        row += [override.reason, override.author] if override else ["", ""]
        row.append(" ".join(doubt.message for doubt in grade.review))
        writer.writerow(map(_cell, [*row, *map(_marking_cells(grade).get, by_hand)]))
    return sheet.getvalue()


def _marking_cells(grade: Grade) -> dict[str, str | float | None]:
    """The CSV cells for the rubric and for lateness, by their headings. An assignment with neither has none."""
    cells: dict[str, str | float | None] = {}
    for item in grade.rubric:
        cells[f"rubric_{item.title}"] = item.mark.points if item.mark else None
    if grade.rubric:
        cells["to_mark"] = still_to_mark(grade)
    if grade.lateness:
        cells["days_late"] = grade.lateness.days if grade.lateness.handed_in else None
        cells["late_penalty"] = grade.lateness.penalty
    return cells


def _cell(value: str | float | None) -> str | float | None:
    if isinstance(value, str):
        return spreadsheet_text(value)
    if isinstance(value, float):
        value = round(value, 2)
        return int(value) if value.is_integer() else value
    return value
