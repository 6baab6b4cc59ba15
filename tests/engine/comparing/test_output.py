import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.base.values.case import Input, Wanted
from grader.base.values.transcript import Event, Transcript
from grader.engine.comparing.model_prompts import model_turns
from tests.engine.comparing.runs import against, codes, judge, run
from tests.seeded import seeded

EXACT, NUMBERS, ORDER = {"exact": True}, {"numbers": True}, {"any_order": True}


@pytest.mark.parametrize(
    ("how", "model", "right", "wrong"),
    [
        ({}, "Sum: 5\n", "\n  Sum:5  \r\n\n", "Sum: 55\n"),
        ({}, "Sum: 5\n", "\x1b[1mSum: 5\x1b[0m", "sum: 5\n"),
        ({}, "1 2\n", "1\t 2", "12\n"),
        ({}, "1 2\n", "1 2", "1\n2\n"),
        ({}, "[1, 200]\n", "[1,200]", "[1200]"),
        ({}, "3 - 2 = 1\n", "3-2=1", "3 - 2 = -1"),
        ({}, "2.50 1.0E10 0.3\n", "2.5 10000000000 0.30000000000000004", "2.5 10000000000 0.3000001"),
        ({}, "2432902008176640000\n", "2432902008176640000.0", "2432902008176640001"),
        ({}, "09:05\n", "09 : 05", "9:5"),
        ({}, "even: true\n", "even: True", "even: False"),
        ({}, "  *\n ***\n", "  *  \n ***", "*\n***\n"),
        ({}, 'It isn\'t "odd"\n', "It isn\u2019t \u201codd\u201d", "It isnt odd"),
        ({}, "Low \u2014 it\u2019s -3...\n", "Low - it's \u20133\u2026", "Low - it's 3..."),
        (NUMBERS, "-3\n", "It is \u20133", "It is 3"),
        (EXACT, "isn't\n", "isn't", "isn\u2019t"),
        (EXACT, "a  b\n", "a  b", "a b\n"),
        (EXACT, "a\n\nb\n", "a\r\n\r\nb\r\n", "a\nb\n"),
        (EXACT, "2.50\n", "2.50\n", "2.5\n"),
        (EXACT, "a\n", "a\n", "a \n"),
        (EXACT, "a\n", "a\n", "a\n\n"),
        ({"ignore_whitespace": True}, "1 2\n3\n", "1\n2 3", "1 23"),
        ({"ignore_case": True}, "Straße\n", "STRASSE", "Strase"),
        (ORDER, "a\nb\na\n", "b\na\na\n", "a\nb\nb\n"),
        (ORDER, "a\nb\n", "b\n\na", "a\nb\na\n"),
        (ORDER, "a b\n", "a  b", "b a"),
        ({**ORDER, "tolerance": 0.1}, "1.0 5\n1.01 2\n", "1.0 2\n1.02 5\n", "1.0 2\n1.2 5\n"),
        ({"tolerance": 0.01}, "Area 3.14\n", "Area 3.15", "Area 3.151"),
        ({"tolerance": 0.01}, "Area 3.14\n", "Area 3.13", "Size 3.14"),
        ({"tolerance": 0.01, "relative": True}, "-200\n", "-202", "-202.1"),
        (NUMBERS, "Cost: 1234.50\nTax: 2\n", "You pay $1,234.5 and 2 in tax.", "2 1234.5"),
        (NUMBERS, "12\n", "12 m^2", "12 13"),
        (NUMBERS, "12\n", "-->12", "NaN"),
        ({"ignore_lines": ("took",)}, "5\nTook 3 ms\n", "It took 70 ms\n5", "6\nTook 3 ms\n"),
    ],
)
def test_each_way_to_compare_allows_its_own_difference_and_no_other(how, model, right, wrong):
    assert not against(model, right, **how)
    assert against(model, wrong, **how)


def test_exact_and_numbers_are_checks_of_their_own_beside_the_groups_comparison():
    verdicts = [bool(against("Sum: 5\n", "SUM:  5", check=c, ignore_case=True)) for c in ("numbers", "output", "exact")]
    assert verdicts == [False, False, True]
    assert not against("Sum: 5\n", "It is 5", check="numbers", exact=True)


@pytest.mark.parametrize(
    ("student", "passes"),
    [
        ("The larger of 4 and 3 is 4", True),
        ("4 is the larger of 4 and 3", True),
        ("The larger of 4 and 3 is 3", False),
        ("You typed 4 and 3", False),
        ("3 4", False),
    ],
)
def test_a_program_may_repeat_its_input_but_an_echo_is_no_answer(student, passes):
    assert (not against("<<4>><<3>>4\n", f"<<4>><<3>>{student}", numbers=True)) == passes


def test_an_input_may_be_repeated_on_every_line():
    assert not against("<<0>>0\n0\n", "<<0>>Radius 0: area 0\nRadius 0: edge 0\n", numbers=True)
    assert not against("<<2>>12.57\n", "<<2>>Radius 2 gives 12.57 (r = 2)\n", numbers=True)


