import pytest

from grader.base.values.call import Call
from grader.base.values.case import Input, Thrown, Value, Wanted
from grader.base.values.transcript import Crash, Transcript
from grader.engine.comparing.exceptions import known_as, stands_for
from tests.engine.comparing.runs import codes, judge

ONE, TWO = Input(calls=[Call("f")]), Input(calls=[Call("push", [1]), Call("pop")])


def returning(expected, actual, **how):
    return judge(Wanted(values=(Value(0, expected),)), Transcript(returned=(actual,)), ONE, **how)


@pytest.mark.parametrize(
    ("how", "expected", "right", "wrong"),
    [
        ({}, 1, 1.0, True),
        ({}, 5, 5, "5"),
        ({}, False, False, 0),
        ({}, None, None, "null"),
        ({}, 0.3, 0.1 + 0.2, 0.3000001),
        ({}, 2**62, 2**62, 2**62 + 1),
        ({}, float("nan"), float("nan"), float("inf")),
        ({}, 1.5, 1.5, 10**4000),
        ({}, [[1], []], [[1.0], []], [[1]]),
        ({}, "a b", "a b", "a b "),
        ({}, {"a": 0.3, "b": 1}, {"b": 1, "a": 0.1 + 0.2}, {"a": 0.3, "b": True}),
        ({}, {"a": 1}, {"a": 1.0}, {"b": 1}),
        ({"tolerance": 0.01}, [1.5], [1.51], [1.52]),
        ({"any_order": True}, [[1, 2], 3, "a"], ["a", 3.0, [1, 2]], ["a", 3, [2, 1]]),
        ({"ignore_case": True, "ignore_whitespace": True}, "a b", " A  B", "ab"),
    ],
)
def test_a_value_counts_by_what_it_is_in_either_language(how, expected, right, wrong):
    assert not returning(expected, right, **how)
    assert codes(returning(expected, wrong, **how)) == ["wrong-value"]


def test_a_long_value_is_marked_where_it_first_differs():
    (finding,) = returning([1, ["one two", 3]], [1.0, ["one  two", 3]])
    assert finding.message.split("\n")[1:] == [
        "Expected:",
        '  > [1,·["one·two",·3]]',
        "              ^",
        "Returned:",
        '  > [1.0,·["one··two",·3]]',
        "                ^",
    ]


def test_every_call_is_judged_and_the_first_wrong_one_is_named():
    (finding,) = judge(Wanted(values=(Value(0, True), Value(1, 1))), Transcript(returned=(False, 1)), TWO)
    assert finding.message == "Call 1, push(1), returned false, but the answer is true."


def test_a_program_that_exits_in_a_void_call_has_not_returned():
    assert codes(judge(Wanted(), Transcript(status=0), ONE)) == ["no-value"]


@pytest.mark.parametrize(
    ("wanted", "right", "wrong"),
    [
        ("IllegalArgumentException", "ValueError", "TypeError"),
        ("IllegalArgumentException", "java.lang.NumberFormatException", "java.lang.IllegalStateException"),
        ("NumberFormatException", "ValueError", "java.lang.IllegalArgumentException"),
        ("ValueError", "java.lang.IllegalArgumentException", "java.lang.NullPointerException"),
        ("ValueError", "UnicodeError", "IndexError"),
        ("IndexError", "java.lang.ArrayIndexOutOfBoundsException", "KeyError"),
        ("java.lang.ArrayIndexOutOfBoundsException", "IndexError", "ValueError"),
        ("ZeroDivisionError", "java.lang.ArithmeticException", "OverflowError"),
        ("IOError", "FileNotFoundError", "ValueError"),
        ("EnvironmentError", "OSError", "KeyError"),
        ("RuntimeException", "java.lang.IllegalStateException", "java.lang.StackOverflowError"),
        ("Bank$OverdrawnException", "OverdrawnError", "ValueError"),
    ],
)
def test_an_exception_stands_for_its_parent_and_its_counterpart(wanted, right, wrong):
    assert stands_for(right, wanted)
    assert not stands_for(wrong, wanted)


@pytest.mark.parametrize(
    ("wanted", "in_java", "in_python"),
    [
        ("ValueError", "IllegalArgumentException", "ValueError"),
        ("ArrayIndexOutOfBoundsException", "ArrayIndexOutOfBoundsException", "IndexError"),
        ("Bank$OverdrawnException", "OverdrawnException", "OverdrawnException"),
    ],
)
def test_a_student_is_asked_for_an_exception_of_their_own_language(wanted, in_java, in_python):
    assert (known_as(wanted, "java"), known_as(wanted, "python")) == (in_java, in_python)


@pytest.mark.parametrize(
    ("returned", "crash", "found", "doubt"),
    [
        ((None,), Crash("ValueError", file="a.py"), [], False),
        ((None, 1), None, ["missing-exception"], False),
        ((None,), Crash("KeyError", file="a.py"), ["wrong-exception"], False),
        ((None,), Crash("Empty", file="a.py"), ["wrong-exception"], True),
        ((), Crash("ValueError", file="a.py"), ["crash"], False),
    ],
)
def test_an_exception_must_be_the_right_one_from_the_right_call(returned, crash, found, doubt):
    findings = judge(Wanted(thrown=Thrown(("ValueError",), 1)), Transcript(returned=returned, crash=crash), TWO)
    assert (codes(findings), any(finding.doubt for finding in findings)) == (found, doubt)


def test_a_missing_method_is_not_the_exception_that_was_due():
    wanted = Wanted(thrown=Thrown(("any",), 0))
    assert codes(judge(wanted, Transcript(crash=Crash("AttributeError")), ONE)) == ["crash"]
    assert not judge(wanted, Transcript(crash=Crash("AttributeError", file="a.py")), ONE, check="no_crash")


@pytest.mark.parametrize(("wanted", "right", "wrong"), [("2", 2, 1), ("0", 0, None), ("nonzero", 3, 0)])
def test_the_exit_status_is_judged_where_it_is_stated(wanted, right, wrong):
    assert not judge(Wanted(status=wanted), Transcript(status=right))
    assert codes(judge(Wanted(status=wanted), Transcript(status=wrong))) == ["wrong-status"]
    assert not judge(Wanted(), Transcript(status=wrong))


def test_a_method_that_is_missing_is_named_and_is_no_crash_of_the_program():
    crash = Crash("AttributeError", "module '_submission' has no attribute 'f'")
    findings = judge(Wanted(values=(Value(0, 1),)), Transcript(ending="crashed", crash=crash), ONE)
    assert findings[0].message == "f() could not be called: the program has no function 'f'."
