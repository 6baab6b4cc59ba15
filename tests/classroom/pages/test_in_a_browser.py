"""The pages in headless Chromium. Every test also fails on a console error, a dialog or a request off the disk."""

import shlex
from dataclasses import replace

import pytest

from grader.base.values.evidence import Doubt
from grader.base.values.finding import Route
from grader.base.values.transcript import Event, Transcript
from grader.classroom.results.store import read_results
from tests.classroom.pages.browsing import LEAST_CONTRAST, MARKUP, PATIENCE, chromium
from tests.classroom.pages.classes import (
    DIFFERENCE,
    PICTURE,
    by_parts,
    graded,
    mixed_class,
    problem,
    publish,
    results,
    saying,
)
from tests.classroom.similarity.hand_ins import DISGUISED, ORIGINAL
from tests.grades import CLASS, evidence, grade_into, group, invoke, override, submission
from tests.programs import write


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def tab(browser):
    """One page for all the tests, since a new one costs more than most of them do, and the trouble that it has met."""
    page, trouble = browser.new_page(offline=True), []
    page.set_default_timeout(PATIENCE)
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error.message))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: request.url.startswith("file:") or trouble.append(request.url))
    return page, trouble


@pytest.fixture
def page(tab):
    page, trouble = tab
    trouble.clear()
    page.set_viewport_size({"width": 1280, "height": 720})
    page.emulate_media(media="screen", color_scheme="light")
    yield page
    # The next test then opens its page afresh, and not by a reload, which would keep the table as it was left.
    page.goto("about:blank")
    assert not trouble


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return publish(mixed_class(), tmp_path_factory.mktemp("class"))


def every_page(index):
    return [path.as_uri() for path in sorted(index.parent.rglob("*.html"))]


def listed(page):
    return page.locator("tbody tr:not([hidden]) th a").all_text_contents()


def sort_by(page, heading):
    page.locator("thead").get_by_role("button", name=heading).click()


def test_the_table_sorts_both_ways_by_numbers_names_and_tiers(page, index):
    page.goto(index.as_uri())
    sort_by(page, "Score")
    assert listed(page) == ["unlucky", "in doubt", "crashes", "raised", "détour #1?", "passes 10", "passes 9"]
    sort_by(page, "Score")
    assert listed(page) == ["passes 10", "passes 9", "détour #1?", "raised", "crashes", "in doubt", "unlucky"]
    assert page.locator("[aria-sort=descending]").all_inner_texts() == ["Score"]
    sort_by(page, "Student")
    assert listed(page) == ["crashes", "détour #1?", "in doubt", "passes 9", "passes 10", "raised", "unlucky"]
    sort_by(page, "Large mazes")
    assert listed(page) == ["unlucky", "crashes", "in doubt", "raised", "passes 10", "passes 9", "détour #1?"]


def test_the_table_narrows_by_words_and_by_filters_together(page, index):
    page.goto(index.as_uri())
    for words, students in [("DETOUR", ["détour #1?"]), ("4711", ["passes 10"]), ("nameerror cra", ["crashes"])]:
        page.get_by_label("Find").fill(words)
        assert listed(page) == students
    page.get_by_label("Find").fill("passes")
    page.get_by_label("Show").select_option(label="Java")
    assert listed(page) == ["passes 9"]
    page.get_by_label("Show").select_option(label="To review")
    assert (listed(page), page.get_by_role("status").inner_text()) == ([], "Showing 0 of 7")


def test_a_bar_or_a_mistake_leads_to_its_students(page, index):
    page.goto(index.as_uri())
    page.get_by_label("Find").fill("nobody")
    page.locator("#scores").get_by_role("link", name="2 students").click()
    assert listed(page) == ["passes 10", "passes 9"]
    assert page.locator(".mistake h3").first.inner_text() == "2 students miss at least one path"
    page.get_by_role("link", name="Show in the table").first.click()
    assert listed(page) == ["crashes", "détour #1?"]


