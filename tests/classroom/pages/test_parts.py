from dataclasses import replace

from jinja2 import DictLoader, Environment

from grader.base.values.case import Input
from grader.base.values.finding import Route
from grader.base.values.grade import Override, PartResult, RunSettings
from grader.base.values.misses import Miss, Misses
from grader.base.values.submission import Source
from grader.base.values.transcript import Event, Transcript
from grader.classroom.pages.board import lay_out
from grader.classroom.pages.dialogue import dialogue
from grader.classroom.pages.distribution import distribution
from grader.classroom.pages.marked_source import listings
from grader.classroom.pages.mistakes import mistakes
from grader.classroom.pages.part_table import program_rows
from grader.classroom.pages.template_cache import CompiledTemplates
from tests.classroom.pages.classes import PICTURE, TRANSCRIPT, graded, problem


def test_a_path_is_drawn_cell_by_cell_with_the_step_at_fault_apart():
    printed, expected = lay_out(PICTURE).trails
    assert [(step.text, step.x, step.y) for step in printed.steps] == [("0", 20, 20), ("1", 60, 20)]
    assert (printed.fault.text, printed.fault.x, printed.fault.y) == ("2", 100, 100)
    assert printed.fault_line.startswith("M60 20L")
    assert (expected.fault, expected.spoken) == (None, "row 0 column 0, row 1 column 1, row 2 column 2")


def test_a_cell_that_is_visited_again_shows_its_later_numbers():
    board = lay_out(replace(PICTURE, routes=(Route("Round", ((0, 1), (1, 1), (0, 1), (1, 1), (0, 1), (2, 1))),)))
    assert ([step.text for step in board.trails[0].steps], board.has_more_visits) == (["0,2+", "1,3", "5"], True)


def test_among_filled_and_empty_cells_a_counters_cell_is_drawn_as_neither():
    assert lay_out(PICTURE).marked == "M0 0h40v40h-40z"
    assert not lay_out(replace(PICTURE, grid=("S..", "...", "..."), legend="S start")).marked


def test_a_step_off_the_grid_is_drawn_just_outside_it_and_in_view():
    board = lay_out(replace(PICTURE, routes=(Route("Away", ((0, 0), (-7, 10**30)), fault=1),)))
    (left, top, width, _), fault = board.view, board.trails[0].fault
    assert top < fault.y < 0
    assert board.width < fault.x < left + width


def test_a_long_path_is_cut_so_that_its_fault_shows():
    trail = lay_out(replace(PICTURE, routes=(Route("Long", ((0, 0), (0, 1)) * 500, fault=900),))).trails[0]
    assert (trail.title, trail.fault.text) == ("Long (steps 601 to 900)", "900")


def test_a_legend_is_a_key_where_it_lists_marks_and_otherwise_a_caption():
    assert [(entry.mark, entry.meaning) for entry in lay_out(PICTURE).key] == [
        ("S", "start"),
        ("#", "floor"),
        (".", "wall"),
    ]
    assert lay_out(replace(PICTURE, legend="A maze from above")).caption == "A maze from above"


def test_a_dialogue_puts_answers_after_their_prompts_and_shows_what_has_no_ink():
    lines = dialogue(Input(), TRANSCRIPT).lines
    assert [[(span.kind, span.text) for span in line.spans] for line in lines] == [
        [("text", "Size: "), ("typed", "3")],
        [("text", "[0,0]"), ("hidden", "tab"), ("text", "[0,1][2,2]"), ("spaces", "··")],
    ]


def test_a_long_dialogue_keeps_both_ends_and_says_what_lay_between():
    shown = dialogue(Input(), Transcript((Event("out", "".join(f"{i}\n" for i in range(1000))),), "stopped"))
    texts = [line.spans[0].text for line in shown.lines]
    assert (texts[0], texts[40], texts[-1], shown.ending) == ("0", "920 more lines", "999", "Then it was stopped.")


def test_a_finding_far_down_a_long_file_keeps_its_line():
    crash = problem(0, "crash", "Boom.", file="Long.java", line=5000)
    (listing,), anchors = listings(graded("s", problems=(crash,), sources=(Source("a/Long.java", "", "x\n" * 6000),)))
    assert [line.number for line in listing.lines if line.messages] == [5000]
    assert len(listing.lines) + sum(line.skipped for line in listing.lines) + listing.skipped == 6000
    assert anchors == {("Long.java", 5000): "file-1-5000"}


def test_a_name_that_fits_two_files_is_put_on_neither():
    sources = (Source("a/Main.java", "java", "x\n"), Source("b/Main.java", "java", "y\n"))
    files, anchors = listings(graded("s", problems=(problem(0, file="Main.java", line=1),), sources=sources))
    assert ([file.findings for file in files], anchors) == ([0, 0], {})


def named(rows):
    return [(row.where, [grade.student for grade in row.students]) for row in rows]


