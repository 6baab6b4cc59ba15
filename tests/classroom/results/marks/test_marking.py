from dataclasses import replace

import pytest

from grader.base.errors import InputError
from grader.base.values.change import Change
from grader.base.values.person import Member, Person
from grader.base.values.rubric import RubricItem
from grader.base.values.submission import Origin
from grader.classroom.results.marks.requests import AddComment, ChangeComment, SetMark, Wording
from grader.classroom.results.store import read_results, read_stored
from grader.classroom.results.transactions import record_decision, record_marking, refresh_reports
from tests.git import commit, git, needs_git
from tests.grades import BROKEN, CLASS, contents, evidence, grade_into, scheme, submission

RUBRIC = scheme(rubric=(RubricItem("Style", 15), RubricItem("Tests", 5)))


@pytest.fixture
def out(tmp_path):
    grade_into(tmp_path / "out", *CLASS, scheme=RUBRIC)
    return tmp_path / "out"


def mark(out, student, item, points, comment=None, author="assistant"):
    return record_marking(out, SetMark(student, item, points, comment), author=author).after[0]


def decide(out, student, change):
    return record_decision(out, student, Change.parse(change), reason="Agreed", author="staff").after[0]


def grade_of(out, student):
    return read_results(out).grade_of(student)


def titles(items):
    return [item.title for item in items]


def records(folder):
    return {name: data for name, data in contents(folder).items() if name != ".lock"}


def test_marks_add_to_the_programs_points_and_carry_their_author(out):
    assert (grade_of(out, "middling").score, grade_of(out, "middling").max_score) == (80, 120)
    grade = mark(out, "middling", " style", 12.5, "Long methods")
    assert (grade.score, grade.automatic_score, titles(grade.to_mark)) == (92.5, 80, ["Tests"])
    assert (grade.rubric[0].mark.author, grade.rubric[0].mark.comment) == ("assistant", "Long methods")
    assert read_stored(out) == read_results(out)
    assert not grade.adjusted


def test_a_mark_of_zero_is_a_mark_and_a_later_mark_replaces_it(out):
    assert titles(mark(out, "full", "Tests", 0).to_mark) == ["Style"]
    assert mark(out, "full", "Tests", 4).score == 104
    removed = mark(out, "full", "Tests", None)
    assert (removed.score, titles(removed.to_mark)) == (100, ["Style", "Tests"])


def test_a_mark_closes_no_review(out):
    assert mark(out, "zero", "Style", 15).status == "review"


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        (SetMark("full", "Stile", 1), 'Did you mean "Style"'),
        (SetMark("full", "Tests", 5.5), "from 0 to 5"),
        (SetMark("full", "Tests", float("nan")), "from 0 to 5"),
        (SetMark("full", "Tests", None), "no mark"),
        (SetMark("nobody", "Tests", 1), "no student"),
        (AddComment("full", "other.py", 1, Wording("Why")), "no source file"),
        (AddComment("full", "adder.py", 2, Wording("Why")), "no line 2"),
        (AddComment("full", "adder.py", 1, Wording(" ")), "empty"),
        (ChangeComment("full", "0123"), "no such comment"),
    ],
)
def test_one_refused_request_records_none(out, wrong, said):
    before = records(out)
    with pytest.raises(InputError, match=said):
        record_marking(out, SetMark("middling", "Style", 3), wrong, author="assistant")
    assert records(out) == before


def test_marks_survive_a_regrade_and_go_stale_with_a_new_submission(out):
    for student in ("full", "middling"):
        mark(out, student, "Style", 10)
        mark(out, student, "Tests", 5)
    grade_into(out, ("full", BROKEN), (submission("middling", "print(2)\n"), evidence()), scheme=RUBRIC)
    same, changed = grade_of(out, "full"), grade_of(out, "middling")
    assert (same.score, same.to_mark) == (115, ())
    assert (changed.score, titles(changed.to_mark)) == (115, ["Style", "Tests"])
    assert titles(mark(out, "middling", "Style", 10).to_mark) == ["Tests"]


def test_a_changed_rubric_asks_for_new_marks_and_tells_of_those_that_it_drops(out):
    mark(out, "full", "Style", 12)
    mark(out, "full", "Tests", 5)
    regraded = grade_into(out, *CLASS, scheme=scheme(rubric=(RubricItem("STYLE", 10), RubricItem("Testing", 5))))
    assert 'full (a mark for "Tests")' in regraded.account
    grade = grade_of(out, "full")
    assert (grade.score, grade.rubric[0].mark.stale) == (110, "it was marked out of 15")


