"""What a program does at the edges of its life is what it would do with no grader, in both lanes."""

import sys

import pytest

from grader import Call, Input
from tests.lanes import lanes

NOISY = "class Noisy:\n    def __del__(self): print('gone')\n"
AT_EXIT = {
    "global": NOISY + "kept = Noisy()",
    "cycle": NOISY + "kept = Noisy(); kept.me = kept; del kept",
    "annotated": "from typing import List\n" + NOISY + "kept: List[Noisy] = [Noisy()]",
    "in a module": "import part",
    "generator": "def numbers():\n    try: yield 1\n    finally: print('gone')\nkept = numbers(); next(kept)",
    "buffer": "import io, sys\nout = io.TextIOWrapper(sys.stdout.buffer)\nout.write('gone\\n')",
    "uses a global": "word = 'gone'\nclass A:\n    def __del__(self): print(word)\nkept = A()",
    "exit": NOISY + "kept = Noisy(); exit()",
    "weakref": "import weakref\nclass A: pass\nkept = A(); weakref.finalize(kept, print, 'gone')",
    "atexit": "import atexit\natexit.register(print, 'gone')",
}


def in_both_lanes(program, input):
    return [program.terminal(input), *program.warm([input] * 3)]


@pytest.mark.usefixtures("each_connection")
@pytest.mark.parametrize("way", AT_EXIT)
def test_what_python_prints_as_it_exits_belongs_to_that_case(way):
    with lanes({"main.py": f"print('here')\n{AT_EXIT[way]}", "part.py": NOISY + "kept = Noisy()"}) as program:
        assert [run.output for run in in_both_lanes(program, Input())] == ["here\ngone\n"] * 4


@pytest.mark.parametrize(
    ("then", "shown"), [("", ""), ("System.out.flush();", "a"), ("System.out.write(10);", "a\n")], ids=repr
)
def test_a_byte_that_java_never_flushes_is_lost(then, shown):
    code = f"public class Main {{ public static void main(String[] args) {{ System.out.write(97); {then} }} }}"
    with lanes({"Main.java": code}) as program:
        assert [run.output for run in in_both_lanes(program, Input())] == [shown] * 4


def test_nothing_counts_after_the_last_call():
    code = f"import atexit\natexit.register(print, 'last')\n{NOISY}kept = Noisy()\ndef one(): return 1"
    with lanes({"main.py": code}, methods=("one",)) as program:
        assert {(run.output, run.returned) for run in in_both_lanes(program, Input(calls=[Call("one")]))} == {
            ("", (1,))
        }


@pytest.mark.usefixtures("each_connection")
@pytest.mark.parametrize(
    ("line", "crash"),
    [("1 / 0", ("ZeroDivisionError", 3)), ("exit()", None), ("threading.excepthook = print; 1 / 0", None)],
    ids=["uncaught", "exit", "own hook"],
)
def test_an_uncaught_exception_in_a_python_thread_is_a_crash(line, crash):
    with lanes(
        {"main.py": f"import threading\ndef work():\n    {line}\nthreading.Thread(target=work).start()"}
    ) as program:
        for run in in_both_lanes(program, Input()):
            assert (run.crash and (run.crash.kind, run.crash.line), run.status) == (crash, 0)


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": "table = [0] * 3_000_000\ndef size(): return len(table)\nprint(size())"},
        {"main.py": "import part\nprint(part.size())", "part.py": "t = [0] * 3_000_000\ndef size(): return len(t)"},
        {
            "Main.java": """public class Main { static final int[] TABLE = new int[3_000_000];
                public static void main(String[] args) { System.out.println(TABLE.length); } }"""
        },
        {
            "Main.java": """public class Main { static class Part { static int[] table = new int[3_000_000]; }
                public static void main(String[] args) { System.out.println(Part.table.length); } }"""
        },
    ],
    ids=["global", "module", "static", "static apart"],
)
def test_a_large_table_does_not_pile_up_between_warm_cases(files):
    with lanes(files, wall=20, cpu=10) as program:
        assert [run.output for run in program.warm([Input()] * 40)] == ["3000000\n"] * 40
        assert program.starts == 1


def test_python_recursion_goes_equally_deep_in_both_lanes():
    code = "def down(n):\n    try: return down(n + 1)\n    except RecursionError: return n\nprint(down(1))"
    with lanes({"main.py": code}) as program:
        (depth,) = {int(run.output) for run in in_both_lanes(program, Input())}
    assert 999 <= depth < 1010


def test_java_recursion_always_goes_equally_deep_and_no_deeper_in_the_warm_lane(each_jdk):
    code = """public class Main { static int depth; static void down() { depth++; down(); }
        public static void main(String[] args) {
            try { down(); } catch (StackOverflowError full) { System.out.print(depth); } } }"""
    with lanes({"Main.java": code}) as program:
        (depth,) = {int(program.terminal(Input()).output) for _ in range(4)}
        assert all(80_000 < int(run.output) <= depth for run in program.warm([Input()] * 3))


def test_the_reader_that_java_25_keeps_serves_every_warm_case(use_jdk):
    use_jdk(25)
    code = "void main() { for (String line; (line = IO.readln()) != null; ) IO.print(line + line); }"
    inputs = [Input(answers=["a", "b"], ends=True), Input(answers=["c"]), Input(answers=["d"], ends=True)]
    with lanes({"Main.java": code}) as program:
        for runs in (map(program.terminal, inputs), program.warm(inputs)):
            seen = [(run.output.split(), run.ending) for run in runs]
            assert seen == [(["aa", "bb"], "exited"), (["cc"], "wants-input"), (["dd"], "exited")]


def test_inherited_and_default_methods_are_called(each_jdk):
    code = """import java.util.*;
        interface Named { default String name() { return "any"; } default int grow() { return 7; } }
        interface Titled extends Named { default String name() { return "titled"; } }
        abstract class Base extends ArrayList<Integer> implements Titled { protected int base() { return 1; } }
        public class Main extends Base implements Named {}"""
    calls = Input(new=[], calls=[Call("name"), Call("base"), Call("grow"), Call("add", [5]), Call("is_empty")])
    with lanes({"Main.java": code}, methods=("name",)) as program:
        assert {run.returned for run in in_both_lanes(program, calls)} == {("titled", 1, 7, True, False)}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' sandboxes are not tried with it")
def test_a_spawned_process_finds_the_programs_functions():
    code = """
        import multiprocessing
        def twice(n): return 2 * n
        if __name__ == "__main__":
            with multiprocessing.get_context("spawn").Pool(1) as pool: print(pool.map(twice, [1, 2]))
        """
    with lanes({"my-main.py": code}, cpu=10, wall=20) as program:
        assert program.terminal(Input()).output == "[2, 4]\n"
