"""The text that one student reads: the feedback file, and the answer to a self-check."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from grader.base.tables import table
from grader.base.text import one_line, points_text, printable
from grader.base.values.case import Input
from grader.base.values.cells import line_in_words
from grader.base.values.dialect import PLAIN, Dialect
from grader.base.values.finding import STYLE, UNTOUCHED, Finding
from grader.base.values.grade import FailingCase, Grade, PartResult, Problem, TierResult
from grader.base.values.results import Results
from grader.base.values.rubric import Comment
from grader.base.values.transcript import Transcript
from grader.engine.feedback.drawing import dialogue, draw, input_files, picture_of
from grader.engine.feedback.notes import notes_for_student
from grader.engine.feedback.override_wording import grader_failed, late_note, override_note, rule_text
from grader.engine.feedback.replaying import Replay, by_command, for_student, in_bundle
from grader.engine.feedback.rubric_and_lateness import deadline_notes, not_given_here, score_lines
from grader.engine.feedback.secrecy import as_told
from grader.engine.kinds.registry import kind_of

_NOT_RUN = {"compile-error": "does not compile", "no-program": "no program found", UNTOUCHED: "only the starter"}
_MOST_LINES_IN_BRIEF = 12
_ADVICE = "Advice, which costs no points"


def feedback(results: Results, grade: Grade, style: str = "plain") -> str:
    """The feedback file: one failure for each failed tier, lowest first. `style` is tabulate's, for the tiers."""
    return feedback_with_secrets(results, as_told(grade), style)


def feedback_with_secrets(results: Results, grade: Grade, style: str = "plain") -> str:
    """The same feedback for an instructor, who may see the secret cases too."""
    results = results.alone(grade)
    replay = partial(for_student, results.seed)
    lines = [one_line(results.title), f"Feedback for {one_line(grade.student)}", "", *_standing(results, grade, style)]
    first = True
    for index, tier in enumerate(grade.tiers):
        own = [problem for problem in grade.problems if problem.tier_index == index]
        has_failed = tier.judged and not tier.passed
        if own:
            body = _paragraphs(list(_explain(grade, own[0], replay)), _after_the_first(own, results.seed))
            lines += _section(_heading(grade, own[0], first=first), body)
            first = False
        elif has_failed and not first:
            lines += _section(f"For {_goal(grade, index)}", ["A failure that is shown above fails this too."])
    for problem in grade.problems:
        if problem.tier_index is None:
            lines += _section(_heading(grade, problem, first=False), _explain(grade, problem, replay))
    lines += _hint(grade)
    advisories = grade.advice
    if advisories:
        # Whoever has points to win needs no more pictures.
        shown = []
        if first:
            shown, advisories = list(_explain(grade, advisories[0], replay)), advisories[1:]
        brief = [_briefly("Wrong", problem, results.seed) for problem in advisories]
        lines += _section(_ADVICE, _paragraphs(shown, brief))
    return printable("\n".join([*lines, *_comments(grade), *_footnotes(grade)])) + "\n"


def self_check(results: Results, grade: Grade) -> str:
    """The answer to `grader check`: where the program stands, and the one thing to fix next."""
    grade = as_told(grade)
    program_alone = replace(grade, rubric=(), max_score=grade.automatic_max)
    lines = [results.title, "", *_standing(results, program_alone)]
    if grade.rubric:
        lines += ["", one_line(not_given_here(grade.rubric))]
    replay = partial(by_command, results.replays[grade.student])
    shown = [*grade.problems[:1], *(problem for problem in grade.problems[1:] if _is_always_shown(problem))]
    for i, problem in enumerate(shown):
        lines += _section(_heading(grade, problem, first=not i), _explain(grade, problem, replay))
    lines += _hint(grade)
    if not grade.problems:
        lines += ["", "Nothing to fix."]
    advice = [f"{p.example.case}: {p.findings[0].message}" for p in grade.advice if p.example and not grade.problems]
    advice += (finding.message for p in grade.advice if not p.example for finding in p.findings)
    if advice:
        lines += _section(_ADVICE, advice)
    return printable("\n".join([*lines, *_footnotes(grade)])) + "\n"


def _is_always_shown(problem: Problem) -> bool:
    """Whether it is a broken rule or a fault of style, which can be mended whatever else is wrong."""
    return bool(problem.rule) or problem.findings[0].code.startswith(STYLE)


def _hint(grade: Grade) -> list[str]:
    hints = [one_line(hint.headline) for hint in grade.hints]
    return _section("Hints" if hints[1:] else "A hint", hints) if hints else []


