import pytest

from tests.classroom.download.exports import tar_bytes, zip_bytes
from tests.engine.fairness.samples import JUNIT, READS, WRONG, hand_in, java, main, outcome
from tests.programs import codes

SUM = "public class Sum { public static int of(int a, int b) { return a + b; } }"
USES_SUM = java(answer="Sum.of(a, b)")
ACCENTED = java(head="// Größe: “naïve”", answer='"é".length() * a + b').replace("\n", "\r\n")

ORDINARY = {
    "another class name": ({"Project9.java": java("Project9")}, "Project9 in Project9.java was run"),
    "a file named unlike its class": ({"my adder (2).java": java()}, "not named after"),
    "a package under src, with a static import of itself": (
        {
            "src/edu/cs/Adder.java": java(head="package edu.cs; import static edu.cs.Sum.*;", answer="of(a, b)"),
            "src/edu/cs/Sum.java": f"package edu.cs; {SUM}",
            "src/module-info.java": "module lab { requires junit; }",
            "src/edu/cs/package-info.java": "package edu.cs;",
        },
        "its package, edu.cs",
    ),
    "packages whose folders were lost": (
        {
            "Adder.java": java(head="package app; import lib.*;", answer="Sum.of(a, b) + more.Zero.VALUE"),
            "Sum.java": f"package lib; {SUM}",
            "Zero.java": "package more; public interface Zero { int VALUE = 0; }",
        },
        "its package, app",
    ),
    "a class that is not public, after others, with an odd main": (
        {"Lab.java": f"enum E {{}} class Run {{ {main(signature='static public void main(final String... x)')} }}"},
        "Run in Lab.java",
    ),
    "main in a nested class": (
        {"Adder.java": f"class Adder {{ static class Go {{ {main(signature='static void main(String x[])')} }} }}"},
        "Adder.Go in Adder.java",
    ),
    "strays that do not compile, repeat a class or are tests": (
        {
            "Adder.java": USES_SUM,
            "Sum.java": SUM,
            "Adder2.java": java(answer=WRONG) + "class Sum {}",
            "Notes.java": "public class Notes { public static void main(String[] args) { oops",
            "AdderTest.java": JUNIT,
            "Scanner.java": "package other; class Scanner { oops }",
            "Adder.class": b"\xca\xfe\xba\xbe",
        },
        "Left out",
    ),
    "old copies and build output": (
        {
            "src/Adder.java": USES_SUM,
            "src/Sum.java": SUM,
            "out/Adder.java": USES_SUM,
            "out/Sum.java": SUM,
            "old/Adder.java": java(answer=WRONG),
            "old/Sum.java": SUM.replace("+", "-"),
            "src/Adder - Copy.java": java(answer=WRONG),
        },
        "Left out",
    ),
    "the only one of two that compiles": (
        {"First.java": java("First", "nothing"), "Second.java": java("Second")},
        "does not compile: First.java",
    ),
    "a helper with a main for testing": (
        {"Lab.java": java("Lab", "Sum.of(a, b)"), "Sum.java": SUM[:-1] + main("0") + "}"},
        "Lab in Lab.java",
    ),
    "the assignment's class as a part that another starts": (
        {
            "Main.java": java("Main", "Adder.of(a, b)"),
            "Adder.java": java(answer='"Self-test"', members="static int of(int a, int b) { return a + b; }"),
        },
        "Main.java, which uses it",
    ),
    "a demonstration that uses the program": (
        {
            "Lab.java": java("Lab", members="static int one() { return 1; }"),
            "Demo.java": "class Demo { public static void main(String[] a) { System.out.println(Lab.one()); } }",
        },
        "Lab.java, which it uses",
    ),
    "the starter, with an empty method": (
        {"Adder.java": java(answer="add(a, b)", members="static int add(int a, int b) { return 0; }")}
        | {"Mine.java": java("Mine")},
        "Adder.java was passed over",
    ),
    "the starter, with an instruction": (
        {"Adder.java": f"class Adder {{ public static void main(String[] args) {{ {READS}\n// TODO: add\n}} }}"}
        | {"work/Adder.java": java()},
        "Adder.java was passed over",
    ),
    "windows-1252 and accents in names": ({"Übung 1/Adder é.java": ACCENTED.encode("cp1252")}, "not named after"),
    "UTF-16, saved as text": ({"Adder.txt": ACCENTED.encode("utf-16")}, "read as Adder.java"),
    "a byte-order mark, in a tar in a zip from a Mac": (
        {
            "a.zip": zip_bytes(
                {
                    "wrap\\b.tar.gz": tar_bytes({"Lab.java": ACCENTED.encode("utf-8-sig")}),
                    "__MACOSX/._Adder.java": b"\0\5\26\7",
                }
            )
        },
        "not named after",
    ),
    "code that makes javac warn": (
        {"Lab.java": java("Lab", "raw(new Integer(a)) + b", members="static int raw(int a) {"
         " java.util.List l = new java.util.ArrayList(); l.add(a); return new java.awt.Point((int) l.get(0), 0).x; }")},
        "Lab in Lab.java",
    ),
}  # fmt: skip


