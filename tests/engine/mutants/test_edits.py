"""The single edits of each language, as the lines that they give."""

import ast

import pytest

from grader.base.values.submission import Source
from grader.engine.mutants.mutators import mutator
from tests.programs import ROOT


def edited_lines(language, text):
    source = Source("program", language, text)
    return {edit.line_before_and_after([source])[1] for _, edit in mutator(language).edits(source)}


@pytest.mark.parametrize(
    ("line", "edited"),
    [
        ("x = a >= b", "x = a > b"),
        ("x = (a) < (b) < 3", "x = (a) < (b) <= 3"),
        ("x = a not in b", "x = a in b"),
        ("x = a / b", "x = a // b"),
        ("a += b", "a = b"),
        ("x = a and b", "x = a or b"),
        ("x = not a", "x = a"),
        ("x = range(a)", "x = range(a + 1)"),
        ("x = b[:a]", "x = b[:a - 1]"),
        ("x = 0.1", "x = 1.1"),
        ("x = min(a, b)", "x = max(a, b)"),
        ("print(a, b)", "print(b, a)"),
        ("print(a)", "print(b)"),
        ("print(a)", "pass"),
        ("total = a; print(totl)", "total = a; print(total)"),
        ("a += b", "a += [b]"),
        ("a = b[0]", "b[0] = a"),
        ('print("é€", a < b)', 'print("é€", a <= b)'),
        ('print(f"{a + b:.2f}")', 'print(f"{a - b:.2f}")'),
    ],
)
def test_python_edits(line, edited):
    assert edited in edited_lines("python", f"def f(a, b):\n    {line}\n")


@pytest.mark.parametrize(
    ("line", "edited"),
    [
        ("if (a >= b) a++;", "if (a > b) a++;"),
        ("if (a >= b) a++;", "if (a >= b) a--;"),
        ("if (a >= b) a++;", "if (a >= b) {}"),
        ("if (a > 0 && b > 0) return;", "if (a > 0 || b > 0) return;"),
        ("a = this.a;", "this.a = a;"),
        ("a += 10L;", "a += 11L;"),
        ("a = a -0;", "a = a -(-1);"),
        ("int[] c = new int[a];", "int[] c = new int[a + 1];"),
        ("f(a, a, s);", "f(a, b, s);"),
        ("a = Math.min(a, b);", "a = Math.max(a, b);"),
        ('if (s == "y") return;', 'if (s.equals("y")) return;'),
        ("double c = a / b;", "double c = (double) a / b;"),
        (r'f(a, b, "é\u001B" + (a < b));', r'f(a, b, "é\u001B" + (a <= b));'),
    ],
)
def test_java_edits(line, edited):
    assert edited in edited_lines("java", f"class A {{\n  void f(int a, int b, String s) {{\n    {line}\n  }}\n}}\n")


def test_an_operator_is_found_past_a_comment():
    assert "- b)" in edited_lines("python", "x = (a  # a < b\n  + b)\n")


@pytest.mark.parametrize("language", ["java", "python"])
def test_comments_and_strings_are_left_alone(language):
    text = {"java": 'class A { String s = "1 < 2"; /* 3 + 4 */ }', "python": '"""1 < 2"""\n# 3 + 4\n'}[language]
    assert edited_lines(language, text) == set()


def test_the_guard_of_a_python_program_and_its_annotations_are_left_alone():
    assert edited_lines("python", 'def f(a: int | None): ...\nif __name__ == "__main__": import f\n') <= {
        'elif __name__ == "__main__": import f',
        'while __name__ == "__main__": import f',
    }


def test_every_mutant_that_an_audit_makes_of_a_python_model_parses():
    source = Source("swamp.py", "python", (ROOT / "reference/swamp/swamp.py").read_text())
    usual = [edit for slip, edit in mutator("python").edits(source) if slip < type(slip).RARE]
    assert len({ast.dump(ast.parse(edit.applied(source).text)) for edit in usual}) == len(usual) > 50


@pytest.mark.parametrize("language", ["java", "python"])
@pytest.mark.parametrize("text", ["", "((((", "class A { int f() { return 1 + ; } }", "x = " + "1 + " * 3000 + "1"])
def test_odd_text_does_not_upset_a_mutator(language, text):
    source = Source("program", language, text)
    assert all(edit.applied(source).text != text for _, edit in mutator(language).edits(source)[:50])
