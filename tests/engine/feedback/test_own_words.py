"""A student reads values, calls and exceptions as their own language and source spell them."""

import pytest

from grader.base.values.call import Call
from grader.base.values.submission import Source
from grader.classroom.pages.pages import student_page
from grader.classroom.results.store import read_stored
from grader.engine.feedback.records import results_json
from grader.engine.feedback.text import feedback
from grader.engine.kinds.registry import recipe_for
from grader.engine.languages.protocol import EntryPoint
from grader.engine.languages.python.dialect import DIALECT as PYTHON
from grader.engine.languages.python.outline import outline
from tests.engine.feedback.test_true_feedback import visible
from tests.grades import invoke, results
from tests.lanes import target_of
from tests.programs import grade, write

ASSIGNMENT = """\
    program: Shelf
    cases:
      emptiness:
        points: 40
        examples: [{new: [true], call: [{addLast: [null]}, {isEmpty: [], returns: false}]}]
      sizes:
        points: 30
        examples: [{new: [false], call: [{getSize: [], returns: 0}]}]
      refusals:
        points: 30
        examples: [{new: [false], call: [removeLast], throws: IllegalArgumentException}]
    """
SHELF_PY = """\
    class Shelf:
        def __init__(self, tidy):
            self.items = []
        def add_last(self, item):
            self.items.append(item)
        def is_empty(self):
            return True
        def get_size(self):
            print(len(self.items))
        def remove_last(self):
            pass
    """
SHELF_JAVA = """\
    public class Shelf {
        public Shelf(boolean tidy) {}
        public void addLast(String item) {}
        public boolean isEmpty() { return true; }
        public int getSize() { return 0; }
        public void removeLast() {}
    }
    """


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    return write(tmp_path_factory.mktemp("course") / "shelf", {"assignment.yaml": ASSIGNMENT})


def readings(result, folder):
    """The text and the page, as `grader show` and an override make them: from what was stored."""
    stored = read_stored(write(folder, {"results.json": "".join(results_json(results(result)))}))
    return feedback(stored, stored.grades[0]), visible(student_page(stored, stored.grades[0]))


def test_a_python_student_reads_python(shelf, tmp_path):
    result = grade(shelf, write(tmp_path / "mine", {"shelf.py": SHELF_PY}))
    for said in readings(result, tmp_path / "out"):
        assert "which is Shelf(True); add_last(None); is_empty()." in said
        assert "Call 2, is_empty(), returned True, but the answer is False." in said
        assert "add_last(None) returned None" in said
        assert "get_size() returned None, but the answer is 0. Is a return statement missing?" in said
        assert "Printing the answer does not return it." in said
        assert "remove_last() must raise ValueError" in said
        assert [word for word in ("null", "true", "false", "addLast", "new(", "throw") if word in said] == []


def test_a_java_student_reads_java_and_a_void_method_is_not_said_to_return_null(shelf, tmp_path):
    result = grade(shelf, write(tmp_path / "mine", {"Shelf.java": SHELF_JAVA}))
    for said in readings(result, tmp_path / "out"):
        assert "new Shelf(true); addLast(null); isEmpty()" in said
        assert "addLast(null) returned no value" in said
        assert "removeLast() must throw IllegalArgumentException" in said


def test_a_replay_speaks_the_same_words(shelf, tmp_path):
    said = invoke("replay", shelf, write(tmp_path, {"shelf.py": SHELF_PY}), "emptiness/1").stdout
    assert "case emptiness/1: Shelf(True); add_last(None); is_empty()" in said
    assert [word for word in ("null", "true", "false", "addLast") if word in said] == []


def test_only_values_change_and_never_the_text_inside_them():
    value = [None, "null", {"true": [True, float("-inf")]}, "a\x1b\n"]
    assert PYTHON.value(value) == '[None, "null", {"true": [True, -inf]}, "a\\u001b\\n"]'


def test_a_method_is_named_as_the_called_class_has_it_or_as_the_assignment_does_if_it_is_missing():
    text = "class Node:\n def addlast(s): pass\nclass Shelf:\n def add_last(s): pass\n def __str__(s): pass\n"
    source = Source("shelf.py", "python", text)
    methods = ("addLast", "toString", "removeLast")
    target = target_of("Shelf", ("python",), methods)
    dialect = recipe_for(target, "python").dialect(EntryPoint(source, "Shelf"), outline([source]), target)
    assert [dialect.call(Call(method)) for method in methods] == ["add_last()", "__str__()", "removeLast()"]
