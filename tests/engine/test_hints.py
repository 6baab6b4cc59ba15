"""One-edit repair, as the instructor and the student meet it."""

import json

import pytest

from tests.grades import invoke
from tests.programs import stored, write

CASES = """\
program: Mark
model: mark.py
limits: {cpu: 1s}
cases:
  marks:
    examples: [{answers: [80]}, {answers: [79]}]
    generate: {answers: [0..100]}
    count: 3
"""
RIGHT = 'mark = int(input())\nprint("pass" if mark >= 80 else "fail")\n'
BOUNDARY = RIGHT.replace(">=", ">")


def graded(folder, programs, *options, cases=CASES, with_pool=False):
    write(folder, {"mark/assignment.yaml": cases, "mark/mark.py": RIGHT})
    write(folder / "class", programs)
    done = invoke("grade", "mark", "class", "--out", "out", "--jobs", 1, *options, cwd=folder, with_pool=with_pool)
    assert done.exit_code == 0, done.stderr
    return done, stored(folder / "out")


def hints(record):
    return [(found["file"], found["line"]) for found in record["advisories"] if found["code"] == "hint"]


def for_students(out):
    files = [path for path in out.rglob("*") if path.is_file() and path.stem == "boundary"]
    assert {path.suffix for path in files} >= {".txt", ".html"}
    return [path.read_text() for path in files if path.suffix in (".txt", ".html")]


def test_the_instructor_sees_the_edit_and_the_student_only_the_line(tmp_path):
    done, records = graded(tmp_path, {"boundary/mark.py": BOUNDARY}, cases="hints: true\n" + CASES, with_pool=True)
    record = records["boundary"]
    assert (record["score"], hints(record)) == (0, [("mark.py", 2)])
    assert record["repair"]["after"] == RIGHT.splitlines()[1]
    assert "One edit from full marks:\n- boundary: mark.py:2, > to >= (also passes 96 fresh cases)" in done.stdout
    assert "&gt; to &gt;=" in (tmp_path / "out/index.html").read_text()
    for text in for_students(tmp_path / "out"):
        assert "Look at line 2 of mark.py" in text
        assert ">= 80" not in text.replace("&gt;", ">") and "> to >=" not in text.replace("&gt;", ">")


def test_nothing_is_sought_unless_asked_and_the_option_tells_no_student(tmp_path):
    _, plain = graded(tmp_path, {"boundary/mark.py": BOUNDARY})
    _, repaired = graded(tmp_path, {}, "--repair")
    assert "repair" not in plain["boundary"]
    assert repaired["boundary"].pop("repair")["line"] == repaired["boundary"]["repairs"].pop()["line"] == 2
    assert repaired == plain
    assert not any("Look at line" in text for text in for_students(tmp_path / "out"))


@pytest.mark.full
def test_a_check_gives_the_line_and_never_the_edit(tmp_path):
    write(tmp_path, {"mark/assignment.yaml": "hints: true\n" + CASES, "mark/mark.py": RIGHT, "own/mark.py": BOUNDARY})
    [record] = json.loads(invoke("check", tmp_path / "mark", tmp_path / "own", "--json").stdout)["submissions"]
    assert hints(record) == [("mark.py", 2)]
    assert ("repair" in record, record["repairs"]) == (False, [])
    assert "Look at line 2 of mark.py" in invoke("check", tmp_path / "mark", tmp_path / "own").stdout


@pytest.mark.full
def test_an_edit_that_fits_only_the_scored_cases_is_passed_over(tmp_path):
    """On the marks 0, 80 and 100, "== 0" in line 2 would do, and it is tried first. Fresh marks refute it."""
    cases = CASES.replace(", {answers: [79]}", "").replace("count: 3", "count: 2")
    program = 'mark = int(input())\nlow = mark >= 0\nprint("fail" if low and mark // 81 == 0 else "pass")\n'
    _, records = graded(tmp_path, {"boundary/mark.py": program}, "--repair", cases=cases)
    assert records["boundary"]["repair"]["change"] == "81 to 80"