def judged_lines(grade: Grade, on_cases: str = "") -> Iterator[str]:
    """Which file was judged: in one line, or in one for each program of a sheet."""
    parts = grade.judged_files
    files = [f"{one_line(one.entry)} ({str(one.language).title()})" if one.entry else why_no_file(one) for one in parts]
    if len(parts) > 1:
        yield f"Judged{on_cases}:"
        yield from (f"  {one_line(part.program)}: {file}" for part, file in zip(parts, files, strict=True))
    elif parts and parts[0].entry:
        yield f"Judged: {files[0]}{on_cases}"


def why_no_file(part: PartResult) -> str:
    return "only the starter" if part.obstacle == UNTOUCHED else "no file"


def _standing(results: Results, grade: Grade, style: str = "plain") -> Iterator[str]:
    on_cases = ", on the one case" if grade.cases_run == 1 else f", on all {grade.cases_run:,} cases"
    if grade.cases_run < results.cases:
        on_cases = f", on {grade.cases_run:,} of {results.cases:,} cases"
    yield from judged_lines(grade, on_cases if grade.cases_run else "")
    yield from map(one_line, deadline_notes(grade))
    if grade.origin.late and not grade.lateness:
        when = f" ({one_line(grade.origin.submitted)})" if grade.origin.submitted else ""
        yield f"Handed in late{when}. {late_note(grade)}"
    if grade.gated and not grader_failed(grade):
        reached = grade.tier_reached
        yield f"Tier reached: {points_text(reached.points)}, {reached.title}" if reached else "Tier reached: none"
    yield (
        "Score: none yet"
        if grade.score is None
        else f"Score: {points_text(grade.score)} of {points_text(grade.max_score)}"
    )
    yield from _terms(grade)
    if grade.override:
        yield one_line(override_note(grade))
    if grade.cases_run or any(tier.judged for tier in grade.tiers):
        yield from ("", *_ladder(grade, style))


def _terms(grade: Grade) -> Iterator[str]:
    """The lines that say what the score is the sum of."""
    for term in score_lines(grade):
        remark = f". {term.remark}" if term.remark else ""
        yield one_line(f"  {term.title}: {term.points}{remark}")
        yield from (f"    {line}" for line in term.comment.splitlines())
    if grade.to_mark:
        yield "The score is not complete until the marking is."


def place_of(comment: Comment, grade: Grade) -> str:
    if comment.stale:
        return f"{comment.file}, line {comment.line} of an earlier submission"
    return f"{comment.file}, {line_in_words(comment.file, comment.line, grade.sources)}"


def _comments(grade: Grade) -> list[str]:
    lines = []
    for comment in grade.comments:
        lines += ["", one_line(f"{place_of(comment, grade)}: {comment.code}")]
        lines += _indent(f"{comment.author}: {comment.said}".splitlines())
    return _section("Comments on the source", lines[1:]) if lines else []


def _ladder(grade: Grade, style: str) -> list[str]:
    from tabulate import tabulate

    why_not_run = {one.tier_index: _NOT_RUN.get(one.findings[0].code) for one in grade.problems if not one.example}
    rows = [
        (_worth(grade, tier), tier.title, why_not_run.get(index) or _outcome(tier))
        for index, tier in enumerate(grade.tiers)
    ]
    if style != "plain":
        return table(rows, ["points", "tier" if grade.gated else "part", "result"], style).split("\n")
    return _indent(tabulate(rows, tablefmt="plain", colalign=("right",), disable_numparse=True).split("\n"))


def _worth(grade: Grade, tier: TierResult) -> str:
    return f"{points_text(tier.points)}" if grade.gated else f"{points_text(tier.earned)} of {points_text(tier.points)}"


def _outcome(tier: TierResult) -> str:
    if tier.passed:
        return "passed" if tier.counts else "passed, but counts only with the tiers before it"
    if tier.partly:
        return str(tier.partly)
    return "FAILED" if tier.judged else "not judged"


def _heading(grade: Grade, problem: Problem, *, first: bool) -> str:
    if problem.rule:
        return "A rule of the assignment is broken"
    if problem.tier_index is None:
        return "Not graded"
    if not (grade.gated or grade.cases_run or problem.program):
        return "Fix this first"
    return f"{'Fix this next, for' if first else 'For'} {_goal(grade, problem.tier_index)}"