@pytest.mark.parametrize("stated", ["Sum: 3", "A: 1\nB: 2\nSum: 3\n", "A: B: Sum: 3"])
def test_a_stated_output_may_be_the_results_or_a_copy_of_the_whole_run(stated):
    case = Wanted(output=stated), Input(answers=["1", "2"])
    assert not judge(case[0], run("A: <<1>>B: <<2>>Sum: 3\n"), case[1])
    assert judge(case[0], run("A: <<1>>B: <<2>>Sum: 4\n"), case[1])


def test_a_refusal_may_be_on_either_stream_and_other_remarks_on_standard_error_are_passed_over():
    def ending(*events):
        return Transcript((Event("typed", "-1"), *(Event(*event) for event in events)))

    case = Input(answers=["-1"])
    refusal = Wanted(turns=model_turns([(case, ending(("err", "Too small\n")))])[0])
    assert not judge(refusal, ending(("out", "Too small")), case)
    assert not judge(refusal, ending(("err", "Too small")), case)
    assert not judge(refusal, ending(("out", "Too small"), ("err", "debug")), case)
    assert not judge(Wanted(output=""), ending(("err", "debug")), case)
    assert codes(judge(refusal, ending(), case)) == ["missing-output"]
    assert codes(judge(Wanted(output="1\n2\n"), ending(("err", "1\n2\n")), case)) == ["missing-output"]


def test_a_difference_is_shown_whole_with_its_first_point_marked_and_whitespace_visible():
    (finding,) = against("one\nName: Ada\nlast\n", "one\nName:\tAda \nlast\n", exact=True)
    assert finding.message.split("\n")[:-1] == [
        'The program printed "Name:\\tAda " where "Name: Ada" is expected.',
        "Expected (spacing counts):",
        "    one↵",
        "  > Name:·Ada↵",
        "         ^",
        "    last↵",
        "Printed:",
        "    one↵",
        "  > Name:→Ada·↵",
        "         ^",
        "    last↵",
    ]


def test_a_difference_far_into_long_output_stays_in_view():
    lines = [f"{n} " + "x " * 400 for n in range(300)]
    (finding,) = against("\n".join(lines), "\n".join([*lines[:250], lines[250] + "here", *lines[251:]]))
    shown = finding.message.split("\n")
    at = next(i for i, line in enumerate(shown) if line.endswith("here↵"))
    assert shown[at + 1].index("^") == shown[at].index("here")
    assert "    [150 lines before these]" in shown


@pytest.mark.parametrize(
    ("student", "code"), [("", "missing-output"), ("a\n", "missing-output"), ("a\nb\nc\n", "extra-output")]
)
def test_too_little_and_too_much_are_named_as_such(student, code):
    assert codes(against("a\nb\n", student)) == [code]


@pytest.mark.parametrize("flood", ["a\n" * 2_000_000, "9" * 40_000, "1e999999999999 " * 2000], ids=["a", "9", "e"])
@pytest.mark.parametrize("how", [{}, ORDER, {**NUMBERS, "tolerance": 0.1}], ids=["plain", "order", "numbers"])
def test_a_flood_gets_a_short_finding(flood, how):
    (finding,) = against("a 1.5\n", flood, **how)
    assert len(finding.message) < 40_000


_SCREENS = st.lists(st.sampled_from(["<<1>>", "<<go>>", "\n", " ", "1", "2.5", "a", "Next: ", "-", "?"])).map("".join)
_WAYS = st.fixed_dictionaries(
    dict.fromkeys(("ignore_case", "any_order", "prompts_required"), st.booleans()),
).flatmap(lambda how: st.sampled_from([how, how | EXACT, how | NUMBERS, how | {"ignore_whitespace": True}]))


@seeded(300)
@given(_SCREENS, _SCREENS, _WAYS)
def test_any_two_runs_get_a_verdict_and_a_run_agrees_with_itself(model, student, how):
    assert not against(model, model, **how)
    assert all(finding.message.partition("\n")[0].endswith(".") for finding in against(model, student, **how))


@pytest.mark.parametrize(
    ("student", "doubt"),
    [
        ("<<7>>odd.\n", True),
        ("<<7>>odd\nThanks for playing!\n", True),
        ("<<7>>Parity tester\nodd\n", True),
        ("<<7>>even.\n", False),
        ("<<7>>odd\neven\n", False),
        ("<<7>>odd\nThat makes 2\n", False),
        ("<<7>>Goodbye\n", False),
    ],
)
def test_a_full_stop_or_a_greeting_fails_and_asks_for_a_second_look(student, doubt):
    assert [finding.doubt for finding in against("<<7>>odd\n", student, "<<8>>even\n")] == [doubt]
    assert [finding.doubt for finding in against("<<7>>odd\n", student, exact=True)] == [False]


@pytest.mark.parametrize(
    ("last", "found"),
    [
        ("Press Enter to exit...", []),
        ("Hit <return> to close the window", []),
        ("Again? ", ["wants-input"]),
        ("Press Enter to quit, or type a number: ", ["wants-input"]),
    ],
)
def test_a_pause_that_keeps_the_window_open_is_an_end(last, found):
    transcript = run(f"<<7>>odd\n{last}", ending="wants-input")
    assert codes(judge(Wanted(output="odd"), transcript, Input(answers=["7"]))) == found
