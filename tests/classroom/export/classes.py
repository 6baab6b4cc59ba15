"""Results made by hand, and each platform's sheet as its download has it."""

import csv
import io

from grader.base.text import decode
from grader.base.values.evidence import Doubt
from grader.base.values.finding import Finding
from grader.base.values.grade import Grade, Problem, TierResult
from grader.base.values.results import Results
from grader.base.values.submission import Origin
from grader.classroom.export.column_scores import column_scores
from grader.classroom.export.gradebook_upload import joined
from grader.classroom.export.outcome import WhyListed
from grader.classroom.export.sheet import read_sheet

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Lab 1 (501),Maze (502),Lab 10 (503),Current Score
,,,,,,,Manual Posting,,
    Points Possible,,,,,,5.00,12.50,20.00,(read only)
"Marks, Full",41001,0900101,fmarks,Mornings,,5.00,,7.00,80.00
"Tier, Lówer",41002,0900102,ltier,Mornings,,4.00,,,80.00
"Excused, Was",41003,0900103,wexcused,Evenings,,,EX,,
"Absent, Stays",41004,0900104,sabsent,Evenings,,3.50,2.00,,70.00
"Student, Test",41999,,0a1b2c,Mornings,,,,,
"""
MOODLE = """\
\ufeffIdentifier,"Full name","ID number","Email address",Status,Grade,"Maximum grade","Grade can be changed",\
"Last modified (submission)","Online text","Last modified (grade)","Feedback comments"
"Participant 52001","Full Marks",0900101,fmarks@example.edu,Submitted,,12.50,Yes,"Monday, 2 December 2024, 9:05 AM",,-,
"Participant 52002","Lówer Tier",0900102,ltier@example.edu,Submitted,,12.50,Yes,"Monday, 2 December 2024, 9:10 AM",\
"two
lines","Tuesday, 3 December 2024, 8:00 AM","An old comment"
"Participant 52004","Stays Absent",0900104,sabsent@example.edu,"No submission",2.00,12.50,Yes,-,,-,
"""
BLACKBOARD = """\
\ufeff"Last Name","First Name","Username","Student ID","Last Access","Availability",\
"Total [Total Pts: up to 37.5 Score] |70","Lab 1 [Total Pts: 5 Score] |71","Maze [Total Pts: 12.5 Score] |72"\r
"Marks","Full","fmarks","0900101","2024-12-02 09:05:00","Yes","5.00","5.00","Needs Grading"\r
"Tier","Lówer","ltier","0900102","2024-12-02 09:10:00","Yes","4.00","4.00","Needs Grading"\r
"Absent","Stays","sabsent","0900104","","Yes","5.50","3.50","2.00"\r
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Email,Lab 1 Points Grade <Numeric MaxPoints:5>,\
Maze Points Grade <Numeric MaxPoints:12.5 Weight:10 Category:Projects>,Maze Scheme Symbol,End-of-Line Indicator\r
#0900101,#fmarks,Marks,Full,fmarks@example.edu,5,,,#\r
#0900102,#ltier,Tier,Lówer,ltier@example.edu,4,,,#\r
#0900104,#sabsent,Absent,Stays,sabsent@example.edu,3.5,2,F,#\r
"""
SHEETS = {"canvas": CANVAS, "moodle": MOODLE, "blackboard": BLACKBOARD, "brightspace": BRIGHTSPACE}


def graded(student, score=100, *, review=None, message="The sum is 3.", **origin):
    """A score of None is an error. `origin` holds the fields of an Origin."""
    tiers = tuple(
        TierResult(points, f"Up to {points}", passed, passed, score is not None)
        for points in (70, 100)
        for passed in [(score or 0) >= points]
    )
    failed = [(at, tier.points) for at, tier in enumerate(tiers) if not tier.passed][:1]
    return Grade(
        student=student,
        status="error" if score is None else "review" if review else "graded",
        score=score,
        automatic_score=score,
        max_score=100,
        language="python",
        entry="maze.py",
        toolchain=None,
        digest="0" * 64,
        origin=Origin(**origin),
        cases_run=2,
        tiers=tiers,
        problems=tuple(Problem((Finding("wrong-sum", message),), points, tier_index=at) for at, points in failed),
        advisories=(),
        review=(Doubt("hand-in", review),) if review else (),
        notes=(),
    )


def results(*grades):
    return Results(
        assignment="maze",
        title="Find the way out",
        seed=1,
        isolation="none",
        toolchain="",
        platform=grades[0].origin.platform,
        cases=2,
        grades=grades,
        replays={grade.student: "grader replay maze ." for grade in grades},
    )


BY_LOGIN = (graded("fmarks"), graded("ltier", 70))


def exported(folder, sheet, *grades, **options):
    """The upload for a sheet that is given as text or bytes."""
    path = folder / "sheet.csv"
    path.write_bytes(sheet if isinstance(sheet, bytes) else sheet.encode())
    sheet = read_sheet(path)
    return joined(sheet, [column_scores(results(*(grades or BY_LOGIN)), sheet, **options)])


def rows(data, separator=","):
    return list(csv.reader(io.StringIO(decode(data), newline=""), delimiter=separator))


def listed(export, remark):
    return {one.who: one.detail for one in export.listed if one.remark is WhyListed[remark]}