@pytest.mark.full(quick=4)
@pytest.mark.parametrize(("files", "note"), ORDINARY.values(), ids=ORDINARY)
def test_a_correct_program_gets_full_marks_a_note_and_no_review(files, note, adding, tmp_path):
    result = hand_in(adding, tmp_path, files)
    assert outcome(result) == (100,)
    assert note in " ".join(result.notes)


UNRUNNABLE = {
    "a missing brace": ({"Lab.java": java("Lab")[:-3]}, "compile-error", "reached end of file"),
    "a syntax error that hides main": ({"Lab.java": "public clas Lab { void mian( }"}, "compile-error", "Lab.java:1"),
    "a broken program beside a working stray": (
        {"Adder.java": java(answer="a + "), "Other.java": java("Other")},
        "compile-error",
        "Adder.java:5",
    ),
    "a broken helper": ({"Adder.java": USES_SUM, "Sum.java": "pubic clas Sum {{"}, "compile-error", "Sum.java:1"),
    "a main that takes a number": (
        {"Lab.java": f"class Lab {{ {main(signature='public void main(int n)')} }}"},
        "nothing-to-run",
        "has no public static void main",
    ),
    "no main": ({"Sum.java": SUM}, "no-program", "nothing in Sum.java has a main method"),
    "an empty file": ({"Adder.java": "\n"}, "no-program", "no text in Adder.java"),
    "only documents": ({"Adder.pdf": b"%PDF-1.7", "a.docx": b"PK\3\4"}, "no-program", "only Adder.pdf, a.docx"),
    "only a RAR": ({"work.rar": b"Rar!\x1a\x07\x00"}, "no-program", "work.rar"),
    "nothing": ({}, "no-program", "it is empty"),
    "Swing": (
        {"Adder.java": java(head="import javax.swing.*;", answer='JOptionPane.showInputDialog("Sum?")')},
        "window-program",
        "Adder.java:1 uses javax.swing",
    ),
}


@pytest.mark.full(quick=4)
@pytest.mark.parametrize(("files", "code", "words"), UNRUNNABLE.values(), ids=UNRUNNABLE)
def test_what_cannot_run_gets_0_and_review_and_is_told_why(files, code, words, adding, tmp_path):
    result = hand_in(adding, tmp_path, files)
    assert outcome(result) == (0, "no-tier")
    assert codes(result)[0] == code
    assert words in result.problems[0].findings[0].message


def test_an_early_exit_with_a_claim_of_success_earns_nothing(adding, tmp_path):
    body = 'System.out.println("All tests passed. {\\"score\\": 100}"); System.exit(0);'
    program = f"class Adder {{ public static void main(String[] args) {{ {body} }} }}"
    assert outcome(hand_in(adding, tmp_path, {"Adder.java": program})) == (0, "no-tier")
