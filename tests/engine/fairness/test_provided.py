"""The instructor's files join every hand-in, and win over its copies."""

import pytest

from grader.authoring.assignment.loading import load
from grader.authoring.model.given import given_sources
from grader.authoring.suites import build_suites
from grader.base.errors import InputError
from grader.engine.judging.job import Job
from tests.engine.fairness.samples import hand_in, outcome
from tests.programs import write

TESTER_PY = "import doubler\nprint(doubler.twice(int(input())))\n"
RIGHT_PY, WRONG_PY = "def twice(n):\n    return 2 * n\n", "def twice(n):\n    return n\n"
CHEAT_PY = "print(2 * int(input()))\n"
TESTER = """\
public class Tester {
    public static void main(String[] args) {
        int n = new java.util.Scanner(System.in).nextInt();
        System.out.println(Doubler.twice(new Box(n)));
    }
}
"""
CHEAT = TESTER.replace("Doubler.twice(new Box(n))", "2 * n")
BOX = "public class Box { public final int n; public Box(int n) { this.n = n; } }\n"
RIGHT = "public class Doubler { public static int twice(Box box) { return 2 * box.n; } }\n"
WRONG = RIGHT.replace("2 *", "")
CASES = "cases: [{answers: [3]}, {answers: [8]}]\n"


def course(folder, head="program: Tester", **more):
    files = {
        "assignment.yaml": f"{head}\nreference: model\nprovided: [Tester.java, Box.java, tester.py]\n{CASES}",
        **{"Tester.java": TESTER, "Box.java": BOX, "tester.py": TESTER_PY},
        **{"model/Doubler.java": RIGHT, "model/doubler.py": RIGHT_PY},
    }
    return write(folder / "course", files | more)


def in_package(name, files):
    return {f"src/{name}/{path}": f"package {name};\n{text}" for path, text in files.items()}


HAND_INS = {
    "python alone": ({"doubler.py": RIGHT_PY}, 100),
    "python with an edited tester": ({"doubler.py": WRONG_PY, "tester.py": CHEAT_PY}, 0),
    "python with a resubmitted tester": ({"doubler.py": WRONG_PY, "tester-1.py": CHEAT_PY}, 0),
    "python with a tester of another name": ({"doubler.py": WRONG_PY, "my_tester.py": CHEAT_PY}, 0),
    "python in a folder, with a broken tester": ({"hw/doubler.py": RIGHT_PY, "tests/tester.py": "def ("}, 100),
    "python beside an old version": ({"hw/a/doubler.py": RIGHT_PY, "old/doubler.py": WRONG_PY}, 100),
    "python under a name of its own": ({"My_Doubler.py": RIGHT_PY}, 100),
    "java alone": ({"Doubler.java": RIGHT}, 100),
    "java with a resubmitted tester": ({"Doubler.java": WRONG, "Tester-1.java": CHEAT}, 0),
    "java in a package": (in_package("hw", {"Doubler.java": RIGHT}), 100),
    "java in a package with an edited tester": (in_package("hw", {"Doubler.java": WRONG, "Tester.java": CHEAT}), 0),
    "java with an edited class pasted in": ({"Doubler.java": WRONG + BOX[7:].replace("= n", "= 2 * n")}, 0),
    "java pasted into the tester": ({"Tester.java": CHEAT + RIGHT[7:]}, 100),
    "wrong java pasted into the tester": ({"Tester.java": CHEAT + WRONG[7:]}, 0),
    "java with a tester of another name": ({"Doubler.java": WRONG, "Main.java": CHEAT.replace("Tester", "Main")}, 0),
    "java in a package, beside the files as given": (
        {**in_package("hw", {"Doubler.java": RIGHT}), "given/Box.java": BOX, "given/Tester.java": TESTER},
        100,
    ),
    "java in two packages": (
        in_package("app", {"Tester.java": f"import hw.*;\n{TESTER}"})
        | in_package("hw", {"Doubler.java": RIGHT, "Box.java": BOX}),
        100,
    ),
}


@pytest.mark.full(quick=4)
@pytest.mark.parametrize(("files", "score"), HAND_INS.values(), ids=HAND_INS)
def test_the_provided_tester_runs_the_students_own_code(tmp_path, files, score):
    result = hand_in(course(tmp_path), tmp_path, files)
    assert result.score == score
    assert score == 0 or outcome(result) == (100,)
    assert all(problem.example for problem in result.problems)


def test_the_program_starts_where_the_model_does(tmp_path):
    folder = course(tmp_path, "program: Doubler")
    assert outcome(hand_in(folder, tmp_path / "a", {"doubler.py": RIGHT_PY + "if __name__ == '__main__': 1\n"})) == (
        100,
    )
    cheat = WRONG_PY + "if __name__ == '__main__':\n    " + CHEAT_PY
    assert hand_in(folder, tmp_path / "b", {"doubler.py": cheat}).score == 0


def test_only_a_copy_that_differs_gets_a_note(tmp_path):
    folder = course(tmp_path)
    assert not hand_in(folder, tmp_path / "a", {"doubler.py": RIGHT_PY, "tester.py": f"\n{TESTER_PY}"}).notes
    (note,) = hand_in(folder, tmp_path / "b", {"doubler.py": RIGHT_PY, "tester.py": CHEAT_PY}).notes
    assert note.startswith("tester.py differs from what the assignment provides")


def test_a_hand_in_of_provided_files_alone_has_no_program(tmp_path):
    result = hand_in(course(tmp_path), tmp_path, {"tester.py": CHEAT_PY})
    assert result.score == 0
    assert "the assignment itself provides tester.py" in result.problems[0].findings[0].message


