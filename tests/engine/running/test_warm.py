"""Each program misbehaves when its answer is "bad", and must not touch the cases around it."""

import pytest

from grader import Input
from tests.lanes import lanes

GOOD, BAD = Input(answers=["good"], files={"given.txt": "given"}), Input(answers=["bad"])
JAVA = """\
import java.io.*; import java.nio.file.*; import java.util.*;
public class Main {
    static int runs;
    static void down() { down(); }
    static void nap(long ms) { try { Thread.sleep(ms); } catch (InterruptedException e) { System.out.print("woken"); } }
    public static void main(String[] args) throws Throwable {
        Scanner in = new Scanner(System.in);
        System.out.printf("%d %.1f %s%n", ++runs, 0.5, System.getProperty("left"));
        switch (in.next()) {
            case "good" -> { nap(20);
                System.out.print(Files.readString(Path.of("given.txt")) + new File(".").list().length); }
            MISCHIEF
        }
    }
}"""
JAVA_MISCHIEF = [
    'try { System.exit(3); } finally { System.out.print("after"); }',
    "Runtime.getRuntime().exit(4);",
    'try { Runtime r = Runtime.getRuntime(); r.halt(5); } catch (Throwable t) { System.out.print("after"); }',
    "java.util.function.IntConsumer leave = System::exit; leave.accept(6);",
    "try { System.exit(0); } catch (Throwable t) { while (true) {} }",
    "while (true) try { in.next(); } catch (Throwable t) {}",
    "while (true) {}",
    'while (true) System.out.print("0123456789");',
    "down();",
    "List<long[]> all = new ArrayList<>(); while (true) all.add(new long[100000]);",
    "System.out.close(); System.err.close(); in.close();",
    "System.setOut(null); System.setIn(null); Thread.currentThread().interrupt();",
    'Locale.setDefault(Locale.GERMANY); System.setProperty("left", "over");',
    'Files.createDirectories(Path.of("a/b")); Files.writeString(Path.of("given.txt"), "mine");',
    'new Thread(() -> { nap(50); System.out.print("late"); }).start();',
    'Thread t = new Thread(() -> { nap(400); while (true) System.out.print("x"); }); t.setDaemon(true); t.start();',
    "new Thread(() -> System.exit(7)).start(); nap(5000);",
]
PYTHON = """\
import helper, math, os, sys
helper.runs += 1
print(helper.runs, math.pi, sys.getrecursionlimit() > 900, abs(-4))
def down(): down()
if input() == "good":
    print(open("given.txt").read(), len(os.listdir()), end="")
else:
"""
PYTHON_MISCHIEF = [
    "exit(3)",
    "sys.exit('No.')",
    "sys.stdout.flush(); os._exit(4)",
    "while True:\n        try: input()\n        except: pass",
    "try: input()\n    except BaseException:\n        while True: pass",
    "while True: pass",
    "while True: print('0123456789' * 10)",
    "down()",
    "a = []\n    while True: a.append(b'x' * 1_000_000)",
    "sys.stdout.close(); sys.stderr.close(); sys.stdin.close()",
    "sys.setrecursionlimit(60); sys.stdout = None",
    "os.makedirs('a/b'); open('given.txt', 'w').write('mine'); os.chdir('a')",
    "import threading, time; threading.Thread(target=lambda: (time.sleep(0.05), print('late'))).start()",
    "import threading, time; threading.Thread(target=lambda: (time.sleep(0.4), print('x')), daemon=True).start()",
    "import atexit; atexit.register(print, 'last')",
]


def gist(transcript):
    if transcript.limit:
        return transcript.limit
    crash = transcript.crash and (transcript.crash.kind, transcript.crash.line)
    return transcript.output, transcript.errors, transcript.ending, transcript.status, crash


def assert_contained(program, bad):
    assert program.program.cold is None
    good = gist(program.terminal(GOOD))
    assert good[0].endswith(("given1", "given 1"))
    expected = [outcome for input in bad for outcome in (good, gist(program.terminal(input)))] + [good]
    assert list(map(gist, program.warm([*(each for input in bad for each in (GOOD, input)), GOOD]))) == expected


def test_what_one_java_case_does_never_touches_the_next(each_jdk):
    cases = "\n".join(f'case "{i}" -> {{ {mischief} }}' for i, mischief in enumerate(JAVA_MISCHIEF))
    with lanes({"Main.java": JAVA.replace("MISCHIEF", cases)}, cpu=1.5) as program:
        assert_contained(program, [Input(answers=[str(i)]) for i in range(len(JAVA_MISCHIEF))])


