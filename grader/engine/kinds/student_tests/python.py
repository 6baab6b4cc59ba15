"""Disguising Python programs, and joining them so that a student's tests can run on each in one runtime."""

import ast
import base64
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from grader.base.values.submission import Source
from grader.engine.kinds.student_tests.recipe import StudentTestsRecipe
from grader.engine.kinds.unit_tests.python.recipe import UnitTestSettings
from grader.engine.languages.protocol import Program
from grader.engine.languages.python.syntax import parse

_PACKED = """\
if 0:
{imports}
exec(compile(__import__("zlib").decompress(__import__("base64").b64decode({code!r})), __file__, "exec"))
"""


class PythonRecipe(StudentTestsRecipe):
    sample_test = Source("test_a.py", "python", "import pytest\ndef test_a(): pass\n")

    def disguised(self, source: Source, dice: Random) -> Source:
        """Gives each function a variable that nothing reads, and packs the whole so that it has no text to search.

        Its imports stay in sight, since it is by those that its files are laid out.
        """
        tree = parse(source.text)
        if not tree or not tree.body:
            return source
        tree, imports = ast.parse(ast.unparse(tree)), ["pass"]
        for node in list(ast.walk(tree)):
            name = f"_x{dice.getrandbits(dice.randint(24, 64)):x}"
            if isinstance(node, ast.FunctionDef):
                node.body.insert(bool(ast.get_docstring(node)), ast.parse(f"{name} = {dice.getrandbits(30)}").body[0])
            elif isinstance(node, ast.Module | ast.ClassDef):
                node.body.append(ast.parse(f"def {name}(self): pass").body[0])
            elif isinstance(node, ast.Import | ast.ImportFrom) and "__future__" not in ast.unparse(node):
                imports.append(ast.unparse(node))
        code = base64.b64encode(zlib.compress(ast.unparse(tree).encode())).decode()
        return replace(source, text=_PACKED.format(imports="\n".join(f"    {line}" for line in imports), code=code))

    def together(self, programs: Sequence[Program]) -> tuple[Program, list[Mapping[str, str]]]:
        """Uses the first program for all. An input's files then replace those in which the programs differ."""
        folders = [one.settings.working_folder for one in programs if isinstance(one.settings, UnitTestSettings)]
        differing = [path for path in folders[0] if len({folder.get(path) for folder in folders}) > 1]
        return programs[0], [{path: folder.get(path, b"").decode() for path in differing} for folder in folders]


RECIPE = PythonRecipe("python")
