"""The desk's requests, in this process."""

import signal
import socket
from dataclasses import replace

import pytest

from grader.base.values.person import Member, Person
from grader.base.values.submission import Origin
from grader.classroom.reports.worklist import Share, address, worklist
from grader.classroom.results.store import read_results, read_stored
from tests.classroom.desk.desks import HOME, RUBRIC, Marker, grade_class, grade_of, hand_in, post, running, seen, style
from tests.grades import BROKEN, contents, evidence, grade_into, graded, invoke, override, results, submission


@pytest.fixture
def out(tmp_path):
    return grade_class(tmp_path / "out")


@pytest.fixture
def marker(out):
    return Marker(out)


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("/", {}),
        ("/tokem/", {}),
        ("/t%C3%B6ken/", {}),
        ("/token/", {"Host": "other.example:8123"}),
        ("/token/", {"Host": "127.0.0.1:8124"}),
        ("/token/", {"Origin": "http://other.example"}),
    ],
)
def test_a_page_needs_the_token_and_the_desks_own_host(marker, path, headers):
    assert marker.client.get(f"{HOME}/token/").status_code == 200
    response = marker.client.get(HOME + path, headers=headers)
    assert (response.status_code, "near-miss" in response.text) == (403, False)


@pytest.mark.parametrize("headers", [{}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:8124"}])
def test_a_change_must_come_from_the_desks_own_page(marker, out, headers):
    fields = {"student": address("full"), "seen": seen(out, "full"), "score": "1", "reason": "None"}
    assert marker.client.post(f"{HOME}/token/do/decide", json=fields, headers=headers).status_code == 403
    assert grade_of(out, "full").score == 100


@pytest.mark.parametrize("path", ["results.json", "../beside.txt", "%2e%2e/beside.txt", "student-..", "static/x"])
def test_no_file_is_served(marker, out, path):
    (out.parent / "beside.txt").write_text("private")
    assert marker.client.get(f"{HOME}/token/{path}").status_code == 404


@pytest.mark.parametrize(
    ("action", "fields", "said"),
    [
        ("decide", {"score": "85%", "reason": "Close"}, "is not a score"),
        ("decide", {"score": "110", "reason": "Close"}, "more than the program's 100"),
        ("decide", {"score": "85", "reason": " "}, "Give a reason"),
        ("decide", {"score": 85, "reason": "Close"}, 'no proper "score"'),
        ("mark", {"marks": style("16")}, "from 0 to 15"),
        ("mark", {"marks": style("", "Long methods")}, "its points"),
        ("comment", {"file": "0", "line": "99", "text": "Why?"}, "no line 99"),
        ("share", {"number": "4", "count": "3"}, "not a share"),
        ("undo", {}, "nothing to undo"),
    ],
)
def test_a_wrong_request_is_told_why_and_changes_nothing(marker, out, action, fields, said):
    marker.open("full")
    before = read_results(out)
    response = marker.do(action, **fields)
    assert (response.status_code, said in response.text) == (400, True), response.text
    assert read_results(out) == before


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda out: override(out, "unsteady", "60"),
        lambda out: invoke("mark", out, "unsteady", "Tests", "3", "--author", "assistant"),
        lambda out: grade_into(out, (submission("unsteady", "new = 1"), evidence("medium")), scheme=RUBRIC),
    ],
    ids=["override", "mark", "regrade"],
)
def test_a_decision_from_a_stale_page_is_refused_and_a_fresh_page_may_decide(marker, out, meanwhile):
    marker.open("unsteady")
    meanwhile(out)
    before = read_results(out)
    assert marker.do("decide", score="75", reason="Close").status_code == 409
    assert marker.do("mark", marks=style("9")).status_code == 409
    assert read_results(out) == before
    marker.on("unsteady", "decide", score="75", reason="Close")
    assert grade_of(out, "unsteady").override.reason == "Close"


def test_changes_to_others_and_a_regrade_that_finds_the_same_leave_a_page_fresh(marker, out):
    marker.on("unsteady", "decide", score="+5", reason="Close")
    marker.on("unsteady", "mark", marks=style("9"))
    marker.open("unsteady")
    override(out, "zero-1", "10")
    grade_class(out, hand_in("latecomer"))
    assert marker.do("mark", marks=style("10")).status_code == 200
    assert [grade_of(out, name).score for name in ("unsteady", "zero-1", "latecomer")] == [85, 10, 100]


def test_once_caught_up_the_folder_is_as_the_command_leaves_it(marker, out):
    marker.on("near-miss", "decide", score="90", reason="Close")
    marker.on("near-miss", "mark", marks=style("9"))
    marker.session.access.catch_up()
    caught_up = contents(out)
    assert read_stored(out).grade_of("near-miss").score == 99
    (out / ".written.json").unlink()
    invoke("override", out)
    assert contents(out) | {".written.json": b""} == caught_up | {".written.json": b""}


