"""Many edits of a Java file in one: each method has a copy of its body for every edit in it.

    int twice(int n) { Grader$.step();
    if (Grader$.edit == 1) { return n + 2; } else
    if (Grader$.edit == 2) { return n * 3; } else
    if (true) { return n * 2; } throw new Error(); }

Every method and loop counts its steps, so an edit that makes an endless loop costs no time limit and no new JVM.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from grader.base.values.edit import Edit
from grader.base.values.submission import Source
from grader.engine.languages.java.syntax import LOOPS, Body
from grader.engine.mutants.editing import Span
from grader.engine.mutants.java.edits import placed_body, span
from grader.engine.mutants.switchable import SWITCH_FILE, Switchable

# A method's bytecode must stay under 64 KB, and it is seldom longer than its source.
_MOST_BYTES_COPIED = 50_000
_STEP = "Grader$.step();"
_COUNTER = f"""
final class Grader$ {{
    static int edit;
    static long steps;
    static {{
        try (java.io.BufferedReader in = new java.io.BufferedReader(new java.io.FileReader("{SWITCH_FILE}"))) {{
            edit = java.lang.Integer.parseInt(in.readLine());
            steps = java.lang.Long.parseLong(in.readLine());
        }} catch (java.io.IOException missing) {{
            steps = java.lang.Long.MAX_VALUE;
        }}
    }}
    static void step() {{
        if (--steps < 0) throw new java.lang.Error("too many steps");
    }}
}}
"""


class _Method(NamedTuple):
    body: Span
    is_void: bool


class _Change(NamedTuple):
    start: int
    end: int
    text: str


def switchable(source: Source, edits: Sequence[Edit]) -> Switchable:
    """Holds the first of the `edits` that lie in a method's body, as many as fit."""
    tree, code = placed_body(source), source.text.encode()
    methods, counting = _outermost_methods(tree), _counting_in_loops(tree)
    by_method = _sorted_into(methods, edits)
    numbers = {edit: number for number, edit in enumerate(edits, 1)}
    text, done, lines = "", 0, {}
    for method in methods:
        text += f"{code[done : method.body.start].decode()}{{ {_STEP}\n"
        for edit in by_method[method]:
            untouched = (change for change in counting if not edit.start < change.start < edit.end)
            copy = _changed(code, method.body, [*untouched, _Change(edit.start, edit.end, edit.text)])
            first = text.count("\n") + 1
            lines[edit] = range(first, first + copy.count("\n") + 1)
            text += f"if (Grader$.edit == {numbers[edit]}) {copy} else\n"
        # An edit that drops a `return` then fails when it is run. As a compiler's error it would lie on no edit's line.
        ending = "" if method.is_void else "throw new java.lang.Error();"
        text += f"if (true) {_changed(code, method.body, counting)} {ending} }}"
        done = method.body.end
    return Switchable(
        replace(source, text=text + code[done:].decode() + _COUNTER),
        lines,
        lambda edit, steps: f"{numbers[edit] if edit else 0}\n{steps}\n",
    )


def _outermost_methods(tree: Body) -> list[_Method]:
    """In the order of the text. A method of a local or anonymous class is copied with the one around it."""
    found = []
    for node, _ in tree.of("method_declaration"):
        block, result = node.child_by_field_name("body"), node.child_by_field_name("type")
        if block and result:
            found.append(_Method(span(block), result.type == "void_type"))
    outermost: list[_Method] = []
    for method in sorted(found):
        if not outermost or method.body.start >= outermost[-1].body.end:
            outermost.append(method)
    return outermost


def _counting_in_loops(tree: Body) -> list[_Change]:
    bodies = filter(None, (node.child_by_field_name("body") for node, _ in tree.of(*LOOPS)))
    return [
        _Change(place, place, text)
        for body in bodies
        for place, text in ((body.start_byte, f"{{ {_STEP} "), (body.end_byte, " }"))
    ]


def _sorted_into(methods: Sequence[_Method], edits: Iterable[Edit]) -> dict[_Method, list[Edit]]:
    by_method, room = defaultdict[_Method, list[Edit]](list), _MOST_BYTES_COPIED
    for edit in edits:
        method = next((one for one in methods if one.body.start < edit.start and edit.end < one.body.end), None)
        if method:
            room -= method.body.end - method.body.start
            if room < 0:
                break
            by_method[method].append(edit)
    return by_method


def _changed(code: bytes, block: Span, changes: Iterable[_Change]) -> str:
    """The block's text, with those of the `changes` that lie inside it."""
    text, done = "", block.start
    for change in sorted(change for change in changes if block.start < change.start < block.end):
        text += code[done : change.start].decode() + change.text
        done = change.end
    return text + code[done : block.end].decode()