def test_the_keyboard_alone_finds_sorts_and_opens_a_student_and_the_table_is_kept(page, index):
    page.goto(f"{index.as_uri()}#students")
    page.keyboard.press("Tab")
    page.keyboard.type("passes")
    for key in (*["Tab"] * 5, "Enter"):
        page.keyboard.press(key)
    assert listed(page) == ["passes 9", "passes 10"]
    with page.expect_navigation():
        page.locator("tbody").get_by_role("link", name="passes 9").press("Enter")
    assert page.locator("h1").inner_text() == "passes 9"
    page.go_back()
    assert listed(page) == ["passes 9", "passes 10"]


def test_links_lead_from_the_review_list_to_a_student_and_from_a_finding_to_its_line(page, index):
    page.goto(index.as_uri())
    assert page.locator("h2").first.inner_text() == "To review"
    page.locator("#review summary").click()
    page.locator("#review").get_by_role("link").click()
    page.get_by_role("heading", name="in doubt").wait_for()
    page.goto(index.as_uri())
    page.locator("tbody").get_by_role("link", name="crashes").click()
    page.get_by_role("link", name="See why").first.click()
    page.locator(":target").get_by_role("link", name="See line 2").click()
    assert page.locator(":target > *").all_inner_texts() == ["print(walk(size))", "It crashed with NameError."]


def test_every_page_has_contrast_fits_a_phone_and_has_no_dead_anchor(page, index):
    page.set_viewport_size({"width": 320, "height": 640})
    for url in every_page(index):
        page.goto(url)
        page.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))")
        assert page.evaluate("document.documentElement.scrollWidth") == 320, url
        anchors = page.evaluate("[...document.querySelectorAll('a[href^=\"#\"]')].map((a) => a.hash)")
        assert all(page.locator(anchor).count() == 1 for anchor in set(anchors)), url
        backgrounds = set()
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate(LEAST_CONTRAST) >= 4.5, (url, scheme)
            backgrounds.add(page.evaluate("getComputedStyle(document.documentElement).backgroundColor"))
        assert len(backgrounds) == 2


def test_print_is_dark_on_white_and_unfolds_what_is_folded(page, index):
    page.goto(index.as_uri())
    page.locator("tbody").get_by_role("link", name="passes 9").click()
    folded = page.locator(".advice .message")
    assert not folded.evaluate("(element) => element.checkVisibility()")
    page.emulate_media(media="print", color_scheme="dark")
    assert folded.evaluate("(element) => element.checkVisibility()")
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(26, 32, 48)"


def test_the_class_page_leads_to_the_pairs_which_say_what_is_identical_and_print_as_they_were_left(page, tmp_path):
    texts = {"a": ORIGINAL["python"], "b": ORIGINAL["python"], "c": DISGUISED["python"]}
    grade_into(tmp_path, *((submission(student, text), evidence()) for student, text in texts.items()))
    page.goto((tmp_path / "index.html").as_uri())
    assert invoke(*shlex.split(page.locator("#similar code").text_content())[1:]).exit_code == 0
    page.locator("#similar a").click()
    page.get_by_role("heading", name="a and b").wait_for()
    assert ["identical" in text for text in page.locator("summary").all_inner_texts()] == [True, False, False]
    page.emulate_media(media="print")
    assert page.locator(".sides").evaluate_all("(all) => all.filter((one) => one.checkVisibility()).length") == 1


def test_markup_stays_text_wherever_it_comes_from(page, tmp_path):
    tags = "[...document.querySelectorAll('*')].map((e) => [e.tagName, ...e.getAttributeNames()].join())"
    harmless, hostile = (every_page(publish(saying(text), tmp_path / str(len(text)))) for text in ("word", MARKUP))
    for plain_url, url in zip(harmless, hostile, strict=True):
        page.goto(plain_url)
        expected = page.evaluate(tags)
        page.goto(url)
        assert page.evaluate(tags) == expected
        assert page.locator("h1").inner_text().startswith(MARKUP)
        assert page.title().startswith(MARKUP)
    assert page.locator(".listing code").text_content() == MARKUP
    assert page.locator(".screen kbd").first.text_content() == MARKUP


