import pytest

from grader.base.values.call import Call
from grader.base.values.call_values import from_wire, from_word
from grader.base.values.case import Input
from grader.base.values.dialect import PLAIN
from grader.base.values.forms import New, SetOf, TupleOf
from grader.base.values.limits import MB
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


CHAINS = {
    "Echo.java": """
        import java.util.*;
        public class Echo {
            class Node { Node next; int value; Node(int value, Node next) { this.value = value; this.next = next; } }
            static void grow(Node node, Set<Integer> seen, List<Integer> kept) { node.next.next = node; seen.add(0); }
            static void grow(Node node, List<Integer> seen, List<Integer> kept) {}
        }""",
    "echo.py": """
class Node:
    def __init__(self, value, next):
        self.next, self.value = next, value
def grow(node, seen, kept):
    node.next.next = node
    seen.add(0)
""",
}


@pytest.mark.parametrize("name", CHAINS)
def test_what_a_call_leaves_of_its_arguments_comes_back_in_both_lanes(name):
    chain = New("Node", (1, New("Node", (2, None))))
    given = Input(calls=[Call("grow", [chain, SetOf([3]), TupleOf([4])])], shows_arguments=True)
    with lanes({name: CHAINS[name]}, methods=("grow",)) as program:
        for transcript in (program.terminal(given), *program.warm([given])):
            assert [(argument.position, PLAIN.value(argument.value)) for argument in transcript.arguments] == [
                (0, "Node(value=1, next=Node(value=2, next=<the Node 1 back>))"),
                (1, "{0, 3}"),
            ]


@pytest.mark.parametrize("text", ["[1,", '{"bag": []}', '{"set": 3}', "{}", "[" * 30 + "]" * 30])
def test_a_result_outside_the_grammar_stays_text(text):
    assert from_wire(text) == text


def test_a_word_is_a_number_only_as_a_program_would_print_one():
    words = ["7", "007", "-1.5", "1e5", "1e+5", "1.0e999", "TRUE", "null", "None"]
    assert list(map(from_word, words)) == [7, "007", -1.5, "1e5", 1e5, "1.0e999", True, None, "None"]
