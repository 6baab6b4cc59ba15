"""Whether a case that fails a built-in check would pass but for a menu's wording or the spelling of its numbers."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from grader.base.text import plain
from grader.base.values import causes
from grader.base.values.case import Case, Wanted
from grader.base.values.finding import Finding
from grader.base.values.suite import Comparison
from grader.base.values.transcript import Transcript
from grader.engine.comparing.allowances import needed
from grader.engine.comparing.menus import find_menu_lines, with_menus_as_prompts
from grader.engine.comparing.output import is_long, result_lines
from grader.engine.comparing.respelling import Respeller
from grader.engine.comparing.scanning import shape

OUTPUT_CHECKS = frozenset({"output", "exact", "numbers"})
_VALUE_CHECKS = frozenset({"returns", "outcomes"})
# Sample files may hold megabytes between them, and the first lines of each show what results look like.
_TELLING_LINES = 200

Compare = Callable[[Case, Transcript, Container[str]], tuple[Finding, ...]]
"""A function that runs the check on a case and a transcript, given the shapes of the lines that are results."""


@dataclass(frozen=True)
class ModelOutputPatterns:
    """What the expected output of many cases shows and that of one cannot: what results look like, and the menus."""

    cases: Sequence[Case]

    @cached_property
    def result_shapes(self) -> set[str]:
        lines: set[str] = set()
        for case in self.cases:
            if case.wanted and not _is_bulk(case):
                most = None if case.input.stdin is None else _TELLING_LINES
                lines.update(result_lines(case.wanted)[:most])
        return set(map(shape, lines))

    @cached_property
    def menu(self) -> set[str]:
        return find_menu_lines(self.cases)

    @cached_property
    def result_shapes_without_menu(self) -> set[str]:
        return self.result_shapes - set(map(shape, self.menu))


def near_miss(
    check: str, how: Comparison, case: Case, transcript: Transcript, patterns: ModelOutputPatterns, compare: Compare
) -> list[str]:
    """The causes that between them explain the whole failure, or none if it is a plain fault."""
    wanted = case.wanted
    if not wanted or check == "writes" or _is_bulk(case):
        return []

    @cache
    def compare_with(*allowed: str) -> tuple[Finding, ...]:
        respelled = _respelled(check, wanted, transcript, Respeller(allowed))
        if causes.MENU in allowed:
            return compare(with_menus_as_prompts(case, patterns.menu), respelled, patterns.result_shapes_without_menu)
        return compare(case, respelled, patterns.result_shapes)

    # A first pass with every allowance shows which of them change anything.
    survey = Respeller(_number_allowances(check, how))
    _respelled(check, wanted, transcript, survey)
    applicable = sorted(survey.used)
    menus_are_free = check in OUTPUT_CHECKS and not how.prompts_required
    if menus_are_free and not patterns.menu.isdisjoint(result_lines(wanted)):
        applicable.append(causes.MENU)

    # What is left may be a near miss of another kind, such as a full stop.
    allowed = needed(applicable, lambda some: all(finding.doubt for finding in compare_with(*some)))
    if not allowed:
        return []
    further = [cause for finding in compare_with(*allowed) for cause in finding.causes]
    if causes.MENU in allowed:
        # The program's own menu is such a line.
        further = [cause for cause in further if cause != causes.UNSURE_LINE]
    return [*allowed, *further]


def _is_bulk(case: Case) -> bool:
    """Whether the case has a whole input and a very long output, which is too costly to search for near misses."""
    return case.input.stdin is not None and case.wanted is not None and is_long(case.wanted)


def _number_allowances(check: str, how: Comparison) -> list[str]:
    allowances = [causes.HALF]
    if not how.exact:
        allowances.append(causes.NUMBER_FORM)
    # A search looks through all of the output, where some whole number is too often next to the one sought.
    if check in OUTPUT_CHECKS | _VALUE_CHECKS:
        allowances.append(causes.WHOLE_HALF)
    return allowances


def _respelled(check: str, wanted: Wanted, transcript: Transcript, respeller: Respeller) -> Transcript:
    if check in _VALUE_CHECKS:
        return respeller.returned(transcript, wanted.values)
    if check in OUTPUT_CHECKS:
        return respeller.output(transcript, "\n".join(result_lines(wanted)))
    sought = (item.text for item in wanted.sought if item.check == check and not item.regex)
    return respeller.output(transcript, plain("\n".join(sought)))
