import os
import sys

import pytest

from grader import Call, Input
from grader.base.errors import GraderFault
from grader.base.values.limits import MB
from grader.base.values.transcript import Crash
from tests.lanes import dialogue, lanes

pytestmark = pytest.mark.usefixtures("each_connection")

TWO = Input(answers=["1", "two"])


def java(body, members=""):
    head = f"import java.util.*; import java.io.*; public class Main {{ {members}"
    return {"Main.java": f"{head} public static void main(String[] args) throws Throwable {{\n{body}\n}} }}"}


def once(files, input=TWO, **limits):
    with lanes(files, **limits) as program:
        return program.terminal(input)


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": "a = input('A: ')\nb = input('B: ')\nprint(a + b, end='')"},
        {"main.py": "import sys\nprint('A: ', end='')\na = sys.stdin.readline()\nprint(a[0] + input('B: '), end='')"},
        {"main.py": "import os\nos.write(1, b'A: ')\na = os.read(0, 9)\nos.write(1, b'B: ')\n"
                    "os.write(1, a[:1] + os.read(0, 9)[:3])"},
        java("""System.out.print("A: "); String a = new Scanner(System.in).next();
                System.out.print("B: "); System.out.print(a + new Scanner(System.in).next());"""),
        java("""Console c = System.console(); String a = c.readLine("A: ");
                System.out.print(a + c.readLine("B: "));"""),
    ],
    ids=["input", "readline", "descriptor", "a Scanner each", "console"],
)  # fmt: skip
def test_each_answer_is_typed_when_the_program_asks_for_it(files):
    transcript = once(files)
    assert dialogue(transcript) == [("out", "A: "), ("typed", "1"), ("out", "B: "), ("typed", "two"), ("out", "1two")]
    assert (transcript.ending, transcript.status) == ("exited", 0)


def test_a_pause_is_not_taken_for_a_question():
    transcript = once({"main.py": "import time\ntime.sleep(0.4)\nprint('Ready')\nprint(input())"})
    assert dialogue(transcript) == [("out", "Ready\n"), ("typed", "1"), ("out", "1\n")]


@pytest.mark.parametrize("code", ["while True: input('? ')", "import os\nwhile True: os.read(0, 9)", "open(0).read()"])
def test_reading_past_the_last_answer_is_a_verdict_of_its_own(code):
    assert once({"main.py": code}).ending == "wants-input"


def test_the_last_output_before_exit_is_never_lost():
    with lanes({"main.py": "import os\nos.write(1, b'x' * 50_000)\nos._exit(0)"}) as program:
        assert {len(program.terminal(Input()).output) for _ in range(20)} == {50_000}


def test_a_crash_is_told_from_an_exit_with_a_message():
    refusal = once({"main.py": "import sys\nsys.exit('No.')"})
    assert (refusal.ending, refusal.status, refusal.errors) == ("exited", 1, "No.\n")
    crash = once({"main.py": "import json\n\njson.loads('')"}).crash
    assert (crash.kind, crash.file, crash.line) == ("JSONDecodeError", "main.py", 3)
    refusal = once(java('System.err.println("No."); System.exit(1);'))
    assert (refusal.ending, refusal.status, refusal.errors) == ("exited", 1, "No.\n")
    crash = once(java('System.out.close(); Integer.parseInt("x");')).crash
    assert crash == Crash("java.lang.NumberFormatException", 'For input string: "x"', "Main.java", 2)


# It outlives the fork that the system refuses, which may come before the grader has looked.
FORKING = "import os, time\ntry:\n    all(os.fork() for _ in range(40))\nfinally:\n    time.sleep(9)"


