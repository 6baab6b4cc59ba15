"""Searching for an assignment's regular expression, within a limit of CPU time.

Only a signal stops a search by `re`, and signals reach only the main thread. The `regex` package takes the same
patterns and has a limit of its own, so a search is the same under `check`, in a pool and on a cluster.
"""

import re
import time
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import regex

# An escape, or else an opening brace that starts no count such as {2} or {1,3}.
_ESCAPE_OR_PLAIN_BRACE = re.compile(r"(?P<escape>\\N\{[^}]*\}|\\.)|\{(?![0-9]+\}|[0-9]*,[0-9]*\})", re.DOTALL)
_MOST_TRIES = 5


class SearchStopped(Exception):
    """The search ran out of time or memory, so it is not known whether the text matches."""


def end_of_match(pattern: str, text: str, start: int, *, ignore_case: bool, cpu_seconds: float) -> int | None:
    """Where the first match from `start` on ends, or None if there is none.

    The library's clock counts all the threads of the process, and on Windows it counts wall time. So a search that was
    stopped before this thread had had its time is tried again with a longer time-out.
    """
    compiled, timeout = _compiled(pattern, ignore_case), cpu_seconds
    for _ in range(_MOST_TRIES):
        began = time.thread_time()
        try:
            found = compiled.search(text, start, concurrent=False, timeout=timeout)
        except MemoryError:
            break
        except TimeoutError:
            if time.thread_time() - began >= 0.9 * cpu_seconds:
                break
            timeout *= 2
        else:
            return found.end() if found else None
    raise SearchStopped


@cache
def _compiled(pattern: str, ignore_case: bool) -> "regex.Pattern[str]":
    import regex

    # To `re`, "{e}" is three characters. To `regex` it would allow errors in the match.
    pattern = _ESCAPE_OR_PLAIN_BRACE.sub(lambda found: found["escape"] or r"\{", pattern)
    flags = regex.VERSION0 | regex.MULTILINE
    if ignore_case:
        flags |= regex.IGNORECASE
    return regex.compile(pattern, flags)
