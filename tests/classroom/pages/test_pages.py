import html
import re

from grader.base.values.evidence import Doubt
from grader.base.values.finding import Finding
from grader.base.values.grade import Passing, Problem, RunSettings, TierResult
from grader.classroom.pages.pages import class_page, student_page
from grader.classroom.reports.tables import markdown_report, scores_csv
from tests.classroom.pages.classes import by_parts, graded, mixed_class, not_graded, problem, results, saying


def words(page):
    text = html.unescape(re.sub(r"<(style|script)>.*?</\1>|<[^>]*>", " ", page, flags=re.DOTALL))
    return re.sub(r" (?=[,./])", "", " ".join(text.split()))


def own_words(grade):
    return words(student_page(results(grade), grade))


def member(student):
    return next(grade for grade in mixed_class().grades if grade.student == student)


def test_a_students_page_is_the_same_whoever_else_is_in_the_class():
    everyone = mixed_class()
    for one in everyone.grades:
        page = student_page(everyone, one)
        assert page == student_page(results(one), one)
        assert set(re.findall(r'(?:href|src)="([^#].*?)"', page)) == {"data:,"}


def test_a_doubt_that_can_name_a_classmate_is_for_the_instructor_alone():
    twin = graded("twin-1", review=(Doubt("hand-in", "Confused with twin-2."), Doubt("unsteady", "It wavers.")))
    assert "twin-2" not in own_words(twin)
    assert "It wavers." in own_words(twin)
    assert "Confused with twin-2." in class_page(results(twin), {})


def test_each_failed_tier_shows_one_case_and_names_its_other_kinds_of_fault():
    problems = (problem(1, case="a/1"), problem(1, case="b/1"), problem(1, "crash", "Boom.", "c/1"), problem(2))
    text = own_words(graded("s", 1, problems=problems))
    assert re.findall(r"sh check.sh --replay (\S+)", text) == ["a/1", "mazes/5"]
    assert re.search(r"Fix this first For 90: Large mazes.*Boom\..*After that For 100", text)
    assert "b/1" not in text


def test_the_ladder_says_each_outcome_in_words():
    states = [(True, True, True), (False, False, True), (False, False, True), (True, False, True), (False,) * 3]
    tiers = tuple(TierResult(60 + 10 * i, "goal", *state) for i, state in enumerate(states))
    text = own_words(graded("s", tiers=tiers, problems=(problem(1),)))
    assert re.findall(r"\d+ goal ([\w ,]+\w)", text.partition("Fix this")[0]) == [
        "Passed",
        "Failed See why",
        "Failed, for the same fault as above",
        "Passed, but needs the tiers before it",
        "Not judged",
    ]


def test_parts_of_equal_points_are_told_apart():
    parts = by_parts("s")
    assert "10/10 Adds Passed ✗ 0/10 Totals Failed See why ✓ 10/10 Quits Passed" in own_words(parts)
    assert "Fix this first Totals (10 points)" in own_words(parts)
    assert "1 student gives the wrong output Part 2: Totals" in words(class_page(results(parts), {}))
    assert "tier" not in (own_words(parts) + words(class_page(results(parts), {}))).lower()


def test_an_override_stands_beside_the_automatic_score_with_its_author_and_reason():
    note = "Adjusted by +15 (automatic: 70). the assistant: Right idea."
    assert f"85 of 100 Automatic score: 70 {note}" in own_words(member("raised"))
    assert f"raised 85 automatic: 70 {note}" in words(class_page(mixed_class(), {}))


def test_late_marks_notes_rules_and_advice_reach_the_student():
    assert "Late No penalty for that is in this score. Handed in 2026-03-02 09:30" in own_words(member("passes 10"))
    assert "Nothing to fix. Advice, which costs no points A path is extra." in own_words(member("passes 9"))
    assert "Call nothing. maze.py:1 calls int. See line 1 Notes notes.txt was left out." in own_words(member("crashes"))


