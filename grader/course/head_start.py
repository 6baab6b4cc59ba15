"""Work that another core can do while a command is still loading. It changes nothing but the time taken."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from grader.course.isolating import own_isolation
from grader.workers.rehearsal import start_compiler


@contextmanager
def head_start(languages: Iterable[str] = ()) -> Iterator[None]:
    """Tries the sandbox, and starts the compilers of these languages. They stay up until the block ends."""

    def prepare() -> None:
        sandbox = own_isolation(None)
        for name in languages:
            start_compiler(sandbox, name)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(prepare)
        yield
