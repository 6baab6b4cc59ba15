import json

import pytest
import yaml

from grader.base.errors import InputError
from grader.base.values.change import Change
from grader.classroom.results.store import read_results
from tests.git import commit, conflicts, git, needs_git
from tests.grades import CLASS, evidence, grade_into, invoke, override, submission
from tests.programs import ROOT, stored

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
        ("85", "1,000", r':6: "1,000" is not a score'),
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


def test_the_commands_withdraw_a_typed_entry_without_rewriting_the_file(out):
    path = out / "overrides.yaml"
    path.write_text(TYPED)
    override(out, "zero", "+10")
    override(out, "middling", "90")
    assert (scores(out), path.read_text()) == ([100, 90, 10], TYPED)
    override(out, "middling", "remove")
    path.write_text(yaml.safe_dump(yaml.safe_load(TYPED)))
    assert (scores(out), "no longer counts" in invoke("override", out).stderr) == ([100, 80, 10], True)
    path.write_text(TYPED.replace("85", "86"))
    assert scores(out) == [100, 86, 10]


@pytest.mark.parametrize(
    ("recorded", "typed", "outcome"),
    [
        ("85", '"-5"', (80, "graded")),
        ("85", "85", (85, "graded")),
        ("85", "90", (90, "review")),
        ("-5", "90", (85, "review")),
        ("-5", '"-5"', (75, "review")),
    ],
)
def test_what_is_typed_later_adjusts_the_journals_score_or_is_a_doubt(out, recorded, typed, outcome):
    override(out, "middling", recorded, reason="A typo")
    entry = f"{{student: middling, score: {typed}, reason: A typo, author: lecturer}}"
    (out / "overrides.yaml").write_text(f"format: 1\noverrides: [{entry}]")
    grade = read_results(out).grade_of("middling")
    assert (grade.score, grade.status) == outcome
    override(out, "middling", "reviewed")
    grade = read_results(out).grade_of("middling")
    assert (grade.score, grade.status) == (outcome[0], "graded")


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
def test_a_file_of_any_layout_is_read(out, text, middling):
    (out / "overrides.yaml").write_text(text)
    assert override(out, "zero", "50").exit_code == 0
    assert scores(out) == [100, middling, 50]


@pytest.mark.parametrize(("name", "blank"), [("overrides.yaml", "format: 1"), ("marks.jsonl", '{"format": 2}')])
def test_a_lost_or_emptied_file_does_not_silently_undo_its_overrides(out, name, blank):
    path = out / name
    if name == "overrides.yaml":
        path.write_text(TYPED)
        invoke("override", out)
    else:
        override(out, "zero", "50")
    for spoil, state in ((path.unlink, "missing"), (path.touch, "empty")):
        spoil()
        with pytest.raises(InputError, match=f"is {state}, but the results hold"):
            grade_into(out, *CLASS)
    path.write_text(blank)
    assert scores(out) == [100, 80, 0]


def test_a_link_to_a_file_elsewhere_stays_a_link(out):
    override(out, "zero", "50")
    kept = (out / "marks.jsonl").rename(out.parent / "week3.jsonl")
    (out / "marks.jsonl").symlink_to(kept)
    before = kept.read_text()
    override(out, "zero", "60")
    assert kept.read_text().startswith(before) and '"change": "60"' in kept.read_text()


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
    assert not {"marks.jsonl", "results.json"} & conflicts(out)
    assert invoke("override", out).exit_code == 0
    assert [entry["score"] for entry in stored(out).values()] == [100, 85, 85]
    assert {entry["status"] for entry in stored(out).values()} == {"graded"}
    assert not any("<<<<<<<" in (out / name).read_text() for name in ("index.html", "scores.csv", "summary.md"))


def test_an_entry_that_an_earlier_release_withdrew_stays_withdrawn_unless_someone_restores_it(out):
    path = out / "overrides.yaml"
    lines = ("- student: zero", "  score: 50", "  reason: Close", "  author: staff")
    entry = "".join(f"  {line}  # 3fa9c2\n" for line in lines)
    withdrawn = "format: 1\noverrides:\n" + "".join(f"  # {line}  # 3fa9c2\n" for line in lines)
    for text, score in [
        (withdrawn + entry, 0),
        (withdrawn + entry.replace("score: 50", "score: 60"), 60),
        (withdrawn.replace("\n  # -", "\n  -").replace("\n  #   ", "\n    "), 50),
    ]:
        path.write_text(text)
        assert scores(out)[2] == score


def test_the_documented_example_works(tmp_path):
    grade_into(tmp_path, ("s07", evidence("large")))
    example = (ROOT / "docs/instructors/scores.md").read_text().partition("```yaml\n")[2].partition("```")[0]
    (tmp_path / "overrides.yaml").write_text(example)
    (grade,) = read_results(tmp_path).grades
    assert (grade.score, grade.override.author) == (80, "lecturer, assistant")
    assert grade.override.changes == (Change("set", 85), Change("take off", 5))
