"""Classes of distinct swamp programs, made from the model programs and the samples."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# In each language, half get full marks. None hangs, so that check50 is not timed on its time limit.
_JAVA = {
    "reference/swamp/Swamp.java": 100,
    "submissions/swamp/never-unmarks-java": 90,
    "submissions/swamp/other-order-java": 100,
    "submissions/swamp/first-path-only-java": 80,
    "submissions/swamp/calls-print-swamp-java": 100,
    "submissions/swamp/no-backtracking-java": 70,
}
_PYTHON = {"reference/swamp/swamp.py": 100, "submissions/swamp/never-unmarks-python": 90}
# One hangs on every swamp, and one only where there is a cycle, which is in the last tier.
_HANGING = {"submissions/swamp/endless-loop-java": 0, "benchmarks/programs/hangs_on_cycles.py": 90}


def write_program(folder: Path, number: int, version: int = 0, *, hangs: bool = False) -> int:
    """Returns the score that it deserves. Its own constant makes its source and its bytecode unlike any other's."""
    turn, seat = divmod(number, 3)
    choices, index = (_PYTHON, turn) if seat == 2 else (_JAVA, 2 * turn + seat)
    if hangs:
        choices, index = _HANGING, number // 10
    name, score = list(choices.items())[index % len(choices)]
    source = ROOT / name if (ROOT / name).is_file() else next((ROOT / name).iterdir())
    text, mark = source.read_text(), f'AUTHOR = "student {number}, version {version}"'
    if source.suffix == ".py":
        text += f"\n{mark}\n"
    else:
        text = text.rstrip().removesuffix("}") + f"\n    static final String {mark};\n}}\n"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / source.name).write_text(text)
    return score


def hangs_at(number: int) -> bool:
    return number % 10 == 4


def write_class(folder: Path, size: int, *, tenth_hangs: bool = False) -> dict[str, int]:
    return {
        f"s{number:04}": write_program(folder / f"s{number:04}", number, hangs=tenth_hangs and hangs_at(number))
        for number in range(size)
    }
