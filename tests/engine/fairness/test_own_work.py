"""Points need the student's own work."""

import zipfile

import pytest

from grader.base.errors import InputError
from grader.base.values.submission import Source
from grader.engine.languages.java import homes, jdk
from grader.engine.languages.java.compiler import compile_classes
from grader.engine.mutants.java.idle import hollowed
from grader.engine.sandbox.probing import choose
from tests.engine.fairness.courses import graded, outcome, task
from tests.programs import codes, compiled

EVEN = "def is_even(n):\n    return n % 2 == 0\n"
PARTIAL = "program: even\nmodel: even.py\ncases: {partial: true, generate: {call: {is_even: [0..9]}}}\n"


def test_points_for_silence_alone_are_in_doubt_and_one_real_pass_ends_the_doubt(tmp_path):
    keys = "program: big\nmodel: big.py\ncases: {partial: true, generate: {answers: [0..9]}}"
    folder = task(tmp_path, keys, {"big.py": "if int(input()) > 5: print('big')"})
    assert outcome(graded(folder, {"big.py": "input()"})) == (60, {"no-work": 0})
    assert outcome(graded(folder, {"big.py": "if int(input()) > 8: print('big')"})) == (70, {})


@pytest.mark.parametrize(
    "stub",
    [
        {"even.py": "def is_even(n):\n    return False\n"},
        pytest.param(
            {"Even.java": "class Even { static boolean isEven(int n) { return false; } }"}, marks=pytest.mark.full
        ),
    ],
)
def test_a_stub_that_is_right_half_the_time_is_in_doubt(tmp_path, stub):
    assert outcome(graded(task(tmp_path, PARTIAL, {"even.py": EVEN}), stub)) == (50, {"no-work": 0})


def test_an_untouched_starter_scores_nothing_and_one_with_a_comment_is_in_doubt(tmp_path):
    starter = "def is_even(n):\n    return n < 3 and n != 1\n"
    folder = task(tmp_path, PARTIAL + "attempt_points: 10\n", {"even.py": EVEN, "starter/even.py": starter})
    saved_on_windows = graded(folder, {"mine/even.py": starter.replace("\n", " \r\n\r\n").encode("utf-16")})
    assert (saved_on_windows.score, codes(saved_on_windows)) == (0, ["untouched-starter"])
    assert outcome(graded(folder, {"even.py": f"# mine\n{starter}"})) == (70, {"no-work": 10})
    assert outcome(graded(folder, {"even.py": EVEN})) == (100, {})


def test_a_starter_that_passes_everything_puts_nobody_else_in_doubt(tmp_path):
    clumsy = "def is_even(n):\n    return str(n)[-1] in '02468'\n"
    folder = task(tmp_path, PARTIAL, {"even.py": EVEN, "starter/even.py": clumsy})
    assert graded(folder, {"even.py": clumsy}).score == 0
    assert outcome(graded(folder, {"even.py": EVEN.replace("== 0", "== 0 and n < 8")})) == (90, {})


@pytest.mark.parametrize(
    ("keys", "files", "named"),
    [
        ("checks: no_crash\ncases: [{answers: [1]}]", {}, '"answers 1"'),
        ("cases: [{call: reset, returns: null}]", {}, '"reset\\(\\)"'),
        (
            "model: a.py\ncases: {all: {tests: test_a.py}}",
            {"a.py": EVEN, "test_a.py": "import a\ndef test_runs(): a.is_even(1)"},
            '"test_runs"',
        ),
    ],
)
def test_an_assignment_that_a_program_which_does_nothing_passes_is_refused(tmp_path, keys, files, named):
    with pytest.raises(InputError, match=f"assignment.yaml:\\d: .* does nothing gets full marks.*cannot fail {named}"):
        compiled(task(tmp_path, f"program: a\n{keys}", files))


def test_an_idle_program_meets_a_share_by_the_weight_of_its_cases(tmp_path):
    def sheet(silent_weight):
        examples = f"[{{answers: [1], weight: {silent_weight}}}, {{answers: [7]}}, {{answers: [8]}}]"
        keys = f"program: big\nmodel: big.py\ncases: {{all: {{share: 50%, examples: {examples}}}}}"
        return task(tmp_path / str(silent_weight), keys, {"big.py": "if int(input()) > 5: print('big')"})

    assert graded(sheet(1), {"big.py": "input()"}).score == 0
    with pytest.raises(InputError, match="does nothing gets full marks"):
        compiled(sheet(2))


@pytest.mark.full
def test_a_task_whose_work_is_all_in_constructors_is_not_refused(tmp_path):
    model = """\
        public class Box {
            record Size(int width, String unit) {}
            static final int SIDES = 4;
            final int area, edges[];
            Box(int side) { this(side, side); }
            Box(int width, int height) { super(); area = width * height; edges = new int[SIDES]; }
        }"""
    for claim in ("new Box(2).area == 4", "new Box.Size(2, null).width() == 2", "Box.SIDES == 4"):
        test = f"public class BoxTest {{ @org.junit.Test public void holds() {{ assert {claim}; }} }}"
        keys = "program: Box\nmodel: Box.java\ncases: {all: {tests: BoxTest.java}}"
        folder = task(tmp_path / str(len(claim)), keys, {"Box.java": model, "BoxTest.java": test})
        assert graded(folder, {"Box.java": model}).score == 100
    idle = hollowed(Source("Box.java", "java", model))
    assert "Box$Size" in compile_classes([idle], jdk.ready(None), homes.OLDEST, choose())


