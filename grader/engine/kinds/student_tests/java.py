"""Disguising Java programs, and joining them so that a student's JUnit tests can run on each in one runtime."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from grader.base.values.submission import Source
from grader.engine.kinds.student_tests.recipe import StudentTestsRecipe
from grader.engine.languages.java import syntax
from grader.engine.languages.protocol import Program

_WHICH = ".classes"
"""The file by which a case names its folder of classes. Warm.java reads it, and removes it."""


class JavaRecipe(StudentTestsRecipe):
    sample_test = Source("ATest.java", "java", "import org.junit.Test;\nimport org.junit.jupiter.api.Test;\n")

    def disguised(self, source: Source, dice: Random) -> Source:
        """Gives each method a variable that nothing reads, and each class a method that nothing calls."""
        code, body = source.text.encode(), syntax.body(source.text)
        added = {}
        for node, _ in body.of("method_declaration", "class_declaration"):
            block, name = node.child_by_field_name("body"), f"x{dice.getrandbits(dice.randint(24, 64)):x}"
            if block and node.type == "class_declaration":
                added[block.end_byte - 1] = f" private void {name}() {{}} "
            elif block:
                added[block.start_byte + 1] = f" int {name} = {dice.getrandbits(30)}; "
        for place in sorted(added, reverse=True):
            code = code[:place] + added[place].encode() + code[place:]
        return replace(source, text=code.decode())

    def together(self, programs: Sequence[Program]) -> tuple[Program, list[Mapping[str, str]]]:
        """Puts each program's classes in a folder of its own, which an input's file then names."""
        files = dict(programs[0].files)
        for number, program in enumerate(programs):
            own = {path: code for path, code in program.files.items() if path.startswith("warm/")}
            files |= {path.replace("warm", f"warm-{number}", 1): code for path, code in own.items()}
        return replace(programs[0], files=files), [{_WHICH: f"warm-{number}"} for number in range(len(programs))]


RECIPE = JavaRecipe("java")
