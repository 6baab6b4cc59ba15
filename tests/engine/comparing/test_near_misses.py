"""A near miss still fails, with its causes; a plain fault has none."""

import pytest

from grader.base.values import causes
from grader.base.values.call import Call
from grader.base.values.case import Input, RequiredText, Value, Wanted
from grader.base.values.causes import FULL_STOP, GREETING, HALF, MENU, NUMBER_FORM, WHOLE_HALF
from grader.base.values.transcript import Event, Transcript
from tests.engine.comparing.runs import against, codes, judge, run


def why(findings):
    (finding,) = findings
    assert finding.doubt == bool(finding.causes)
    return set(finding.causes)


@pytest.mark.parametrize(
    ("model", "student", "expected"),
    [
        ("Tip: 0.12", "Tip: 0.13", {HALF}),
        ("Tip: -2.68", "Tip: -2.67", {HALF}),
        ("Tip: 0.1", "Tip: 0.11", {HALF}),
        ("Tip: 9.99", "Tip: 10.00", {HALF}),
        ("0.12 0.13", "0.13 0.13", {HALF}),
        ("Mean: 2", "Mean: 3", {WHOLE_HALF}),
        ("Mean: -4", "Mean: -3", {WHOLE_HALF}),
        ("Due: 1500.25", "Due: 1,500.25", {NUMBER_FORM}),
        ("Due: $1,234,567", "Due: $1234567", {NUMBER_FORM}),
        ("Due: 1500.25", "Due: 1.500,25", {NUMBER_FORM}),
        ("Due: 1500.25", "Due: 1\u202f500,25", {NUMBER_FORM}),
        ("Due: 1500.25", "Due: 1'500.25", {NUMBER_FORM}),
        ("Due: 2.50", "Due: 2,5", {NUMBER_FORM}),
        ("At 9:05", "At 09:05", {NUMBER_FORM}),
        ("Slope: inf", "Slope: Infinity", {NUMBER_FORM}),
        ("Left: $-0.88", "Left: -$0.88", {NUMBER_FORM}),
        ("Left: -£3 of £5", "Left: £-3 of £5", {NUMBER_FORM}),
        ("Change: 2.5", "Change: +2.5", {NUMBER_FORM}),
        ("Change: +4", "Change: 4", {NUMBER_FORM}),
        ("Change: -4", "Change: +4", set()),
        ("Left: $-0.88", "Left: $0.88", set()),
        ("Sum: 3+4", "Sum: 3 4", set()),
        ("Due: 1500.12", "Due: 1,500.13", {NUMBER_FORM, HALF}),
        ("Tip: 0.12 of 2.5", "Tip: 0.13 of 2.50.", {HALF, FULL_STOP}),
        ("Tip: 0.12", "Tip: 0.13\nCome again", {HALF, GREETING}),
        ("Tip: 0.12", "Tip: 0.14", set()),
        ("Tip: 0.12", "Tip: -0.13", set()),
        ("Tip: 0.12", "Tax: 0.13", set()),
        ("Tip: 0.12", "Tip: 0.125", set()),
        ("Tip: 0.12\nDue: 5.5", "Tip: 0.13\nDue: 7.5", set()),
        ("Mean: 4", "Mean: 3", set()),
        ("Cell 2,3", "Cell 2,4", set()),
        ("Due: 1500.25", "Due: 1,500.52", set()),
        ("Due: 1500", "Due: 15,00", set()),
    ],
)
def test_a_number_that_differs_only_in_spelling_is_a_near_miss(model, student, expected):
    assert why(against(f"<<7>>{model}\n", f"From 1 to 99: <<7>>{student}\n")) == expected


def test_numbers_are_respelled_in_any_order_and_in_any_words():
    assert why(against("a 0.12\nb 2500\n", "b 2,500\na 0.13\n", any_order=True)) == {HALF, NUMBER_FORM}
    assert why(against("<<8>>0.12\n", "<<8>>0.13 for each of 8\n", numbers=True)) == {HALF}


def test_an_exact_comparison_doubts_a_half_and_no_other_form():
    assert why(against("0.12\n", "0.13\n", exact=True)) == {HALF}
    assert why(against("1500\n", "1,500\n", exact=True)) == set()


