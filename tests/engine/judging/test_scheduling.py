"""When each lane is believed, and what time can and cannot cost."""

import pytest

from grader.engine.running import runner
from tests.programs import ADDER_PY, adder, adder_java, codes, grade, write

READ = "import sys, time\na, b = int(input()), int(input())\n"
WARM = "(type(sys.stdout.buffer.raw).__name__ != 'FileIO')"


@pytest.fixture
def terminal_runs(monkeypatch):
    """The answers of each run in the terminal lane."""
    runs, real = [], runner.run_in_terminal

    def counted(box, command, input, *more):
        runs.append(tuple(map(int, input.answers)))
        return real(box, command, input, *more)

    monkeypatch.setattr(runner, "run_in_terminal", counted)
    return runs


def graded(adding, tmp_path, code, **options):
    return grade(adding, write(tmp_path, {"adder.py": code}), **options)


def review(grade):
    return [doubt.code for doubt in grade.review]


def test_a_right_program_gets_every_case_and_only_the_examples_and_a_draw_start_a_process(
    adding, tmp_path, terminal_runs
):
    result = graded(adding, tmp_path, ADDER_PY)
    assert (result.score, result.status, result.cases_run) == (100, "graded", 72)
    assert (terminal_runs[:2], len(terminal_runs)) == ([(1, 2), (101, 102)], 7)


def test_the_smallest_failure_is_confirmed_and_reported(adding, tmp_path, terminal_runs):
    result = graded(adding, tmp_path, READ + "print(a + b + (a == 105))")
    assert terminal_runs[:2] == [(105, 100), (1, 2)]
    assert all(a < 100 for a, _ in terminal_runs[2:]), "The others are passes of the tier that it wins."
    example = result.problems[0].example
    assert (result.score, example.wrong, example.judged, tuple(example.input.answers)) == (70, 6, 36, ("105", "100"))


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("when", ["True", "a == 105"])
def test_a_fault_of_the_warm_lane_alone_costs_nothing(adding, tmp_path, when):
    result = graded(adding, tmp_path, READ + f"print(a + b + ({WARM} and {when}))", most=12)
    assert (result.score, result.status, result.cases_run) == (100, "graded", 26)
    assert "came out differently" in result.notes[0]


def test_a_program_that_is_right_only_in_the_warm_lane_gains_nothing(adding, tmp_path):
    assert graded(adding, tmp_path, READ + f"print(a + b + (not {WARM}))", most=6).score == 0


def test_a_program_whose_verdict_changes_between_runs_goes_to_review(adding, tmp_path):
    # No seed holds this coin. The chance that no second run of sixty cases differs is 3 in 100 million.
    yaml = f"""\
        format: 1
        program: Adder
        languages: [python]
        cases: {{{", ".join(f"g{n}: {{examples: [{{answers: [{n}, 1]}}]}}" for n in range(60))}}}
        tiers: [{{points: 100, title: All, require: {{{", ".join(f"g{n}: [sums]" for n in range(60))}}}}}]
        """
    folder = adder(tmp_path / "coin", **{"assignment.yaml": yaml})
    result = graded(folder, tmp_path / "student", READ + "import os\nprint(a + b + os.urandom(1)[0] % 2)")
    assert "unsteady" in review(result)


def test_a_program_that_is_slow_on_a_few_cases_loses_nothing(adding, tmp_path):
    slow = "while a == 104 and b < 102 and time.process_time() < began + 0.6: pass\n"
    result = graded(adding, tmp_path, READ + "began = time.process_time()\n" + slow + "print(a + b)")
    assert (result.score, result.status, result.cases_run) == (100, "graded", 72)


def test_past_its_budget_a_program_keeps_its_score_and_exhaustive_settles_it(adding, tmp_path):
    code = READ + "began = time.process_time()\nwhile time.process_time() < began + 0.03: pass\nprint(a + b)"
    partly = graded(adding, tmp_path, code, budget=0.5)
    assert (partly.score, review(partly)) == (100, ["partly-judged"])
    assert 4 < partly.cases_run < 72
    fully = graded(adding, tmp_path, code, budget=0.5, exhaustive=True)
    assert (fully.score, fully.status, fully.cases_run) == (100, "graded", 72)


