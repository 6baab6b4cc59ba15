"""Storing a run in an output folder: the checks before it, merging with earlier results, and saying who moved.

A first run is the same, with no earlier results.
"""

import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from grader.base.errors import InputError
from grader.base.tables import table
from grader.base.text import first_few, one_line, plural
from grader.base.values.results import Results
from grader.base.values.submission import Origin, Source, Submission
from grader.base.values.suite import Suite
from grader.classroom.people.class_names import member_rows
from grader.classroom.reports.untimed import untimed_warnings
from grader.classroom.results import merging
from grader.classroom.results.folder import refuse_foreign, write_reports
from grader.classroom.results.journal.entries import Entry
from grader.classroom.results.journal.file import read_entries
from grader.classroom.results.marks.applying import unused
from grader.classroom.results.moves import Move, moves
from grader.classroom.results.overrides.applying import apply, by_student, check_range
from grader.classroom.results.overrides.decisions import Decision, standing_decisions
from grader.classroom.results.store import RESULTS, Damaged, read_overrides, read_stored, with_decisions
from grader.classroom.similarity.identical import identical_warnings
from grader.classroom.similarity.work import works_of
from grader.engine.scoring.suspects import suspect_cases

_HEAD_BYTES = 4096
_SEED = re.compile(rb'\{[^\n]*?, "seed": (-?\d+), "isolation"')


@dataclass(frozen=True)
class Regraded:
    """The outcome of a run. `account` tells the user what became of the earlier results.

    The run is `complete` when everyone has a score, and no earlier one had to stand in for a failure.
    """

    results: Results
    account: str
    complete: bool


def earlier_seed(folder: Path, default: int) -> int:
    """The seed of the folder's results, which a regrade keeps: the default one makes the cases that students have.

    It stands at the start of results.json, so it is found without reading the class, even in a file that is cut short.
    """
    if not os.path.isfile(folder / RESULTS):
        return default
    with suppress(OSError), (folder / RESULTS).open("rb") as stream:
        found = _SEED.match(stream.read(_HEAD_BYTES))
        if found:
            return int(found[1])
    try:
        return read_stored(folder).seed
    except Damaged:
        return default


