import pytest

from grader.base.values.case import Input
from grader.base.values.submission import Source
from grader.base.values.transcript import Crash, Event, Transcript
from grader.engine.judging.diagnosis import diagnose
from grader.engine.languages.protocol import language
from grader.engine.sandbox import probing
from tests.engine.sandbox.boxes import transcript_of
from tests.programs import ADDER_PY, grade, write


def cause(transcript, text="", name="main.py", isolation="landlock"):
    kind = "java" if name.endswith(".java") else "python"
    return diagnose(language(kind).outline([Source(name, kind, text)]), Input(), transcript, isolation)


@pytest.mark.full(quick=4)
@pytest.mark.parametrize("kind", probing.KINDS)
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("main.py", "import asyncio\nasyncio.run(asyncio.start_server(print, '127.0.0.1', 0)).sockets[0]"),
        ("main.py", "import socket\ntry:\n    socket.socket()\nexcept OSError:\n    print('Sorry')"),
        ("main.py", "print(open('/etc' + '/passwd').readline())"),
        ("main.py", "import os, pwd\nprint(pwd.getpwuid(os.getuid()))"),
        ("main.py", "open('../beside.txt', 'w')"),
        ("Main.java", 'class Main { public static void main(String[] a) throws Exception { OPEN("../out.txt"); } }'),
    ],
)
def test_what_a_sandbox_refuses_is_put_down_to_the_sandbox(name, text, kind):
    if probing.flaw(kind):
        pytest.skip(probing.flaw(kind))
    text = text.replace("OPEN", "new java.io.FileWriter")
    finding = cause(transcript_of(name, text, kind), text, name, kind)
    assert finding.code == "sandbox-refused"
    assert kind in finding.message


@pytest.mark.parametrize(
    "transcript",
    [
        Transcript((Event("out", "Wrong password.\nPermission denied\n"),)),
        Transcript(crash=Crash("PermissionError", "[Errno 13] Permission denied: 'mine.txt'")),
        Transcript(crash=Crash("java.io.FileNotFoundException", "mine.txt (Permission denied)")),
        Transcript(crash=Crash("FileNotFoundError", "[Errno 2] No such file or directory: 'data.txt'")),
        Transcript(crash=Crash("FileNotFoundError", "No such file or directory: '/tmp/grader-0a1b/scratch/data.txt'")),
        Transcript(crash=Crash("FileNotFoundError", "[Errno 2] No such file or directory: '/home/me/data.txt'")),
    ],
)
def test_a_programs_own_fault_is_not(transcript):
    assert cause(transcript, "import socket") is None


def test_nothing_is_where_there_is_no_sandbox():
    refused = Transcript(crash=Crash("PermissionError", "[Errno 1] Operation not permitted"))
    assert cause(refused).code == "sandbox-refused"
    assert cause(refused, isolation="none") is None


@pytest.mark.skipif(bool(probing.flaw(probing.KINDS[0])), reason="this needs a sandbox")
def test_a_right_program_that_the_sandbox_stops_goes_to_review(adding, tmp_path):
    write(tmp_path, {"adder.py": f"import socket\nsocket.socket().close()\n{ADDER_PY}"})
    doubts = {doubt.code: doubt.message for doubt in grade(adding, tmp_path / "adder.py", most=2).review}
    assert "adder.py:2 uses socket.socket" in doubts["sandbox-refused"]


def test_the_network_in_a_provided_file_does_not_excuse_a_wrong_answer(tmp_path):
    files = {
        "assignment.yaml": "program: main\nprovided: feeds.py\ncases: [{args: [], output: right}]",
        "feeds.py": "import socket\ndef fetch(): socket.socket()",
    }
    hand_in = write(tmp_path / "hand-in", {"main.py": "import feeds\nprint('wrong')"})
    result = grade(write(tmp_path / "task", files), hand_in)
    assert [finding.code for finding in result.problems[0].findings] == ["wrong-output"]
