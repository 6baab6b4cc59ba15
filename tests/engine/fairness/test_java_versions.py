import pytest

from tests.engine.fairness.samples import READS, called, hand_in, java, main, outcome
from tests.programs import adder, codes, write

COMPACT = """\
int ask(String prompt) { return Integer.parseInt(IO.readln(prompt).strip()); }
void main() { IO.println(ask("First: ") + ask("Second: ")); }
"""
SCANNING = "void main() { Scanner in = new Scanner(System.in); IO.println(in.nextInt() + in.nextInt()); }"
INSTANCE_MAIN = f"class Adder {{ {main(signature='void main()')} }}"
LAST = java(answer="java.util.List.of(a, a + b).getLast()")

TODAY = {
    "a compact file, renamed on its second upload": {"Adder-1.java": COMPACT},
    "a compact file with spaces in its name": {"my lab (2).java": COMPACT},
    "a compact file named with a keyword": {"final.java": COMPACT},
    "a compact file named with a digit": {"3.java": COMPACT},
    "a compact file named like a class that it uses": {"Scanner.java": SCANNING},
    "a compact file named like a class that it declares": {"Adder.java": f"public record Adder(int a) {{}}\n{COMPACT}"},
    "a compact file with a helper": {
        "Adder.java": f"void main() {{ {READS} IO.println(Sum.of(a, b)); }}",
        "Sum.java": "class Sum { static int of(int a, int b) { return a + b; } }",
    },
    "a module import": {"Adder.java": f"import module java.base;\nclass Adder {{ {SCANNING} }}"},
    "an instance main": {"Adder.java": INSTANCE_MAIN},
    "an inherited instance main": {"Lab.java": f"abstract {INSTANCE_MAIN} class Lab extends Adder {{}}"},
    "a newer method": {"Adder.java": LAST},
}


@pytest.mark.full(quick=2)
@pytest.mark.parametrize("files", TODAY.values(), ids=TODAY)
def test_todays_java_gets_full_marks(files, use_jdk, adding, tmp_path):
    use_jdk(25)
    assert outcome(hand_in(adding, tmp_path, files, most=6)) == (100,)


def test_a_crash_in_a_renamed_compact_file_is_placed_in_the_students_file(use_jdk, adding, tmp_path):
    use_jdk(25)
    result = hand_in(adding, tmp_path, {"Adder-1.java": "void main() {\n int[] none = {};\n none[0]++; }"})
    assert "Adder-1.java:3" in result.problems[0].findings[0].message


def first_line(result):
    assert (outcome(result), codes(result)) == ((0, "no-tier"), ["compile-error"])
    return result.problems[0].findings[0].message.splitlines()[0]


def with_members(members):
    return java(members=members, head="import java.util.*;")


TOO_NEW = {
    "a compact file": (COMPACT, "main method outside any class, which needs Java 25"),
    "an instance main": (INSTANCE_MAIN, "its kind of main method needs Java 25"),
    "IO": (with_members("void f() { IO.println(1); }"), "the class IO, which needs Java 25"),
    "a module import": (java(head="import module java.base;"), "Adder.java:1 imports a module, which needs Java 25"),
    "getLast": (LAST, "Adder.java:5 uses a list's getFirst, getLast or the like, which needs Java 21"),
    "reversed": (with_members("Object f(ArrayList<String> l) { return l.reversed(); }"), "needs Java 21"),
    "clamp": (java(answer="Math.clamp(a + b, 0, 999)"), "Math.clamp, which needs Java 21"),
    "a type pattern": (
        with_members("int f(Object o) { return switch (o) { case Long n -> 1; default -> 0; }; }"),
        "21",
    ),
    "a record pattern": (
        with_members("record P(int x) {} boolean f(Object o) { return o instanceof P(int x); }"),
        "21",
    ),
    "an unnamed variable": (with_members("void f(int[] all) { for (int _ : all) {} }"), "needs Java 22"),
}


@pytest.mark.full(quick=2)
@pytest.mark.parametrize(("text", "words"), TOO_NEW.values(), ids=TOO_NEW)
def test_where_only_jdk_17_is_installed_the_version_is_named_as_the_cause(text, words, use_jdk, adding, tmp_path):
    use_jdk(17, 17)
    said = first_line(hand_in(adding, tmp_path, {"Adder.java": text}))
    assert words in said
    assert "built with Java 17" in said


def at_release(folder, release):
    text = (adder(folder) / "assignment.yaml").read_text()
    return write(folder, {"assignment.yaml": f"{text}java_release: {release}\n"})