def test_undo_goes_back_step_by_step_to_other_peoples_decisions(marker, out):
    override(out, "unsteady", "-5")
    override(out, "unsteady", "+2", reason="Early")
    invoke("mark", out, "unsteady", "Style", "3", "--author", "assistant")
    before = read_results(out)
    marker.on("unsteady", "decide", score="90", reason="Close")
    marker.on("unsteady", "mark", marks=style("9"))
    marker.on("unsteady", "comment", file="0", line="2", text="Name it")
    marker.on("unsteady", "remove-comment", id=grade_of(out, "unsteady").comments[0].id)
    marker.on("unsteady", "withdraw", reason="")
    marker.do("accept-group", group="zero-wrong-sum", reason="Wrong", seen=seen(out, "zero-1", "zero-2"))
    assert grade_of(out, "zero-2").status == "graded"
    assert [marker.do("undo").status_code for _ in range(7)] == [200] * 6 + [400]
    assert read_results(out) == before


def test_undo_spares_what_somebody_has_decided_since(marker, out):
    marker.on("zero-1", "decide", score="5", reason="Close")
    marker.on("unsteady", "decide", score="90", reason="Close")
    override(out, "unsteady", "60")
    assert [marker.do("undo").status_code for _ in range(2)] == [409, 200]
    assert (grade_of(out, "unsteady").score, grade_of(out, "zero-1").status) == (60, "review")


def test_accepting_a_group_spares_those_whom_the_page_did_not_show(marker, out):
    marker.do("accept-group", student="", group="zero-wrong-sum", reason="Wrong", seen=seen(out, "zero-1"))
    assert [grade_of(out, name).status for name in ("zero-1", "zero-2")] == ["graded", "review"]


def test_a_broken_overrides_file_is_named_until_it_is_mended(marker, out):
    marker.open("full")
    text = (out / "overrides.yaml").read_text()
    (out / "overrides.yaml").write_text(f"<<<<<<< ours\n{text}")
    assert "a merge left a conflict" in marker.client.get(f"{HOME}/token/").text
    assert marker.do("mark", marks=style("9")).status_code == 400
    (out / "overrides.yaml").write_text(text)
    assert marker.do("mark", marks=style("9")).status_code == 200


def test_a_student_without_a_score_and_a_member_of_a_group_can_be_decided(tmp_path):
    members = tuple(Member(name, Person(name=name)) for name in ("first", "second"))
    pair = submission("pair", origin=Origin(group="pair", members=members))
    out = grade_class(tmp_path / "out", ("unlucky", BROKEN), (pair, evidence()))
    override(out, "second", "-20")
    marker = Marker(out)
    assert "The grader failed here" in marker.open("unlucky")
    marker.on("unlucky", "decide", score="50", reason="Run at the desk")
    assert marker.on("second", "withdraw", reason="") == address("pair")
    assert marker.do("undo").json["go"] == address("second")
    assert [grade_of(out, name).score for name in ("unlucky", "second")] == [50, 80]


def test_settled_students_keep_their_places_and_the_skipped_come_round_again(marker):
    order = ["near-miss", "unsteady", "zero-1", "zero-2", "full"]
    full = [*style("15"), {"item": "Tests", "points": "5", "comment": ""}]
    assert marker.on("unsteady", "decide", score="reviewed", reason="Stands") == address("unsteady")
    assert marker.on("unsteady", "mark", marks=full) == address("zero-1")
    assert marker.on("full", "mark", marks=full) == address("near-miss")
    assert [grade.student for grade in marker.session.worklist().grades] == order
    assert "2 of 5 settled" in marker.open("full")


def test_shares_are_even_and_cover_the_class_once():
    zero = graded("zero", "small")
    whole = results(*(replace(zero, student=f"s{number:02}") for number in range(20)))
    shares = [[grade.student for grade in worklist(whole, Share(number, 3)).grades] for number in (1, 2, 3)]
    assert [len(share) for share in shares] == [6, 7, 7]
    assert [name for share in shares for name in share] == list(whole.origins)


def test_a_killed_desk_loses_no_decision_and_the_next_one_mends_the_reports(out):
    with running(out) as (process, url):
        for action, fields in [("decide", {"score": "90", "reason": "Close"}), ("mark", {"marks": style("9")})]:
            assert post(url, action, student=address("near-miss"), seen=seen(out, "near-miss"), **fields) == 200
        process.kill()
    assert (grade_of(out, "near-miss").score, grade_of(out, "near-miss").status) == (99, "graded")
    with running(out) as (process, other):
        assert other.split("/")[3] != url.split("/")[3]
        process.send_signal(signal.SIGTERM)
        assert process.wait() == 0
    assert read_stored(out) == read_results(out)


def test_a_wrong_call_says_why(out):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = invoke("review", out, "--no-browser", "--port", taken.getsockname()[1])
    assert (busy.exit_code, "Cannot listen on port" in busy.stderr) == (2, True)
    missing = invoke("review", out.parent, "--no-browser")
    assert (missing.exit_code, "Did you mean" in missing.stderr) == (2, True)


def test_a_deeply_nested_request_is_told_why(marker):
    sent = {"data": "[" * 100_000, "content_type": "application/json", "headers": {"Origin": HOME}}
    response = marker.client.post(f"{HOME}/token/do/decide", **sent)
    assert (response.status_code, "nested" in response.text) == (400, True)
