"""The doubt about a program that loses points only by how it spells its answers."""

from collections.abc import Iterator

from grader.model.evidence import Doubt, Evidence


def near_misses(evidence: Evidence, actual: float, lenient: float) -> Iterator[Doubt]:
    if lenient > actual:
        yield Doubt(
            "output-in-doubt", f"The output can be read two ways: {actual:g} as judged, {lenient:g} the other way."
        )