@pytest.mark.full
def test_a_program_that_hangs_on_a_few_cases_gets_its_exact_score(adding, tmp_path):
    result = grade(
        adding, write(tmp_path, {"Adder.java": adder_java("while (a == 4 && b < 3) {} System.out.print(a + b);")})
    )
    example = result.problems[0].example
    assert (result.score, codes(result), example.wrong, example.judged) == (70, ["time-limit"], 1, 34)
    assert tuple(example.input.answers) == ("4", "0")
    assert "partly-judged" not in review(result)
    assert result.notes[0].startswith("Stopped early and not judged")


@pytest.mark.full
def test_a_program_that_always_hangs_gets_the_full_limit_only_until_its_first_tier_is_lost(
    adding, tmp_path, terminal_runs
):
    result = graded(adding, tmp_path, READ + "while True: pass", cpu=0.3)
    assert (result.score, codes(result)[0], review(result)) == (0, "time-limit", ["no-tier"])
    assert len(terminal_runs) == 8  # Seven of the 36 small cases may fail.
    assert [tier.judged for tier in result.tiers] == [True, True]


def test_hangs_that_the_budget_cannot_prove_go_to_review(adding, tmp_path, terminal_runs):
    result = graded(adding, tmp_path, READ + "while a < 100: pass\nprint(a + b)", cpu=0.3, budget=1)
    assert (result.score, codes(result)[0], review(result)) == (0, "time-limit", ["no-tier", "partly-judged"])
    assert len(terminal_runs) == 3


def test_a_sleeping_program_is_given_one_more_try(adding, tmp_path, terminal_runs):
    result = graded(adding, tmp_path, READ + "time.sleep(600 * (a == 100))\nprint(a + b)", cpu=0.3, wall=0.3)
    assert (result.score, codes(result)[0], terminal_runs.count((100, 100))) == (70, "time-limit", 2)


@pytest.mark.full(quick=1)
@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("adder.py", "import sys\nprint(sum(map(int, sys.stdin.read().split())))"),
        (
            "adder.py",
            "total = 0\ntry:\n    while True: total += int(input('Next: '))\nexcept EOFError: print(total)",
        ),
        ("Adder.java", adder_java("while (in.hasNextInt()) b += in.nextInt(); System.out.println(a + b);")),
        ("adder.py", "import sys\nfor line in sys.stdin: print(int(line) + int(next(sys.stdin)))"),
    ],
)
def test_a_program_that_takes_all_its_input_before_it_answers_is_right(adding, tmp_path, name, code):
    result = grade(adding, write(tmp_path, {name: code}))
    assert (result.score, result.status, result.cases_run) == (100, "graded", 72)


@pytest.mark.full
def test_so_is_one_that_reads_the_descriptor(adding, tmp_path):
    """The grader must see it wait before each answer, which is slow, so it gets the examples and one case a group."""
    result = graded(adding, tmp_path, "print(sum(int(line) for line in open(0)))", most=1)
    assert (result.score, result.status, result.cases_run) == (100, "graded", 4)


READS_WHILE_READY = """import java.io.*;
public class Adder {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int total = Integer.parseInt(in.readLine());
        while (in.ready()) total += Integer.parseInt(in.readLine());
        System.out.println(total);
    }
}"""


@pytest.mark.full(quick=1)
@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("adder.py", "import os\nprint(sum(map(int, os.read(0, os.fstat(0).st_size).split())))"),
        ("Adder.java", READS_WHILE_READY),
    ],
)
def test_a_program_that_reads_only_what_is_there_gets_its_input_from_a_file(adding, tmp_path, name, code):
    result = grade(adding, write(tmp_path, {name: code}), most=1)
    assert (result.score, result.status) == (100, "graded")


def test_a_program_that_takes_all_first_is_told_of_its_wrong_answer_and_not_that_it_waits(adding, tmp_path):
    result = graded(adding, tmp_path, "import sys\nprint(max(map(int, sys.stdin.read().split())) + 1)")
    assert (result.score, set(codes(result))) == (0, {"wrong-sum"})


@pytest.mark.full(quick=1)
@pytest.mark.parametrize(
    ("rest", "score"),
    [
        ("print(a + b)\ntry: input('Again? ')\nexcept EOFError: pass", 70),
        ("print(a + b)\nprint('Again? y/n')\nsys.stdin.readline()", 70),
        ("print(a + b)\ninput()", 70),
        ("print(a + b + int(input('Third: ')))", 0),
        ("print(a + b + int(input()))", 0),
    ],
)
def test_a_program_that_asks_for_more_still_wants_more_input(adding, tmp_path, rest, score):
    result = graded(adding, tmp_path, READ + rest)
    assert (result.score, "wants-input" in codes(result)) == (score, True)
