"""What markers really do at the desk, in headless Chromium: nothing typed is lost, and one action decides for one."""

import pytest
from playwright.sync_api import expect

from grader.base.values.evidence import Doubt
from grader.classroom.reports.worklist import address
from grader.classroom.results.store import read_results
from tests.classroom.desk.desks import Marker, grade_class, grade_of, hand_in
from tests.classroom.desk.keyboard import PAUSE, at_rest, keys, shows
from tests.grades import TIERS

pytestmark = pytest.mark.full


def in_doubt(name):
    return hand_in(name, "large", doubts=(Doubt("output-in-doubt", "It prints a header. " * 20, offer=100),))


@pytest.fixture
def out(tmp_path):
    return grade_class(tmp_path / "out")


@pytest.fixture
def plain(tmp_path):
    """A class without a rubric, whose first two students have the same buttons."""
    return grade_class(tmp_path / "plain", in_doubt("near-miss-2"), scheme=TIERS)


def decided(folder):
    return [grade.student for grade in read_results(folder).grades if grade.override or grade.has_marking]


def slow_double_click(page, name, next_student):
    """The second click comes when the next student's button has taken the place of the first one's."""
    page.get_by_role("button", name=name).click()
    shows(page, next_student)
    at_rest(page)
    page.get_by_role("button", name=name).hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    at_rest(page)


def test_a_double_click_makes_one_decision(page, desk, tmp_path, plain):
    page.goto(desk(plain)[1] + address("near-miss"))
    slow_double_click(page, "Give 100", "near-miss-2")
    page.goto(desk(out := grade_class(tmp_path / "marks"))[1] + address("full"))
    slow_double_click(page, "Rest in full", "near-miss")
    assert (decided(plain), decided(out)) == (["near-miss"], ["full"])


def test_a_refusal_keeps_the_text_and_says_what_changed(page, desk, out):
    page.goto(desk(out)[1] + address("full"))
    keys(page, "12", "Enter", "4")
    Marker(out, "other").on("full", "comment", file="0", line="2", text="Name it")
    keys(page, "Enter")
    expect(page.locator("#refusal")).to_contain_text('other wrote "Name it" on line 2')
    assert [field.input_value() for field in page.locator("[name=points]").all()] == ["12", "4"]
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#last")).to_have_text("Saved: full gets Style 12 of 15; Tests 4 of 5, and has 116")


def test_what_is_typed_outlives_every_move_and_a_restart(page, desk, out):
    process, url = desk(out)
    page.goto(url + address("near-miss"))
    keys(page, "Escape", "j", "c", "Half a thought", "Escape", "s", "85", "Enter", "Only the header", "Escape", "a")
    expect(page.locator("#refusal")).to_contain_text("you typed the score 85")
    keys(page, "m", "9", "Enter", "3", "Enter", "Escape", "u", "Escape", "n")
    shows(page, "unsteady")
    expect(page.locator("#drafted")).to_contain_text("near-miss")
    keys(page, "Escape", "h")
    shows(page, "Add two numbers")
    process.kill()
    process.wait()
    assert decided(out) == []
    page.goto(desk(out)[1])
    page.locator("#drafted a").click()
    shows(page, "near-miss")
    page.get_by_role("button", name="Go on").click()
    keys(page, "Enter", "r", "Enter")
    grade = grade_of(out, "near-miss")
    assert (grade.score, grade.override.reason, grade.comments[0].text) == (85, "Only the header", "Half a thought")
    expect(page.locator("#drafted, .draft")).to_have_count(0)


def test_a_reason_for_a_whole_group_is_confirmed_first(page, desk, plain):
    page.goto(desk(plain)[1] + address("zero-1"))
    expect(page.locator("[data-key=a]")).to_contain_text("Keep 0")
    keys(page, "r", "See me", "Escape", "Shift+A")
    expect(page.locator("#refusal")).to_contain_text('Each of zero-1 (0), zero-2 (0) would read "See me"')
    assert decided(plain) == []
    keys(page, "Shift+A")
    assert decided(plain) == ["zero-1", "zero-2"]


