import pytest

from tests.engine.fairness.samples import JUNIT, called, hand_in, java, outcome
from tests.programs import codes


@pytest.fixture(scope="module")
def calling(tmp_path_factory):
    return called(tmp_path_factory.mktemp("calling") / "adder")


def java_class(name="Adder", answer="a + b"):
    return f"public class {name} {{ int a; {name}(int a) {{ this.a = a; }} int plus(int b) {{ return {answer}; }} }}"


def python_class(name="Adder", answer="self.a + b"):
    return f"class {name}:\n def __init__(self, a): self.a = a\n def plus(self, b): return {answer}\n"


ORDINARY = {
    "a whole exam tree": {
        "exam/src/cs/exam/Adder.java": f"package cs.exam; {java_class()}",
        "exam/src/cs/exam/Q2.java": "package cs.exam; public class Q2 { int plus(int b) { return FIXME } }",
        "exam/src/cs/exam/Q3.java": java("Q3", head="package cs.exam; import javafx.stage.Stage;"),
        "exam/tests/cs/exam/AdderTest.java": f"package cs.exam; {JUNIT}".replace("add()", "plus()"),
        "exam/mark.py": "print('marks')",
    },
    "another class name, and a test": {"Q1.java": java_class("Q1"), "Spec.java": JUNIT.replace("add()", "plus()")},
    "an inherited method": {
        "Adder.java": "class Adder extends Base { Adder(int a) { super(a); } }",
        "Base.java": java_class("Base"),
    },
    "the starter, which is right on one example": {
        "Adder.java": java_class(answer="0"),
        "Mine.java": java_class("Mine"),
    },
    "Python under other names": {"q1.py": python_class("Solution"), "try_it.py": "import q1\nprint(q1.Solution(1))"},
    "a trial under the class that asks for input": {
        "adder.py": python_class()
        + "while True:\n try: print(Adder(int(input('a? '))).plus(1))\n except Exception: pass"
    },
    "a trial under the class that exits": {"adder.py": python_class() + "import sys\nsys.exit('Usage: adder A B')"},
    "Python beside both starters": {
        "Adder.java": java_class(answer="-1"),
        "adder.py": python_class(answer="0"),
        "answer.py": python_class() + "if __name__ == '__main__':\n input()\n",
    },
}


@pytest.mark.full(quick=4)
@pytest.mark.parametrize("files", ORDINARY.values(), ids=ORDINARY)
def test_a_correct_class_gets_full_marks_and_no_review(files, calling, tmp_path):
    assert outcome(hand_in(calling, tmp_path, files)) == (100,)


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"q1.py": python_class("Solution", "self.a +"), "other.py": "print(1)"}, "compile-error"),
        ({"Q1.java": java_class("Q1")[:-3]}, "compile-error"),
        ({"adder.py": python_class(answer="self.a - b") + "input()"}, "wrong-value"),
        ({"q1.py": "def minus(): pass"}, "no-program"),
        ({"adder.py": python_class(answer="self.a - b"), "spare.py": python_class("Spare")}, "wrong-value"),
    ],
)
def test_a_class_that_is_broken_missing_or_wrong_gets_0(files, code, calling, tmp_path):
    result = hand_in(calling, tmp_path, files)
    assert (outcome(result), codes(result)[0]) == ((0, "no-tier"), code)
