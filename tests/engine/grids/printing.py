"""The ways in which programs print an answer, right or wrong, and the bundled checkers to judge them with."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from grader.base.values.script import Script
from grader.base.values.transcript import Event, Transcript
from tests.seeded import seeded

SEEDED = seeded(300)

NOTATIONS = [
    "({},{})",
    "({}, {})",
    "[{},{}]",
    "[{}, {}]",
    "( {} , {} )",
    "<{},{}>",
    "{{{}, {}}}",
    "({} {})",
    "('{}', '{}')",
    "(np.int64({}), np.int64({}))",
    "\x1b[32m({},{})\x1b[0m",
    "\uff08{}\uff0c{}\uff09",
    "java.awt.Point[x={},y={}]",
    "(row {}, col {})",
    "row {}, column {}",
]


def functions(name):
    return Script(name, (Path(__file__).parents[3] / name).read_text("utf-8")).functions()


def printed(text):
    return Transcript((Event("out", text),))


@dataclass(frozen=True)
class Row:
    joint: str
    opening: str = ""
    closing: str = ""
    wrap: int = 99
    hanging: str = ""

    def __call__(self, cells):
        lines = [self.joint.join(cells[at : at + self.wrap]) for at in range(0, len(cells), self.wrap)]
        return self.opening + f"{self.hanging}\n  ".join(lines) + self.closing


@dataclass(frozen=True)
class Column:
    """`first` and `last` word the two ends differently."""

    line: str
    joint: str = "\n"
    first: str = ""
    last: str = ""

    def __call__(self, cells):
        forms = [self.line] * len(cells)
        forms[-1] = self.last or forms[-1]
        forms[0] = self.first or forms[0]
        return self.joint.join(
            form.format(cell, n=n, m=n + 1) for n, (form, cell) in enumerate(zip(forms, cells, strict=True))
        )


@dataclass(frozen=True)
class Moves:
    line: str
    joint: str = "\n"

    def __call__(self, cells):
        return self.joint.join(self.line.format(*move, n=n) for n, move in enumerate(pairwise(cells), 1))


ROWS = [
    Row(""),
    Row(" "),
    Row(", "),
    Row(" -> "),
    Row("->", closing="->"),
    Row(" \u2192 "),
    Row(" => "),
    Row(" - "),
    Row(" | "),
    Row("\t"),
    Row("; ", closing="."),
    Row(", ", "[", "]"),
    Row(", ", "deque([", "])"),
    Row(" -> ", "START -> ", " -> END"),
    Row(" ", wrap=3),
    Row("", wrap=2),
    Row(" -> ", wrap=4, hanging=" ->"),
    Row(", ", "[", "]", wrap=2, hanging=","),
]
COLUMNS = [
    Column("{}"),
    Column("  {} "),
    Column("{},"),
    Column("{} ->"),
    Column("-> {}"),
    Column("- {}"),
    Column("{}", "\n\n"),
    Column("{}", "\n  |\n  v\n"),
    Column("{m}. {}"),
    Column("{n}: {}"),
    Column("{m}) {}"),
    Column("[{n}] {}"),
    Column("#{m} {}"),
    Column("{n}\t{}"),
    Column("Step {n}: {}"),
    Column("Step {m} - {}"),
    Column("Move #{n} = {}"),
    Column("Step {n}:\n{}"),
    Column("Position: {}"),
    Column("Now at {}"),
    Column("{} step {n}"),
    Column("Step {n}: {}", " "),
    Column("{m}:{}", " "),
]
# One cell beside a word is only a mention, so a path of one cell shows as such in these alone.
WORDLESS = [layout for layout in (*ROWS, *COLUMNS) if not any(map(str.isalpha, layout(["(1,1)"])))]
TAGGED = [
    Column("Move {n}: {}", first="Start: {}"),
    Column("Move to {}", first="Starting at {}"),
    Column("Step {n}: {}", first="Start: {}", last="End: {}"),
    Column("{}", first="Start: {}", last="Finish: {}"),
    Column("{}", first="{} <- start", last="{} <- goal"),
    Column("{}", first="{} (start)", last="{} (end)"),
    Column("{}", " -> ", first="Start {}", last="End {}"),
]
MOVES = [
    Moves("{} -> {}"),
    Moves("{n}. {} => {}"),
    Moves("Move {n}: {} -> {}"),
    Moves("Step {n}: from {} to {}"),
    Moves("Moving from {} to {}."),
]
