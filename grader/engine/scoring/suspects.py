"""The cases on which a class disagrees with the model. They are warned of, and change no score.

A hard case and a wrong one are both failed by many. But those who find a case hard go wrong in their own ways, and
a fair share get it right, while a wrong answer in the assignment sets the right programs against it, all alike. So a
case is suspect when more than four in five fail it, or when more than two in three give one same other answer.

A bare majority for one answer is not enough, since a question of yes or no has only one wrong answer. There, those who
give it and also fail just the same other cases must outnumber those who side with the model.

Programs that cannot be run have no say, nor have those that pass nothing, unless hardly any program passes anything.
A program that has already failed many smaller cases of a group has no say on the rest of it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader.base.text import one_line, plural, shorten
from grader.base.values.case import Case
from grader.base.values.dialect import PLAIN
from grader.base.values.misses import Miss, Misses
from grader.base.values.results import SUSPECT_CASE, ClassWarning, Results
from grader.base.values.suite import Group, Suite

_MAJORITY, _CLEAR_MAJORITY, _NEARLY_ALL = 1 / 2, 2 / 3, 4 / 5
_HARDLY_ANY = 1 / 4
_FEWEST_FAILING = 4
_MOST_WARNINGS = 5
_LONGEST_QUOTE, _LONGEST_FACTS = 160, 60


class _Vote(NamedTuple):
    miss: Miss
    all_failed: tuple[str, ...]


@dataclass(frozen=True)
class _Poll:
    """How a class did on one case.

    Of the `voters` who were judged on it, `failing` fail it, and `agreeing` of those give the `typical` answer.
    `alike` is the largest number of the agreeing whose failing cases are all the same.
    """

    case: Case
    voters: int
    failing: int
    agreeing: int
    alike: int
    typical: Miss


def suspect_cases(suites: Sequence[Suite], results: Results) -> list[ClassWarning]:
    """The warnings: one for each listed example, which has an answer of its own, and one for a group's other cases."""
    programs = _with_a_say(results)
    by_case: dict[str, list[_Vote]] = {}
    for program in programs:
        all_failed = tuple(miss.case for miss in program.first)
        for miss in program.first:
            by_case.setdefault(miss.case, []).append(_Vote(miss, all_failed))
    warnings: dict[str, ClassWarning] = {}
    for group in (group for suite in suites for group in suite.groups):
        # An exercise that few have handed in is set against those few.
        judged = [program for program in programs if group.name in program.known]
        suspects = [poll for poll in _polls(group, judged, by_case) if _is_suspect(poll, len(judged))]
        generated = [poll for poll in suspects if not poll.case.example]
        for poll in suspects:
            if poll.case.example:
                warnings.setdefault(poll.case.input.key(), _warning(poll))
            elif poll is generated[0]:
                warnings.setdefault(poll.case.input.key(), _warning(poll, generated[1:]))
    return list(warnings.values())[:_MOST_WARNINGS]


def _with_a_say(results: Results) -> list[Misses]:
    """The misses of those who count: one for each hand-in, leaving out grades kept from a run with other cases."""
    grades = (grade for grade in results.grades if not grade.origin.share_of)
    ran = [grade.misses for grade in grades if grade.misses and (grade.run or results.run).suite == results.suite]
    working = [program for program in ran if program.passes_some]
    answering = [program for program in ran if program.passes_some or any(miss.answer for miss in program.first)]
    return working if len(working) > _HARDLY_ANY * len(answering) else answering


def _polls(group: Group, programs: Sequence[Misses], by_case: dict[str, list[_Vote]]) -> Iterator[_Poll]:
    for index, case in enumerate(group.cases):
        votes = by_case.get(case.id, [])
        if len(votes) < _FEWEST_FAILING:
            continue
        voters = sum(program.known.get(group.name, 0) > index for program in programs)
        answers = Counter(miss.answer for miss, _ in votes if miss.answer)
        answer, agreeing = answers.most_common(1)[0] if answers else ("", 0)
        typical = [vote for vote in votes if vote.miss.answer == answer]
        alike = max(Counter(vote.all_failed for vote in typical).values())
        yield _Poll(case, voters, len(votes), agreeing, alike, typical[0].miss)


def _is_suspect(poll: _Poll, programs: int) -> bool:
    if poll.failing <= _HARDLY_ANY * programs:
        return False
    if poll.failing > _NEARLY_ALL * poll.voters or poll.agreeing > _CLEAR_MAJORITY * poll.voters:
        return True
    with_the_model = poll.voters - poll.failing
    return poll.agreeing > _MAJORITY * poll.voters and poll.alike > with_the_model


def _warning(poll: _Poll, others: Sequence[_Poll] = ()) -> ClassWarning:
    case = poll.case
    count = f"{poll.failing:,} of the {plural(poll.voters, 'working program')} judged on it fail it"
    if poll.agreeing > 1:
        count += f", and {poll.agreeing:,} give the same answer"
    parts = [f"The class disagrees with the model on case {case.id} ({_quoted(case.label)}): {count}."]
    answer = _models_answer(case)
    if answer:
        parts.append(f"The model's answer: {_quoted(answer)}.")
    parts.append(f"{'Theirs' if poll.agreeing > 1 else 'One of theirs'}: {poll.typical.fault}")
    if others:
        parts.append(
            f"So too on {', '.join(other.case.id for other in others[:3])}{' and more' if others[3:] else ''}."
        )
    parts.append("Check the model's answer, and that the input keeps the task's promises. No score is changed.")
    return ClassWarning(SUSPECT_CASE, " ".join(parts), case.id)


def _models_answer(case: Case) -> str:
    wanted = case.wanted
    if not wanted:
        # A solver's facts are for its own checks. Where they are long, the check's words say it better.
        facts = repr(case.expected)
        return facts if case.expected is not None and len(facts) <= _LONGEST_FACTS else ""
    answers = [PLAIN.result(value.value) for value in wanted.values]
    output = wanted.output if wanted.output is not None else "".join(turn.results for turn in wanted.turns)
    if output.strip():
        answers.append(f'"{output.strip()}"')
    answers += [f'"{sought.text}"' for sought in wanted.sought]
    if wanted.thrown:
        answers.append("it throws " + " or ".join(wanted.thrown.kinds))
    return ", ".join(answers)


def _quoted(text: str) -> str:
    return shorten(one_line(text), _LONGEST_QUOTE)
