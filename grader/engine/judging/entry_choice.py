"""Choosing the one program to judge, among all that a hand-in holds.

candidates.py ranks the entry points by their names, places and times of upload. Most hand-ins have one, and
it is taken. Where there are more, they are run on a few examples, but only to tell a real attempt from a starter file,
a helper or a stray: if the best score won, handing in several attempts would pay.

Say that the assignment asks for Adder, and the hand-in holds Adder.java and Main.java. Adder ranks first, and is
judged if it answers an example. If it does not, and Main does so by using Adder, then Main is judged, with a note. If
Main is a separate program, Adder is judged all the same, and a note says that Main does better.
"""

from dataclasses import dataclass

from grader.base.values.evidence import Doubt
from grader.base.values.finding import Finding
from grader.base.values.submission import Source
from grader.engine.judging.assembly import Assembly, lent_note
from grader.engine.judging.candidates import Candidate, rank
from grader.engine.judging.choice_notes import departures, listed, why_no_program
from grader.engine.judging.data_files import lent_data
from grader.engine.judging.example_runs import ExampleRuns
from grader.engine.judging.job import Job
from grader.engine.judging.stand_ins import may_be_judged, why_a_stand_in
from grader.engine.kinds.registry import kind_named
from grader.engine.languages.protocol import EntryPoint, Outline, language
from grader.engine.languages.source_paths import squash, stem
from grader.engine.sandbox.isolation import Isolation


class NoProgram(Exception):
    """The hand-in has no program to judge.

    `doubt` says why a person should look, if some file might be it after all.
    """

    def __init__(self, finding: Finding, doubt: str = "") -> None:
        self.finding, self.doubt = finding, doubt


@dataclass(frozen=True)
class Choice:
    """The entry point to judge, the files that it uses, and what to say of how it was chosen.

    `cause` says why every case will fail, where the file that is judged is no program at all.
    """

    entry: EntryPoint
    used: tuple[Source, ...]
    outline: Outline
    notes: tuple[str, ...]
    doubts: tuple[Doubt, ...]
    cause: Finding | None = None


@dataclass(frozen=True)
class _Pick:
    """The candidate that is chosen, with a note for the student or a doubt for the instructor."""

    candidate: Candidate
    note: str = ""
    doubt: str = ""


def choose_entry(job: Job, isolation: Isolation) -> Choice:
    """Chooses the entry point to judge. Raises NoProgram when the hand-in has none."""
    assembly = job.assembly
    target = job.suite.target
    shortlist = rank(assembly.sources, target, lambda entry: may_be_judged(entry, target) and assembly.allows(entry))
    ranked = shortlist.candidates
    if not ranked:
        raise NoProgram(why_no_program(job))
    examples = ExampleRuns(job, isolation)
    _refuse_a_blind_choice(job, ranked, examples)
    ranked = _own_work_first(ranked, assembly, examples)
    remaining = _without_starters(ranked, examples, calls=kind_named(target.kind).calls_in)
    pick = _pick(remaining, examples)
    entry, used = pick.candidate.entry, pick.candidate.used

    starters = (one.entry.source for one in ranked if one not in remaining and one.entry.source not in used)
    notes = [f"{source.path} was passed over: it looks like the unfinished starter file." for source in starters]
    notes += filter(None, [pick.note])
    cause = None
    if entry.lacks and examples.does_nothing(entry):
        cause = Finding("nothing-to-run", f"{entry.source.path} {entry.lacks}.", file=entry.source.path)
    elif entry.lacks and not entry.guessed:
        notes.append(f"{entry.source.path} {entry.lacks}.")
    outline = language(entry.source.language).outline(used)
    notes += departures(job, entry, used)
    notes += (lent_note(file.path) for file in lent_data(job.data, outline, job.suite))

    doubts = []
    unsure = " ".join(filter(None, [pick.doubt, _untried(pick.candidate, shortlist.beyond, examples)]))
    if unsure:
        doubts.append(Doubt("entry-in-doubt", unsure))
    has_rules = any(rule.language == entry.source.language for rule in job.suite.rules)
    escapes_the_rules = has_rules and outline.unread and examples.builds(entry)
    if escapes_the_rules:
        message = f"Too large or too deeply nested to check against the source rules: {listed(outline.unread)}."
        doubts.append(Doubt("rules-unchecked", message))
    return Choice(entry, used, outline, tuple(notes), tuple(doubts), cause)


def _refuse_a_blind_choice(job: Job, ranked: list[Candidate], examples: ExampleRuns) -> None:
    """Raises NoProgram if there are several candidates for one exercise of a sheet, and nothing speaks for any.

    Other work often lies beside an exercise that was left out, and feedback on any of it would be untrue.
    """
    target = job.suite.target
    are_stand_ins = all(why_a_stand_in(job, one.entry, one.used) for one in ranked)
    if (
        target.other_programs
        and len(ranked) > 1
        and are_stand_ins
        and not any(examples.answers(one.entry) for one in ranked)
    ):
        others = listed([_shown(one) for one in ranked])
        problem = (
            f"No program was found for {target.program}. None of these has that name or answers an example: {others}."
        )
        raise NoProgram(
            Finding("no-program", problem), doubt=f"No file was judged for {target.program}, though others might be it."
        )


