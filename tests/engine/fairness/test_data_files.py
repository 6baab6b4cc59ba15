"""A program may read the files that were handed in with it."""

import pytest

from tests.programs import adder_java, codes, grade, write

READ = "from pathlib import Path\na, b = int(input()), int(input())\n"
JAVA = "System.out.println(a + b + new Scanner({}).nextInt() - 7);"


@pytest.mark.full(quick=3)
@pytest.mark.parametrize(
    "files",
    [
        {"adder.py": READ + "print(a + b + int(open('seven.txt').read()) - 7)", "seven.txt": "7"},
        {"adder.py": READ + "print(a + b + int(open('Seven.TXT').read()) - 7)", "seven.txt": "7"},
        {"adder.py": READ + "print(a + b + int(open('in\\\\n.txt').read()) - 7)", "in/n.txt": "7"},
        {"adder.py": READ + "print(a + b + open('n%d.bin' % 1, 'rb').read()[0] - 255)", "n1.bin": b"\xff\0"},
        {"adder.py": READ + "print(a + b + int(Path(__file__).with_name('n.txt').read_text()) - 7)", "n.txt": "7"},
        {"app/src/Adder.java": adder_java(JAVA.format('new java.io.File("n.txt")')), "app/n.txt": "7", "x.md": ""},
        {"Adder.java": adder_java(JAVA.format('Adder.class.getResourceAsStream("n.txt")')), "n.txt": "7"},
    ],
)
def test_a_data_file_is_found_where_the_students_own_machine_finds_it(adding, tmp_path, files):
    result = grade(adding, write(tmp_path, files), most=4)
    assert (result.score, result.status) == (100, "graded")


def test_each_case_starts_with_the_file_as_it_was_handed_in(adding, tmp_path):
    code = READ + "with open('log.txt', 'a') as log: log.write('x')\nprint(a + b + len(open('log.txt').read()) - 2)"
    result = grade(adding, write(tmp_path, {"adder.py": code, "log.txt": "x"}))
    assert (result.score, result.notes) == (100, ())


def test_a_path_that_leaves_the_working_folder_is_not_made(adding, tmp_path):
    code = READ + "print(a + b + int(open('../../n.txt').read()) - 7)"
    result = grade(adding, write(tmp_path, {"adder.py": code, "n.txt": "7"}), most=2)
    assert (result.score, "crash" in codes(result)) == (0, True)
