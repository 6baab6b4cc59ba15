import pytest

from grader.authoring.assignment.loading import load
from grader.authoring.suites import build_suites
from grader.base.errors import GraderFault, InputError
from grader.base.values.case import Thrown, Value
from grader.engine.languages.java import jdk
from grader.engine.running import runner
from tests.grades import invoke
from tests.programs import ADDER_PY, ROOT, adder_java, write

SUMS = "cases: {generate: {answers: [1..3, 1..3]}}"
STACK = """\
class Adder:
    def __init__(self):
        self.items = []
    def push(self, item):
        self.items.append(item)
    def find(self, item):
        return self.items.index(item) if item in self.items else None
    def pop(self):
        return self.items.pop()
"""


@pytest.fixture
def built(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def build(model, text=SUMS, name="adder.py"):
        write(tmp_path, {name: model, "assignment.yaml": f"program: Adder\nmodel: {name}\n{text}\n"})
        return build_suites(load(tmp_path / "assignment.yaml"), 1)[0]

    return build


def results(suite):
    return [case.wanted.turns[-1].results for case in suite.groups[0].cases]


def test_thousands_of_cases_take_only_a_few_processes(built, monkeypatch):
    starts, start = [], runner.run_in_terminal
    monkeypatch.setattr(runner, "run_in_terminal", lambda *args: starts.append(args) or start(*args))
    suite = built(ADDER_PY, "languages: java\ncases: {generate: {answers: [1..40, 1..50]}}")
    assert results(suite) == [f"{sum(map(int, case.input.answers))}\n" for case in suite.groups[0].cases]
    assert (len(suite.groups[0].cases), len(starts)) == (2000, 3)


def test_the_digest_follows_what_the_model_does_and_not_its_text(built):
    digest = built(ADDER_PY).digest
    assert built("# The sum.\n" + ADDER_PY).digest == digest != built(ADDER_PY.replace("+", "*")).digest


def test_a_case_that_states_its_outcome_does_not_run_the_model(built):
    (case,) = built("not a program", "cases: [{answers: [1, 2], output: 3}]").groups[0].cases
    assert (case.wanted.output, case.wanted.turns) == ("3", ())


def test_the_model_gives_each_value_and_exception_that_the_case_does_not(built):
    calls = "[{push: 5}, {find: 6}, {find: 5, returns: 9}, pop, pop, pop]"
    suite = built(STACK, f"cases: [{{new: [], call: {calls}}}]")
    wanted = suite.groups[0].cases[0].wanted
    assert wanted.values == (Value(1, None), Value(2, 9), Value(3, 5))
    assert (wanted.thrown, wanted.turns) == (Thrown(("IndexError",), 4), ())


def test_the_exit_status_comes_from_the_model_when_it_is_asked_for(built):
    suite = built("import sys\nsys.exit(int(sys.argv[1]))", "checks: status\ncases: {generate: {args: [0..4]}}")
    assert [case.wanted.status for case in suite.groups[0].cases] == list("01234")


def test_lines_that_are_left_out_may_change_from_run_to_run(built):
    model = ADDER_PY + "import os\nprint('Took', os.urandom(8).hex())"
    assert len(results(built(model, "compare: {ignore_lines: Took}\n" + SUMS))) == 9


@pytest.mark.full(quick=4)
@pytest.mark.parametrize(
    ("model", "text", "start", "words"),
    [
        ("\nprint(", SUMS, "adder.py:2: ", "the model program does not build"),
        ("while True: pass", "limits: {cpu: 300ms}\n" + SUMS, "assignment.yaml:4: ", "still running after 0.3 s"),
        ("import os\nprint(os.urandom(8).hex())", SUMS, "assignment.yaml:3: ", "does not do the same each time"),
        ("import random\nprint(random.random())", "cases: [args: []]", "assignment.yaml:3: ", "not do the same"),
        ("print(1 / (int(input()) - 2))", SUMS, "assignment.yaml:3: ", '"answers 2, 1", adder.py crashed with Zero'),
        ("while True: print(input())", SUMS, "assignment.yaml:3: ", "still waits for input"),
        ("input('First: ')", SUMS, "assignment.yaml:3: ", "prints nothing besides prompts"),
        (STACK, "cases: [{new: [], call: psuh}]", "assignment.yaml:3: ", "Check the names and arguments"),
        ("def f(): return [object()]", "cases: [call: f]", "assignment.yaml:3: ", "cannot be compared"),
        ("def f(a): a.sort()", "cases: [call: {f: [[2, 1]]}]\nchecks: returns", "assignment.yaml:3: ", '"arguments"'),
        (STACK, "cases: [{new: [], call: {push: 1}}]", "assignment.yaml:3: ", "add a call that shows it"),
    ],
    ids=["build", "hang", "chance", "chance-alone", "crash", "waits", "silent", "method", "object", "in-place", "void"],
)
def test_a_faulty_model_is_the_assignments_fault(built, model, text, start, words):
    with pytest.raises(InputError) as raised:
        built(model, text)
    assert str(raised.value).startswith(start)
    assert words in str(raised.value)


UNTIL_ZERO = """\
import sys
total = 0
for line in sys.stdin:
    if not int(line):
        break
    total += int(line)
print(total)
"""


@pytest.mark.parametrize("stated", ["", ", output: 3"], ids=["recorded", "stated"])
def test_an_input_ends_where_the_model_reads_to_its_end(built, stated):
    suite = built(UNTIL_ZERO, f"cases: [{{answers: [1, 2]{stated}}}, {{answers: [1, 2, 0]{stated}}}]")
    assert [case.input.ends for case in suite.groups[0].cases] == [True, False]


def test_inputs_end_beyond_the_sample_of_a_group_that_the_model_is_not_needed_for(built):
    suite = built(UNTIL_ZERO, "cases: {generate: {answers: [1..90]}, matches: '.'}")
    assert [case.input.ends for case in suite.groups[0].cases] == [True] * 90


def test_a_model_that_crashes_at_the_end_is_refused_unless_it_may_go_on_waiting(built):
    model = "while True: print(input())"
    with pytest.raises(InputError, match="crashes with EOFError at line 1 if its input ends there"):
        built(model)
    assert not any(case.input.ends for case in built(model, f"checks: output\n{SUMS}").groups[0].cases)


def test_a_model_that_reads_only_what_is_there_is_refused(built):
    model = "import os\nprint(sum(map(int, os.read(0, os.fstat(0).st_size).split())))"
    with pytest.raises(InputError, match="reads only the input that is already there"):
        built(model, "cases: [{answers: [1, 2]}]")


@pytest.mark.full
def test_a_model_that_looks_at_its_input_may_leave_answers_unread(built):
    model = "import sys\nsys.stdin.isatty()\nprint(input('First: '))"
    assert results(built(model, "cases: [{answers: [1, 2]}]")) == ["1\n"]


def test_solve_lets_the_input_end(built, tmp_path):
    built(UNTIL_ZERO)
    assert invoke("solve", tmp_path, "4", "5").stdout == "4\n5\n9\n"


def test_a_missing_jdk_is_the_graders_fault(built, monkeypatch):
    def absent(release=None):
        raise GraderFault("no JDK")

    monkeypatch.setattr(jdk, "ready", absent)
    with pytest.raises(GraderFault, match="no JDK"):
        built(adder_java(), name="Adder.java")


def test_solve_names_a_bad_file_once_and_reads_any_line_ends(tmp_path):
    good = (ROOT / "cases/swamp/input0.txt").read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r")
    write(tmp_path, {"bad.txt": "3 1 1\n1 1\n", "good.txt": good})
    refused, solved = (invoke("solve", "swamp", tmp_path / name) for name in ("bad.txt", "good.txt"))
    assert (refused.exit_code, refused.stderr.count("bad.txt")) == (2, 1)
    assert "[2,3][3,3][4,4]" in solved.stdout


def test_solve_takes_the_name_of_any_method_that_the_cases_call(tmp_path):
    cases = "[{call: {twice: 1}}, {call: {total: [[1]]}}]"
    model = "def twice(n): return 2 * n\ndef total(items): return sum(items)\n"
    write(tmp_path, {"tools.py": model, "assignment.yaml": f"program: Tools\nmodel: tools.py\ncases: {cases}\n"})
    assert invoke("solve", tmp_path, "total", "[4, 5]").stdout == "9\n"
