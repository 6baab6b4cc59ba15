"""From a hand-in's files to the one program to judge, with notes on how it was chosen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.domain.evidence import Doubt
from grader.domain.finding import Finding
from grader.domain.submission import Source
from grader.judging.job import Job
from grader.judging.tryout import Tryout
from grader.languages.entry import Candidate, rank
from grader.languages.paths import squash, stem
from grader.languages.protocol import EntryPoint, Outline, Program
from grader.languages.registry import all_traits, language, traits
from grader.sandbox.isolation import Isolation


class NoProgram(Exception):
    def __init__(self, finding: Finding) -> None:
        self.finding = finding


@dataclass(frozen=True)
class Choice:
    """`cause` says why every case will fail, where the file that is judged is no program at all."""

    entry: EntryPoint
    used: tuple[Source, ...]
    outline: Outline
    notes: tuple[str, ...]
    doubts: tuple[Doubt, ...]
    cause: Finding | None = None


@dataclass(frozen=True)
class _Pick:
    candidate: Candidate
    note: str = ""
    doubt: str = ""


def choose_entry(job: Job, isolation: Isolation) -> Choice:
    ranking = rank(job.sources, job.suite.target)
    ranked = ranking.candidates
    if not ranked:
        raise NoProgram(_no_program(job))
    audition = Tryout(job, lambda entry: build(job, entry, isolation), isolation)
    remaining = _without_starters(ranked, audition, calls=bool(job.suite.target.methods))
    pick = _pick(remaining, audition)
    entry, used = pick.candidate.entry, pick.candidate.used
    starters = (one.entry.source for one in ranked if one not in remaining and one.entry.source not in used)
    notes = [f"{source.path} was passed over: it looks like the unfinished starter file." for source in starters]
    notes += filter(None, [pick.note])
    cause = None
    if entry.lacks and audition.does_nothing(entry):
        cause = Finding("nothing-to-run", f"{entry.source.path} {entry.lacks}.", file=entry.source.path)
    elif entry.lacks and not entry.guessed:
        notes.append(f"{entry.source.path} {entry.lacks}.")
    notes += _notes(job, entry, used)
    unsure = " ".join(filter(None, [pick.doubt, _untried(pick.candidate, ranking.beyond, audition)]))
    doubts = [Doubt("entry-in-doubt", unsure)] if unsure else []
    outline = language(entry.source.language).outline(used)
    ruled = any(rule.language == entry.source.language for rule in job.suite.rules)
    if outline.unread and ruled and audition.builds(entry):
        message = f"Too large or too deeply nested to check against the source rules: {_listing(outline.unread)}."
        doubts.append(Doubt("rules-unchecked", message))
    return Choice(entry, used, outline, tuple(notes), tuple(doubts), cause)


def build(job: Job, entry: EntryPoint, isolation: Isolation) -> Program:
    alike = [source for source in job.sources if source.language == entry.source.language]
    return language(entry.source.language).build(entry, alike, job.suite.target, isolation)


def _without_starters(ranked: list[Candidate], audition: Tryout, *, calls: bool) -> list[Candidate]:
    """A starter file gives way to anything that looks like the student's answer to this assignment."""

    def is_starter(one: Candidate) -> bool:
        # A method that only returns 0 is right on some example.
        if calls:
            return one.entry.unfinished
        return one.unfinished and audition.builds(one.entry) and not audition.answers(one.entry)

    if len(ranked) == 1 or not (starters := list(filter(is_starter, ranked))):
        return ranked
    others = [one for one in ranked if one not in starters and not one.entry.lacks]
    if any(calls or one.naming or audition.answers(one.entry) for one in others):
        return [one for one in ranked if one not in starters]
    return ranked


