"""Small programs for the adder assignment, and a sister assignment whose class is called."""

from textwrap import dedent

from tests.programs import ADDER_PY, grade, write

RIGHT, SMALL_ONLY, WRONG = "a + b", "a < 50 ? a + b : 0", "a * b + 100"
PYTHON = ADDER_PY
PYTHON_WRONG = "print(int(input()) * int(input()) + 100)\n"
READS = "java.util.Scanner in = new java.util.Scanner(System.in); int a = in.nextInt(), b = in.nextInt();"
JUNIT = "import org.junit.Test;\npublic class AdderTest { @Test public void add() { Adder.main(null); } }"


def main(answer=RIGHT, signature="public static void main(String[] args)"):
    return f"{signature} {{\n {READS}\n System.out.println({answer});\n}}"


def java(name="Adder", answer=RIGHT, head="", members=""):
    return f"{head}\npublic class {name} {{\n{main(answer)}\n{members}\n}}\n"


def called(folder):
    """The same sums, from `new Adder(a).plus(b)`."""
    assignment = """\
        program: Adder
        reference: .
        cases:
          sums: {examples: [{new: [0], call: {plus: [0]}}, {new: [1], call: {plus: [2]}}]}
        tiers:
          - {points: 100, require: {sums: [returns]}}
        """
    solver = "def solve(input):\n    return input.new[0] + input.calls[0].args[0]\n"
    return write(folder, {"assignment.yaml": assignment, "solver.py": solver})


def with_rules(folder, rules):
    text = (folder / "assignment.yaml").read_text()
    return write(folder, {"assignment.yaml": f"{text}rules:\n{dedent(rules)}"})


def hand_in(assignment, tmp_path, files, most=1):
    return grade(assignment, write(tmp_path / "hand-in", files), most=most)


def outcome(result):
    """The score, and the codes of the reasons for review."""
    return result.score, *(doubt.code for doubt in result.review)
