"""A script that parses its standard input, and dies if that takes too much time or memory.

Its argument names the parser: the module of a tree-sitter grammar, or else "python" for Python's own. For
"python-tree" it also writes out the tree, in a form that an older Python can read.
"""

import ast
import marshal
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

_SECONDS, _BYTES = 5, 1 << 30
_COMMON_MARSHAL_FORMAT = 4


def main() -> None:
    if sys.platform != "win32":
        import resource

        for kind, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_CPU, _SECONDS), (resource.RLIMIT_AS, _BYTES)):
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))
    source = sys.stdin.buffer.read()
    if sys.argv[1].startswith("tree_sitter_"):
        from tree_sitter import Language, Parser

        Parser(Language(import_module(sys.argv[1]).language())).parse(source)
    elif sys.argv[1] == "python-tree":
        sys.stdout.buffer.write(marshal.dumps(_plain(ast.parse(source.decode())), _COMMON_MARSHAL_FORMAT))
    else:
        with suppress(SyntaxError, ValueError):
            ast.parse(source.decode())


def _plain(value: object) -> Any:
    """Turns a tree into lists, tuples and dicts, which marshal can write. python/newer_syntax.py rebuilds it."""
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if not isinstance(value, ast.AST):
        return value
    fields = {name: _plain(field) for name, field in ast.iter_fields(value)}
    return type(value).__name__, fields, {name: getattr(value, name) for name in value._attributes}


if __name__ == "__main__":
    main()
