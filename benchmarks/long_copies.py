"""Counts the listed pairs of the SOCO data set that rank first, beside compare50. README.md here has the method."""

import json
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks import compare50
from grader.classroom.similarity.ranking import rank
from grader.classroom.similarity.work import Work
from grader.engine.hand_in.submission import read_submission


@click.command()
@click.argument("data_set", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
def main(data_set: Path) -> None:
    """DATA_SET is the folder that holds java/ and SOCO14-java.qrel."""
    listed = {frozenset(line.split()) for line in (data_set / "SOCO14-java.qrel").read_text("utf-8").splitlines()}
    files = sorted((data_set / "java").glob("*.java"))
    pairs = rank([Work(file.name, read_submission(file).sources) for file in files]).pairs
    ours = [frozenset((pair.first.student, pair.second.student)) for pair in pairs]
    command = [str(compare50.python()), "-P", str(Path(__file__).with_name("compare50_top.py")), str(len(listed))]
    with TemporaryDirectory() as scratch:
        # compare50 names a hand-in by its folder.
        for file in files:
            Path(scratch, file.name).mkdir()
            shutil.copy(file, Path(scratch, file.name))
        answer = subprocess.check_output(
            command, input=json.dumps([f"{scratch}/{one.name}" for one in files]), text=True
        )
    theirs = [frozenset(Path(path).name for path in pair) for pair in json.loads(answer)]
    for name, ranked in (("grader", ours), ("compare50", theirs)):
        print(f"{name}: {len(listed.intersection(ranked[: len(listed)]))} of the first {len(listed)} pairs are listed")
    flagged = ours[: sum(pair.flagged for pair in pairs)]
    print(f"flagged: {len(flagged)}, of which listed: {len(listed.intersection(flagged))}")


if __name__ == "__main__":
    main()
