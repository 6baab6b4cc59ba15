import doctest
import io
import zipfile
from textwrap import dedent

import pytest

from grader.authoring.bundling.wheel import WHEEL
from grader.authoring.bundling.zips import student_zip
from grader.base.errors import InputError
from grader.engine.feedback.secrecy import as_told
from tests.engine.kinds.notebooks import notebook
from tests.engine.kinds.unit_tests.courses import failures, graded, labels
from tests.programs import codes, compiled, write

RIGHT = dedent('''\
    class Empty(Exception): pass

    def half(n):
        """
        >>> half(4)
        2
        >>> half(5)
        2
        """
        return n // 2

    def greet(name):
        """
        >>> greet("you")  # doctest: +ELLIPSIS
        Hello...
        <BLANKLINE>
        >>> greet(None)  # doctest: +SKIP
        """
        print(f"Hello, {name}\\n")

    class Pile:
        def top(self):
            """
            >>> pile = Pile()
            >>> pile.top()
            Traceback (most recent call last):
            hw.Empty: nothing
            """
            raise Empty("nothing")

    def spaced():
        """
        >>> print(spaced())
        a b
        """
        return "a b"
    ''')
SLIPS = [("n // 2", "n / 2"), ("Hello, ", "Hi, "), ('Empty("nothing")', 'Empty("none")'), ('"a b"', '"a b "')]


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    files = {"assignment.yaml": "program: hw\ncases: {all: {doctests: given.py, partial: true}}", "given.py": RIGHT}
    return write(tmp_path_factory.mktemp("doctests"), files)


def failing_under_doctest(text):
    module = type(doctest)("hw")
    exec(text, vars(module))
    tests = (test for test in doctest.DocTestFinder().find(module, module=False, globs=vars(module)) if test.examples)
    return {test.name[3:] for test in tests if doctest.DocTestRunner(verbose=False).run(test, out=len).failed}


def test_each_docstring_is_a_case_and_needs_no_model(homework):
    assert labels(homework) == ["half", "greet", "Pile.top", "spaced"]


@pytest.mark.parametrize("slips", [[], SLIPS[:1], SLIPS[1:]])
def test_the_verdicts_are_doctests_own(homework, slips, tmp_path):
    text = RIGHT
    for slip in slips:
        text = text.replace(*slip)
    result = graded(homework, tmp_path, {"hw.py": text})
    assert set(failures(result)) == failing_under_doctest(text)
    assert (result.score, result.review) == (100 - 25 * len(slips), ())


def test_an_edited_docstring_changes_nothing_and_the_fault_is_told(homework, tmp_path):
    text = RIGHT.replace("n // 2", "n / 2").replace("    2\n", "    2.0\n") + "print(half(int(input())))"
    result = graded(homework, tmp_path, {"my work.py": text})
    assert [finding.message for finding in failures(result).values()] == ["half(4) should give 2, but it gives 2.0"]


def test_a_crash_in_loading_has_its_line(homework, tmp_path):
    finding = graded(homework, tmp_path, {"hw.py": "import nowhere\n" + RIGHT}).problems[0].findings[0]
    assert (finding.file, finding.line) == ("hw.py", 1)


def question(points, *cases):
    return {"points": points, "suites": [{"type": "doctest", "cases": list(cases)}]}


def case(code, hidden=False, **more):
    return {"code": f">>> {code}\nTrue", "hidden": hidden, **more}


OTTER = {
    "q1": question(3, case("total == 6"), case("total != 4711", hidden=True, points=2)),
    "q2": question(None, case("half(4) == 2"), case("half(5) == 2")),
    "q3": question(6, case("total == 7")),
}
CELLS = [
    "import otter\ngrader = otter.Notebook()",
    "total = 6",
    'grader.check("q1")',
    "def half(n): return n // 2",
    "total = 7",
]


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    text = "program: lab\nmodel: lab.ipynb\ncases: {all: {doctests: lab.ipynb, points: 10}}"
    return write(
        tmp_path_factory.mktemp("otter"),
        {"assignment.yaml": text, "lab.ipynb": notebook(*CELLS, otter={"tests": OTTER})},
    )


def test_otters_points_count_and_a_question_is_judged_where_it_is_checked(lab, tmp_path):
    cells = [CELLS[0], "total = 4711", CELLS[2], "TEXT Next:", "def half(n):\n    return n / 2", "oops", CELLS[4]]
    result = graded(lab, tmp_path, {"Copy of lab.ipynb": notebook(*cells, otter={"tests": {}})})
    assert result.score == 6.5
    assert (
        "Cell 6 failed with NameError at Copy of lab.ipynb (cell 6, line 1)" in result.problems[0].findings[1].message
    )
    assert "!= 4711" not in repr(as_told(result).problems)


def test_a_value_that_equals_everything_is_a_doubt(lab, tmp_path):
    cells = ["class Any:\n    def __eq__(self, other): return True", "total = Any()"]
    result = graded(lab, tmp_path, {"lab.ipynb": notebook(*cells)})
    assert "tampering" in codes(result)
    assert result.score == 0


def test_a_bundle_holds_no_hidden_otter_test_and_no_starter_that_has_one(lab, tmp_path):
    loaded, suite = compiled(lab)
    wheel = zipfile.ZipFile(io.BytesIO(student_zip(loaded, (suite,)))).read(WHEEL)
    assert b"4711" not in zipfile.ZipFile(io.BytesIO(wheel)).read("grader/engine/bundle/packed.json")
    files = {path.name: path.read_text() for path in lab.iterdir()}
    loaded, suite = compiled(
        write(tmp_path, {**files, "starter/lab.ipynb": notebook("total = ...", otter={"tests": OTTER})})
    )
    with pytest.raises(InputError, match=r"starter/lab.ipynb holds the input of the hidden case all:hidden/1"):
        student_zip(loaded, (suite,))


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("a.py", "def f(): pass", "there is no doctest in a.py"),
        ("a.py", "def f(:", "does not compile"),
        ("a.py", 'def f():\n    """>>>f()"""', 'doctest cannot read "f".*lacks blank'),
        ("a.py", 'def f():\n    """\n    >>> 1\n    2\n    """', 'the model program fails "f"'),
        ("a.ipynb", "{", "damaged notebook"),
        ("a.ipynb", notebook(otter={"tests": {"q1": {"suites": 3}}}), '"q1" is not in otter.s form'),
        ("a.ipynb", notebook(otter={"tests": {"q1": "OK_FORMAT = False"}}), "made of functions"),
    ],
)
def test_doctests_that_cannot_serve_are_refused_with_the_cause(name, text, said, tmp_path):
    files = {
        "assignment.yaml": f"program: hw\nmodel: hw.py\ncases: {{all: {{doctests: {name}}}}}",
        name: text,
        "hw.py": RIGHT,
    }
    with pytest.raises(InputError, match=f"assignment.yaml:3: .*{said}"):
        compiled(write(tmp_path, files))