HELD_BACK = {
    "an instance main": (17, INSTANCE_MAIN, "needs Java 25"),
    "a compact file": (21, COMPACT, "needs Java 25"),
    "a method that no table lists": (17, java(answer="a + b + Integer.compress(0, 0)"), "compiles as Java 21"),
    "var": (8, with_members("void f() { var x = 1; }"), "compiles as Java 11"),
}


@pytest.mark.full(quick=1)
@pytest.mark.parametrize(("release", "text", "words"), HELD_BACK.values(), ids=HELD_BACK)
def test_an_assignments_release_holds_on_a_newer_jdk_and_is_named(release, text, words, use_jdk, tmp_path):
    use_jdk(25, 25)
    said = first_line(hand_in(at_release(tmp_path / "adder", release), tmp_path, {"Adder.java": text}))
    assert words in said
    assert said.endswith(f"This assignment is graded with Java {release}.")


OWN_FAULTS = {
    "a method of the student's own": with_members("int f(Adder other) { return other.getLast(); }"),
    "a brace too many": f"class Adder {{ }}\n{main()}\n}}",
}


@pytest.mark.parametrize("text", OWN_FAULTS.values(), ids=OWN_FAULTS)
def test_an_ordinary_error_is_not_blamed_on_the_version(text, each_jdk, adding, tmp_path):
    assert ": error: " in first_line(hand_in(adding, tmp_path, {"Adder.java": text}))


def test_a_program_that_clashes_with_the_newer_library_is_built_as_java_17(use_jdk, adding, tmp_path):
    use_jdk(21)
    own_list = "static class Row extends ArrayList<String> { public void removeLast() {} }"
    result = hand_in(adding, tmp_path, {"Adder.java": with_members(own_list)})
    assert outcome(result) == (100,)
    assert "built as Java 17" in " ".join(result.notes)


def test_a_method_that_newer_java_has_withdrawn_is_named_as_the_cause(use_jdk, adding, tmp_path):
    use_jdk(20, 25)
    program = java(
        answer="sum(a, b, new Thread())", members="static int sum(int a, int b, Thread t) { t.stop(); return 0; }"
    )
    said = hand_in(adding, tmp_path, {"Adder.java": program}).problems[0].findings[0].message
    assert said == "Adder.java:7 calls java.lang.Thread.stop, which stopped working in Java 20."


IDLE_IMPORTS = {
    "a class": ("import javafx.scene.Group; // Group is gone", "javafx.scene.Group"),
    "a wildcard, beside a good import": ("import java.util.*; import javafx.scene.*;", "javafx.scene.*"),
    "a static one": ("import static org.junit.Assert.*;", "org.junit.Assert.*"),
    "the JDK's insides": ("import com.sun.org.apache.xpath.internal.operations.Bool;", "com.sun.org.apache.xpath"),
}


@pytest.mark.full(quick=1)
@pytest.mark.parametrize(("head", "name"), IDLE_IMPORTS.values(), ids=IDLE_IMPORTS)
def test_an_unused_import_of_a_missing_package_costs_nothing_and_is_noted(head, name, adding, tmp_path):
    result = hand_in(adding, tmp_path, {"Adder.java": java(head=head)})
    assert outcome(result) == (100,)
    assert f"Adder.java:1 imports {name}" in " ".join(result.notes)


@pytest.mark.parametrize("head", ["import javafx.util.Pair;", "import javafx.util.*;"])
def test_a_missing_package_that_is_used_is_named(head, adding, tmp_path):
    result = hand_in(adding, tmp_path, {"Adder.java": java(head=head, members="Pair<Long, Long> both;")})
    assert codes(result) == ["compile-error"]
    assert "package javafx.util does not exist" in result.problems[0].findings[0].message


PLUS = "int plus(int b) { return start() + b; }"
HEIR = "{ int a; Sum(int a) { this.a = a; } public int start() { return a; } }"
INHERITING = {
    "a default method": f"interface Adding {{ int start(); default {PLUS} }}\nclass Sum implements Adding {HEIR}",
    "an interface of the assignment's name": (
        f"interface Adder {{ int plus(int b); }}\nclass Sum implements Adder {HEIR[:-1]} public {PLUS} }}"
    ),
    "an abstract class, two steps up": (
        f"abstract class Top<T> {{ abstract int start(); {PLUS} }}\nabstract class Mid extends Top<Long> {{}}\n"
        f"class Sum extends Mid {HEIR}"
    ),
}


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("text", INHERITING.values(), ids=INHERITING)
def test_the_class_that_inherits_a_method_is_the_one_called(text, tmp_path):
    files = {f"Part{number}.java": part for number, part in enumerate(text.split("\n"))}
    assert outcome(hand_in(called(tmp_path / "adder"), tmp_path, files)) == (100,)
