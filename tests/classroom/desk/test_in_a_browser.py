"""Marking a class in headless Chromium, by keyboard, against `grader review` in a process of its own."""

import csv
import zipfile
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from grader.base.values.evidence import Doubt
from grader.base.values.rubric import RubricItem
from grader.base.values.submission import Source, Submission
from grader.classroom.reports.worklist import address
from grader.classroom.results.store import read_results
from tests.classroom.desk.desks import grade_class
from tests.classroom.desk.keyboard import keys, shows
from tests.classroom.pages.browsing import LEAST_CONTRAST, MARKUP
from tests.grades import TIERS, evidence, grade_into, invoke, override, scheme


def test_a_class_is_settled_by_keyboard_and_survives_a_kill_to_reach_the_upload(page, desk, tmp_path):
    out = grade_class(tmp_path / "out")
    process, url = desk(out)
    page.goto(url)
    keys(page, "n")
    shows(page, "near-miss")
    expect(page.locator("#why")).to_contain_text("It prints a header.")
    keys(page, "Escape", "j", "j", "c", "Name the numbers", "Enter")
    keys(page, "o", "12", "Tab", "Short names", "Enter", "4", "Enter")
    shows(page, "unsteady")
    keys(page, "Escape", "c", "numb", "ArrowDown", "Enter", "Enter")
    keys(page, "s", "75", "Enter", "Fails only under load", "Enter", "7,5", "Enter", "0", "Enter")
    shows(page, "zero-1")
    keys(page, "Escape", "Shift+A", "10", "Enter", "1", "Enter")
    shows(page, "zero-2")
    keys(page, "Escape", "f")
    shows(page, "full")
    keys(page, "Escape", "u")
    shows(page, "zero-2")
    keys(page, "2", "Enter", "3", "Enter")
    shows(page, "full")
    keys(page, "Escape", "f")
    shows(page, "Add two numbers")
    expect(page.locator("#progress")).to_have_text("5 of 5 settled")
    process.kill()
    process.wait()

    sheet = tmp_path / "sheet.csv"
    wanted = {"full": "120", "near-miss": "116", "unsteady": "82.5", "zero-1": "11", "zero-2": "5"}
    sheet.write_text("Username,Sums,End-of-Line Indicator\n" + "".join(f"#{name},,#\n" for name in wanted))
    sheet.write_text(sheet.read_text().replace("Sums", "Sums Points Grade <Numeric MaxPoints:120>"))
    exported = invoke("export", out, sheet, "--to", tmp_path / "upload.csv")
    assert exported.exit_code == 0, exported.output
    rows = list(csv.reader((tmp_path / "upload.csv").read_text().splitlines()))
    assert {row[0].lstrip("#"): row[1] for row in rows[1:]} == wanted
    assert invoke("export", out, "--to", tmp_path / "feedback.zip").exit_code == 0
    with zipfile.ZipFile(tmp_path / "feedback.zip") as feedback:
        texts = "".join(feedback.read(name).decode() for name in feedback.namelist() if "unsteady" in name)
    assert "Name the numbers" in texts
    assert "Fails only under load" in texts
    grade = read_results(out).grade_of("near-miss")
    assert (grade.comments[0].line, grade.rubric[0].mark.comment) == (2, "Short names")


@pytest.mark.full
def test_a_plain_review_takes_one_key_and_a_stale_one_is_shown_afresh(page, desk, tmp_path):
    out = grade_class(tmp_path / "out", scheme=TIERS)
    page.goto(desk(out)[1] + address("near-miss"))
    keys(page, "a")
    shows(page, "unsteady")
    override(out, "unsteady", "60")
    keys(page, "s", "75", "Enter", "Close", "Enter")
    expect(page.locator("#refusal")).to_contain_text("Nothing was recorded")
    expect(page.locator(".score strong")).to_have_text("60")
    expect(page.locator("[name=reason]")).to_have_value("Close")
    grades = read_results(out)
    assert (grades.grade_of("near-miss").status, grades.grade_of("unsteady").score) == ("graded", 60)
    keys(page, "Escape", "h")
    shows(page, "Add two numbers")
    page.get_by_label("Number of shares").fill("2")
    keys(page, "Enter")
    expect(page.locator("#progress")).to_have_text("1 of 1 settled in share 1/2")


def test_markup_stays_text_in_every_field_on_pages_that_are_legible_and_fit(page, desk, tmp_path):
    out = tmp_path / "out"
    hand_in = Submission(MARKUP, (Source(MARKUP, "python", f"{MARKUP}\n"),), notes=(MARKUP,))
    found = replace(evidence("large", doubts=(Doubt("unsteady", MARKUP),)), entry=MARKUP)
    grade_into(out, (hand_in, found), scheme=scheme(rubric=(RubricItem(MARKUP, 5),)), title=MARKUP)
    url = desk(out)[1]
    page.goto(url + address(MARKUP))
    for opens, name in [("c", "text"), ("m", "comment"), ("s", "reason")]:
        keys(page, "Escape", opens, *["3"] * (opens != "c"))
        page.locator(f"[name={name}]").fill(MARKUP)
        keys(page, "Enter")
    page.wait_for_url(url)
    grade = read_results(out).grades[0]
    assert [grade.comments[0].text, grade.rubric[0].mark.comment, grade.override.reason] == [MARKUP] * 3
    page.set_viewport_size({"width": 390, "height": 800})
    for place, colours in [("", "light"), ("", "dark"), (address(MARKUP), "light"), (address(MARKUP), "dark")]:
        page.emulate_media(color_scheme=colours)
        page.goto(url + place)
        assert (page.locator("img, #own").count(), page.locator("script").count()) == (0, 1)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert page.evaluate(LEAST_CONTRAST) >= 4.5
    for shown in ("h1", "summary code", ".source-line > code", "#offered button", ".item label"):
        expect(page.locator(shown).last).to_have_text(MARKUP)
    expect(page.locator("[name=comment]")).to_have_value(MARKUP)