def test_a_graded_class_leads_to_a_real_crash_with_its_dialogue_and_its_line(page, adding, tmp_path):
    student, last_line = "=A1 &lt;b&gt; {{7}} #%41", f"raise ValueError({MARKUP!r})"
    source = f"input('First: ')\ninput('Second: ')\nprint({MARKUP!r})\n{last_line}\n"
    invoke("grade", adding, write(tmp_path / "in", {f"{student}/adder.py": source}), "--out", tmp_path / "out")
    page.goto((tmp_path / "out" / "index.html").as_uri())
    assert listed(page) == [student]
    page.locator("tbody a").click()
    page.get_by_role("link", name="See line 4").first.click()
    assert page.locator("h1").inner_text() == student
    assert page.locator(".screen").first.text_content() == f"First: 0\nSecond: 0\n{MARKUP}\n"
    assert page.locator(":target code").text_content() == last_line


def test_a_message_of_several_lines_keeps_its_columns(page, tmp_path):
    page.goto(every_page(publish(results(by_parts("totals")), tmp_path))[1])
    message = page.locator(".failure .message")
    assert message.inner_text() == DIFFERENCE
    assert "monospace" in message.evaluate("(element) => getComputedStyle(element).fontFamily")


@pytest.mark.full
def test_a_class_of_a_thousand_opens_sorts_and_narrows(page, tmp_path):
    crowd = results(*(graded(f"s{number}", number % 4) for number in range(1000)))
    page.goto(publish(crowd, tmp_path, most=0).as_uri())
    sort_by(page, "Score")
    assert listed(page) == [f"s{number}" for reached in range(4) for number in range(reached, 1000, 4)]
    page.get_by_label("Find").fill("s999")
    assert listed(page) == ["s999"]


@pytest.mark.full
def test_without_scripts_the_table_is_whole_and_has_no_dead_controls(browser, index):
    page = browser.new_page(java_script_enabled=False, offline=True)
    page.goto(index.as_uri())
    assert len(listed(page)) == 7
    assert not page.get_by_label("Find").is_visible()
    page.close()


@pytest.mark.full
def test_back_finds_a_long_review_list_unfolded_and_at_the_same_place(page, tmp_path):
    crowd = results(*(graded(f"s{number}", review=(Doubt("unsteady", "It wavers."),)) for number in range(30)))
    page.goto(publish(crowd, tmp_path).as_uri())
    page.get_by_text("18 more").click()
    link = page.locator("#review").get_by_role("link", name="s27")
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    with page.expect_navigation():
        link.click()
    page.go_back()
    assert link.is_visible()
    page.wait_for_function("(place) => Math.abs(scrollY - place) < 2", arg=place)


@pytest.mark.full
def test_a_reload_after_an_override_keeps_the_filter_on_its_own_score(page, tmp_path):
    grade_into(tmp_path, *CLASS)
    page.goto((tmp_path / "index.html").as_uri())
    page.locator("#scores li", has_text="Medium sums").get_by_role("link").click()
    override(tmp_path, "zero", "95")
    page.reload()
    assert listed(page) == ["middling"]
    override(tmp_path, "middling", "100")
    page.reload()
    assert listed(page) == ["full", "middling", "zero"]
    assert page.locator("#scores li", has_text="Large sums").get_by_role("link").inner_text() == "1 student"


def test_the_table_narrows_to_a_range_of_scores(page, index):
    page.goto(index.as_uri())
    page.get_by_label("Score to").fill("85")
    assert listed(page) == ["crashes", "in doubt", "raised"]
    page.get_by_label("Score from").fill("70.5")
    assert listed(page) == ["raised"]


