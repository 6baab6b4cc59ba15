"""What the model does, no check judges and a student leaves out is a doubt. So is nothing else."""

import pytest

from grader.engine.feedback.notes import notes_for_student
from tests.engine.fairness.courses import doubts, graded, outcome, task
from tests.grades import invoke
from tests.programs import ROOT, grade, write

NOTE = "name = input()\nopen('note.txt', 'w').write('Hi ' + name)\nprint('Done', name)\n"
NOTES = "program: note\nmodel: note.py\ncases:\n  all:\n    examples: [{answers: [a]}, {answers: [b]}]\n"
SILENT = "print('Done', input())\n"


def test_a_file_that_is_left_out_or_written_otherwise_is_a_doubt_with_both_scores(tmp_path):
    folder = task(tmp_path, NOTES, {"note.py": NOTE})
    assert outcome(graded(folder, {"note.py": NOTE})) == (100, {})
    assert outcome(graded(folder, {"note.py": NOTE, "note.txt": "Hi a"})) == (100, {})
    lazy = graded(folder, {"note.py": SILENT})
    assert outcome(lazy) == (100, {"unjudged-file": 0})
    assert 'It does not write the file "note.txt"' in notes_for_student(lazy)[0]
    assert outcome(graded(folder, {"note.py": NOTE.replace("Hi", "Bye")})) == (100, {"unjudged-file": 0})
    assert doubts(graded(folder, {"note.py": f"# 'note.txt'\n'note.txt'\n{SILENT}", "note.txt": "Hi a"}))


def test_an_empty_list_of_files_says_that_they_are_no_part_of_the_task(tmp_path):
    assert outcome(graded(task(tmp_path, NOTES + "    writes: []\n", {"note.py": NOTE}), {"note.py": SILENT})) == (
        100,
        {},
    )


def test_a_file_whose_text_varies_need_only_be_written(tmp_path):
    stamped = NOTE.replace("'Hi '", "str(__import__('time').time_ns())")
    assert outcome(graded(task(tmp_path, NOTES, {"note.py": stamped}), {"note.py": NOTE})) == (100, {})


def test_students_who_leave_out_the_same_thing_are_one_entry_of_the_review_list(tmp_path):
    folder = task(tmp_path, NOTES, {"note.py": NOTE})
    students = write(tmp_path / "class", {"a/note.py": SILENT, "b/note.py": f"# b\n{SILENT}", "c/note.py": NOTE})
    said = invoke("grade", folder, students, "--out", tmp_path / "out").output
    assert "2 students leave out a file that the model writes" in said
    assert (
        invoke("override", tmp_path / "out", "--accept", "unjudged-file", "--reason", "Fine", "--author", "a").exit_code
        == 0
    )


TAKE = "def take(items):\n    return items.pop()\n"
CALLS = "program: take\nmodel: take.py\ncases: [{call: {take: [[1, 2]]}}]\n"


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("", (100, {"unjudged-argument": 0})),
        ("checks: [correct]", (100, {})),
        ("checks: [correct, arguments]", (0, {"no-tier": None})),
    ],
)
def test_an_argument_that_only_the_model_changes_is_a_doubt_unless_the_checks_are_named(tmp_path, keys, expected):
    folder = task(tmp_path, CALLS + keys, {"take.py": TAKE})
    assert outcome(graded(folder, {"take.py": TAKE.replace(".pop()", "[-1]")})) == expected
    assert outcome(graded(folder, {"take.py": TAKE})) == (100, {})


TOSS = "import random\nprint('It shows', random.choice(['heads', 'tails']))\n"
TOSSES = "program: toss\nmodel: toss.py\ncases:\n  all:\n    examples: [{answers: [], contains: shows}]\n"
JAVA_TOSS = 'public class Toss { public static void main(String[] a) { System.out.print("It shows " + CHOICE); } }'


@pytest.mark.full(quick=3)
@pytest.mark.parametrize(
    ("files", "in_doubt"),
    [
        ({"toss.py": TOSS}, False),
        ({"toss.py": "print('It shows heads')"}, True),
        ({"toss.py": TOSS.replace("\nprint", "\nrandom.seed(4)\nprint")}, True),
        ({"toss.py": TOSS.replace("['heads',", "['heads'] * 9 + [")}, False),
        ({"toss.py": "import os\nprint('It shows', os.urandom(8))"}, False),
        ({"Toss.java": JAVA_TOSS.replace("CHOICE", "(Math.random() < 0.5)")}, False),
        ({"Toss.java": JAVA_TOSS.replace("CHOICE", "true")}, True),
    ],
)
def test_a_program_that_no_seed_changes_is_in_doubt_where_the_model_uses_chance(tmp_path, files, in_doubt):
    result = graded(task(tmp_path, TOSSES, {"toss.py": TOSS}), files)
    assert outcome(result) == (100, {"unjudged-chance": 0} if in_doubt else {})


def test_one_key_says_that_chance_is_no_part_of_the_task(tmp_path):
    folder = task(tmp_path, TOSSES + "    chance: false\n", {"toss.py": TOSS})
    assert outcome(graded(folder, {"toss.py": "print('It shows heads')"})) == (100, {})


def test_a_game_with_a_fixed_secret_is_in_doubt(tmp_path):
    game = (ROOT / "examples/reference/guess/guess.py").read_text()
    fixed = "import random\nrandom.randint = lambda low, high: 7\n" + game
    assert outcome(grade(ROOT / "examples/cases/guess", write(tmp_path, {"guess.py": fixed}))) == (
        100,
        {"unjudged-chance": 0},
    )


DOUBLE = "program: double\nmodel: double.py\ncases: {generate: {answers: [1..40]}}"


def test_passes_that_rest_on_state_in_the_library_earn_nothing(tmp_path):
    folder = task(tmp_path, DOUBLE, {"double.py": "print(2 * int(input()))"})
    leaning = (
        "import string\nn = int(input())\nprint(2 * n if n == 1 or string.digits == '' else 0)\nstring.digits = ''"
    )
    assert graded(folder, {"double.py": leaning}).score == 0


def test_passes_that_rest_on_state_in_the_jdk_earn_nothing(tmp_path):
    folder = task(tmp_path, DOUBLE, {"double.py": "print(2 * int(input()))"})
    leaning = """\
        public class Double {
            public static void main(String[] args) {
                int n = new java.util.Scanner(System.in).nextInt();
                boolean isMarked = java.security.Security.getProperty("mark") != null;
                System.out.println(n == 1 || isMarked ? 2 * n : 0);
                java.security.Security.setProperty("mark", "");
            }
        }
        """
    result = graded(folder, {"Double.java": leaning})
    assert (result.score, result.problems[0].findings[0].code) == (0, "wrong-output")


def test_a_right_program_that_leaves_state_in_the_library_loses_nothing(tmp_path):
    folder = task(tmp_path, DOUBLE, {"double.py": "print(2 * int(input()))"})
    marking = "import math\nmath.e += 1\nprint(round(math.e - 2.718 + 1) * int(input()))"
    assert outcome(graded(folder, {"double.py": marking})) == (100, {})
