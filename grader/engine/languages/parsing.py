"""A cache for parse trees, and a guard against texts that are too costly to parse.

Students' source is parsed in the grader's own process, where no sandbox limits it.
"""

import subprocess
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TypeVar

_Result = TypeVar("_Result")

TREES, SUMMARIES = 200_000, 17_000_000
"""Sizes for `remembered`, in characters of source. A tree is hundreds of times the size of its text."""

_PLAINLY_SAFE_SIZE, _PLAINLY_SAFE_BRACKETS = 20_000, 1_200
CANARY = Path(__file__).with_name("canary.py")
LONGEST_WAIT = 60


def remembered(characters: int) -> Callable[[Callable[[str], _Result]], Callable[[str], _Result]]:
    """Makes a decorator that caches a function of a source text.

    It keeps the results for the latest texts up to this total size, and always that for the last.
    """

    def decorate(function: Callable[[str], _Result]) -> Callable[[str], _Result]:
        results, lock, size = OrderedDict[str, _Result](), threading.Lock(), 0

        @wraps(function)
        def cached(text: str) -> _Result:
            nonlocal size
            with lock:
                if text not in results:
                    while results and size + len(text) > characters:
                        size -= len(results.popitem(last=False)[0])
                    results[text] = function(text)
                    size += len(text)
                results.move_to_end(text)
                return results[text]

        return cached

    return decorate


def safe_to_parse(parser: str, text: str) -> bool:
    """Whether the text can be parsed in reasonable time and memory.

    Both parsers take quadratic time or memory on some texts, and neither can be interrupted. So a large text is first
    tried in a process that has limits. canary.py says how to name the `parser`.
    """
    if len(text) <= _PLAINLY_SAFE_SIZE and sum(map(text.count, "<([{")) <= _PLAINLY_SAFE_BRACKETS:
        return True
    command = [sys.executable, "-P", str(CANARY), parser]
    try:
        tried = subprocess.run(command, input=text.encode(), capture_output=True, timeout=LONGEST_WAIT, check=False)
    except subprocess.TimeoutExpired:
        return False
    return tried.returncode == 0