def _own_work_first(ranked: list[Candidate], assembly: Assembly, examples: ExampleRuns) -> list[Candidate]:
    """Drops each lent starter file that does no better than the student's own files.

    A starter file that was not handed in may be the one that the student renamed.
    """
    lent = [one for one in ranked if one.entry.source in assembly.lent]
    rivals = [one for one in ranked if one not in lent and not one.entry.lacks]
    if not (lent and rivals):
        return ranked
    best = max(examples.merit(one.entry) for one in rivals)
    return [one for one in ranked if one not in lent or examples.merit(one.entry) > best]


def _without_starters(ranked: list[Candidate], examples: ExampleRuns, *, calls: bool) -> list[Candidate]:
    """Drops the unfinished starter files, if anything else looks like the student's answer to this assignment."""

    def is_starter(one: Candidate) -> bool:
        # A method that only returns 0 is right on some example.
        if calls:
            return one.entry.unfinished
        return one.unfinished and examples.builds(one.entry) and not examples.answers(one.entry)

    if len(ranked) == 1:
        return ranked
    starters = list(filter(is_starter, ranked))
    if not starters:
        return ranked
    others = [one for one in ranked if one not in starters and not one.entry.lacks]
    if any(calls or one.naming or examples.answers(one.entry) for one in others):
        return [one for one in ranked if one not in starters]
    return ranked


def _pick(ranked: list[Candidate], examples: ExampleRuns) -> _Pick:
    """Picks the first in rank, unless it answers no example and another has a claim beyond doing better."""
    first = ranked[0]
    peers = [one for one in ranked if one.claim == first.claim]
    if len(peers) > 1:
        newest = first.entry.source.upload > peers[1].entry.source.upload
        if not (newest and examples.answers(first.entry)):
            return _among_peers(peers, examples)
    rivals = [one for one in ranked[1:] if not one.entry.lacks]
    better_named = [one for one in ranked[1:] if one.naming > first.naming and not first.starts(one)]
    if not (rivals or better_named) or examples.answers(first.entry):
        return _Pick(first)
    working = [one for one in rivals if examples.answers(one.entry)]
    for one in working:
        if one.starts(first) and examples.builds(first.entry):
            return _Pick(one, f"{_shown(first)} gives no answer by itself, so {_shown(one)}, which uses it, was run.")
        if first.starts(one) and not first.naming:
            return _Pick(one, f"{_shown(first)} gives no answer, so {_shown(one)}, which it uses, was run.")
    other = next((one for one in working if one in better_named), None)
    if other:
        return _Pick(other, doubt=f"{_shown(first)} answers no example, so {_shown(other)} was judged in its place.")
    if working:
        reason = "its name, its place or its later upload makes it the hand-in"
        return _Pick(first, f"{_shown(working[0])} does better than {_shown(first)}, which was judged as {reason}.")
    # Where nothing works, the feedback is of most use on the file that was meant.
    return _Pick(next((one for one in better_named if one.entry.lacks), first))


def _among_peers(peers: list[Candidate], examples: ExampleRuns) -> _Pick:
    """Picks among candidates that rank alike. Unless only one of them can be meant, the choice comes with a doubt."""
    broken = [one for one in peers if not examples.builds(one.entry)]
    built = [one for one in peers if one not in broken]
    if len(built) == 1:
        if not examples.answers(built[0].entry):
            return _Pick(broken[0], f"{_shown(built[0])} compiles, but answers no example.")
        if not any(map(built[0].resembles, broken)):
            return _Pick(built[0], f"Passed over, because it does not compile: {listed([*map(_shown, broken)])}.")
    best = max(built, key=lambda one: examples.merit(one.entry), default=peers[0])
    names = listed([_shown(one) for one in peers])
    reason = "none of them does better on the first examples" if built else "none of them compiles"
    return _Pick(best, doubt=f"The program could be any of {names}. {_shown(best)} was judged, as {reason}.")


def _untried(judged: Candidate, beyond: list[Candidate], examples: ExampleRuns) -> str:
    """The message of a doubt, if an entry point that was never tried might have been chosen. Otherwise it is empty."""
    if not beyond:
        return ""
    if examples.answers(judged.entry):
        beyond = [one for one in beyond if one.claim >= judged.claim]
    if not beyond:
        return ""
    names = listed([_shown(one) for one in beyond])
    return f"The hand-in holds too many programs to try them all. Not tried, though it could be one of them: {names}."


def _shown(candidate: Candidate) -> str:
    path, name = candidate.entry.source.path, candidate.entry.name.rpartition(".")[2]
    return path if squash(name) in squash(stem(path)) else f"{name} in {path}"
