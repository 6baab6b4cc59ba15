"""Work that another core can do while a command is still loading. It changes nothing but the time taken."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from grader.course.isolating import isolation
from grader.languages.vocabulary import SUFFIXES
from grader.workers.rehearsal import start_compiler

_FOLDERS_GLANCED_AT = 20


@contextmanager
def head_start(languages: Iterable[str] = ()) -> Iterator[None]:
    """Tries the sandbox, and starts the compilers of these languages. They stay up until the block ends."""

    def prepare() -> None:
        sandbox = isolation(None, warn=lambda note: None, own_code=True)
        for name in languages:
            start_compiler(sandbox, name)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(prepare)
        yield


def likely_language(hand_ins: Path) -> str | None:
    """A guess from the names in the first few folders, before the hand-ins are read. An archive gives none."""
    names = (name for _, _, files in islice(os.walk(hand_ins), _FOLDERS_GLANCED_AT) for name in files)
    seen = [SUFFIXES[suffix] for _, suffix in map(os.path.splitext, names) if suffix in SUFFIXES]
    return max(set(seen), key=seen.count, default=None)
