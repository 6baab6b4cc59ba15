"""Reading a class's hand-ins from a folder or an archive, and matching them to the roster if there is one."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from grader.base.errors import InputError
from grader.base.text import one_line
from grader.base.values.submission import Submission
from grader.classroom.download.layout import Download, find_class
from grader.classroom.download.resubmissions import latest_attempt
from grader.classroom.download.size_limits import class_allowance
from grader.classroom.platforms.upload import Upload
from grader.engine.hand_in.archives import open_archive
from grader.engine.hand_in.file_names import safe_name
from grader.engine.hand_in.size_limits import Refused
from grader.engine.hand_in.sources import recognise
from grader.engine.hand_in.submission import node_at
from grader.engine.hand_in.tree import Folder, Node


@dataclass(frozen=True)
class HandIns:
    """A class's submissions, and what else was learnt in reading them.

    `unassigned` holds each file that could be given to no student, with the reason. `present` has, for each student on
    the roster who handed in, the name under which an earlier run would have listed them as absent.
    """

    submissions: tuple[Submission, ...]
    unassigned: tuple[tuple[str, str], ...] = ()
    platform: str = "folder"
    warnings: tuple[str, ...] = ()
    present: frozenset[str] = frozenset()


def read_class(
    path: Path, programs: tuple[str, ...], roster: Path | None = None, groups: Path | None = None
) -> HandIns:
    """Reads every student's submission from a folder or a download.

    The names of the `programs` help to tell a folder that wraps the class from one student's folder.
    """
    if groups and not roster:
        raise InputError("--groups needs --roster, to tell who the members are. Give the gradebook as the roster.")
    hand_ins = _read_on_roster(path, programs, roster, groups) if roster else _read_download(path, programs)
    return replace(hand_ins, submissions=_named_apart(hand_ins.submissions))


def _read_download(path: Path, programs: tuple[str, ...]) -> HandIns:
    with ExitStack() as stack:
        download = find_class(_top_level(path, stack), programs, stack)
        if not download.uploads:
            raise InputError(_why_no_submissions(path, download))
        submissions = tuple(_submissions(download, programs))
    return HandIns(submissions, tuple(sorted(download.unassigned)), download.platform, download.warnings)


def _read_on_roster(path: Path, programs: tuple[str, ...], roster: Path, groups: Path | None) -> HandIns:
    from grader.classroom.people.enrolment import Enrolment
    from grader.classroom.people.group_file import read_groups
    from grader.classroom.people.roster import read_roster

    notes: list[str] = []
    people, stated = read_roster(roster, notes.append), read_groups(groups, notes.append) if groups else ()
    found = _read_download(path, programs)
    sheets = {safe_name(file.name) for file in (roster, groups) if file and file.resolve().parent == path.resolve()}
    unassigned = tuple(pair for pair in found.unassigned if pair[0] not in sheets)
    enrolled = Enrolment(list(found.submissions), people, stated, found.platform, programs).finish(unassigned)
    warnings = (*notes, *found.warnings, *enrolled.warnings)
    return HandIns(tuple(enrolled.submissions), unassigned, found.platform, warnings, enrolled.present)


def _top_level(path: Path, stack: ExitStack) -> list[Node]:
    node = node_at(path)
    try:
        if isinstance(node, Folder):
            return node.children()
        if recognise(node):
            return [node]
        return open_archive(node, class_allowance(certain=True), stack).children()
    except Refused as refused:
        raise InputError(
            f"{one_line(str(path))} {refused}. Name the platform's own download, or a folder of the submissions."
        ) from refused
    except OSError as error:
        raise InputError(f"Cannot read {one_line(str(path))}: {error.strerror}.") from error


def _why_no_submissions(path: Path, download: Download) -> str:
    found = "".join(f" {name}: {reason}." for name, reason in download.unassigned[:3])
    return (
        f"{one_line(str(path))} holds no submissions. It should hold a folder, an archive or a source file for each"
        f" student, or be a learning platform's download.{found}"
    )


def _submissions(download: Download, programs: tuple[str, ...]) -> list[Submission]:
    by_student: dict[str, list[Upload]] = defaultdict(list)
    # In the order of the download, which is the only quick one for a compressed tar.
    for upload in sorted(download.uploads, key=lambda upload: upload.item.position):
        by_student[upload.student].append(upload)
    submissions = []
    for student, uploads in by_student.items():
        submission = latest_attempt(student, uploads, programs)
        files = tuple(download.prefix + name for name in submission.origin.files)
        submissions.append(replace(submission, origin=replace(submission.origin, files=files)))
    return sorted(submissions, key=lambda submission: submission.student)


def _named_apart(submissions: Sequence[Submission]) -> tuple[Submission, ...]:
    """Sorts the submissions, and numbers the later of any two whose names differ at most in case."""
    wanted = {submission.student.casefold() for submission in submissions}
    named: dict[str, Submission] = {}
    for submission in submissions:
        name = submission.student
        if name.casefold() in named:
            numbered = (f"{submission.student}-{number}" for number in count(2))
            name = next(name for name in numbered if name.casefold() not in named and name.casefold() not in wanted)
        named[name.casefold()] = replace(submission, student=name)
    return tuple(named[key] for key in sorted(named))
