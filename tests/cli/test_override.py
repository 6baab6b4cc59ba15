import subprocess

import pytest

from tests.grades import BROKEN, CLASS, contents, grade_into, invoke, override
from tests.programs import command, stored


@pytest.fixture
def out(tmp_path):
    grade_into(tmp_path, *CLASS, ("unlucky", BROKEN))
    return tmp_path


def test_an_override_reaches_every_report_of_its_student_and_no_other(out):
    before = contents(out)
    done = override(out, "zero", "62.5")
    assert (done.exit_code, done.stdout) == (0, "zero: 0 -> 62.5 (automatic score 0, graded)\n")
    changed = {name: data.decode() for name, data in contents(out).items() if data != before.get(name)}
    del changed[".written.json"]
    reports = {"results.json", "scores.csv", "summary.md", "index.html", "feedback/zero.txt", "feedback/zero.html"}
    assert set(changed) == {"marks.jsonl", *reports}
    assert all("62.5" in text and "Agreed in office hours" in text for text in changed.values())


@pytest.mark.parametrize(
    ("steps", "score"),
    [
        (["+5"], 85),
        (["-2.5"], 77.5),
        (["85,5"], 85.5),
        (["+5", "-1"], 84),
        (["+5", "+5"], 85),
        (["+5", "60"], 60),
        (["60", "+5", "reviewed"], 65),
        (["60", "+5", "remove"], 80),
        (["-90"], 0),
        (["0"], 0),
    ],
)
def test_scores_are_set_adjusted_and_removed(out, steps, score):
    assert [override(out, "middling", step).exit_code for step in steps] == [0] * len(steps)
    entry = stored(out)["middling"]
    assert (entry["score"], entry["automatic_score"], entry["status"]) == (score, 80, "graded")


def test_a_review_is_closed_and_opens_again_when_that_is_removed(out):
    before = stored(out)
    override(out, "zero", "reviewed")
    assert (stored(out)["zero"]["status"], stored(out)["zero"]["score"]) == ("graded", 0)
    override(out, "zero", "remove")
    assert stored(out) == before


def test_only_extra_credit_goes_past_the_full_score(out):
    assert "stops at the full score" in override(out, "full", "+5").stderr
    assert stored(out)["full"]["score"] == 100
    override(out, "full", "+5", "--extra-credit")
    assert stored(out)["full"]["score"] == 105


def test_a_person_can_score_what_the_grader_could_not(out):
    override(out, "unlucky", "90")
    entry = stored(out)["unlucky"]
    assert (entry["status"], entry["score"], entry["automatic_score"]) == ("graded", 90, None)


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["zero", "50"], "--reason"),
        (["zero", "50", "--reason", " "], "--reason"),
        (["zero", "--reason", "Why"], "Give a STUDENT and a SCORE"),
        (["zerro", "50", "--reason", "Why"], 'Did you mean "zero"?'),
        (["zero", "nan", "--reason", "Why"], "is not a score"),
        (["zero", "850", "--reason", "Why"], "more than the full score of 100"),
        (["zero", "remove", "--reason", "Why"], "has no override to remove"),
        (["unlucky", "+5", "--reason", "Why"], "has no score"),
        (["zero", "50", "--reason", "Why", "--auther", "me"], "--auther"),
    ],
)
def test_a_wrong_call_says_why_and_changes_nothing(out, args, said):
    before = contents(out)
    done = invoke("override", out, *args)
    assert (done.exit_code, said in done.stderr) == (2, True)
    assert contents(out) == before


def test_a_wrong_folder_is_not_created(tmp_path):
    assert override(tmp_path / "typo", "zero", "50").exit_code == 2
    assert not (tmp_path / "typo").exists()


def test_the_author_is_gits_user_or_else_the_login(out, monkeypatch):
    for name, value in {"COUNT": "1", "KEY_0": "user.name", "VALUE_0": "Head assistant"}.items():
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    invoke("override", out, "zero", "50", "--reason", "Why")
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("LOGNAME", "marker")
    invoke("override", out, "full", "90", "--reason", "Why")
    assert [stored(out)[student]["override"]["author"] for student in ("zero", "full")] == ["Head assistant", "marker"]


def test_overrides_given_at_the_same_time_are_all_kept(out):
    runs = [subprocess.Popen(command("override", out, name, "33", "--reason=Why", "--author=me")) for name, _ in CLASS]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert [stored(out)[name]["score"] for name, _ in CLASS] == [33, 33, 33]