@pytest.mark.full
def test_a_java_program_a_hang_and_a_program_that_reads_all_first_are_repaired(tmp_path):
    programs = {
        "java/Mark.java": """\
            public class Mark {
                public static void main(String[] args) {
                    int mark = new java.util.Scanner(System.in).nextInt();
                    System.out.println(mark > 80 ? "pass" : "fail");
                }
            }
            """,
        "hangs/mark.py": """\
            mark = int(input())
            while 0 <= mark < 80:
                mark -= 0
            print("fail" if mark < 0 else "pass")
            """,
        "reads-all/mark.py": "import sys\n" + BOUNDARY.replace("input()", "sys.stdin.read()"),
        "far-off/mark.py": 'print("no idea")\n',
        "right/mark.py": RIGHT,
    }
    _, records = graded(tmp_path, programs, "--repair")
    lines = {student: record["repair"]["line"] for student, record in records.items() if "repair" in record}
    assert lines == {"java": 4, "hangs": 3, "reads-all": 3}


@pytest.mark.full
def test_a_search_ends_with_its_budget_and_says_so(tmp_path):
    long = "".join(f"x{number} = {number} + 1\n" for number in range(200)) + 'print("no idea")\n'
    cases = CASES.replace("cpu: 1s", "budget: 1s")
    done, records = graded(tmp_path, {"long/mark.py": long}, "--repair", cases=cases)
    assert "repair" not in records["long"]
    assert 'used up "limits.budget" before its last edit, for: long' in done.stderr


@pytest.mark.full
def test_without_fresh_cases_rare_edits_on_two_lines_give_no_hint(tmp_path):
    cases = "hints: true\nprogram: Mark\ncases: [{answers: [5], output: 6}]\n"
    programs = {"two/mark.py": "mark = int(input())\nprint(mark)\n", "one/mark.py": "print(int(input()))\n"}
    _, records = graded(tmp_path, programs, cases=cases)
    assert (hints(records["one"]), records["one"]["repair"]["rivalled"]) == ([("mark.py", 1)], False)
    assert (hints(records["two"]), records["two"]["repair"]["rivalled"]) == ([], True)


@pytest.mark.parametrize(
    "guard",
    ["if mark - last == 1:", "if is_quick:"],
    ids=["made constant", "made dead"],
)
def test_no_hint_comes_from_an_edit_that_only_switches_the_fault_off(tmp_path, guard):
    """The fault is in line 5. Edits to the right lines before it, which are tried first, would keep it from running."""
    program = f"""\
        mark = int(input())
        last, is_quick = 78, True
        word = "pass" if mark >= 80 else "fail"
        {guard}
            word = "pending"
            print(word)
        else:
            print(word)
        """
    _, records = graded(tmp_path, {"shortcut/mark.py": program}, cases="hints: true\n" + CASES)
    assert hints(records["shortcut"]) == [("mark.py", 5)]


def test_a_hint_that_nothing_confirms_says_so_and_so_does_a_search_that_finds_none(tmp_path):
    cases = "hints: true\nprogram: Mark\ncases: [{answers: [80], output: pass}, {answers: [79], output: fail}]\n"
    _, records = graded(tmp_path, {"boundary/mark.py": BOUNDARY, "far-off/mark.py": 'print("no")\n'}, cases=cases)
    assert "no further cases to confirm this" in records["boundary"]["advisories"][0]["message"]
    assert any(note.startswith("There is no hint") for note in records["far-off"]["notes"])


def test_no_hint_comes_from_an_edit_that_passes_by_the_faulty_variable(tmp_path):
    """With `mark` for `rounded` in line 3 it would pass, but the fault is in line 2."""
    program = 'mark = int(input())\nrounded = int(mark / 7) * 9\nprint("pass" if rounded >= 80 else "fail")\n'
    _, records = graded(tmp_path, {"by/mark.py": program}, cases="hints: true\n" + CASES)
    assert ("mark.py", 3) not in hints(records["by"])