def test_an_override_sets_the_programs_points_and_adjusts_the_total(out):
    mark(out, "zero", "Style", 10)
    assert decide(out, "zero", "70").score == 80
    assert mark(out, "zero", "Tests", 5).score == 85
    assert decide(out, "zero", "+50").score == 120
    assert grade_of(out, "zero").status == "graded"
    with pytest.raises(InputError, match="the program's 100 points"):
        decide(out, "full", "110")


def test_a_set_score_is_overtaken_by_the_programs_points_whatever_the_marks(out):
    mark(out, "zero", "Style", 15)
    decide(out, "zero", "70")
    grade_into(out, ("zero", evidence("large")), scheme=RUBRIC)
    assert [doubt.code for doubt in grade_of(out, "zero").review] == ["override-overtaken"]


def test_a_group_is_marked_once_and_a_member_is_set_apart_by_an_override(tmp_path):
    members = tuple(Member(name, Person(name)) for name in ("first", "second", "third"))
    grade_into(tmp_path, (submission("team", origin=Origin(members=members)), evidence("large")), scheme=RUBRIC)
    decide(tmp_path, "second", "-10")
    decide(tmp_path, "third", "110")
    assert mark(tmp_path, "second", "Style", 15).student == "team"
    standing = {grade.student: (grade.score, titles(grade.to_mark)) for grade in read_results(tmp_path).grades}
    assert standing == {"team": (95, ["Tests"]), "second": (85, ["Tests"]), "third": (110, [])}


def test_an_absent_student_needs_no_marks_until_there_is_work_to_mark(tmp_path):
    absent = replace(submission("absent", origin=Origin(attempts=0)), sources=())
    grade_into(tmp_path, (absent, evidence("small")), scheme=RUBRIC)
    assert decide(tmp_path, "absent", "0").to_mark == ()
    assert titles(decide(tmp_path, "absent", "80").to_mark) == ["Style", "Tests"]


def test_a_comment_keeps_its_line_of_code_and_can_be_removed(out):
    (comment,) = (
        record_marking(out, AddComment("full", "adder.py", 1, Wording("Name it")), author="staff").after[0].comments
    )
    assert (comment.code, comment.author, comment.stale) == ("print('full')", "staff", False)
    grade_into(out, (submission("full", "print(2)\n"), evidence()), scheme=RUBRIC)
    assert grade_of(out, "full").comments == (replace(comment, stale=True),)
    assert record_marking(out, ChangeComment("full", comment.id), author="staff").after[0].comments == ()


@pytest.mark.parametrize(
    ("text", "said"),
    [(None, "missing"), ("", "empty"), ('{"format": 3}', "formats 1 and 2"), ('{"format": 1}\n{"stu', "marks.jsonl:2")],
)
def test_a_lost_or_damaged_file_never_drops_marks_in_silence(out, text, said):
    mark(out, "full", "Style", 10)
    (out / "marks.jsonl").unlink()
    if text is not None:
        (out / "marks.jsonl").write_text(text)
    for read in (refresh_reports, lambda out: grade_into(out, *CLASS, scheme=RUBRIC)):
        with pytest.raises(InputError, match=said):
            read(out)


@needs_git
def test_git_merges_two_assistants_marks_and_a_disagreement_is_marked_again(out):
    (out / ".gitattributes").write_text("overrides.yaml merge=union\n")
    git(out, "init", "-b", "one")
    commit(out)
    git(out, "branch", "other")
    mark(out, "full", "Style", 10, author="one")
    mark(out, "middling", "Style", 7, author="one")
    commit(out)
    git(out, "checkout", "other")
    mark(out, "full", "Tests", 5, author="other")
    mark(out, "middling", "Style", 9, author="other")
    commit(out)
    git(out, "merge", "-X", "ours", "one")
    merged, _ = refresh_reports(out)
    assert (merged.grade_of("full").score, merged.grade_of("full").to_mark) == (115, ())
    assert merged.grade_of("middling").rubric[0].mark.stale == "it has different marks: 7 by one and 9 by other"
    assert titles(mark(out, "middling", "Style", 9).to_mark) == ["Tests"]


def test_a_comment_takes_its_points_off_the_mark_while_it_is_about_this_submission(out):
    record_marking(out, AddComment("full", "adder.py", 1, Wording("Name it", "style", 2)), author="staff")
    grade = mark(out, "full", "Style", 15)
    assert (grade.score, grade.rubric[0].mark.given) == (113, 15)
    shown = (out / "feedback/full.txt").read_text()
    assert ("Name it (Style: -2)" in shown, "13 of 15. 15, less 2 for the comments." in shown) == (True, True)
    assert mark(out, "full", "Style", 1).score == 100
    grade_into(out, (submission("full", "print(2)\n"), evidence()), scheme=RUBRIC)
    assert mark(out, "full", "Style", 15).score == 115
