import pytest

from grader.engine.languages.vocabulary import CONSTRUCTS
from tests.engine.languages.ruling import findings, lines
from tests.programs import model

KNIGHT = ["collections", "streams", "lambdas", "method-references", "extra-classes"]


def program(statement, head="", members=""):
    """`head` is on line 1, `statement` on line 3 and `members` on line 5."""
    return {
        "A.java": f"{head}\npublic class A {{ public static void main(String[] args) {{\n{statement}\n}}\n{members} }}"
    }


SAMPLES = {
    "lambdas": ["Runnable r = () -> {};"],
    "method-references": ["run(String::new);"],
    "while-loops": ["while (x) {}", "do {} while (x);"],
    "for-loops": ["for (;;) {}", "for (int x : y) {}"],
    "break": ["while (x) break;", "switch (x) { case 1: for (;;) break; }", "a: switch (x) { case 1: break a; }"],
    "continue": ["while (x) continue;"],
    "try": ["try {} finally {}", "try (var a = b) {}"],
    "switch": ["switch (x) {}", "int y = switch (x) { default -> 1; };"],
    "arrays": ["f(new int[3]);", "int a[] = {1};", "String[] words = line.split(gap);"],
    "recursion": ["main(args);", "A.main(null);"],
    "extra-classes": ["class B {}", "record P(int x) {}", "enum E {}", "new Object() {};"],
    "streams": ["java.util.stream.IntStream.range(0, 1);", "Arrays.stream(a);", "text.chars();"],
    "collections": [
        "ArrayList<String> a;",
        "var a = new java.util.concurrent.ConcurrentLinkedQueue<>();",
        "List.of(1);",
        "Map.Entry<A, A> e;",
        "Object o = Collections.EMPTY_LIST;",
        "Arrays.asList(1);",
        "new java . util /* */ . Stack();",
        r"new \u0041rrayDeque();",
    ],
}


def test_every_construct_has_a_sample():
    assert set(SAMPLES) == set(CONSTRUCTS["java"])


@pytest.mark.parametrize(("construct", "code"), [(name, code) for name, codes in SAMPLES.items() for code in codes])
def test_a_construct_is_found_on_its_line_but_not_in_a_comment_or_a_string(construct, code):
    assert lines(program(code, "import java.util.*;"), forbid=[construct]) == [3]
    assert not lines(program(f'f("{code}"); // {code}', "import java.util.*;"), forbid=[construct])


def test_everyday_helpers_are_no_higher_order_abstractions():
    head = "import java.util.*; import java.io.*; import java.util.ArrayList; import static java.lang.Math.*;"
    code = """
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in)); PrintStream out = System.out;
        try { int[] lines = {Math.abs(Integer.parseInt(in.readLine()))}; Arrays.fill(lines, max(1, 2)); }
        catch (InputMismatchException | IOException e) { new StringBuilder().append(Arrays.toString(args)); }
        switch (new Scanner(System.in).nextInt()) { case 1 -> out.printf("%d", lines.length); default -> stream(); }
        int[] Queue = new int[9], List = Queue.clone(); new StringTokenizer(""); int n = Queue.length;"""
    assert not findings(program(code, head, "static void stream() {}"), forbid=KNIGHT)
    assert not findings({"Knight.java": model("knight/Knight.java")}, forbid=KNIGHT)


@pytest.mark.parametrize("code", ["import module java.base;\nclass A { List<A> a; }", "\nvoid main() { List<A> a; }"])
def test_a_module_import_hides_no_type(code):
    assert lines({"A.java": code}, forbid=["collections"]) == [2]


def test_what_a_switch_and_main_need_is_no_break_and_no_array():
    assert not findings(program("for (;;) switch (args[0]) { default: break; }"), forbid=["break", "arrays"])


def test_the_students_own_class_is_not_the_librarys():
    rule = {"forbid": ["collections"], "forbid_types": ["Stack", "java.util.*"], "forbid_calls": ["Arrays.sort"]}
    files = program("Stack s = new Stack(); Arrays.sort(s); s.toList();", "import java.util.*;")
    files["Stack.java"] = "class Stack { void toList() {} } class Arrays { static void sort(Stack s) {} }"
    assert not findings(files, **rule)
    assert lines(files | program("new java.util.Stack();"), **rule) == [3]
    assert lines(files | program("new Stack();", "import java.util.Stack;"), **rule) == [3]