def test_a_number_that_arrives_in_two_pieces_is_one_number():
    pieces = Transcript((Event("out", "1,5"), Event("out", "00\n")))
    assert why(judge(Wanted(output="1500"), pieces)) == {NUMBER_FORM}


@pytest.mark.parametrize("turn", [None, 1], ids=["contains", "dialogue"])
def test_a_sought_number_may_be_a_near_miss(turn):
    def search(text, printed):
        return why(judge(Wanted(sought=(RequiredText(text, turn=turn),)), run(f"<<7>>{printed}"), Input(answers=["7"])))

    assert search("pays 0.12", "Each pays 0.13 today") == {HALF}
    assert search("1500.25", "It is 1,500.25") == {NUMBER_FORM}
    assert search("pays 0.12", "Each owes 0.13") == search("2", "Take 3") == set()


@pytest.mark.parametrize(
    ("answer", "returned", "expected"),
    [
        (0.12, 0.13, {HALF}),
        ([1.5, {"a": 0.12}], [1.5, {"a": 0.13}], {HALF}),
        ("$1500.00", "$1,500.00", {NUMBER_FORM}),
        (2, 3, {WHOLE_HALF}),
        (0.12, 0.15, set()),
        (0, True, set()),
        (1500, "1,500", set()),
    ],
)
def test_a_returned_number_may_be_a_near_miss(answer, returned, expected):
    wanted, given = Wanted(values=(Value(0, answer),)), Input(calls=[Call("tip")])
    assert why(judge(wanted, Transcript(returned=(returned,)), given)) == expected


def test_a_near_miss_does_not_hide_a_plain_fault():
    findings = judge(Wanted(output="0.12", status="0"), run("0.13", status=3))
    assert (codes(findings), [finding.doubt for finding in findings]) == (
        ["wrong-output", "wrong-status"],
        [True, False],
    )


def shop(name, menu, result="Bought 2"):
    return f"Name: <<{name}>>{menu}\nChoice: <<1>>{result}\n"


@pytest.mark.parametrize(
    ("menu", "own"),
    [
        ("What you can do\nbuy some\nsell some", "What you can do\nbuy a few\nsell some"),
        ("1. buy\n2. sell", "1) Buy\n2) Sell"),
        ("Type 1 to buy\nType 2 to sell", "1. Buy\n2. Sell"),
        ("Buy (1)\nSell (2)", "Buy (1)\nSell some (2)"),
        ("Pick 1-2 from 1) buy 2) sell", "You may buy or sell"),
    ],
)
def test_a_later_menu_in_other_words_is_a_near_miss_only_with_right_results(menu, own):
    model = shop("ash", menu), shop("elm", menu)
    assert why(against(model[0], shop("ash", own), model[1])) == {MENU}
    assert why(against(model[0], shop("ash", own, "Bought 7"), model[1])) == set()
    assert why(against(model[0], shop("ash", own), model[1], prompts_required=True)) == set()


def test_a_block_of_options_is_a_menu_though_only_one_case_shows_it():
    model = shop("ash", "Stock:\nb) buy\ns) sell")
    assert why(against(model, shop("ash", "Your stock:\nb) buy it\ns) sell it"), "Name: <<>>No name\n")) == {MENU}


@pytest.mark.parametrize(
    ("one", "other", "own"),
    [
        ("Hello ash", "Hello elm", "Hello"),
        ("Stock: 10", "Stock: 10", "Stock: 15"),
        ("Apples: 3\nPears: 4", "Apples: 3\nPears: 4", "Apples: 3\nPears: 7"),
        ("1. ash\n2. ash", "1. elm\n2. elm", "1. hsa\n2. hsa"),
    ],
)
def test_a_result_before_a_question_is_no_menu(one, other, own):
    assert MENU not in why(against(shop("ash", one), shop("ash", own), shop("elm", other)))


def test_a_stray_line_between_answers_names_its_cause():
    model = "> <<add figs>>> <<quit>>Bye\n"
    assert why(against(model, model.replace(">>> <<quit", ">>figs\n> <<quit"))) == {causes.UNSURE_LINE}
