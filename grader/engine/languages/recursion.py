"""Finding the calls that lead back to their caller."""

from collections.abc import Hashable, Iterator, Sequence

from grader.engine.languages.protocol import Use

CallSite = tuple[Hashable, Hashable, str, int]
"""The calling method, the called one, and the file and line of the call."""


def recursive_calls(calls: Sequence[CallSite]) -> Iterator[Use]:
    """A use of recursion for each call that lies on a cycle of calls, be it direct or through other methods."""
    forward: dict[Hashable, list[Hashable]] = {}
    backward: dict[Hashable, list[Hashable]] = {}
    for caller, callee, _, _ in calls:
        forward.setdefault(caller, []).append(callee)
        backward.setdefault(callee, []).append(caller)
    # Kosaraju's algorithm: methods that reach each other get the same leader.
    seen: set[Hashable] = set()
    order = [method for start in forward for method in _finishing_order(start, forward, seen)]
    seen = set()
    leaders = {method: start for start in reversed(order) for method in _finishing_order(start, backward, seen)}
    for caller, callee, file, line in calls:
        if leaders[caller] == leaders[callee]:
            yield Use("construct", "recursion", file, line)


def _finishing_order(start: Hashable, edges: dict[Hashable, list[Hashable]], seen: set[Hashable]) -> Iterator[Hashable]:
    """Searches depth first from `start`, and yields each method not yet `seen` once all below it are done."""
    pending = [(start, False)]
    while pending:
        method, finished = pending.pop()
        if finished:
            yield method
        elif method not in seen:
            seen.add(method)
            pending += [(method, True), *((other, False) for other in edges.get(method, ()))]