def _goal(grade: Grade, index: int) -> str:
    tier = grade.tiers[index]
    worth = f"{points_text(tier.points)}"
    if grade.gated:
        return worth
    unit = "point" if tier.points == 1 else "points"
    return f'"{one_line(tier.title)}" ({worth} {unit})'


def _after_the_first(problems: Sequence[Problem], seed: int) -> list[str]:
    """A tier's further problems, in brief. Tests that fail with the very same words are listed under the first."""
    paragraphs: list[list[str]] = []
    by_words: dict[tuple[str, ...], list[str]] = {}
    for problem in problems:
        words, example = tuple(finding.message for finding in problem.findings), problem.example
        if words in by_words and example and not example.smallest:
            by_words[words].append(f"It fails in the same way on {_named(example, seed)}.")
        else:
            paragraphs.append([_briefly("Also wrong", problem, seed)] if paragraphs else [])
            by_words[words] = paragraphs[-1]
    return [line for paragraph in paragraphs for line in paragraph]


def _named(example: FailingCase, seed: int) -> str:
    return f"{example.case}, {example.label}" if in_bundle(seed, example) else example.label


def _briefly(wrong: str, problem: Problem, seed: int) -> str:
    example = problem.example
    if not example:
        return "\n".join(finding.message for finding in problem.findings)
    case, fault = _named(example, seed), problem.headline
    if kind_of(example.input).each_failure_is_told:
        # A course's test may need several lines to say what is wrong.
        first, *rest = problem.findings[0].message.split("\n")
        more = ["..."] if len(rest) > _MOST_LINES_IN_BRIEF else []
        fault = "\n".join([first, *_indent([*rest[:_MOST_LINES_IN_BRIEF], *more])])
    if not example.smallest:
        return f"Another fault, on {case}: {fault}"
    return f"{wrong} on {example.share}, {'namely' if example.wrong == 1 else 'such as'} {case}: {fault}"


def _paragraphs(first: list[str], second: list[str]) -> list[str]:
    """The lines of both, with a blank line between them if neither is empty."""
    if first and second:
        return [*first, "", *second]
    return first or second


def _section(heading: str, lines: Iterable[str]) -> list[str]:
    return ["", heading, "-" * len(heading), *lines]


def _explain(grade: Grade, problem: Problem, replay: Callable[[FailingCase], Replay]) -> Iterator[str]:
    if problem.rule:
        yield rule_text(problem.rule, grade)
    example = problem.example
    if not example:
        yield from (finding.message for finding in problem.findings)
        return
    yield from show_example(problem.findings, example)
    again = replay(example)
    yield from ("", again.lead, *(f"  {line}" if line else "" for line in again.lines))


def show_example(findings: Sequence[Finding], example: FailingCase) -> Iterator[str]:
    yield f"The program is wrong on {which_cases(example)}."
    yield from show_case(findings, example.input, example.transcript, example.dialect)


def which_cases(example: FailingCase) -> str:
    """What follows "wrong on": how many cases fail, and which one is shown."""
    if example.judged == 1:
        return f"{example.share}, which is {example.label}"
    # A request, such as a unit test, has no size.
    if not example.smallest or example.input.request:
        return f"{example.share}; one of them is {example.label}"
    simplest = "the simplest" if example.judged == example.total else "the simplest of those"
    return f"{example.share}; {simplest} is {example.label}"


def show_case(
    findings: Sequence[Finding], input: Input, transcript: Transcript, dialect: Dialect = PLAIN, *, whole: bool = False
) -> Iterator[str]:
    yield from (finding.message for finding in findings)
    picture = picture_of(findings)
    if picture:
        yield from ("", *_indent(draw(picture)))
    if input.files or input.stdin is not None:
        yield from ("", *_indent(input_files(input)))
    typed = " (typed answers in << >>)" if input.answers or input.player else ""
    given = kind_of(input).given(input, dialect)
    heading = f"What the program did, given {given}" if given else "What the program did"
    did = dialogue(input, transcript, dialect, whole=whole)
    # A unit test that printed nothing leaves nothing to show.
    if did:
        yield from ("", *_indent([f"{heading}{typed}:", *did]))
    elif given:
        yield from ("", f"  The program was given {given}.")


def _footnotes(grade: Grade) -> list[str]:
    notes = [f"- {one_line(note)}" for note in notes_for_student(grade)]
    return _section("Notes", notes) if notes else []


def _indent(lines: Iterable[str]) -> list[str]:
    return [f"  {line}".rstrip() for line in lines]