QUEUE = "class Queue:\n    def __init__(self): self.items = []\n    def put(self, x): self.items.append(x)\n"
QUEUE += "    def get(self): return self.items.pop(0)\n"


def test_pythons_library_does_not_stand_in_for_the_module_that_a_tester_imports(tmp_path):
    tester = "from queue import Queue\nline = Queue()\nline.put(input())\nprint(line.get())\n"
    keys = "program: tester\nmodel: model/queue.py\nprovided: [tester.py]\ncases: [{answers: [a]}, {answers: [b]}]"
    folder = task(tmp_path, keys, {"tester.py": tester, "model/queue.py": QUEUE})
    assert graded(folder, {"queue.py": QUEUE}).score == 100
    stray = graded(folder, {"hello.py": "print('hello')"})
    assert stray.score == 0
    assert "the hand-in has no queue.py" in stray.problems[0].headline


@pytest.mark.parametrize("framework", ["import unittest\nclass T(unittest.TestCase):", "class TestIt:"])
def test_pythons_library_does_not_stand_in_for_a_second_module_under_tests(tmp_path, framework):
    tests = f"""{framework}
    def test_even(self):
        import even
        assert even.is_even(2)
    def test_queue(self):
        from queue import Queue
        line = Queue()
        line.put(1)
        assert line.get() == 1
"""
    keys = "program: even\nmodel: model/even.py\ncases: {all: {tests: test_a.py, partial: true}}"
    folder = task(tmp_path, keys, {"test_a.py": tests, "model/even.py": EVEN, "model/queue.py": QUEUE})
    assert graded(folder, {"even.py": EVEN, "queue.py": QUEUE}).score == 100
    assert graded(folder, {"even.py": EVEN, "queue.py": QUEUE.replace("pop(0)", "pop")}).score == 50
    assert graded(folder, {"even.py": EVEN}).score == 50


STACK = "public class Stack<T> { T top; public void push(T item) { top = item; } public T pop() { return top; } }"
USES_STACK = 'Stack<String> pile = new Stack<>(); pile.push("a"); java.util.Stack<String> theirs = null;'


@pytest.mark.full
def test_the_jdk_does_not_stand_in_for_the_class_that_a_tester_uses(tmp_path):
    main = f"public static void main(String[] a) {{ {USES_STACK} System.out.print(pile.pop()); }}"
    files = {"Tester.java": f"import java.util.*;\npublic class Tester {{\n{main} }}", "Stack.java": STACK}
    folder = task(tmp_path, "program: Tester\nmodel: Stack.java\nprovided: Tester.java\ncases: [{answers: []}]", files)
    assert graded(folder, {"Stack.java": f"package mine;\n{STACK}"}).score == 100
    stray = graded(folder, {"Hello.java": "class Hello {}"})
    assert (stray.score, stray.problems[0].findings[0].line) == (0, 3)
    assert "the hand-in has no class Stack" in stray.problems[0].headline


@pytest.mark.full
def test_with_no_model_a_tester_that_uses_nothing_of_the_hand_in_earns_nothing(tmp_path):
    main = f"public static void main(String[] a) {{ {USES_STACK} System.out.print(pile.pop()); }}"
    files = {"Tester.java": f"import java.util.*;\npublic class Tester {{ {main} }}"}
    folder = task(tmp_path, "program: Tester\nprovided: Tester.java\ncases: [{answers: [], output: a}]", files)
    assert graded(folder, {"Stack.java": STACK}).score == 100
    assert codes(graded(folder, {"Hello.java": "class Hello {}"})) == ["no-program"]


@pytest.mark.full
def test_a_jar_does_not_stand_in_for_a_class_under_tests(tmp_path):
    coin = "public class Coin { public int worth() { return 2; } }"
    test = """public class PurseTest {
        @org.junit.Test public void purse() { assert new Purse().size() == 1; }
        @org.junit.Test public void coin() { assert new Coin().worth() == 2; }
    }"""
    purse = {"Purse.java": "public class Purse { int size() { return 1; } }"}
    keys = "program: Purse\nmodel: Purse.java\nlibraries: {java: old.jar}\n"
    keys += "cases: {all: {tests: PurseTest.java, partial: true}}"
    folder = task(tmp_path, keys, {**purse, "Coin.java": coin, "PurseTest.java": test})
    classes = compile_classes([Source("Coin.java", "java", coin)], jdk.ready(None), homes.OLDEST, choose())
    with zipfile.ZipFile(folder / "old.jar", "w") as jar:
        jar.writestr("Coin.class", classes["Coin"])
    assert graded(folder, {**purse, "Coin.java": coin}).score == 100
    assert graded(folder, purse).score == 50