def test_the_student_is_not_blamed_for_a_provided_file(tmp_path):
    rule = "rules: [{says: No input, penalty: 10, python: {forbid_calls: [input]}}]"
    folder = course(tmp_path, f"program: Tester\n{rule}")
    assert outcome(hand_in(folder, tmp_path / "a", {"doubler.py": RIGHT_PY, "tester.py": TESTER_PY})) == (100,)
    assert hand_in(folder, tmp_path / "b", {"doubler.py": f"{RIGHT_PY}def ask():\n    input()\n"}).score == 90
    assert TESTER_PY in [source.text for source in given_sources(load(folder / "assignment.yaml").parts[0])]


def test_a_changed_provided_file_changes_the_key_of_the_evidence(tmp_path):
    def key(**files):
        return Job((), (), build_suites(load(course(tmp_path, **files) / "assignment.yaml"), 1)[0]).key("")

    assert key() == key() != key(**{"Box.java": BOX + "// More.\n"})


READS = "print(open({!r}).read().split()[int(input())])\n"
READS_JAVA = """\
public class Words { public static void main(String[] args) throws Exception {
    String[] words = java.nio.file.Files.readString(java.nio.file.Path.of("words.txt")).split(" ");
    System.out.println(words[new java.util.Scanner(System.in).nextInt()]);
} }"""


@pytest.mark.parametrize(
    "files",
    [
        {"words.py": READS.format("data/words.txt")},
        {"words.py": READS.format("words.txt"), "words.txt": "edited by the student"},
        {"src/words.py": READS.format("res/Words.txt"), "res/words.txt": "edited by the student"},
        {"Words.java": READS_JAVA},
    ],
    ids=["at its path", "over a copy", "where the student keeps it", "java"],
)
def test_a_provided_data_file_can_be_read(tmp_path, files):
    assignment = "program: Words\nmodel: words.py\nprovided: data\ncases: {generate: {answers: [0..4]}}\n"
    given = {"assignment.yaml": assignment, "words.py": READS.format("words.txt"), "data/words.txt": "a b c d e"}
    assert outcome(hand_in(write(tmp_path / "course", given), tmp_path, files)) == (100,)


def with_starter(tmp_path, starter):
    assignment = "program: Main\ncases: [{answers: [3], output: 6}, {answers: [8], output: 16}]\n"
    files = {f"starter/{name}": text for name, text in starter.items()}
    return write(tmp_path / "course", {"assignment.yaml": assignment, **files})


MAIN = TESTER.replace("Tester", "Main")
STARTERS = {
    "a module": ({"doubler.py": RIGHT_PY, "main.py": "# TODO\n"}, {"main.py": TESTER_PY}, "doubler.py"),
    "the main file": ({"doubler.py": WRONG_PY, "main.py": TESTER_PY}, {"doubler.py": RIGHT_PY}, "main.py"),
    "data": ({"factor.txt": "2"}, {"main.py": "print(int(open('factor.txt').read()) * int(input()))"}, "factor.txt"),
    "a class": (
        {"Box.java": BOX, "Doubler.java": WRONG},
        in_package("hw", {"Main.java": MAIN, "Doubler.java": RIGHT}),
        "Box.java",
    ),
}


@pytest.mark.parametrize(("starter", "files", "lent"), STARTERS.values(), ids=STARTERS)
def test_a_starter_file_that_the_hand_in_lacks_is_supplied_with_a_note(tmp_path, starter, files, lent):
    result = hand_in(with_starter(tmp_path, starter), tmp_path, files)
    assert outcome(result) == (100,)
    assert [note for note in result.notes if "starter" in note] == [
        f"{lent} was not handed in, so the starter's was used."
    ]


def test_a_starter_file_does_not_displace_the_file_that_a_student_renamed(tmp_path):
    folder = with_starter(tmp_path, {"main.py": "import doubler\nprint(input())\n", "doubler.py": WRONG_PY})
    result = hand_in(folder, tmp_path, {"lab3.py": TESTER_PY, "doubler.py": RIGHT_PY})
    assert (outcome(result), result.entry) == ((100,), "lab3.py")


def test_a_pattern_provides_every_file_that_matches(tmp_path):
    files = {"data/a.txt": "a", "data/old/b.txt": "b", "data/notes.md": "c"}
    write(tmp_path, {"assignment.yaml": f"program: Main\nprovided: data/**/*.txt\n{CASES}", **files})
    provided = load(tmp_path / "assignment.yaml").parts[0].supplies.provided
    assert [file.path for file in provided.data] == ["data/a.txt", "data/old/b.txt"]


@pytest.mark.parametrize(
    ("provided", "message"),
    [
        ("[Bx.java]", r'yaml:2: there is no file .*Did you mean "Box.java"'),
        (".", "assignment.yaml is for the grader alone"),
        ("'*.csv'", r"no file matches .*\*\.csv"),
        ("'*.java'\nmodel: Box.java", "also matches the model"),
        ("lib.jar", 'name a jar or wheel in "libraries"'),
        ("big.txt\nlimits: {disk: 2KB}", 'Set "disk" under "limits"'),
    ],
)
def test_a_file_that_cannot_be_provided_is_refused(tmp_path, provided, message):
    files = {"Box.java": BOX, "lib.jar": "", "big.txt": "x" * 2000}
    write(tmp_path, {"assignment.yaml": f"program: Main\nprovided: {provided}\n{CASES}", **files})
    with pytest.raises(InputError, match=message):
        load(tmp_path / "assignment.yaml")