def test_a_fault_of_the_grader_is_no_zero_and_is_left_out_of_the_figures():
    assert "No score yet Not graded, through no fault of the student" in own_words(not_graded("s"))
    text = words(class_page(results(graded("a"), graded("b", 1), not_graded("c")), {}))
    assert "Students 3 Mean 85 Median 85 Full marks 1" in text
    assert "c none Not graded, through no fault" in text
    assert "Mean" not in words(class_page(results(not_graded("c")), {}))


def test_the_class_page_says_where_a_replay_commands_paths_start():
    text = words(class_page(results(graded("s", 2)), {}))
    assert 'in the folder from which "grader grade" was run: grader replay maze s mazes/5' in text


def test_no_page_or_table_gives_a_score_more_than_two_decimals():
    tiers = (TierResult(70, "Adds", False, False, True, Passing(13, 18)),)
    scores = {"score": 50.555556, "automatic_score": 50.555556}
    doubt = Doubt("unsteady", "It wavers.", offer=66.666667)
    one = graded("s", gated=False, tiers=tiers, review=(doubt,), **scores)
    everyone = results(one)
    for text in (own_words(one), words(class_page(everyone, {})), markdown_report(everyone), scores_csv(everyone)):
        assert ("50.56" in text, re.findall(r"\d\.\d{3}", text)) == (True, [])


def test_one_of_anything_is_worded_as_one():
    one = graded("s", 0, cases_run=1, problems=(problem(0, "tampering"),), review=(Doubt("no-tier", "No tier."),))
    assert "on the one case" in words(student_page(results(one, cases=1), one))
    assert "1 student may have tampered with the tests Keep it" in words(class_page(results(one), {}))


def test_the_class_page_lists_files_that_belong_to_nobody():
    assert "stray.java its name fits no student" in words(class_page(mixed_class(), {}))


def test_a_long_review_list_is_folded_and_loses_nobody():
    doubtful = [graded(f"s{i}", review=(Doubt("unsteady", f"Doubt {i}."),)) for i in range(40)]
    text = words(class_page(results(*doubtful), {}))
    assert re.findall(r"Doubt (\d+)", text) == [str(i) for i in range(40)]
    assert text.index("Doubt 11.") < text.index("28 more") < text.index("Doubt 12.")


def test_a_program_that_never_ran_is_not_blamed_on_a_tier():
    obstacle = Problem((Finding("compile-error", "It does not compile."),), 70, tier_index=0)
    assert "Fix this first The program could not be run It does" in own_words(graded("s", 0, problems=(obstacle,)))


def test_a_linters_findings_stand_under_their_part_and_on_their_lines_and_are_counted_by_rule():
    def linted(student, *rules):
        found = (Finding(f"style-{rule}", f"{rule}!", file="maze.py", line=n) for n, rule in enumerate(rules, 1))
        tiers = (TierResult(10, "style", False, False, True, Passing(0, 1, 0.8, len(rules))),)
        return graded(student, gated=False, tiers=tiers, problems=(Problem(tuple(found), 10, tier_index=0),))

    both = linted("both", "F401", "E225")
    assert "each finding costs points. ✗ 8/10 style 2 findings See why Fix this first style (10" in own_words(both)
    assert "F401! print(walk(size)) E225!" in own_words(both)
    text = words(class_page(results(both, linted("twice", "E225", "E225")), {}))
    assert re.findall(r"(\d) students? breaks? the rule (\w+) Part", text) == [("2", "E225"), ("1", "F401")]


def test_a_score_kept_from_another_run_gives_that_runs_settings():
    assert "grader 0.1 with" in own_words(graded("s", run=RunSettings(9, 150, "landlock", "0.1")))


def test_control_codes_direction_overrides_and_lone_surrogates_are_spelled_out():
    odd = saying("a\x1b[2J\0\u202e\udcffz")
    for page in (class_page(odd, {odd.grades[0].student: "\udcff.html"}), student_page(odd, odd.grades[0])):
        assert not re.search("[\x1b\0\u202e\udcff]", page)
        assert r"a\x1b[2J\x00\u202e\udcffz" in page


def test_a_link_is_always_a_path():
    assert 'href="javascript%3Aa%20%23%3F%22.html"' in class_page(results(graded("s")), {"s": 'javascript:a #?".html'})
