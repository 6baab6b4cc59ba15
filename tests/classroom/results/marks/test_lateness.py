from dataclasses import replace

import pytest

from grader.base.values.deadlines import lateness, read_deadline
from grader.base.values.lateness import LatePolicy
from grader.base.values.rubric import RubricItem
from grader.base.values.submission import Origin
from grader.base.values.times import read_time
from grader.classroom.download.hand_ins import read_class
from grader.classroom.results.store import read_results
from tests.grades import evidence, grade_into, invoke, override, scheme, submission
from tests.programs import write

POLICY = LatePolicy(due="2026-11-20 23:59", zone="Europe/Paris", per_day=0.1, at_most=0.5)
LATE = scheme(late=POLICY)


def at(student, when, code=None):
    return submission(student, code, origin=Origin("blackboard", submitted=when))


def extend(out, student, until):
    return invoke("extend", out, student, until, "--reason", "Agreed", "--author", "staff")


def scores(out):
    return {grade.student: grade.score for grade in read_results(out).grades}


@pytest.mark.parametrize(
    ("due", "submitted", "days"),
    [
        ("2026-11-20 23:59", "2026-11-01T10:00:00", 0),
        ("2026-11-20 23:59", "2026-11-20T23:59:59", 0),
        ("2026-11-20 23:59:00", "2026-11-20T23:59:01", 1),
        ("2026-11-20 23:59", "2026-11-21T00:00:00", 1),
        ("2026-11-20 23:59", "2026-11-22T00:00:00", 2),
        ("2026-11-20 23:59", "2026-11-20T14:59:00-08:00", 0),
        ("2026-11-20 23:59", "2026-11-20T15:00:00-08:00", 1),
        # The clocks go back on 25 October, and forward on 29 March.
        ("2026-10-24 23:59", "2026-10-25T22:30:00Z", 1),
        ("2026-10-24 23:59", "2026-10-25T23:00:00Z", 2),
        ("2026-03-28 23:59", "2026-03-29T21:59:00Z", 1),
        ("2026-03-28 23:59", "2026-03-29T22:00:00Z", 2),
        ("2026-10-25 02:30", "2026-10-25T02:20:00+01:00", 0),
        ("2026-10-25 02:30", "2026-10-25T02:40:00+01:00", 1),
    ],
)
def test_each_day_begun_counts_by_the_zones_own_clock(due, submitted, days):
    found = lateness(replace(POLICY, due=due), Origin(submitted=submitted), None, 120)
    assert (found.days, found.penalty) == (days, 12 * days)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Tuesday, 3 November 2026, 12:05 AM", "2026-11-03T00:05:00"),
        ("Tuesday, November 3, 2026, 12:05 PM", "2026-11-03T12:05:00"),
        ("mardi 3 novembre 2026, 23:59", "2026-11-03T23:59:00"),
        ("martes, 3 de marzo de 2026, 09:00", "2026-03-03T09:00:00"),
        ("Dienstag, 3. März 2026, 09:00", "2026-03-03T09:00:00"),
        ("2026-11-03 23:59:30", "2026-11-03T23:59:30"),
        ("tiistaina 3. marraskuuta 2026, 09.00", None),
        ("2026年11月3日 下午11:59", None),
        ("03/11/2026 23:59", None),
        ("3 Nov 26 23:59", None),
    ],
)
def test_a_platforms_time_is_read_or_left_alone(text, read):
    assert read_time(text) == read


def test_the_penalty_is_of_the_full_score_has_a_limit_and_closes_no_review(tmp_path):
    hand_ins = [
        (at("day", "2026-11-21T08:00:00"), evidence()),
        (at("month", "2026-12-21T08:00:00"), evidence()),
        (at("zero", "2026-11-21T08:00:00"), evidence("small")),
    ]
    grade_into(tmp_path, *hand_ins, scheme=replace(LATE, rubric=(RubricItem("Style", 20),)))
    assert scores(tmp_path) == {"day": 88, "month": 40, "zero": 0}
    assert read_results(tmp_path).grade_of("zero").status == "review"
    override(tmp_path, "zero", "70")
    override(tmp_path, "day", "+12")
    assert scores(tmp_path) == {"day": 100, "month": 40, "zero": 58}


def test_an_extension_outlives_a_new_hand_in_and_can_be_removed(tmp_path):
    grade_into(tmp_path, (at("s1", "2026-11-22T08:00:00"), evidence()), scheme=LATE)
    assert "s1: 90 of 100" in extend(tmp_path, "s1", "1d").output
    assert "s1: 100 of 100" in extend(tmp_path, "s1", "2026-11-22 12:00").output
    regraded = grade_into(tmp_path, (at("s1", "2026-11-22T13:00:00", "print(2)\n"), evidence()), scheme=LATE)
    assert regraded.results.grades[0].score == 90
    assert "s1: 80 of 100" in extend(tmp_path, "s1", "remove").output
    for wrong in ("remove", "2026-11-19 12:00", "11/22/2026", "2026-11-31 12:00", "2026-11-22", "0d"):
        assert extend(tmp_path, "s1", wrong).exit_code == 2