@pytest.mark.full
def test_a_name_is_found_family_first_and_without_its_special_letters(page, tmp_path):
    page.goto(publish(results(graded("Ønske Łąka"), graded("Große Æble")), tmp_path, most=0).as_uri())
    for words, student in [("laka, onske", "Ønske Łąka"), ("Łąka,Ø", "Ønske Łąka"), ("aeble, grosse", "Große Æble")]:
        page.get_by_label("Find").fill(words)
        assert listed(page) == [student]


def test_on_a_phone_or_a_tablet_the_whole_table_is_in_view(page, index):
    page.goto(index.as_uri())
    for width in (390, 660, 768, 820, 1030):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.locator(".scroller").evaluate("(box) => box.scrollWidth <= box.clientWidth"), width
        assert page.locator("td.problem:not(:empty)").first.is_visible()


def test_at_no_width_does_a_command_wrap_inside_an_option(page, index):
    page.goto(index.as_uri())
    page.locator("#review summary").click()
    lines_of_each_option = """(code) => {
      const counts = [], texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
      for (let width = 100; width < 600; width += 5) {
        Object.assign(code.style, { flex: "none", width: `${width}px` });
        for (texts.currentNode = code; texts.nextNode(); ) {
          for (const option of texts.currentNode.data.matchAll(/--\\w+/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, option.index);
            range.setEnd(texts.currentNode, option.index + option[0].length);
            counts.push(range.getClientRects().length);
          }
        }
      }
      return counts;
    }"""
    assert set(page.locator(".command code").first.evaluate(lines_of_each_option)) == {1}
    page.locator("tbody").get_by_role("link", name="in doubt").click()
    assert set(page.locator(".replay code").first.evaluate(lines_of_each_option)) == {1}


@pytest.mark.full
def test_in_print_a_long_path_takes_no_more_than_a_third_of_a_sheet(page, tmp_path):
    cells = tuple((row, row % 2) for row in range(60))
    spelt = "".join(map(str, cells)) * 20
    picture = replace(
        PICTURE, grid=("##",) * 60, rows=tuple(range(60)), columns=(0, 1), routes=(Route("Yours", cells),)
    )
    fault = problem(0, message=spelt, picture=picture)
    fault = replace(fault, example=replace(fault.example, transcript=Transcript((Event("out", f"{spelt}\n" * 30),))))
    long = graded("long", 0, problems=(fault,), review=(Doubt("no-tier", spelt),))
    page.set_viewport_size({"width": 680, "height": 1010})
    page.emulate_media(media="print")
    for url in every_page(publish(results(long), tmp_path)):
        page.goto(url)
        parts = page.locator(".board, .screen, .message, tbody tr, .entries li")
        assert max(parts.evaluate_all("(all) => all.map((one) => one.getBoundingClientRect().height)")) < 1010 / 3, url


def test_each_review_entry_has_a_command_that_works_as_copied(page, tmp_path):
    folder, near_miss = tmp_path / "it's week #1", evidence(groups=[group("small", 3, doubtful=True)])
    grade_into(folder, ("--author", near_miss), ("$(id) 'x'", near_miss), ("zero", evidence("small")))
    page.goto((folder / "index.html").as_uri())
    page.get_by_role("button", name="Copy").first.click()
    commands = [page.evaluate("getSelection().toString()")]
    commands += [
        page.locator(".command", has_text=lead).last.locator("code").text_content() for lead in ("Give 100", "Keep it")
    ]
    for command in commands:
        program, verb, *words = shlex.split(command)
        assert (program, invoke(verb, "--author", "assistant", *words).exit_code) == ("grader", 0)
    grades = read_results(folder).grades
    assert sorted((grade.status, grade.score) for grade in grades) == [("graded", 0), ("graded", 0), ("graded", 100)]
