import codecs

import pytest


def test_answers_stay_the_text_that_was_typed(course):
    course.only("answers: [9, 0123, no, 2.50, 1:30, null, ~, 1e3, 0x1F, 2024-01-02, '', \"(2,1)\", (2 1), a#b]")
    typed = ("9", "0123", "no", "2.50", "1:30", "null", "~", "1e3", "0x1F", "2024-01-02", "", "(2,1)", "(2 1)", "a#b")
    assert course.first_input().answers == typed
    assert {type(answer) for answer in course.first_input().answers} == {str}


def test_only_unquoted_plain_numbers_and_constants_are_typed_in_a_call(course):
    course.only("{new: [5, -2.5, true, null], call: {go: ['5', 0123, no, 1:30, 1E3, [1, [a]], \"true\"]}}")
    given = course.first_input()
    assert repr(given.new) == "(5, -2.5, True, None)"
    assert given.calls[0].args == ("5", "0123", "no", "1:30", "1E3", [1, ["a"]], "true")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_the_file_means_the_same_however_it_was_saved(course, encoding, ending):
    clean = course.edit("[1, 2]", "[1, café]").suite()
    course.write(course.path, course.path.read_text("utf-8").replace("\n", ending).encode(encoding))
    assert course.suite() == clean


@pytest.mark.parametrize(
    ("saved", "handed"),
    [
        (codecs.BOM_UTF8 + b"1 2\r\n3\r\n", "1 2\r\n3\r\n"),
        ("1 2\n3".encode("utf-16"), "1 2\n3"),
        (b"1 2\r3\r", "1 2\n3\n"),
        (b"caf\xe9\n", "café\n"),
    ],
)
def test_an_input_file_loses_its_encoding_and_keeps_its_line_ends(course, saved, handed):
    given = course.write("data/in.txt", saved).only("file: data/in.txt").first_input()
    assert (given.args, given.files) == (("in.txt",), {"in.txt": handed})


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("    count: 9", "    count: 9\n    count: 8", 13, '"count" is already on line 12'),
        ("[1, 2]", "[(2,1), (4,2)]", 10, 'splits "(2,1)" at its comma'),
        ("[1, 2]", "[[2,1], [4,2]]", 10, "not a list. If it is text, put it in quotes"),
        ("[1, 2]", "[1, #2]", 10, 'hold a "#"'),
        ("[1, 2]", "[\u201c1\u201d]", 10, "curly quotes"),
        ("[1, 2]", "\n        - #2", 11, 'begins with "#"'),
        ("[1, 2]", "1, 2", 10, '"answers" needs a list'),
        ("[1, 2]", '["\\ud800"]', 10, "no character"),
        ("Add two numbers", "Lab #3", 2, 'leaves "Lab"'),
        ("Add two numbers", "#3", 2, 'begins with "#"'),
        ("Add two numbers", "Lab: sums", 2, 'hold ": "'),
        ("Add two numbers", "!!python/name:os.getcwd", 2, "for a tag"),
        ("Add two numbers", "*stars", 2, "names no complete &stars"),
        ("Add two numbers", "&self [*self]", 2, "names no complete &self"),
        ("Add two numbers", "bell\x07", 2, "U+0007"),
        ("Add two numbers", "[" * 500 + "]" * 500, 2, "more than 30 deep"),
        ("title: Adds", "title: Adds, mostly", 15, 'unknown key "mostly". If it belongs to the value before the comma'),
        ("format: 1", "format:\xa01", 2, "Line 1 holds a non-breaking"),
        ("format: 1", "```yaml\nformat: 1", 1, "Markdown fence"),
        ("cpu: 5s", "cpu:5s", 6, "a colon and a space"),
        ("    count", "\tcount", 12, "use spaces"),
        ("rules:", "---\nrules:", 18, "a second document"),
    ],
)
def test_a_yaml_trap_is_refused_on_its_line(course, old, new, line, words):
    fault = course.edit(old, new).fault()
    assert fault.startswith(f"assignment.yaml:{line}: ")
    assert words in fault


def test_names_and_numbers_may_be_typed_in_full_width_letters(course):
    clean = course.suite()
    assert course.edit("Adder", "\uff21dder").edit("count: 9", "count: \uff19").suite() == clean


def test_comments_anchors_merges_and_document_marks_change_nothing(course):
    clean = course.load().scheme
    course.edit("format: 1", "---\nformat: 1 #first").edit("No lambdas.", "No lambdas. # as the sheet says")
    course.edit("- {points: 70", "- &low {points: 70").edit("{points: 100,", "{<<: *low, share: 1, points: 100,")
    assert course.edit("[lambdas]}\n", "[lambdas]}\n...\n").load().scheme == clean


def test_aliases_cannot_blow_a_small_file_up(course):
    layers = "".join(f"\n      k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]" for n in range(1, 12))
    assert "200,000 values" in course.edit("{top: 50}", "\n      k0: &k0 x" + layers).fault()


def test_aliases_cannot_nest_past_the_limit(course):
    layers = "".join(f"\n      k{n}: &k{n} [*k{n - 1}]" for n in range(1, 60))
    assert "30 deep" in course.edit("{top: 50}", "\n      k0: &k0 x" + layers).fault()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"# nothing\n", "the file is empty"),
        (b"#" * (2 << 20), "the limit of 1 MB"),
        (b"PK\x03\x04\0\0word/document.xml", "is not text"),
        ("\u201ctitle\u201d: Sums\n".encode("utf-32-le"), "holds NUL bytes"),
        (b"- a\n- b\n", "needs keys and values"),
    ],
    ids=["empty", "huge", "binary", "unmarked", "list"],
)
def test_a_file_that_is_no_assignment_is_refused(course, content, words):
    fault = course.write(course.path, content).fault()
    assert fault.startswith("assignment.yaml:1: ")
    assert words in fault
