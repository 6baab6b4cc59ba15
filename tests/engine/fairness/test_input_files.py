import pytest

from tests.engine.fairness.samples import hand_in, outcome
from tests.programs import codes, write


@pytest.fixture(scope="module")
def reading(tmp_path_factory):
    """An assignment to print the file that the command line names."""
    assignment = """\
        program: Show
        cases:
          files: {examples: [{file: input0.txt}, {file: input1.txt}]}
        tiers:
          - {points: 100, require: {files: [shows]}}
        """
    checker = """\
        from grader import Finding

        def shows(input, expected, transcript):
            if transcript.output.strip() != input.files[input.args[0]]:
                yield Finding("wrong-text", "That is not the file's text.")
        """
    files = {"assignment.yaml": assignment, "checker.py": checker, "input0.txt": "zero", "input1.txt": "one"}
    return write(tmp_path_factory.mktemp("reading") / "show", files)


def show(path, handler="throw e;"):
    read = f"System.out.println(new java.util.Scanner(new java.io.File({path})).next());"
    body = f"try {{ {read} }} catch (Exception e) {{ {handler} }}"
    return {"Show.java": f"class Show {{ public static void main(String[] args) throws Exception {{\n{body} }} }}"}


def test_the_students_own_input_file_is_ignored(reading, tmp_path):
    files = {"show.py": "import sys\nprint(open(sys.argv[1]).read())", "input0.txt": "mine"}
    assert outcome(hand_in(reading, tmp_path, files)) == (100,)


FIXED = {
    "relative": show('"src/input0.txt"') | {"src/input0.txt": "zero"},
    "Windows, with the error swallowed": show(r'"C:\\Users\\A Student\\input0.txt"', 'System.out.println("Oops");'),
    "a folder before the argument": show('"data/" + args[0]'),
    "the first example's name": {"show.py": "\nprint(open('input0.txt').read())"},
    "a joined folder": {"show.py": "import os, sys\nprint(open(os.path.join('data', sys.argv[1])).read())"},
    "over the argument": {"show.py": "import sys\nsys.argv[1] = r'C:\\me\\in.txt'\nopen(sys.argv[1])"},
}


@pytest.mark.full(quick=2)
@pytest.mark.parametrize("files", FIXED.values(), ids=FIXED)
def test_a_path_written_into_the_source_fails_with_a_finding_on_its_line(files, reading, tmp_path):
    result = hand_in(reading, tmp_path, files)
    finding = result.problems[0].findings[0]
    assert (result.score, finding.code, finding.line) == (0, "hard-coded-path", 2)


@pytest.mark.parametrize(
    "files",
    [
        {"show.py": "from sys import argv\nname = argv[1] if argv[1:] else 'src/a.txt'\nprint('Path not found')"},
        show('args.length > 0 ? args[0] + "x" : "input9.txt"', 'System.out.println("Not found");'),
    ],
)
def test_a_default_path_is_not_blamed_for_another_fault(files, reading, tmp_path):
    assert set(codes(hand_in(reading, tmp_path, files))) == {"wrong-text"}
