"""Results made by hand, for pages."""

import shlex
from dataclasses import replace

from grader.base.values.call import Call
from grader.base.values.case import Input
from grader.base.values.change import Change
from grader.base.values.evidence import Doubt
from grader.base.values.finding import Finding, Picture, Route
from grader.base.values.grade import FailingCase, Grade, Override, PartResult, Problem, TierResult
from grader.base.values.results import Results
from grader.base.values.submission import Origin, Source
from grader.base.values.transcript import Event, Transcript
from grader.classroom.pages.pages import class_page, student_page

TIERS = ((70, "Small mazes"), (90, "Large mazes"), (100, "Mazes with cycles"))
SOURCE = Source("maze.py", "python", "size = int(input('Size: '))\nprint(walk(size))\n")
PICTURE = Picture(
    grid=("S#.", ".#.", ".##"),
    rows=(0, 1, 2),
    columns=(0, 1, 2),
    legend="S start, # floor, . wall",
    routes=(
        Route("Your path", ((0, 0), (0, 1), (2, 2)), fault=2),
        Route("A missing path", ((0, 0), (1, 1), (2, 2)), "expected"),
    ),
)
TRANSCRIPT = Transcript((Event("out", "Size: "), Event("typed", "3"), Event("out", "[0,0]\t[0,1][2,2]  \n")))
DIFFERENCE = "The output differs on line 1.\n  expected: total  12\n  printed:  total 12\n                  ^"


def problem(index, code="missing-path", message="A path is missing.", case="mazes/5", **details):
    """A failure of the tier at `index`, or advice for None."""
    example = FailingCase(case, f"the maze {case}", Input(answers=["3"]), TRANSCRIPT, 4, 50, "mazes", 50, True)
    points = None if index is None else TIERS[index][0]
    return Problem((Finding(code, message, **details),), points, example, tier_index=index)


def graded(student, reached=3, **changes):
    """Someone who passes the first `reached` tiers and fails the rest."""
    score = TIERS[reached - 1][0] if reached else 0
    grade = Grade(
        student=student,
        status="review" if changes.get("review") else "graded",
        score=score,
        automatic_score=score,
        max_score=100,
        language="python",
        entry="maze.py",
        toolchain="3.12.1",
        parts=(PartResult("maze", "python", "maze.py", "3.12.1"),),
        digest="5eed" * 16,
        origin=Origin(),
        cases_run=150,
        tiers=tuple(TierResult(*tier, i < reached, i < reached, True) for i, tier in enumerate(TIERS)),
        problems=tuple(problem(index, picture=PICTURE) for index in range(reached, 3)),
        advisories=(),
        review=(),
        notes=(),
        sources=(SOURCE,),
    )
    return replace(grade, **changes)


def by_parts(student):
    """Plain points: three parts worth ten each, of which the middle one fails."""
    tiers = tuple(TierResult(10, title, i != 1, i != 1, True) for i, title in enumerate(("Adds", "Totals", "Quits")))
    failure = replace(problem(1, "wrong-output", DIFFERENCE), tier=10)
    return graded(student, gated=False, tiers=tiers, problems=(failure,), score=20, automatic_score=20, max_score=30)


def not_graded(student):
    fault = Problem((Finding("grader-error", "Not graded, through no fault of the student: no JDK."),))
    tiers = tuple(TierResult(*tier, False, False, False) for tier in TIERS)
    return graded(student, status="error", score=None, automatic_score=None, tiers=tiers, problems=(fault,))


def results(*grades, **changes):
    replays = {grade.student: shlex.join(["grader", "replay", "maze", grade.student]) for grade in grades}
    run = {"seed": 1, "isolation": "bubblewrap", "toolchain": "", "platform": "folder", "cases": 150}
    return replace(Results(assignment="maze", title="Mazes", grades=grades, replays=replays, **run), **changes)


def mixed_class():
    crash = problem(1, "crash", "It crashed with NameError.", file="maze.py", line=2)
    rule = Problem((Finding("rule-call", "maze.py:1 calls int.", file="maze.py", line=1),), rule="Call nothing.")
    return results(
        graded("passes 10", origin=Origin("canvas", "Passes Late", "4711", submitted="2026-03-02T09:30", late=True)),
        graded("passes 9", language="java", advisories=(problem(None, "extra-path", "A path is extra."),)),
        graded("crashes", 1, problems=(crash, problem(2), rule), notes=("notes.txt was left out.",)),
        graded("d\xe9tour #1?", 2),
        graded("in doubt", 0, review=(Doubt("no-tier", "Reached no tier."),)),
        graded(
            "raised",
            1,
            score=85,
            override=Override(reason="Right idea.", author="the assistant", changes=(Change("add", 15),)),
        ),
        not_graded("unlucky"),
        unassigned=(("stray.java", "its name fits no student"),),
    )


def saying(text):
    """A class of one, with `text` in every place that a student, an instructor or a checker can fill."""
    route = Route(text, ((0, 0), (0, 1)), fault=1)
    picture = Picture(grid=('<"',), rows=(0,), columns=(0, 1), column_names=(text, text), legend=text, routes=(route,))
    given = Input(answers=[text], args=[text], files={text: text}, calls=[Call(text, [text])])
    transcript = Transcript(tuple(Event(stream, text) for stream in ("out", "typed", "err")), returned=(text,))
    findings = (Finding(text, text, picture, file=text, line=1), Finding(text, f"{text}\n{text}", file=text))
    advice = Problem(findings, example=FailingCase(text, text, given, transcript, 1, 1, text))
    grade = graded(
        text,
        0,
        entry=text,
        language=text,
        toolchain=text,
        origin=Origin(text, f"{text}!", text, text, text, late=True),
        tiers=(TierResult(100, text, False, False, True),),
        problems=(replace(advice, tier=100, tier_index=0), Problem(findings, rule=text)),
        advisories=(replace(advice, findings=(replace(findings[0], code=f"no-{text}"),)),),
        review=(Doubt("unsteady", text),),
        reviewed=(Doubt(text, text),),
        notes=(text,),
        override=Override(reason=text, author=text, date=text, changes=(Change("add", 5),)),
        sources=(Source(text, text, text),),
    )
    return results(grade, title=text, isolation=text, grader=text, unassigned=((text, text),))


def publish(results, folder, most=None):
    """Writes the class page and the first `most` student pages, and returns the path of the class page."""
    links = {grade.student: f"pages/{i} #?%.html" for i, grade in enumerate(results.grades)}
    (folder / "pages").mkdir(parents=True, exist_ok=True)
    for grade in results.grades[:most]:
        (folder / links[grade.student]).write_text(student_page(results, grade), encoding="utf-8")
    (folder / "index.html").write_text(class_page(results, links), encoding="utf-8")
    return folder / "index.html"