@pytest.mark.parametrize("name", ["sort", "Arrays.sort", "java.util.Arrays.sort", "Arrays.*"])
@pytest.mark.parametrize(
    ("head", "code"),
    [
        ("import java.util.Arrays;", "Arrays.sort(a);"),
        ("import java.io.*; import java.util.*;", "Arrays.sort(a);"),
        ("", "java.util.Arrays.sort(a);"),
        ("import static java.util.Arrays.sort;", "sort(a);"),
        ("import static java.util.Arrays.*;", "sort(a);"),
        ("import java.util.*;", "each(Arrays::sort);"),
    ],
)
def test_no_spelling_hides_a_call(name, head, code):
    assert lines(program(code, head), forbid_calls=[name]) == [3]


@pytest.mark.parametrize(
    "code", ["Scanner in = f(); in.next();", "var in = new Scanner(f); in.next();", "new Scanner(f).next();"]
)
def test_a_call_is_known_by_the_type_of_its_receiver(code):
    assert lines(program(code, "import java.util.*;"), forbid_calls=["Scanner.next"]) == [3]
    assert not lines(program(code, "import java.util.*;"), forbid_calls=["Iterator.next"])


def test_a_student_may_write_the_library_method_that_is_forbidden():
    own = "static void sort(int[] a) {}"
    assert not lines(program("sort(a); A.sort(a);", members=own), forbid_calls=["sort"])
    assert lines(program("java.util.Arrays.sort(a);", members=own), forbid_calls=["sort"]) == [3]


def test_a_debugging_method_may_be_defined_but_not_called():
    defined = "static void dump() { dump(0); } static void dump(int row) { dump(row + 1); }"
    assert not lines(program("boolean dump = false;", members=defined), forbid_calls=["dump"])
    for code in ("dump();", "new A().dump();", "run(A::dump);"):
        assert lines(program(code, members=defined), forbid_calls=["dump"]) == [3]


def test_a_wildcard_import_hides_no_type_and_claims_none_of_another_package():
    files = program("Random r;", "import java.io.*; import java.util.*;", "File f; String s; static int N; A a;")
    for name in ("Random", "java.util.Random", "java.util.*"):
        assert lines(files, forbid_types=[name]) == [3]
    assert lines(files, forbid_imports=["java.util.Random"]) == [3]
    assert lines(files, forbid_imports=["java.util"]) == [1, 3]
    assert not lines(files, forbid_imports=["java.util.Scanner", "java.util.stream"])
    assert lines(program("Point p;", "import java.awt.*;"), forbid_types=["java.awt.Point"]) == [3]
    assert lines(program("java.util.regex.Pattern.compile(s);"), forbid_imports=["java.util.regex"]) == [3]


@pytest.mark.parametrize(
    ("members", "recursive"),
    [
        ("void f() { g(); } void g() { this.f(); }", True),
        ("A left; int size() { return left.size(); }", True),
        ("void f(int n) { f(n - 1); } void f() { f(1); }", True),
        ("void f(int[][] grid) { for (int[] row : grid) f(row); } void f(int[] row) {}", False),
        ("void f() { f(1); } void f(int n) {}", False),
        ("String s; public int length() { return s.length() + super.length(); }", False),
        ("void f() { B.f(); } static class B { static void f() {} }", False),
    ],
)
def test_recursion_is_a_call_that_leads_back_to_the_same_method(members, recursive):
    assert lines(program("", members=members), forbid=["recursion"]) == [5] * recursive


def test_a_class_in_another_used_file_is_extra():
    [finding] = findings(program("B.go();") | {"lib/B.java": "\n@Deprecated\nclass B {}"}, forbid=["extra-classes"])
    assert (finding.file, finding.line, finding.message) == ("lib/B.java", 3, "lib/B.java:3 has an extra class (B).")


def test_a_required_method_needs_a_body():
    files = program("solve();", members="void load() {} interface I { void solve(); }")
    found = findings(files, require_methods=["load", "A.load", "solve"])
    assert [(f.code, f.message) for f in found] == [("rule-missing-method", "A.java does not define solve.")]


@pytest.mark.parametrize(
    ("members", "changed"),
    [
        ('int load( int n )\n{ /* mine */ f("a b"); // too\n return n+1; } void load() {}', []),
        ('int load(int n) { f("a b"); return n + 2; }', ["A.java:5 changes the starter's load."]),
        ('int load(int n) { f("a  b"); return n + 1; }', ["A.java:5 changes the starter's load."]),
        ("", ["A.java no longer has the starter's load."]),
    ],
)
def test_a_kept_method_may_differ_only_in_layout_and_comments(members, changed):
    starter = 'class Given { int load(int n) { f("a b"); return n + 1; } }'
    assert [f.message for f in findings(program("", members=members), starter, keep_methods=["load"])] == changed


def test_many_uses_of_one_thing_do_not_crowd_out_another():
    found = findings(program("for (;;) {}\n" * 20 + "f(() -> 1);"), forbid=["for-loops", "lambdas"])
    assert [finding.line for finding in found] == [*range(3, 12), 23]
