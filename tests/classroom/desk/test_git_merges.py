"""Two assistants, each with a desk open on a clone of the output folder, and a real merge of one into the other."""

import pytest

from grader.classroom.results.store import read_results, read_stored
from tests.classroom.desk.desks import RUBRIC, Marker, grade_class, grade_of, hand_in, style
from tests.git import commit, conflicts, git, needs_git
from tests.grades import contents, grade_into, invoke, override

pytestmark = needs_git


@pytest.fixture
def desks(tmp_path):
    """The clones start with one override, for "unsteady"."""
    out = grade_class(tmp_path / "one")
    override(out, "unsteady", "+5")
    git(out, "init")
    commit(out)
    git(tmp_path, "clone", "one", "other")
    return Marker(out, "one"), Marker(tmp_path / "other", "other")


def merge(desk, *, into):
    """Gives the files that are left in conflict."""
    for side in (desk, into):
        side.session.access.catch_up()
        commit(side.folder)
    git(into.folder, "fetch", desk.folder, "HEAD")
    git(into.folder, "merge", "FETCH_HEAD", check=False)
    return conflicts(into.folder)


def assert_the_reports_are_whole(desk):
    desk.session.access.catch_up()
    assert read_stored(desk.folder) == read_results(desk.folder)
    files = {name: data for name, data in contents(desk.folder).items() if not name.startswith(".git/")}
    assert [name for name, data in files.items() if b"\n<<<<<<< " in b"\n" + data] == []


def test_the_open_desk_shows_what_a_merge_brings_and_refuses_only_the_pages_that_it_made_stale(desks):
    one, other = desks
    one.on("zero-1", "decide", score="10", reason="Close")
    one.on("zero-1", "mark", marks=style("1"))
    other.on("near-miss", "decide", score="90", reason="Only the header")
    other.on("near-miss", "mark", marks=style("9"))
    other.on("near-miss", "comment", file="0", line="2", text="Name it")
    one.open("full")
    untouched_page = one.fields
    one.open("near-miss")
    assert not merge(other, into=one) & {"overrides.yaml", "marks.jsonl"}
    assert one.do("decide", score="reviewed", reason="Stands").status_code == 409
    assert one.do("mark", marks=style("15"), **untouched_page).status_code == 200
    page = one.open("near-miss")
    assert ["Only the header" in page, "Name it" in page] == [True, True]
    assert [one.do("undo").status_code for _ in range(2)] == [200, 200]
    assert [grade_of(one.folder, name).score for name in ("near-miss", "zero-1", "full")] == [99, 10, 100]
    assert_the_reports_are_whole(one)


def test_marks_for_one_student_from_both_sides_need_no_mending_by_hand(desks):
    one, other = desks
    one.on("full", "mark", marks=style("7"))
    other.on("full", "mark", marks=[*style("9"), {"item": "Tests", "points": "5", "comment": ""}])
    assert "results.json" in merge(other, into=one)
    assert "it has different marks: 7 by one and 9 by other" in one.open("full")
    assert_the_reports_are_whole(one)
    one.on("full", "mark", marks=style("8"))
    assert (grade_of(one.folder, "full").score, grade_of(one.folder, "full").to_mark) == (113, ())


@pytest.mark.parametrize(("score", "final"), [("reviewed", 80), ("90", 90)])
def test_the_same_decision_from_both_sides_stands(desks, score, final):
    one, other = desks
    for desk in desks:
        desk.on("near-miss", "decide", score=score, reason="Close")
    merge(other, into=one)
    assert "one, other" in one.open("near-miss")
    assert (grade_of(one.folder, "near-miss").score, grade_of(one.folder, "near-miss").status) == (final, "graded")


@pytest.mark.parametrize(
    ("ours", "theirs", "reason", "outcome"),
    [
        ("-5", "-5", "no header.", (95, "graded")),
        ("-5", "-5", "The header is missing", (90, "review")),
        ("85", "90", "No header", (90, "review")),
        ("-5", "90", "Appeal", (85, "review")),
    ],
)
def test_a_repeated_deduction_counts_once_and_other_rivals_wait_for_a_person(desks, ours, theirs, reason, outcome):
    one, other = desks
    one.on("full", "decide", score=ours, reason="No header")
    other.on("full", "decide", score=theirs, reason=reason)
    merge(other, into=one)
    assert (grade_of(one.folder, "full").score, grade_of(one.folder, "full").status) == outcome
    one.on("full", "decide", score="88", reason="Agreed between us")
    assert (grade_of(one.folder, "full").score, grade_of(one.folder, "full").status) == (88, "graded")


def test_a_comment_that_both_sides_gave_or_edited_costs_its_points_once(desks):
    one, other = desks
    for desk, off in zip(desks, "23", strict=True):
        desk.on("full", "comment", file="0", line="2", text="Name it", item="Style", off="1")
        given = grade_of(desk.folder, "full").comments[0].id
        desk.on("full", "edit-comment", id=given, text=f"Name it, {off}", item="Style", off=off)
    merge(other, into=one)
    one.on("full", "mark", marks=style("15"))
    assert grade_of(one.folder, "full").score == 112


@pytest.mark.parametrize("neighbour", ["near-miss", "zero-1"], ids=["above", "below"])
def test_a_removed_override_stays_removed_beside_the_other_sides_new_one(desks, neighbour):
    one, other = desks
    other.on("unsteady", "withdraw", reason="")
    one.on(neighbour, "decide", score="90", reason="Close")
    merge(other, into=one)
    assert (grade_of(one.folder, "unsteady").score, grade_of(one.folder, neighbour).score) == (70, 90)


def test_a_replaced_override_and_a_like_one_beside_it_stay_two_entries(desks):
    one, other = desks
    override(one.folder, "unsteady", "90")
    override(other.folder, "near-miss", "90")
    merge(other, into=one)
    assert [grade_of(one.folder, name).score for name in ("near-miss", "unsteady")] == [90, 90]


def test_a_regrade_on_one_side_of_a_conflict_is_never_dropped_in_silence(desks):
    one, other = desks
    one.on("near-miss", "mark", marks=style("7"))
    grade_into(other.folder, hand_in("near-miss"), scheme=RUBRIC)
    assert "results.json" in merge(other, into=one)
    assert "git checkout --theirs" in invoke("show", one.folder).stderr
    assert "git checkout --theirs" in one.do("mark", marks=style("8")).text
    git(one.folder, "checkout", "--theirs", "results.json")
    assert "Program 100 of 100" in one.open("near-miss")
    assert grade_of(one.folder, "near-miss").score == 107
