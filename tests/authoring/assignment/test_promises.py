"""Generated inputs that keep a task's promises: `sorted`, `distinct` and `where`."""

from itertools import pairwise, product

import pytest

from grader.authoring.assignment.compiling import compile_suite
from grader.authoring.assignment.more_inputs import widened


@pytest.fixture
def drawn(course):
    """From a group's keys, which begin on line 5, to its inputs."""

    def draw(*keys):
        group = "".join(f"    {key}\n" for key in keys)
        course.write("adder.py", "").write(course.path, f"program: Adder\nmodel: adder.py\ncases:\n  some:\n{group}")
        return [case.input for case in course.suite().groups[0].cases]

    return draw


def lists(drawn, form, *keys):
    return [list(given.calls[0].args[0]) for given in drawn(f"generate: {{call: {{f: [{{{form}}}]}}}}", *keys)]


def fault(course, drawn, *keys):
    with pytest.raises(Exception, match=r"^assignment.yaml:\d+: "):
        drawn(*keys)
    return course.fault()


@pytest.mark.parametrize(("in_order", "distinct"), [(True, False), (False, True), (True, True)])
def test_without_a_count_every_such_list_comes_once(drawn, in_order, distinct):
    found = lists(drawn, f"list_of: 8..11, length: 0..3, sorted: {in_order}, distinct: {distinct}")
    every = [list(items) for length in range(4) for items in product(range(8, 12), repeat=length)]
    every = [items for items in every if not in_order or items == sorted(items)]
    assert sorted(found) == sorted(items for items in every if not distinct or len(set(items)) == len(items))


@pytest.mark.parametrize(
    "item", ["-50..50", "1..30", "0.5..99.5", "{text_of: aB1, length: 0..4}", "{list_of: 1..12, length: 0..2}"]
)
def test_long_lists_are_sorted_as_a_program_would_sort_them(drawn, item):
    found = lists(drawn, f"list_of: {item}, length: 20..30, sorted: true, distinct: true", "count: 30")
    assert len(found) == 30
    assert {20, 30} <= set(map(len, found))
    assert all(one < next_one for items in found for one, next_one in pairwise(items))


def test_sorted_lists_keep_their_repeats_and_distinct_ones_their_disorder(drawn):
    in_order = lists(drawn, "list_of: 1..9, length: 12, sorted: true", "count: 20")
    assert all(items == sorted(items) and len(items) == 12 for items in in_order)
    distinct = lists(drawn, "list_of: 1..12, length: 12..99, distinct: true", "count: 20")
    assert all(items != sorted(items) == list(range(1, 13)) for items in distinct)


def test_more_distinct_items_than_there_are_is_refused(course, drawn):
    form = "generate: {call: {f: [{list_of: {one_of: [1..3, 2..4]}, length: 5, distinct: true}]}}"
    assert fault(course, drawn, form).startswith("assignment.yaml:5: a list of 5 distinct items cannot be made of 4.")


def test_where_sees_the_arguments_of_the_last_call_and_spares_the_examples(drawn):
    found = drawn(
        "generate: {call: [{g: [0]}, {f: [{list_of: 1..9, length: 0..6}, 0..9]}]}",
        "examples: [{call: {f: [[], 5]}}]",
        "where: args[1] <= len(args[0])",
        "count: 40",
    )
    assert len(found) == 41
    assert [given.describe() for given in found if given.calls[-1].args[1] > len(given.calls[-1].args[0])] == [
        "f([], 5)"
    ]


@pytest.mark.parametrize(
    "where",
    [
        "answers[0] < answers[1] and answers[0] + answers[1] == 19",
        "int(answers[0]) == 9 and answers[1] == '10'",
        "len(answers[1]) > len(answers[0]) and 19 - answers[0] == answers[1]",
        "all(n in range(9, 11) for n in answers) and answers[0] % 2 and not answers[1] % 2",
    ],
)
def test_a_typed_number_serves_as_a_number_and_as_text(drawn, where):
    (given,) = drawn("generate: {answers: [9..11, 9..11]}", f'where: "{where}"')
    assert list(given.answers) == ["9", "10"]


@pytest.mark.full
def test_a_rare_condition_still_fills_the_count(drawn):
    found = drawn("generate: {answers: [1..9999, 1..9999]}", "where: answers[0] * answers[1] % 499 == 7", "count: 20")
    assert [int(given.answers[0]) * int(given.answers[1]) % 499 for given in found] == [7] * 20


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("generate", ["{answers: [1..9, 1..9]}", "{answers: [1..9999, 1..9999]}", "pairs"])
def test_a_condition_that_nothing_meets_is_refused_with_its_line(course, generate):
    group = f"cases:\n  generate: {generate}\n  count: 5\n  where: answers[0] < 0\n"
    message = course.write("adder.py", "").write(course.path, f"program: Adder\nmodel: adder.py\n{group}").fault()
    assert message.startswith('assignment.yaml:6: "answers[0] < 0" holds for no input of the ')


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("answers[0] == answers[1]", 'holds for only 9 distinct inputs of the 83 tried. Lower "count"'),
        ("answers[0] =< 3", "is not a Python expression"),
        ("answer[0] > 3", 'does not know "answer". Did you mean "answers"?'),
        ("answers[2] > 3", 'fails on "answers 1, 1" with IndexError'),
        ("1 < 2", "says nothing of the input"),
    ],
)
def test_a_wrong_condition_is_refused_with_its_line(course, drawn, where, message):
    said = fault(course, drawn, "generate: {answers: [1..9, 1..9]}", f"where: {where}", "count: 20")
    assert said.startswith("assignment.yaml:6: ")
    assert message in said


def test_where_needs_something_to_choose_from(course, drawn):
    assert 'has no "generate"' in fault(course, drawn, "examples: [answers: [1]]", "where: answers[0] > 1")


def test_where_sifts_what_a_function_yields_and_what_an_audit_adds(course, drawn):
    found = drawn("generate: pairs", "with: {top: 99}", "where: answers[0] > 2 * answers[1]", "count: 30")
    more = compile_suite(widened(course.load().parts[0], "some", 500, ()), 1).groups[0].cases
    assert len(found) == 30 < len(more)
    assert all(int(given.answers[0]) > 2 * int(given.answers[1]) for given in [*found, *(one.input for one in more)])
