import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from grader.base.errors import InputError
from grader.base.values.change import Change
from grader.classroom.results.overrides.decisions import Decision, read_decisions
from grader.classroom.results.overrides.writing import Amendment, edited
from grader.classroom.results.store import read_results
from tests.git import commit, conflicts, git, needs_git
from tests.grades import CLASS, evidence, grade_into, invoke, override, submission
from tests.programs import ROOT, stored
from tests.seeded import seeded

TYPED = """\
# Week three
format: 1
overrides:  # agreed at the staff meeting
# about middling
- student: middling
  score: 85   # not 90
  reason: >
    Only a typo
  author: lecturer

- {student: zero, score: reviewed, reason: Really wrong, author: lecturer}
# the end
"""


@pytest.fixture
def out(tmp_path):
    grade_into(tmp_path / "out", *CLASS)
    return tmp_path / "out"


def scores(out):
    return [grade.score for grade in read_results(out).grades]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_typed_by_hand_is_read_however_it_was_saved(out, encoding):
    (out / "overrides.yaml").write_text(TYPED.replace("typo", "café"), encoding, newline="\r\n")
    _, middling, zero = read_results(out).grades
    assert (middling.score, middling.override.reason, zero.status) == (85, "Only a café", "graded")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("85", "85,5", r':6: "85,5" is not a score.*decimals with a point'),
        ("85", "85%", ":6: .* is not a score"),
        ("85", ".nan", ":6: .* is not a score"),
        ("85", "850", ":5: 850 is more than the full score of 100"),
        ("85", "", ':6: "score" is missing or empty'),
        ("  author: lecturer\n", "", ':5: "author" is missing'),
        ("  author", "  auther", ':9: unknown key "auther". Did you mean "author"'),
        ("  author", "  score: 90\n  author", ':9: the key "score" is already on line 6'),
        ("student: middling", "student: midling", ':5: there is no student "midling".*Did you mean "middling"'),
        (">\n    Only a typo", "See ticket #12", ":7: YAML drops what follows"),
        ("zero, score: reviewed", "middling, score: 90", ":11: this sets the score .* undoes the entry on line 5"),
        ("# the end", "<<<<<<< HEAD", ":12: a merge left a conflict"),
        ("format: 1", "format: 2", ":2: this grader reads format 1 only"),
    ],
)
def test_what_could_be_misread_is_refused_with_its_line(out, old, new, said):
    (out / "overrides.yaml").write_text(TYPED.replace(old, new))
    with pytest.raises(InputError, match=said):
        read_results(out)


def test_comments_layout_and_line_ends_survive_the_command(out):
    path = out / "overrides.yaml"
    path.write_text(TYPED, newline="\r\n")
    override(out, "full", "-5")
    override(out, "zero", "+10")
    lines = iter(path.read_bytes().decode().split("\r\n"))
    assert all(line in lines for line in TYPED.splitlines())
    override(out, "middling", "90")
    assert "#   score: 85   # not 90\n" in path.read_text()
    assert scores(out) == [95, 90, 10]


ENTRY = {"student": "middling", "score": 85, "reason": "A typo", "author": "lecturer"}


@pytest.mark.parametrize(
    ("text", "middling"),
    [
        ("", 80),
        ("# nothing yet", 80),
        ("format: 1", 80),
        ("format: 1\noverrides: []  # nothing yet\n", 80),
        (json.dumps({"format": 1, "overrides": [ENTRY]}), 85),
        (
            yaml.safe_dump(
                {"overrides": [ENTRY], "format": 1}, sort_keys=False, explicit_start=True, explicit_end=True
            ),
            85,
        ),
        (f"format: 1\noverrides:\n    -\n      {json.dumps(ENTRY)}", 85),
    ],
)
def test_the_command_adds_to_a_file_of_any_layout(out, text, middling):
    (out / "overrides.yaml").write_text(text)
    assert override(out, "zero", "50").exit_code == 0
    assert scores(out) == [100, middling, 50]
    assert all(line in (out / "overrides.yaml").read_text() for line in text.replace("[]  ", "").splitlines())


