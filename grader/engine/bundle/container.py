"""Gradescope's container: its folders, and keeping student code out of them."""

import os
import stat
from dataclasses import dataclass
from pathlib import Path

from grader.base.disk.whole_files import replacing
from grader.base.errors import GraderFault, InputError
from grader.base.values.case import Input
from grader.base.values.limits import Limits
from grader.base.values.submission import Source
from grader.base.values.suite import Suite, Target
from grader.engine.bundle.packed import STORED
from grader.engine.judging.job import Job
from grader.engine.judging.one_case import run_once
from grader.engine.sandbox.isolation import Isolation
from grader.engine.sandbox.probing import NoSandbox, choose

_OTHERS = stat.S_IRWXG | stat.S_IRWXO


@dataclass(frozen=True)
class Container:
    """The folders of Gradescope's container. `source` is the unpacked zip, and holds the cases."""

    source: Path

    def __post_init__(self) -> None:
        if self.source.name != "source":
            raise InputError(f'The autograder is in {self.source}. Unpack it into a folder named "source".')

    @property
    def submission(self) -> Path:
        return self.source.with_name("submission")

    @property
    def results(self) -> Path:
        return self.source.with_name("results") / "results.json"

    def confine(self) -> Isolation:
        """Shuts student code out of the cases and the results, and returns the isolation that does so.

        That is a sandbox, or else an unprivileged user and file permissions. A test program must fail to get past
        either.
        """
        root, results = self.source.parent, self.results.parent
        results.mkdir(exist_ok=True)
        _take_away(root, stat.S_IWGRP | stat.S_IWOTH)
        _take_away(self.source, _OTHERS)
        _take_away(results, _OTHERS)
        # The grader's Java classes must be where programs can read them, which root's home is not.
        os.environ["XDG_CACHE_HOME"] = str(root / "cache")
        try:
            isolation = choose((str(self.source), str(results)))
        except NoSandbox as lack:
            if os.geteuid():
                raise GraderFault(f"student code cannot be confined: this is not root, and {lack}") from None
            isolation = Isolation("user")
        _prove(isolation, read=[STORED, *self.source.glob("*.whl")], change=[root, self.source, results])
        return isolation

    def hand_over(self, results: str) -> None:
        """Writes results.json where Gradescope looks for it."""
        with replacing(self.results) as file:
            file.write(results.encode())


def _take_away(folder: Path, rights: int) -> None:
    folder.chmod(stat.S_IMODE(folder.stat().st_mode) & ~rights)


def _prove(isolation: Isolation, **attempts: list[Path]) -> None:
    """Raises GraderFault unless probe.py fails at each of the `attempts`, which are to `read` and to `change` paths."""
    probe = Source("probe.py", "python", Path(__file__).with_name("probe.py").read_text(encoding="utf-8"))
    suite = Suite(Target("probe", ("python",)), (), None, (), Limits(), 0)
    args = [word for action, paths in attempts.items() for path in paths for word in (action, str(path))]
    _, transcript = run_once(Job((probe,), (), suite), Input(args=args), isolation)
    if transcript.output != "held":
        what = f"could {transcript.output}" if transcript.output else f"did not run: {transcript.crash}"
        raise GraderFault(f"student code is not safe to run here, since a test program {what}")
