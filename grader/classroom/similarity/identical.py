"""Finding identical hand-ins. That takes no parsing, so `grade` does it on every run and warns of them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from grader.base.text import first_few
from grader.base.values.results import ClassWarning
from grader.base.values.submission import Source
from grader.classroom.similarity.work import Work, own_texts

_MOST_SETS, _MOST_NAMED = 10, 20


def identical_warnings(works: Iterable[Work], given: Sequence[Source]) -> tuple[ClassWarning, ...]:
    sets = identical(works, given)
    messages = []
    for students in sets[:_MOST_SETS]:
        names = first_few(students, _MOST_NAMED)
        messages.append(f"These hand-ins are identical: {names}. No score was changed; `grader similar` says more.")
    if len(sets) > _MOST_SETS:
        messages.append(f"In all there are {len(sets):,} sets of identical hand-ins; `grader similar` ranks them.")
    return tuple(ClassWarning("identical", message) for message in messages)


def identical(works: Iterable[Work], given: Sequence[Source]) -> list[list[str]]:
    """The sets of students whose own files differ at most in file names and white space.

    Handing in only what was given is no likeness, and neither is that of a group's members.
    """
    alike: dict[frozenset[str], list[Work]] = defaultdict(list)
    for work in works:
        own = own_texts(work, given)
        if own:
            alike[own].append(work)
    sets = (same for same in alike.values() if len({work.party for work in same}) > 1)
    return [[work.student for work in same] for same in sets]