def test_a_student_is_counted_under_the_first_tier_that_a_mistake_costs_and_advice_under_none():
    advised = graded("advised", advisories=(problem(None),))
    assert named(mistakes([advised, graded("early", 0), graded("late", 2), graded("later", 2), graded("full")])) == [
        ("Tier 100: Mazes with cycles", ["late", "later"]),
        ("Tier 70: Small mazes", ["early"]),
        ("On a case that costs no points", ["advised"]),
    ]
    assert named(mistakes([graded("s", 1, gated=False)])) == [("Part 2: Large mazes", ["s"])]


def failing(student, *cases, **changes):
    """Someone whose page shows the first of these cases."""
    misses = Misses(tuple(Miss(case, "A path is missing.") for case in cases), {}, passes_some=True)
    return graded(student, 0, problems=(problem(0, case=cases[0]),), misses=misses, **changes)


def test_a_rows_example_fails_for_all_whom_it_names():
    other_seed = failing("kept", "m/4", run=RunSettings(9, 150, "bubblewrap", "0.1"))
    rows = mistakes([failing("a", "m/1", "m/4"), failing("b", "m/4"), failing("c", "m/9"), other_seed])
    assert named(rows) == [
        ("Tier 70: Small mazes, case m/4", ["a", "b"]),
        ("Tier 70: Small mazes, case m/4", ["kept"]),
        ("Tier 70: Small mazes, case m/9", ["c"]),
    ]
    assert (rows[0].shown.student, len({row.key for row in rows})) == ("b", 3)


def test_a_row_counts_everyone_whose_page_tells_of_it_and_a_mere_consequence_has_no_row():
    crash = problem(2, "crash")
    findings = (*crash.findings, *problem(2).findings, *problem(2, "no-answer").findings)
    both = graded("both", problems=(replace(crash, findings=findings),))
    rows = mistakes([both, graded("plain", 2)])
    assert [row.sentence for row in rows] == [
        "2 students miss at least one path",
        "1 student has a program that crashes",
    ]
    assert rows[0].shown.student == "plain"


def test_a_mistakes_example_is_the_one_with_least_to_read():
    flood = replace(problem(2).example, transcript=Transcript((Event("out", "[0,0]" * 500),)))
    wordy, brief = graded("wordy", problems=(replace(problem(2), example=flood),)), graded("brief", 2)
    assert [row.shown for row in mistakes([wordy, brief])] == [brief]


def test_a_program_too_idle_for_style_points_is_not_counted_as_missing():
    parts = (PartResult("maze", "python", "maze.py"), PartResult("style", None, None, obstacle="no-work-shown"))
    assert [(row.wrong, row.not_handed_in) for row in program_rows([graded("s", parts=parts)])] == [(1, 0), (1, 0)]


def test_a_tier_that_nobody_stopped_at_still_has_its_bar():
    bars = distribution([graded("a"), graded("b", 0), graded("c", 0)])
    assert [(bar.label, len(bar.students)) for bar in bars] == [("100", 1), ("90", 0), ("70", 0), ("0", 2)]


def test_a_tiers_title_is_only_for_those_who_reached_it():
    raised = graded("raised", 1, score=90, override=Override(reason="Neat", author="assistant"))
    bars = distribution([graded("reached", 2), raised, graded("fined", score=90)])
    assert [(bar.title, bar.students[0].student) for bar in bars if bar.label == "90"] == [
        ("Large mazes", "reached"),
        ("By a rule, or for an attempt", "fined"),
        ("By an override", "raised"),
    ]


def test_many_different_scores_fall_into_tenths():
    bars = distribution([graded("s", score=score) for score in range(101)])
    assert [(bar.label, len(bar.students)) for bar in bars[:3]] == [("100", 1), ("90", 10), ("80", 10)]
    assert sum(len(bar.students) for bar in bars) == 101


def compilations(settings=b""):
    """Fills a template as a new process would, and says how many times it was compiled."""
    compiled = []

    class Counting(Environment):
        def compile(self, *args, **options):
            compiled.append(args)
            return super().compile(*args, **options)

    environment = Counting(loader=DictLoader({"t": "{{ 6 * n }}"}), bytecode_cache=CompiledTemplates(settings))
    assert environment.get_template("t").render(n=7) == "42"
    return len(compiled)


def test_a_template_is_compiled_again_only_for_new_settings_or_a_damaged_entry(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert [compilations(), compilations(), compilations(b"other")] == [1, 0, 1]
    for entry in (tmp_path / "grader" / "templates").iterdir():
        entry.write_bytes(entry.read_bytes()[:30])
    assert [compilations(), compilations()] == [1, 0]


def test_a_relative_cache_folder_gives_way_to_the_one_at_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CACHE_HOME", "relative")
    assert [compilations(), compilations()] == [1, 0]
    assert [path.name for path in tmp_path.iterdir()] == ["home"]


def test_a_cache_folder_that_is_unusable_is_done_without(tmp_path, monkeypatch):
    (tmp_path / "a-file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "a-file"))
    assert [compilations(), compilations()] == [1, 1]
