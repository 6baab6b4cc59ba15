"""What differs on Windows, and must change no verdict."""

import secrets

import pytest

from grader import Input
from tests.lanes import lanes
from tests.processes import carrying, eventually

pytestmark = pytest.mark.usefixtures("pipes")


def java(body):
    head = "import java.util.*; import java.io.*; public class Main { static Scanner kept;"
    return {"Main.java": f"{head} public static void main(String[] args) throws Throwable {{\n{body}\n}} }}"}


def in_both_lanes(files, input, **limits):
    with lanes(files, **limits) as program:
        return [program.terminal(input), *program.warm([input] * 2)]


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": "import sys\nprint(*sys.argv[1:], sep='|')\nprint(input(), file=sys.stderr)\nsys.exit(-1)"},
        java("""System.out.printf("%s%n", String.join("|", args));
                System.err.println(new Scanner(System.in).nextLine()); System.exit(-1);"""),
    ],
    ids=["python", "java"],
)
def test_arguments_text_line_ends_and_status_are_as_on_linux(files):
    args = ["*", "", 'say "so"\\', "%PATH% ^&", "@given", "é马", "x" * 40_000]
    for transcript in in_both_lanes(files, Input(args=args, answers=["é\x1a马"], files={"given": "text"})):
        said = {event.stream: event.text for event in transcript.events}
        assert (said["out"], said["err"], transcript.status) == ("|".join(args) + "\n", "é\x1a马\n", 255)


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": "import os, sys\nkept = open(sys.argv[1])\ndef f(): pass\nprint(kept.read(), len(os.listdir()))"},
        java("""kept = new Scanner(new File(args[0])); kept = null;
                System.out.println(new Scanner(new File(args[0])).next() + " " + new File(".").list().length);"""),
    ],
    ids=["python", "java"],
)
def test_a_file_left_open_costs_no_new_runtime_and_is_gone_for_the_next_case(files):
    names = ["a.txt", "a.txt", "in/b.txt", "in/b.txt", "c.txt"] * 4
    with lanes(files) as program:
        runs = program.warm([Input(args=[name], files={name: str(i)}) for i, name in enumerate(names)])
        assert [transcript.output for transcript in runs] == [f"{i} 1\n" for i in range(len(names))]
        assert program.starts < 5


def test_a_read_only_file_is_gone_for_the_next_run():
    code = "import os\nprint(os.listdir())\nopen('kept', 'w').close()\nos.chmod('kept', 0o444)"
    with lanes({"main.py": code}) as program:
        assert [program.terminal(Input()).output for _ in range(2)] == ["[]\n"] * 2


@pytest.mark.parametrize("last", ["pass", "while True: pass"])
def test_a_stray_child_ends_with_its_run(last):
    token = secrets.token_hex(8)
    child = f"[sys.executable, '-c', 'import time; time.sleep(600)', '{token}']"
    with lanes({"main.py": f"import subprocess, sys\nsubprocess.Popen({child})\nprint('made')\n{last}"}) as program:
        assert program.terminal(Input()).output == "made\n"
        assert eventually(lambda: not carrying(token))


def test_a_fault_that_ends_the_process_is_a_crash():
    with lanes({"main.py": "import faulthandler\nfaulthandler._sigsegv()"}) as program:
        assert program.terminal(Input()).status not in (0, None)


def test_a_crash_names_a_file_in_a_folder_with_a_slash():
    files = {"main.py": "from parts import sums\nsums.add()", "parts/sums.py": "def add():\n    1 / 0"}
    assert {(t.crash.file, t.crash.line) for t in in_both_lanes(files, Input())} == {("parts/sums.py", 2)}


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": "import getpass\nprint(getpass.getpass('Secret: ') + input())"},
        {"main.py": "import sys, time\nsys.stdin.fileno()\ntime.sleep(0.4)\nprint(input() + input())"},
        java("""BufferedReader in = new BufferedReader(new FileReader(FileDescriptor.in));
                System.out.println(in.readLine() + in.readLine());"""),
    ],
    ids=["getpass", "a pause taken for a read", "descriptor"],
)
def test_a_program_that_reads_around_the_launcher_gets_each_answer_once(files):
    with lanes(files) as program:
        transcript = program.terminal(Input(answers=["a", "b"]))
    assert (transcript.reply.output, transcript.ending) == ("ab\n", "exited")


def test_where_there_is_no_fork_cases_share_a_runtime_and_cannot_be_kept_further_apart():
    with lanes({"main.py": "import datetime, sys\nsys.getsizeof(0)\nprint(eval(input()))"}) as program:
        assert [t.output for t in program.warm([Input(answers=["1+1"])] * 20)] == ["\n2\n"] * 20
        assert (program.runner.kept_apart(), program.starts) == (None, 1)