def test_an_adjustment_stays_one_when_another_tool_saves_the_file(out):
    override(out, "middling", "+5")
    path = out / "overrides.yaml"
    path.write_text(yaml.safe_dump(yaml.safe_load(path.read_text())))
    assert scores(out) == [100, 85, 0]


TEXTS = st.text("a7 #:-'\"\\{[,&*!|>%é\n\x85\u2028\xa0😀", min_size=1, max_size=6).map(str.strip).filter(bool)


@seeded(40)
@given(TEXTS | st.sampled_from(["no", "007", "null", "1:30"]), TEXTS)
def test_any_name_and_reason_are_read_back_as_given(tmp_path_factory, student, reason):
    path = tmp_path_factory.getbasetemp() / "any-overrides.yaml"
    path.unlink(missing_ok=True)
    entry = Decision(student=student, change=Change("set", 1), reason=reason, author=reason)
    path.write_bytes(edited(path, (), Amendment(entry, (), ""))[0].encode())
    assert read_decisions(path) == (entry,)


def test_a_lost_or_emptied_file_does_not_silently_undo_its_overrides(out):
    override(out, "zero", "50")
    path = out / "overrides.yaml"
    for spoil, state in ((path.unlink, "missing"), (path.touch, "empty")):
        spoil()
        with pytest.raises(InputError, match=f"is {state}, but the results hold overrides"):
            grade_into(out, *CLASS)
    path.write_text("format: 1")
    assert scores(out) == [100, 80, 0]


def test_a_link_to_a_file_elsewhere_stays_a_link(out):
    kept = (out / "overrides.yaml").rename(out.parent / "week3.yaml")
    (out / "overrides.yaml").symlink_to(kept)
    override(out, "zero", "50")
    assert [entry.change for entry in read_decisions(kept)] == [Change("set", 50)]


@needs_git
@pytest.mark.parametrize("code", [None, "print(1)"], ids=["different programs", "the same program"])
def test_git_merges_two_peoples_like_overrides_and_one_command_mends_the_reports(tmp_path, code):
    grade_into(out := tmp_path, *((submission(student, code), found) for student, found in CLASS))

    git(out, "init", "-b", "main")
    commit(out)
    for branch, student in (("first", "middling"), ("second", "zero")):
        git(out, "switch", "-c", branch, "main")
        override(out, student, "85")
        commit(out)
    git(out, "merge", "first", check=False)
    assert not {"overrides.yaml", "results.json"} & conflicts(out)
    assert invoke("override", out).exit_code == 0
    assert [entry["score"] for entry in stored(out).values()] == [100, 85, 85]
    assert {entry["status"] for entry in stored(out).values()} == {"graded"}
    assert not any("<<<<<<<" in (out / name).read_text() for name in ("index.html", "scores.csv", "summary.md"))


def test_a_withdrawn_entry_counts_again_if_its_comment_is_undone_or_a_copy_is_changed(out):
    path = out / "overrides.yaml"
    override(out, "zero", "50")
    entry = path.read_text().partition("\noverrides:\n")[2]
    override(out, "zero", "remove")
    withdrawn = path.read_text()
    for text, score in [
        (withdrawn + entry, 0),
        (withdrawn + entry.replace("score: 50", "score: 60"), 60),
        (withdrawn.replace("\n  # -", "\n  -").replace("\n  #   ", "\n    "), 50),
    ]:
        path.write_text(text)
        assert scores(out)[2] == score


def test_the_documented_example_works(tmp_path):
    grade_into(tmp_path, ("s07", evidence("large")))
    example = (ROOT / "docs/overrides.md").read_text().partition("```yaml\n")[2].partition("```")[0]
    (tmp_path / "overrides.yaml").write_text(example)
    (grade,) = read_results(tmp_path).grades
    assert (grade.score, grade.override.author) == (80, "lecturer, assistant")
    assert grade.override.changes == (Change("set", 85), Change("take off", 5))