def _pick(ranked: list[Candidate], audition: Tryout) -> _Pick:
    """A better result alone never moves the choice without a doubt, or several attempts would pay."""
    first = ranked[0]
    if len(peers := [one for one in ranked if one.claim == first.claim]) > 1:
        newest = first.entry.source.upload > peers[1].entry.source.upload
        if not (newest and audition.answers(first.entry)):
            return _among_peers(peers, audition)
    rivals = [one for one in ranked[1:] if not one.entry.lacks]
    named = [one for one in ranked[1:] if one.naming > first.naming and not first.starts(one)]
    if not (rivals or named) or audition.answers(first.entry):
        return _Pick(first)
    working = [one for one in rivals if audition.answers(one.entry)]
    for one in working:
        if one.starts(first) and audition.builds(first.entry):
            return _Pick(one, f"{_shown(first)} gives no answer by itself, so {_shown(one)}, which uses it, was run.")
        if first.starts(one) and not first.naming:
            return _Pick(one, f"{_shown(first)} gives no answer, so {_shown(one)}, which it uses, was run.")
    if other := next((one for one in working if one in named), None):
        return _Pick(other, doubt=f"{_shown(first)} answers no example, so {_shown(other)} was judged in its place.")
    if working:
        reason = "its name, its place or its later upload makes it the hand-in"
        return _Pick(first, f"{_shown(working[0])} does better than {_shown(first)}, which was judged as {reason}.")
    # Where nothing works, the feedback is of most use on the file that was meant.
    return _Pick(next((one for one in named if one.entry.lacks), first))


def _among_peers(peers: list[Candidate], audition: Tryout) -> _Pick:
    broken = [one for one in peers if not audition.builds(one.entry)]
    built = [one for one in peers if one not in broken]
    if len(built) == 1:
        if not audition.answers(built[0].entry):
            return _Pick(broken[0], f"{_shown(built[0])} compiles, but answers no example.")
        if not any(map(built[0].resembles, broken)):
            return _Pick(built[0], f"Passed over, because it does not compile: {_listing([*map(_shown, broken)])}.")
    best = max(built, key=lambda one: audition.merit(one.entry), default=peers[0])
    names = _listing([_shown(one) for one in peers])
    reason = "none of them does better on the first examples" if built else "none of them compiles"
    return _Pick(best, doubt=f"The program could be any of {names}. {_shown(best)} was judged, as {reason}.")


def _untried(judged: Candidate, beyond: list[Candidate], audition: Tryout) -> str:
    """A doubt, where an entry point past the cap might have been chosen had it been tried."""
    if not beyond:
        return ""
    if audition.answers(judged.entry):
        beyond = [one for one in beyond if one.claim >= judged.claim]
    if not beyond:
        return ""
    names = _listing([_shown(one) for one in beyond])
    return f"The hand-in holds too many programs to try them all. Not tried, though it could be one of them: {names}."


def _shown(candidate: Candidate) -> str:
    path, name = candidate.entry.source.path, candidate.entry.name.rpartition(".")[2]
    return path if squash(name) in squash(stem(path)) else f"{name} in {path}"


def _notes(job: Job, entry: EntryPoint, used: Sequence[Source]) -> Iterator[str]:
    wanted, path = job.suite.target.program, entry.source.path
    is_class = traits(entry.source.language).starts_in_a_class
    package, name = "", entry.name
    if is_class:
        package, _, name = entry.name.rpartition(".")
    if name and squash(name) != squash(wanted):
        what = f"{name.replace('$', '.')} in {path}" if is_class or job.suite.target.methods else path
        yield f"The assignment asks for {wanted}; {what} was run in its place."
    if is_class and stem(path) != name.partition("$")[0]:
        yield f"{path} is not named after the class that was run, {name.partition('$')[0]}; it was built even so."
    if package:
        yield f"{path} was built in its package, {package}."
    paths = {source.path for source in used}
    if unused := [source.path for source in job.sources if source.path not in paths]:
        yield f"Left out, because the program does not use them: {_listing(unused)}."


def _no_program(job: Job) -> Finding:
    target = job.suite.target
    languages = " or ".join(name.title() for name in target.languages)
    if usable := [source for source in job.sources if source.language in target.languages]:
        present = {source.language for source in usable}
        runnable = next(one.runnable for one in all_traits() if one.name in present)
        sought = f"a method {target.methods[0]}" if target.methods else runnable
        files = _listing([source.path for source in usable])
        if not any(source.text.strip() for source in usable):
            return Finding("no-program", f"No program was found: there is no text in {files}.")
        return Finding("no-program", f"No program was found: nothing in {files} has {sought}.")
    names = [*(source.path for source in job.sources), *job.others]
    found = f"it holds only {_listing(names)}" if names else "it is empty"
    return Finding("no-program", f"The submission has no {languages} source file: {found}.")


def _listing(names: Sequence[str]) -> str:
    return ", ".join(names[:8]) + (f" and {len(names) - 8:,} more" if len(names) > 8 else "")
