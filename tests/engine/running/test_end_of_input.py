"""Where the input ends, every read after the last answer meets the end of the file, however the program reads."""

import sys

import pytest

from grader import Input
from tests.lanes import dialogue, lanes

ENDING = Input(answers=["1", "2"], ends=True)
TO_THE_END = [("typed", "1"), ("typed", "2"), ("end", ""), ("out", "3\n")]

PYTHON_READERS = {
    "lines": "lines = list(sys.stdin)",
    "read": "lines = sys.stdin.read().split()",
    "buffer": "lines = sys.stdin.buffer.readlines()",
    "twice": "lines = sys.stdin.readlines() + sys.stdin.readlines() + sys.stdin.read().split()",
    "input": "lines = []\ntry:\n    while True: lines.append(input())\nexcept EOFError: pass",
    "fileinput": "import fileinput\nlines = list(fileinput.input())",
    "descriptor": "keys = open(0)\nlines = keys.readlines() + keys.readlines()",
    "device": "lines = list(open('/dev/stdin'))",
}
JAVA_READERS = {
    "scanner": "Scanner in = new Scanner(System.in); while (in.hasNextInt()) total += in.nextInt();",
    "reader": "total = sum(new InputStreamReader(System.in)) + sum(new InputStreamReader(System.in));",
    "bytes": "total = sum(new StringReader(new String(System.in.readAllBytes())));",
    "spin": "while (System.in.read() != 0) {}",
}


def java(cases):
    """A program whose argument chooses among the bodies."""
    bodies = "\n".join(f'case "{name}" -> {{ {body} }}' for name, body in cases.items())
    text = f"""import java.io.*; import java.util.*;
        public class Main {{
            static int sum(Reader in) {{ return new BufferedReader(in).lines().mapToInt(Integer::parseInt).sum(); }}
            public static void main(String[] args) throws IOException {{
                int total = 0;
                switch (args[0]) {{ {bodies} }}
                System.out.println(total);
            }}
        }}"""
    return {"Main.java": text}


def in_each_lane(program, input):
    return [program.terminal(input), *([] if program.program.cold else program.warm([input] * 2))]


@pytest.mark.usefixtures("each_connection")
@pytest.mark.parametrize("way", PYTHON_READERS)
def test_a_python_program_meets_the_end_once_however_it_reads(way):
    if way == "device" and sys.platform == "win32":
        pytest.skip("Windows has no /dev/stdin")
    with lanes({"main.py": f"import sys\n{PYTHON_READERS[way]}\nprint(sum(map(int, lines)))"}) as program:
        for transcript in in_each_lane(program, ENDING):
            assert (dialogue(transcript), transcript.ending) == (TO_THE_END, "exited")


@pytest.mark.usefixtures("each_connection")
def test_a_java_program_meets_the_end_once_however_it_reads():
    with lanes(java(JAVA_READERS)) as program:
        for way in JAVA_READERS:
            for transcript in in_each_lane(program, Input(args=[way], answers=["1", "2"], ends=True)):
                due = (TO_THE_END[:3], "wants-input") if way == "spin" else (TO_THE_END, "exited")
                assert (dialogue(transcript), transcript.ending) == due, way


@pytest.mark.usefixtures("each_connection")
def test_a_java_program_that_reads_around_the_launcher_meets_the_end():
    around = {
        "console": "for (String n; (n = System.console().readLine()) != null; ) total += Integer.parseInt(n);",
        "descriptor": "total = sum(new FileReader(FileDescriptor.in));",
    }
    for way, body in around.items():
        with lanes(java({way: body})) as program:
            assert dialogue(program.terminal(Input(args=[way], answers=["1", "2"], ends=True))) == TO_THE_END


@pytest.mark.usefixtures("each_connection")
def test_a_program_that_reads_at_the_end_for_ever_wants_more_input():
    with lanes({"main.py": "while True:\n    try: input('?')\n    except EOFError: pass"}) as program:
        runs = in_each_lane(program, ENDING)
    assert {(run.ending, run.output.count("?")) for run in runs} == {("wants-input", 1003)}


@pytest.mark.full
def test_so_does_one_that_asks_a_scanner_for_ever_though_a_scanner_reads_no_more():
    ways = {
        "asks": "Scanner in = new Scanner(System.in); while (true) if (in.hasNextInt()) in.nextInt();",
        "retries": "Scanner in = new Scanner(System.in); while (true) try { in.next(); } catch (Exception e) {}",
        "many": """System.in.readAllBytes();
            for (int i = 0; i < 1500; i++) {
                Scanner line = new Scanner("1");
                while (line.hasNextInt()) total += line.nextInt();
                switch (i) { case 1 -> total += 0xB6; case 2, 3 -> total -= 91; case 4 -> total += 0; }
            }""",
    }
    with lanes(java(ways), cpu=10, wall=20) as program:
        for way in ways:
            due = ("exited", ["1500"]) if way == "many" else ("wants-input", [])
            for run in in_each_lane(program, Input(args=[way], answers=["1"], ends=True)):
                assert (run.ending, run.output.split()) == due, way


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows a waiting read")
def test_so_does_one_that_reads_the_descriptor_for_ever():
    with lanes({"main.py": "import os\nwhile True: os.read(0, 9)"}) as program:
        assert program.terminal(ENDING).ending == "wants-input"


def test_a_crash_at_the_end_is_a_crash_and_a_program_that_stops_short_never_meets_it():
    with lanes({"main.py": "while input() != 'stop': pass"}) as program:
        assert {run.crash.kind for run in in_each_lane(program, ENDING)} == {"EOFError"}
        assert not any(run.met_end for run in in_each_lane(program, Input(answers=["stop"], ends=True)))
        assert {run.ending for run in in_each_lane(program, Input(answers=["1"]))} == {"wants-input"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no terminal")
@pytest.mark.parametrize(
    "files",
    [
        {"main.py": "print(len(input()) + len(input()))"},
        {"main.py": "keys = open(0)\nprint(len(keys.readline() + keys.readline()) - 2)"},
        java({"go": "for (int i = 0; i < 2; i++) total += new Scanner(System.in).nextLine().length();"}),
    ],
    ids=["input", "descriptor", "a Scanner each"],
)
def test_a_long_answer_fits_through_a_terminal_with_short_lines_as_on_macos(files, monkeypatch):
    from grader.engine.running import pseudoterminal

    send = pseudoterminal.Pseudoterminal.send
    monkeypatch.setattr(pseudoterminal, "LINE_BYTES", 1024)
    monkeypatch.setattr(pseudoterminal.Pseudoterminal, "send", lambda line, data: send(line, data[:1023]))
    answers = ["x" + "é" * 1999, "y" * 1016]
    with lanes(files) as program:
        transcript = program.terminal(Input(args=["go"], answers=answers))
    assert dialogue(transcript) == [("typed", answers[0]), ("typed", answers[1]), ("out", "3016\n")]
