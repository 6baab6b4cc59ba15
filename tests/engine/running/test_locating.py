"""Each program marks the line that must be named with HERE."""

import sys
from textwrap import dedent

import pytest

from tests.programs import grade, write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="on pipes a stopped program gets no line")

ASSIGNMENT = """\
    format: 1
    title: Say done
    program: Spin
    languages: [java, python]
    limits: {cpu: 0.5s, wall: 0.7s}
    cases:
      only: {examples: [{answers: [3], output: done}]}
    tiers:
      - {points: 100, title: Done, require: {only: [correct]}}
    """

PYTHON = {
    "an outer loop whose time goes in a helper": """
        def digits(n):
            while n:
                n //= 10
        n = 1
        while n > 0:  # HERE
            digits(10**300)
    """,
    "an inner loop under a menu": """
        while True:
            n = int(input())
            for turn in range(n):
                i = 0
                while i < n:  # HERE
                    turn += 1
    """,
    "an outer loop around a very long count": """
        total = 1
        while total:  # HERE
            for i in range(10**8):
                total += 1
    """,
    "a slow count under a menu": """
        def ask():
            return input()
        while ask():
            for i in range(10**11):  # HERE
                pass
    """,
    "a flood from an inner loop that ends": """
        done = False
        while not done:  # HERE
            left = [1, 2, 3]
            while left:
                print(left.pop() * "row " * 50)
    """,
    "an outer loop that ends in an if, where Python's jump back has no line": """
        import itertools
        for n in itertools.count():  # HERE
            if n < 0:
                n = 0
    """,
    "a search that branches too much": """
        def ways(n):
            total = 1
            for step in (1, 2):
                if n > step:
                    total += ways(n - step)  # HERE
            return total
        ways(80)
    """,
    "a flood from a recursion that then overflows": """
        def down(n):
            print("x" * 9000)
            down(n - 1)  # HERE
        down(3)
    """,
    "a sleeping loop": """
        import time
        while True:  # HERE
            time.sleep(0.2)
    """,
    "a loop in another thread": """
        import threading
        def work():
            while True:  # HERE
                pass
        worker = threading.Thread(target=work)
        worker.start()
        worker.join()
    """,
}

JAVA = {
    "an outer loop whose time goes in a helper": """
        static int digits(long n) {
            int count = 0;
            while (n != 0) { n /= 10; count++; }
            return count;
        }
        static void go() {
            long sum = 0;
            while (sum >= 0) { // HERE
                sum += digits(Long.MAX_VALUE - sum);
            }
        }
    """,
    "an inner loop under a menu": """
        static void go() {
            java.util.Scanner in = new java.util.Scanner(System.in);
            while (in.hasNextInt()) {
                int n = in.nextInt(), j = 0;
                for (int i = 0; i < n; j++) { // HERE
                    j += 2;
                }
            }
        }
    """,
    "a flood from inner loops that end": """
        static void go() {
            do { // HERE
                int row = 0;
                while (row < 50000) {
                    for (String word : new String[] {"a", "b"})
                        System.out.println(word.repeat(100));
                    row++;
                }
            } while (true);
        }
    """,
    "a recursion that branches too much": """
        static long fib(int n) {
            if (n < 2) return n;
            return fib(n - 1) + fib(n - 2); // HERE
        }
        static void go() {
            for (int i = 80; i < 90; i++) fib(i);
        }
    """,
    "a loop in another thread": """
        static void go() throws Exception {
            Thread worker = new Thread(() -> {
                for (;;) { } // HERE
            });
            worker.start();
            worker.join();
        }
    """,
}
QUICK = ("an outer loop whose time goes in a helper", "a flood", "a search")


def samples(programs):
    return [
        pytest.param(text, id=name, marks=() if name.startswith(QUICK) else pytest.mark.full)
        for name, text in programs.items()
    ]


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    return write(tmp_path_factory.mktemp("spin"), {"assignment.yaml": ASSIGNMENT})


def assert_names_the_marked_line(assignment, folder, files):
    ((file, line),) = [
        (name, number)
        for name, text in files.items()
        for number, row in enumerate(text.split("\n"), 1)
        if "HERE" in row
    ]
    finding = grade(assignment, write(folder, files)).problems[0].findings[0]
    assert finding.code in ("time-limit", "output-limit")
    assert (finding.file, finding.line) == (file, line)
    assert f" at {file}:{line}" in finding.message


@pytest.mark.parametrize("text", samples(PYTHON))
def test_a_stopped_python_program_gets_its_line(assignment, tmp_path, text):
    assert_names_the_marked_line(assignment, tmp_path, {"spin.py": dedent(text).strip()})


@pytest.mark.parametrize("text", samples(JAVA))
def test_a_stopped_java_program_gets_its_line(assignment, tmp_path, text):
    main = "public static void main(String[] args) throws Exception { go(); }"
    assert_names_the_marked_line(assignment, tmp_path, {"Spin-1.java": f"public class Spin {{ {main} {text}}}"})


def test_the_line_may_be_in_another_of_the_students_files(assignment, tmp_path):
    files = {"spin.py": "import parts.rows\n", "parts/rows.py": "x = 1\nwhile x:  # HERE\n    print('x' * 999)\n"}
    assert_names_the_marked_line(assignment, tmp_path, files)


def test_a_program_that_ignores_the_question_is_still_stopped(assignment, tmp_path):
    deaf = "import signal\nsignal.signal(signal.SIGURG, signal.SIG_IGN)\nwhile True:\n    print('x' * 999)\n"
    finding = grade(assignment, write(tmp_path, {"spin.py": deaf})).problems[0].findings[0]
    assert (finding.code, finding.line) == ("output-limit", None)
