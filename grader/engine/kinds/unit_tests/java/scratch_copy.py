"""Fitting a scratch copy of the tests to the package and the name that a student's class has.

The student's code is never changed, and every line of the tests keeps its number. Tests written for

    package tests;  import shop.Basket;      ... new Basket() ...

and a hand-in with `package me; class MyBasket` become

    package me;     import me.MyBasket;      ... new MyBasket() ...
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.base.values.submission import Source
from grader.engine.kinds.unit_tests.java.named_in_text import with_full_names
from grader.engine.kinds.unit_tests.java.tested_code import asked_for
from grader.engine.languages.java.declarations import declarations
from grader.engine.languages.java.entry_points import types_of
from grader.engine.languages.java.syntax import body, dotted, parse, parts, unescaped
from grader.engine.languages.protocol import EntryPoint

_IMPORT = re.compile(r"import\s+(static\s+)?([\w$.]+?)(\.\*)?\s*;")
_LIBRARY = re.compile(r"(?:javax?|junit|org\.(?:junit|hamcrest|opentest4j))(?:\.|$)")


def fitted(tests: Sequence[Source], entry: EntryPoint, used: Sequence[Source], program: str) -> list[Source]:
    """Copies of the tests that lie in the student's package, and use the student's names."""
    home, _, name = entry.name.rpartition(".")
    tests = [replace(test, text=unescaped(test.text)) for test in tests]
    asked = asked_for(tests)
    packages = {name: declarations(source.text).package for source in reversed(used) for name in types_of(source)}
    is_renamed = program in asked and program not in packages and name not in asked
    if is_renamed:
        tests = [replace(test, text=_renamed(test.text, program, name)) for test in tests]
        asked.add(name)
    homes = {name: package for name, package in packages.items() if name in asked}
    homes |= {name: home for test in tests for name in types_of(test)}
    full_names = {name: f"{package}.{name}".lstrip(".") for name, package in (packages | homes).items()}
    full_names.setdefault(program, entry.name)
    tests = [replace(test, text=with_full_names(test.text, full_names)) for test in tests]
    unimportable = {name: source for source in used for name in types_of(source) if homes.get(name) == ""}
    return [replace(test, text=_moved(_qualified(test.text, unimportable), home, homes)) for test in tests]


def _qualified(text: str, unimportable: Mapping[str, Source]) -> str:
    """The text with a class's name before each member that is statically imported from the unnamed package.

    Nothing can be imported from there, so `total()` becomes `Basket.total()`.
    """
    file = declarations(text)
    owners: dict[str, str] = {}
    for item in (item for item in file.imports if item.static and not _LIBRARY.match(item.name)):
        *_, owner, member = ["", *item.written.split(".")]
        if owner in unimportable:
            statics = (one.name for one in declarations(unimportable[owner].text).members if one.static)
            owners |= dict.fromkeys(statics if item.wildcard else [member], owner)
    if not owners:
        return text
    own = {member.name for member in file.members}
    code = text.encode()
    for node in sorted((node for node, _ in body(text).of("identifier")), key=lambda node: -node.start_byte):
        name, before = dotted(node), code[: node.start_byte]
        if name in owners and name not in own and not before.rstrip().endswith((b".", b"::")):
            code = before + f"{owners[name]}.".encode() + code[node.start_byte :]
    return code.decode()


def _renamed(text: str, old: str, new: str) -> str:
    """The text with a class renamed in the code and the imports, but not in strings."""
    nodes = [node for node, _ in body(text).of("identifier", "type_identifier") if dotted(node) == old]
    code = text.encode()
    for node in sorted(nodes, key=lambda node: -node.start_byte):
        code = code[: node.start_byte] + new.encode() + code[node.end_byte :]
    return _IMPORT.sub(lambda found: re.sub(rf"\b{re.escape(old)}\b", new, found[0]), code.decode())


def _moved(text: str, home: str, homes: Mapping[str, str]) -> str:
    """The text moved into the package `home`, with the imports that lead to each class in `homes`."""
    imports = "".join(f"import {package}.{name};" for name, package in homes.items() if package not in ("", home))
    heading = (f"package {home};" if home else "") + imports
    old = next((node for node in parts(parse(text)) if node.type == "package_declaration"), None)
    start, end = (old.start_byte, old.end_byte) if old else (0, 0)
    code = text.encode()
    rest = _IMPORT.sub(lambda found: _redirected(found, homes), code[end:].decode())
    return code[:start].decode() + heading + "\n" * code[start:end].count(b"\n") + rest


def _redirected(found: re.Match[str], homes: Mapping[str, str]) -> str:
    """An import statement, changed to lead to the package in which its class really lies."""
    static, steps, wildcard = found[1] or "", found[2].split("."), found[3] or ""
    known = [at for at, step in enumerate(steps) if step in homes]
    if not known or _LIBRARY.match(found[2]):
        return found[0]
    package, rest = homes[steps[known[0]]], ".".join(steps[known[0] :])
    statement = f"import {static}{package}.{rest}{wildcard};" if package else ""
    return statement + "\n" * found[0].count("\n")