def test_where_there_is_no_time_the_instructor_is_told_and_nothing_is_deducted(tmp_path):
    flagged = submission("s1", origin=Origin("canvas", late=True))
    results = grade_into(tmp_path, (flagged, evidence()), scheme=LATE, platform="canvas").results
    assert scores(tmp_path) == {"s1": 100}
    assert [warning.code for warning in results.warnings] == ["no-time"]
    assert "Canvas's own late policy" in results.warnings[0].message


def test_moodles_worksheet_gives_the_times_and_a_regrade_without_it_keeps_them(tmp_path):
    download, worksheet = tmp_path / "download", tmp_path / "worksheet.csv"
    for name in ("Early Bird_1", "Night Owl_2"):
        (download / f"{name}_assignsubmission_file_").mkdir(parents=True)
        (download / f"{name}_assignsubmission_file_/adder.py").write_text("print(3)\n")
    worksheet.write_text(
        "Identifier,Full name,Status,Grade,Last modified (submission),Last modified (grade)\n"
        'Participant 1,Early Bird,Submitted,,"Friday, 20 November 2026, 11:59 PM","Monday, 30 November 2026, 1:00 PM"\n'
        'Participant 2,Night Owl,Submitted,,"Saturday, 21 November 2026, 12:01 AM",-\n'
    )
    for roster in (worksheet, None):
        hand_ins = read_class(download, ("adder",), roster).submissions
        grade_into(tmp_path / "out", *((one, evidence()) for one in hand_ins), scheme=LATE)
        assert scores(tmp_path / "out") == {"Early Bird_1": 100, "Night Owl_2": 90}


@pytest.mark.parametrize(
    "text",
    [
        *("Nov 20, 2026 11:59 PM", "20 November 2026 at 23:59", "Friday, November 20th, 2026, 11:59pm"),
        *("11/20/2026 11:59 p.m.", "20/11/2026 23:59", "20.11.2026 23.59 Uhr", "2026/11/20 23h59", "2026-11-20T23:59"),
        *("11:59 PM on Fri 20 Nov 2026", "20-Nov-2026 23:59", "vendredi 20 novembre 2026, 23:59"),
    ],
)
def test_a_deadline_is_read_in_any_spelling_that_is_not_ambiguous(text):
    assert read_deadline(text) == "2026-11-20 23:59"


def test_a_deadline_keeps_the_seconds_that_were_typed_and_may_be_a_whole_hour():
    typed = ("Nov 20 2026 5:00:00 pm", "Nov 20 2026 5pm", "20 Nov 2026 noon")
    assert list(map(read_deadline, typed)) == ["2026-11-20 17:00:00", "2026-11-20 17:00", "2026-11-20 12:00"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("03/11/2026 23:59", "could come first"),
        ("20 Nov 2026 midnight", "start of that day or its end"),
        ("Thursday 20 Nov 2026 23:59", "is a Friday"),
        ("20 Nov 2026", "time of day"),
        ("2026-11-20", "time of day"),
        ("20/11/26 23:59", "four digits"),
        ("20 Nov 2026 11:59 PM EST", "zone"),
        ("11:59 PM EST, 20 Nov 2026", "zone"),
        ("2026-11-20 23:59+01:00", "zone"),
    ],
)
def test_a_deadline_that_could_be_misread_says_why(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_deadline(text)


WORKSHEETS = {
    "English": (
        "Identifier,Full name,Status,Allow submissions from,Due date,Cut-off date,Grade,Last modified (submission),"
        "Last modified (grade)",
        "Participant ",
        "Submitted for grading - 2 hours late - Extension granted until: ",
    ),
    "unknown words": (
        "ID,Name,Stan,Od,Termin,Koniec,Ocena,Zmiana (praca),Zmiana (ocena)",
        "Uczestnik ",
        "Oddano - Do: ",
    ),
}


@pytest.mark.parametrize("language", WORKSHEETS)
def test_moodles_own_deadlines_and_extensions_count(tmp_path, language):
    heading, participant, extended = WORKSHEETS[language]
    usual, own = "20 November 2026 23:59", "23 November 2026 07:00"
    students = {"By Extension": (extended + own, usual), "By Override": ("Sent", own), "Just Late": ("Sent", usual)}
    students["Unknown Month"] = (extended + "23 listopada 2026 07:00", usual)
    lines = [heading]
    for at, (name, (status, due)) in enumerate(students.items(), 1):
        write(tmp_path / "download", {f"{name}_{at}_assignsubmission_file/adder.py": "print(3)"})
        lines.append(f"{participant}{at},{name},{status},9 Nov 2026 08:00,{due},4 Dec 2026 23:59,,23 Nov 2026 09:00,-")
    write(tmp_path, {"sheet.csv": "\n".join(lines)})
    for roster in (tmp_path / "sheet.csv", None):
        hand_ins = read_class(tmp_path / "download", ("adder",), roster).submissions
        assert {one.origin.group for one in hand_ins} == {None}
        results = grade_into(tmp_path / "out", *((one, evidence()) for one in hand_ins), scheme=LATE).results
        assert [grade.score for grade in results.grades] == [90, 90, 70, 100]
        assert "listopada" in results.warnings[-1].message
    assert "Due 2026-11-23 07:00, as set in Moodle" in invoke("show", tmp_path / "out", "By Override").stdout