@pytest.mark.parametrize(
    ("files", "limit"),
    [
        ({"main.py": "while True: pass"}, "cpu"),
        ({"main.py": "import time\ntime.sleep(600)"}, "wall"),
        ({"main.py": "while True: print('x' * 100, end='')"}, "output"),
        ({"main.py": "import sys\nwhile True: sys.stderr.write('x' * 1000)"}, "output"),
        ({"main.py": "a = []\nwhile True: a.append(b'x' * 1_000_000)"}, "memory"),
        ({"main.py": "import itertools\nfor n in itertools.count(): open(str(n), 'w').write('x' * 100_000)"}, "disk"),
        ({"main.py": FORKING}, "processes"),
        (java("List<long[]> all = new ArrayList<>(); while (true) all.add(new long[100000]);"), "memory"),
        (java('while (true) System.out.print("0123456789");'), "output"),
    ],
)
def test_each_limit_stops_a_program_and_is_named(files, limit):
    if limit == "processes" and sys.platform == "win32":
        pytest.skip("Windows has no fork")
    memory = (512 if limit == "processes" else 64) * MB
    transcript = once(
        files, cpu=0.5 if limit in ("cpu", "wall") else 5, wall=1, disk=2 * MB, processes=30, memory=memory
    )
    assert (transcript.ending, transcript.limit) == ("stopped", limit)


def test_invalid_utf8_is_decoded_with_replacement():
    assert once({"main.py": r"import sys; sys.stdout.buffer.write(b'a\xffb')"}).output == "a\ufffdb"


def test_a_runtime_that_cannot_start_is_the_graders_fault():
    with pytest.raises(GraderFault, match="the runtime did not start"):
        once(java(""), memory=1024)


def test_calls_take_and_return_values_in_both_languages_and_lanes():
    programs = {
        "Main.java": """import java.util.*;
            class Main { int total; Main(int start) { total = start; }
                int addAll(int[] more) { for (int n : more) total += n; return total; }
                private List<Object> mixed(String s, double d, boolean b, List<Long> l) {
                    return List.of(s, d, b, l); } }""",
        "main.py": """
            class Main:
                def __init__(self, start): self.total = start
                def add_all(self, more): self.total += sum(more); return self.total
                def mixed(self, *args): return args
            """,
    }
    mixed = ['"\u00e9\n', 2.5, True, [7]]
    calls = Input(new=[1], calls=[Call("addAll", [[2, 3]]), Call("addAll", [[]]), Call("mixed", mixed)])
    for name, text in programs.items():
        with lanes({name: text}, methods=("addAll",)) as program:
            assert [t.returned for t in (program.terminal(calls), *program.warm([calls] * 2))] == [(6, 6, mixed)] * 3
            assert "absent" in program.terminal(Input(new=[1], calls=[Call("absent")])).crash.message


def test_each_languages_own_way_to_return_or_name_a_thing_gives_the_same_value():
    programs = {
        "Main.java": """import java.util.*;
            class Main { enum Suit { CLUBS }
                Set<Integer> seen() { return new LinkedHashSet<>(List.of(10, 9, -1)); }
                Map<Object, Object> index() { return Map.of("set", Set.of("b", "a"), List.of(1, 2), Suit.CLUBS); }
                Deque<Main> all() { return new ArrayDeque<>(List.of(this)); }
                int getTotal() { return 7; }
                public String toString() { return "main"; } }""",
        "main.py": """
            import collections, enum
            class Suit(enum.Enum): CLUBS = 1
            class Main:
                def seen(self): return {10, 9, -1}
                def index(self): return {(1, 2): Suit.CLUBS, "set": frozenset("ba")}
                def all(self): return collections.deque([self])
                @property
                def total(self): return 7
                def __str__(self): return "main"
            """,
    }
    calls = Input(new=[], calls=[Call(name) for name in ("seen", "index", "all", "getTotal", "toString", "__str__")])
    due = ([-1, 9, 10], {"set": ["a", "b"], "[1, 2]": "CLUBS"}, ["main"], 7, "main", "main")
    for name, text in programs.items():
        with lanes({name: text}, methods=("seen",)) as program:
            assert [t.returned for t in (program.terminal(calls), *program.warm([calls] * 2))] == [due] * 3


def test_a_field_does_not_stand_for_a_missing_method():
    with lanes({"main.py": "class Main:\n total = 7\n def seen(self): pass"}, methods=("seen",)) as program:
        for name in ("getTotal", "total", "toString"):
            assert program.terminal(Input(new=[], calls=[Call(name)])).ending == "crashed"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no ps")
def test_usage_can_be_read_from_ps_as_on_macos():
    from grader.engine.sandbox.inside import processes

    rows = list(processes._from_ps(os.getpgrp()))
    assert sum(memory for _, memory, _, _ in rows) > 10 * MB
