import pytest

from grader.domain.case import Call, Input
from grader.domain.limits import MB
from grader.domain.values import from_wire, from_word
from tests.lanes import lanes

ECHOES = {
    "Echo.java": "public class Echo { static Object echo(Object value) { return value; } }",
    "echo.py": "def echo(value):\n    return value\n",
}
AWKWARD = [
    *(None, True, False, 0, -(2**63), 1.0, -2.5e-9, 1e100),
    *("", "null", '"], \\ \\u0041', "\b\f\n\r\t\x01", "é \u2028 \U0001f600"),
    *([], [[], [None, ["a,b"]]]),
    # Longer than one command-line argument may be.
    list(range(30_000)),
]


@pytest.mark.parametrize("name", ECHOES)
def test_a_value_comes_back_as_it_went_in_both_lanes(name):
    given = Input(calls=[Call("echo", [value]) for value in AWKWARD])
    with lanes({name: ECHOES[name]}, methods=("echo",), cpu=20, wall=60, output=4 * MB) as program:
        for transcript in (program.terminal(given), *program.warm([given])):
            assert repr(list(transcript.returned)) == repr(AWKWARD)


@pytest.mark.parametrize("text", ["[1,", '{"bag": []}', '{"set": 3}', "{}", "[" * 30 + "]" * 30])
def test_a_result_outside_the_grammar_stays_text(text):
    assert from_wire(text) == text


def test_a_word_is_a_number_only_as_a_program_would_print_one():
    words = ["7", "007", "-1.5", "1e5", "1e+5", "1.0e999", "TRUE", "null", "None"]
    assert list(map(from_word, words)) == [7, "007", -1.5, "1e5", 1e5, "1.0e999", True, None, "None"]
