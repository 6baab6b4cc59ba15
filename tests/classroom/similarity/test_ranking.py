from dataclasses import replace

import pytest

from grader.base.values.submission import Origin, Submission
from grader.classroom.similarity.by_part import rank_with_parts
from grader.classroom.similarity.identical import identical
from grader.classroom.similarity.passages import overlap
from grader.classroom.similarity.ranking import rank
from grader.classroom.similarity.work import Work, read_units, works_of
from tests.classroom.similarity.hand_ins import DISGUISED, ORIGINAL, classmates, copying_pair, independent, source, work

each_language = pytest.mark.parametrize("language", ORIGINAL)


def flagged(works, given=()):
    return [{pair.first.student, pair.second.student} for pair in rank(works, given).pairs if pair.flagged]


def units(language, text):
    (found,) = read_units([source(language, text)]).values()
    return sorted([token.text for token in unit] for unit in found)


@each_language
def test_names_comments_layout_and_order_change_no_token(language):
    assert units(language, DISGUISED[language]) == units(language, ORIGINAL[language])


@each_language
def test_another_library_call_does_change_the_tokens(language):
    changed = ORIGINAL[language].replace(".trim()", ".strip()").replace(".lower()", ".upper()")
    assert units(language, changed) != units(language, ORIGINAL[language])


@each_language
@pytest.mark.parametrize("others", [0, 2, 10, 60])
def test_a_disguised_copy_alone_is_flagged(language, others):
    assert flagged([*classmates(language, others), *copying_pair(language)]) == [{"original", "copy"}]


@each_language
@pytest.mark.parametrize("size", [1, 2, 4, 30])
def test_independent_work_is_not_flagged(language, size):
    assert flagged(classmates(language, size)) == []


def test_a_task_with_one_natural_answer_flags_nobody():
    same = [work(f"same{number}", "python", "print(int(input()) + int(input()))") for number in range(12)]
    assert flagged([*same, *classmates("python", 3)]) == []


def test_every_pair_of_a_ring_is_flagged():
    ring = [work(f"ring{number}", "java", ORIGINAL["java"]) for number in range(4)]
    found = flagged([*ring, *classmates("java", 26)])
    assert len(found) == 6
    assert set().union(*found) == {one.student for one in ring}


def test_padding_hides_no_copy():
    padded = "\n".join([DISGUISED["python"], *(independent("python", 100 + number) for number in range(20))])
    works = [work("original", "python", ORIGINAL["python"]), work("copy", "python", padded), *classmates("python")]
    assert flagged(works) == [{"original", "copy"}]


@each_language
def test_given_code_is_no_likeness_even_where_only_two_kept_it(language):
    assert flagged([*classmates(language), *copying_pair(language)], [source(language, ORIGINAL[language])]) == []


def test_members_of_a_group_are_no_pair_but_each_is_one_with_an_outsider():
    works = [*classmates("java"), *copying_pair("java", group="A"), work("outsider", "java", ORIGINAL["java"])]
    assert flagged(works) == [{"copy", "outsider"}, {"original", "outsider"}]


def test_past_work_is_paired_only_with_this_terms():
    pairs = rank([*classmates("java"), *copying_pair("java", past=True)]).pairs
    assert any(pair.second.past for pair in pairs)
    assert not any(pair.first.past or pair.flagged for pair in pairs)


@pytest.mark.parametrize(
    ("origin", "count", "together"),
    [
        (Origin(group="A", members=()), 2, True),
        (Origin("moodle", group="A"), 3, True),
        (Origin("gradescope", files=("submission_1",)), 2, True),
        (Origin(group="Tutorial 1"), 2, False),
        (Origin("moodle", group="Tutorial 1"), 20, False),
    ],
)
def test_a_tutorial_group_is_no_team(origin, count, together):
    rows = [Submission(f"s{number}", (source("python", "x = 1"),), origin=origin) for number in range(count)]
    assert (len({one.party for one in works_of(rows)}) == 1) is together