class Regrade:
    """One run into an output folder: make it, grade its `submissions`, and call `finish`.

    It is made before any program runs, so that a wrong folder or a wrong overrides file is refused at once.

    `submissions` are those to judge: the students named in `only`, or else all who were handed in. `present`
    names the rows of absent students that an earlier run may have made, and that these hand-ins prove wrong.
    """

    def __init__(
        self,
        folder: Path,
        handed_in: Sequence[Submission],
        *,
        assignment: str,
        title: str,
        max_score: float,
        rubric_points: float = 0,
        only: Collection[str] = (),
        drop_missing: bool = False,
        present: Collection[str] = (),
    ) -> None:
        self._folder = folder
        self.warnings: list[str] = []
        asked_for = [one for one in handed_in if one.student in only or not only]
        new = {one.student: one.origin for one in asked_for}
        self._old = self._read_old(assignment, title, partial=bool(only))
        old = self._old.origins if self._old else {}
        decisions = standing_decisions(read_overrides(folder, self._old), read_entries(folder, self._old))
        members = _members(old, new)
        overridden = by_student(decisions, {*old, *new, *members})
        successors = merging.successors(old, new)

        # The earlier grades that stay as they are, and the new rows that would only repeat one of those.
        self._kept: list[str] = []
        skipped: set[str] = set()
        if self._old and not drop_missing:
            turned_up = set() if only else {name for name in present if name in old and not old[name].attempts}
            replaced = {*merging.placeholders(old, new), *turned_up, *successors} - overridden.keys()
            self._kept = [name for name in merging.missing(old, new) if name not in replaced]
            skipped = {*self._kept, *(merging.placeholders(new, old) - overridden.keys())}
        self._missing = [name for name in self._kept if (name in only or not only) and name not in members]

        self.submissions = [one for one in asked_for if one.student not in skipped]
        for name in successors.keys() & overridden.keys():
            self._warn_of_override(earlier_name=name, student=successors[name])
        automatic_max = round(max_score - rubric_points, 6)
        for name, own in overridden.items():
            if name in self._kept:
                continue
            if name not in new and name not in members:
                advice = "Remove the override first, or leave out --drop-missing."
                raise InputError(f"{one_line(name)} has an override, and would be dropped. {advice}")
            check_range(own, max_score, max_score if name in members else automatic_max)

    def _warn_of_override(self, earlier_name: str, student: str) -> None:
        """Puts a hand-in that has a new name on the review list, since its override has stayed with the old name."""
        doubt = f"This was graded before as {earlier_name}, which has an override. "
        doubt += "Enter it again here, and remove it there."
        for at, submission in enumerate(self.submissions):
            if submission.student == student:
                self.submissions[at] = replace(submission, doubts=(*submission.doubts, doubt))

    def _read_old(self, assignment: str, title: str, *, partial: bool) -> Results | None:
        """The folder's earlier results, if any. Damaged ones count as none, unless the run is `partial`."""
        refuse_foreign(self._folder)
        if not os.path.lexists(self._folder / RESULTS):
            return None
        try:
            old = read_stored(self._folder)
        except Damaged:
            if partial:
                raise
            self.warnings.append(
                f"{self._folder / RESULTS} is damaged. It goes to the history, and is written afresh."
                " If the class has a private seed, give it again with --seed."
            )
            return None
        if old.assignment != assignment:
            holds = one_line(f'{self._folder} holds the results of "{old.assignment}", not of "{assignment}".')
            if old.title != title:
                raise InputError(f"{holds} Choose another folder with --out, or move that one away.")
            self.warnings.append(f"{holds} The titles are the same, so this counts as a regrade.")
        return old

    def finish(self, new: Results, suites: Sequence[Suite] = (), given: Sequence[Source] = ()) -> Regraded:
        """Merges the new grades with the earlier ones, applies the decisions, and writes the folder.

        The decisions are read again, since someone may have edited them during the run.

        Given the `suites`, it warns of suspect cases, and of hand-ins that are identical but for the `given` files.
        That takes the whole class, of which `new` may be only a part.
        """
        old, folder = self._old, self._folder
        typed, entries = read_overrides(folder, old), read_entries(folder, old)
        if not old:
            results = _final(_with_warnings(new, suites, given), typed, entries)
            write_reports(results, folder, changes="The results before this run were damaged.\n")
            return Regraded(results, "", _all_scored(results))
        failed = merging.failures(old, new)
        # An entry that was typed since the last run is about the grade that its author could see.
        members = {*member_rows(old.origins), *member_rows(new.origins)}
        own = by_student(standing_decisions(typed, entries), {*old.origins, *new.origins, *members})
        seen = replace(old, grades=tuple(apply(grade, own.get(grade.student, ())) for grade in old.grades))
        merged = _with_warnings(merging.merge(seen, new, {*self._kept, *failed}), suites, given)
        unassigned = {*new.unassigned, *(old.unassigned if self._missing else ())}
        results = replace(_final(merged, typed, entries), unassigned=tuple(sorted(unassigned)))
        lost = sorted({*unused(results, entries)} - {*unused(old, entries)})
        account = "".join(f"\n{part}\n" for part in self._account(moves(old, results), failed, lost))
        in_history = write_reports(results, folder, earlier=old.origins, changes=account.lstrip())
        if in_history:
            account += f"\nThe previous results are in {folder / in_history}\n"
        return Regraded(results, account, _all_scored(results) and not failed)

    def _account(self, moved: list[Move], failed: dict[str, str], lost: list[tuple[str, str]]) -> Iterator[str]:
        """The paragraphs that tell the user what the run changed."""
        if moved:
            rows = [(move.student, move.before, move.after, move.why) for move in moved]
            yield "Moved since the last run:\n" + table(rows, ["student", "from", "to", "why"], "simple")
        else:
            yield "Nobody moved since the last run."
        if failed:
            students: dict[str, list[str]] = {}
            for student, why in failed.items():
                students.setdefault(why, []).append(student)
            lines = (f"- {first_few(names)}: {one_line(why)}" for why, names in students.items())
            heading = f"This run failed for {plural(len(failed), 'student')}. The earlier scores stand:"
            yield "\n".join([heading, *lines])
        if lost:
            given = first_few(f"{student} ({what})" for student, what in lost)
            yield f"No longer counted, since the student or the item is gone or has a new name: {given}"
        if self._missing:
            yield f"Not in these hand-ins, so kept as before (--drop-missing drops them): {first_few(self._missing)}"


def _members(old: Mapping[str, Origin], new: Mapping[str, Origin]) -> Collection[str]:
    """The names of all groups' members. A regrade that is not told of a group keeps its earlier members."""
    regrouped = {name for name, origin in new.items() if origin.members is not None}
    unchanged = {name: origin for name, origin in old.items() if name not in regrouped and origin.members}
    return member_rows({**new, **unchanged}).keys()


def _with_warnings(results: Results, suites: Sequence[Suite], given: Sequence[Source]) -> Results:
    if not suites:
        return results
    identical = identical_warnings(works_of(results.grades), given)
    return replace(results, warnings=(*suspect_cases(suites, results), *identical, *results.warnings))


def _final(results: Results, typed: Sequence[Decision], entries: Sequence[Entry]) -> Results:
    final = with_decisions(results, typed, entries)
    return replace(final, warnings=(*final.warnings, *untimed_warnings(final)))


def _all_scored(results: Results) -> bool:
    return all(grade.score is not None for grade in results.grades)
