import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.base.values.submission import Source
from grader.engine.judging.candidates import rank
from grader.engine.languages import parsing
from grader.engine.languages.protocol import language
from tests.engine.languages.ruling import lines
from tests.lanes import target_of
from tests.programs import model
from tests.seeded import seeded

BOTH = ("java", "python")
MAIN = "class A { public static void main(String[] args) { %s } }"


def read(name, text):
    """Everything that is done to a source outside the sandbox."""
    sources = [Source("A.java" if name == "java" else "a.py", name, text), Source("other", name, "")]
    for target in (target_of("A", BOTH), target_of("A", BOTH, ("f",))):
        rank(sources, target)
    outline = language(name).outline(sources)
    for method in outline.methods:
        method.shape()
    return outline


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("A.java", MAIN % ("f(" * 3000 + "\n() -> 1" + ")" * 3000 + ";")),
        ("A.java", MAIN % ("a" + ".b()" * 3000 + ".c(\n() -> 1);")),
        ("a.py", "x = a" + ".b" * 1500 + "(\nlambda: 1)"),
    ],
    ids=["nested calls", "chained calls", "chained attributes"],
)
def test_rules_see_deeper_than_pythons_own_stack(path, text):
    assert lines({path: text}, forbid=["lambdas"]) == [2]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("java", "class A {" * 500 + "}" * 500),
        ("java", "class A { int x = " + "a<" * 50_000),
        ("python", "1" + "+1" * 9000),
    ],
    ids=["nested classes", "a text that the parser chokes on", "a long sum"],
)
def test_what_is_too_deep_or_too_costly_is_set_down_as_unread(name, text):
    assert len(read(name, text).unread) == 1


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("path", ["knight/Knight.java", "swamp/Swamp.java", "tour/q1tour.py"])
@seeded(40)
@given(data=st.data())
def test_a_program_with_a_piece_cut_out_is_still_read_within_its_lines(path, data):
    text = model(path)
    start, length = data.draw(st.integers(0, len(text))), data.draw(st.integers(1, 200))
    outline = read("java" if path.endswith(".java") else "python", text[:start] + text[start + length :])
    assert all(1 <= use.line <= text.count("\n") for use in outline.uses)


def test_a_text_is_worked_on_once_until_newer_ones_need_its_room():
    worked = []
    work = parsing.remembered(6)(worked.append)
    for text in ("aaa", "bbb", "aaa", "ccc", "aaa", "bbb", "too long", "too long"):
        work(text)
    assert worked == ["aaa", "bbb", "ccc", "bbb", "too long"]
