"""Counts the copies that are found in the IR-Plag data set, beside compare50. benchmarks/README.md has the method."""

import json
import subprocess
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import click
from tabulate import tabulate

from benchmarks import compare50
from grader.classroom.similarity.ranking import rank
from grader.classroom.similarity.work import Work
from grader.engine.hand_in.submission import read_submission

_COLUMNS = ("classes", "top five", "compare50's top five", "first", "copy flagged", "others flagged")


def classes(task: Path) -> Iterator[list[Path]]:
    """One for each copy: the original, the copy, and 14 of the 15 independent programs, left out in turn."""
    independent = sorted(task.glob("non-plagiarized/*"))
    for number, copy in enumerate(sorted(task.glob("plagiarized/*/*"))):
        left_out = independent[number % len(independent)]
        yield [task / "original", copy, *(one for one in independent if one != left_out)]


@cache
def _work(folder: Path) -> Work:
    return Work(str(folder), read_submission(folder).sources)


def _counts(task: Path) -> Counter[str]:
    every = list(classes(task))
    asked = "".join(json.dumps(list(map(str, folders))) + "\n" for folders in every)
    command = [str(compare50.python()), "-P", str(Path(__file__).with_name("compare50_top.py")), "5"]
    answers = subprocess.check_output(command, input=asked, text=True).splitlines()
    counts = Counter(classes=len(every))
    for folders, answer in zip(every, answers, strict=True):
        copied = set(map(str, folders[:2]))
        ranking = rank(list(map(_work, folders)))
        counts["compare50's top five"] += copied in map(set, json.loads(answer))
        counts["others flagged"] += ranking.flagged
        for pair in ranking.pairs:
            if {pair.first.student, pair.second.student} == copied:
                # A tie counts against the copy.
                place = sum(other.similarity >= pair.similarity for other in ranking.pairs)
                counts.update({"top five": place <= 5, "first": place == 1, "copy flagged": pair.flagged})
                counts["others flagged"] -= pair.flagged
    return counts


@click.command()
@click.argument("data_set", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.argument("tasks", nargs=-1, required=True, type=click.IntRange(1, 7))
def main(data_set: Path, tasks: tuple[int, ...]) -> None:
    """DATA_SET is the folder that holds case-01 to case-07."""
    counts = {str(task): _counts(data_set / f"case-{task:02}") for task in tasks}
    counts["all"] = sum(counts.values(), Counter())
    rows = [[task, *(int(found[column]) for column in _COLUMNS)] for task, found in counts.items()]
    print(tabulate(rows, ["task", *_COLUMNS], "github"))


if __name__ == "__main__":
    main()