def test_a_word_that_is_typed_on_arrival_decides_nothing(page, desk, out, plain):
    page.goto(desk(out)[1] + address("full"))
    keys(page, "Escape", "f", "awful")
    expect(page.locator("[name=points]").first).to_have_value("awful")
    page.goto(desk(plain)[1] + address("near-miss"))
    keys(page, "aloof")
    page.wait_for_timeout(PAUSE)
    assert (decided(out), decided(plain)) == (["full"], [])


def test_a_narrowed_table_is_worked_through_and_a_key_finds_a_student(page, desk, plain):
    page.goto(desk(plain)[1])
    page.get_by_label("Score from").fill("70")
    for _ in ("ascending", "descending"):
        page.get_by_role("button", name="Score", exact=True).click()
    page.locator("tbody a").first.click()
    shows(page, "full")
    keys(page, "n")
    shows(page, "near-miss")
    keys(page, "a")
    shows(page, "near-miss-2")
    keys(page, "h")
    expect(page.locator("tbody tr:visible a")).to_have_text(["full", "near-miss", "near-miss-2", "unsteady"])
    expect(page.locator(".last-opened a")).to_be_in_viewport()
    keys(page, "n")
    shows(page, "unsteady")
    keys(page, "/")
    expect(page.locator("#find")).to_be_focused()
    keys(page, "zero-2", "Enter")
    shows(page, "zero-2")


def test_a_share_lists_only_its_own_students(page, desk, plain):
    page.goto(desk(plain, "--share", "2/2")[1])
    expect(page.locator("tbody a")).to_have_text(["unsteady", "zero-1", "zero-2"])
    expect(page.locator("body")).not_to_contain_text("near-miss")


def test_a_score_is_read_or_refused_in_the_pages_own_words(page, desk, plain):
    page.goto(desk(plain)[1] + address("near-miss"))
    page.locator("#reason").fill("Close")
    for score, said in [("120", 'tick "Extra credit"'), ("-200", "takes off more than the 100 points")]:
        page.locator("#score").fill(score)
        keys(page, "Enter")
        expect(page.locator("#refusal")).to_contain_text(said)
    page.locator("#score").fill("85,5")
    keys(page, "Enter")
    assert grade_of(plain, "near-miss").score == 85.5


def test_the_class_page_opens_on_the_reviews_with_their_names(page, desk, tmp_path):
    out = grade_class(tmp_path / "out", *(in_doubt(f"doubt-{number:02}") for number in range(14)), scheme=TIERS)
    url = desk(out)[1]
    in_view = "links => links.filter(one => one.checkVisibility() && one.getBoundingClientRect().bottom < innerHeight)"
    for width, height, least in [(1366, 768, 12), (390, 800, 4)]:
        page.set_viewport_size({"width": width, "height": height})
        page.goto(url)
        assert page.locator("#review a").evaluate_all(f"{in_view}.length") >= least
    expect(page.locator(".together")).to_contain_text("zero-1, zero-2")
    targets = page.locator(".bar :is(a, button), #review :is(a, button)").filter(visible=True).all()
    assert min(target.bounding_box()["height"] for target in targets) >= 44


def test_a_reused_comment_costs_its_points_and_is_edited_for_everyone(page, desk, out):
    url = desk(out)[1]
    page.goto(url + address("full"))
    expect(page.locator(".source-line .code-comment")).to_have_text("# full")
    keys(page, "15", "Escape", "j", "c", "Name the numbers", "Tab", "2", "Enter")
    page.get_by_role("link", name="Back").click()
    shows(page, "zero-2")
    keys(page, "10", "Escape", "j", "c", "numb", "ArrowDown", "Enter", "Enter", "n")
    assert [grade_of(out, name).score for name in ("full", "zero-2")] == [113, 8]
    page.get_by_role("button", name="Edit").click()
    page.get_by_label("Comment on this line").fill("Name them")
    page.get_by_label("Points off").fill("3")
    keys(page, "Enter")
    assert [grade_of(out, name).score for name in ("full", "zero-2")] == [112, 7]
    assert grade_of(out, "zero-2").comments[0].text == "Name them"
    keys(page, "u")
    assert [grade_of(out, name).score for name in ("full", "zero-2")] == [113, 8]