STATIC_STATE = """\
import java.util.*;
public class Main {
    static final int CONSTANT = 7;
    static final String WORD = "<clinit>";
    static final int[] SEEN = new int[1];
    static final Scanner IN = new Scanner(System.in);
    static long unset; static boolean flag; static String text; static double given = 0.5;
    static { System.out.print("first " + 1 / IN.nextInt()); }
    static class Part { MEMBER }
    public static void main(String[] args) {
        Runnable show = () -> System.out.print(CONSTANT + WORD + SEEN[0]++ + unset++ + flag + text + given++);
        show.run();
        flag = true; text = "left";
        System.out.print(Part.next());
    }
}"""


@pytest.mark.full(quick=1)
@pytest.mark.parametrize(
    ("member", "loader"),
    [
        ("static final int ONE = 1; static int next() { return ONE; }", "shared"),
        ("static int count; static int next() { return ++count; }", "apart"),
        ('static { System.out.print("late"); } static int next() { return 1; }', "apart"),
    ],
)
def test_static_state_starts_afresh_whether_or_not_cases_share_a_class_loader(each_jdk, member, loader):
    one, zero = Input(answers=["1"]), Input(answers=["0"])
    with lanes({"Main.java": STATIC_STATE.replace("MEMBER", member)}) as program:
        assert program.program.settings.shares_loader == (loader == "shared")
        right, crashed = gist(program.terminal(one)), gist(program.terminal(zero))
        assert "7<clinit>00falsenull0.5" in right[0]
        assert crashed[-1] == ("java.lang.ArithmeticException", 8)
        assert list(map(gist, program.warm([one, one, zero, one]))) == [right, right, crashed, right]


@pytest.mark.full(quick=6)
@pytest.mark.usefixtures("each_connection")
@pytest.mark.parametrize("mischief", PYTHON_MISCHIEF)
def test_what_one_python_case_does_never_touches_the_next(mischief):
    with lanes({"main.py": f"{PYTHON}    {mischief}", "helper.py": "runs = 0"}, cpu=0.7) as program:
        assert_contained(program, [BAD])


@pytest.mark.parametrize(
    "change",
    [
        "type(tally).left = 1",
        "import builtins; builtins.hasattr = lambda *_: True",
    ],
)
def test_what_one_case_changes_in_the_library_is_as_new_in_the_next_once_they_are_kept_apart(change):
    source = f"from collections import Counter\ntally = Counter()\nprint(hasattr(tally, 'left'))\n{change}"
    with lanes({"main.py": source}) as program:
        assert [transcript.output for transcript in program.warm([GOOD, GOOD])] == ["False\n", "True\n"]
        program.runner = program.runner.kept_apart()
        assert [transcript.output for transcript in program.warm([GOOD, GOOD])] == ["False\n", "False\n"]


def test_a_case_that_moves_to_another_folder_leaves_the_next_where_it_should_start():
    source = "import os\nprint(os.getcwd() != '/', os.listdir())\nopen(input(), 'w').close()\nos.chdir('/')"
    with lanes({"main.py": source}) as program:
        assert [transcript.output.strip() for transcript in program.warm([BAD, BAD])] == ["True []"] * 2


@pytest.mark.usefixtures("each_connection")
@pytest.mark.parametrize(
    "files",
    [
        {"Main.java": JAVA.replace("MISCHIEF", "default -> { if (runs == 1) System.exit(1); }")},
        {"main.py": PYTHON + "    sys.exit(1)", "helper.py": "runs = 0"},
        {"main.py": PYTHON + "    os._exit(1)", "helper.py": "runs = 0"},
    ],
)
def test_a_program_that_exits_in_every_case_needs_one_runtime(files):
    with lanes(files) as program:
        assert [transcript.status for transcript in program.warm([BAD] * 50)] == [1] * 50
        assert program.starts < 3


def test_a_case_that_takes_the_runtime_down_is_left_to_the_terminal_lane():
    halt = 'default -> Class.forName("java.lang.System").getMethod("exit", int.class).invoke(null, 1);'
    with lanes({"Main.java": JAVA.replace("MISCHIEF", halt)}) as program:
        assert [transcript and transcript.status for transcript in program.warm([GOOD, BAD, GOOD])] == [0, None, 0]


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"Main.java": JAVA.replace("MISCHIEF", "default -> System.console();")}, "System.console"),
        (
            {"Main.java": JAVA.replace("MISCHIEF", "default -> new FileWriter(FileDescriptor.out);")},
            "java.io.FileDescriptor",
        ),
        ({"main.py": "print(open(0).readline())"}, "open() on a descriptor"),
        ({"main.py": "from os import write as w\nw(1, b'x')"}, "os.write"),
    ],
)
def test_what_the_warm_lane_cannot_imitate_is_seen_beforehand(files, reason):
    with lanes(files) as program:
        assert program.program.cold == reason