@pytest.mark.parametrize(("language", "slip"), [("java", "class Broken { int x = ; "), ("python", "def broken(:\n")])
def test_a_syntax_error_hides_no_copy(language, slip):
    original, _ = copying_pair(language)
    works = [original, work("copy", language, DISGUISED[language] + slip), *classmates(language)]
    assert flagged(works) == [{"original", "copy"}]


def test_a_file_that_cannot_be_parsed_is_named():
    assert rank([work("prose", "python", "I could not do it, sorry!")]).unread == (("prose", "adder.py"),)


def test_a_passage_joins_a_method_with_its_moved_twin():
    ranking = rank([*classmates("java"), *copying_pair("java")])
    passages = overlap(ranking.pairs[0], (), ranking.weights).passages
    lines = [tuple({number for _, number in side} for side in passage.sides) for passage in passages if passage.rare]
    assert ({13}, {9}) in lines


def test_given_code_is_in_no_passage():
    ranking = rank([*classmates("python"), *copying_pair("python")])
    starter = source("python", "def odd(value, limit=9):\n    return value & 1 != 0 or math.isqrt(value) > limit\n")
    shared = overlap(ranking.pairs[0], [starter], ranking.weights)
    assert {number for _, number in shared.given[1]} == {7, 8}
    assert {number for passage in shared.passages for _, number in passage.sides[1]} == {*range(3, 7), *range(9, 13)}


def test_a_line_that_only_has_the_shape_of_the_starters_is_not_called_given():
    ranking = rank([*classmates("python"), *copying_pair("python")])
    starter = source("python", "def mine(a, b=9):\n    return a & 1 != 0 or math.isqrt(a) > b\n")
    assert overlap(ranking.pairs[0], [starter], ranking.weights).given == (set(), set())


def test_identical_hand_ins_are_found_but_not_starters_empty_files_or_partners():
    starter, text = source("python", "# Your code here\n", "given.py"), ORIGINAL["python"]
    first = work("first", "python", text)
    works = [
        first,
        Work("renamed", (source("python", text + "\n\n", "mine.py"), starter)),
        *(Work(name, (starter,)) for name in ("idle1", "idle2")),
        *(work(name, "python", "\n") for name in ("empty1", "empty2")),
        *(replace(classmates("python")[0], student=name, group="A") for name in ("partner1", "partner2")),
    ]
    assert identical(works, [starter]) == [["first", "renamed"]]


def test_one_copied_exercise_stands_out_among_several_that_were_not():
    programs = [f"task{number}" for number in range(9)]

    def sheet(number, first):
        own = (independent("python", 1000 * copy + 10 * number + place) for place in range(1, 9) for copy in range(4))
        texts = [first, *map("".join, zip(own, own, own, own, strict=True))]
        sources = tuple(source("python", text, f"{name}.py") for name, text in zip(programs, texts, strict=True))
        return Work(f"s{number}", sources, entries={name: f"{name}.py" for name in programs})

    firsts = [ORIGINAL["python"], DISGUISED["python"], *(independent("python", -number) for number in range(1, 9))]
    works = [sheet(number, first) for number, first in enumerate(firsts)]
    found = [
        (pair.first.student, pair.second.student, pair.program)
        for pair in rank_with_parts(works, ()).pairs
        if pair.flagged
    ]
    assert (flagged(works), found) == ([], [("s0", "s1", "task0")])


def test_a_scrap_that_a_long_program_holds_whole_ranks_below_a_copy():
    def long_program(number):
        return "\n".join(independent("python", 10 * number + piece) for piece in range(8))

    works = [work(f"s{number}", "python", long_program(number)) for number in range(10)]
    works += [work("scrap", "python", independent("python", 10)), work("copy", "python", long_program(2) + "\nexit(3)")]
    first, second = rank(works).pairs[:2]
    assert ({first.first.student, first.second.student}, first.similarity > 2 * second.similarity) == (
        {"copy", "s2"},
        True,
    )
