"""Reading a class, or one submission, from wherever it lies."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from grader.domain.errors import InputError
from grader.domain.submission import Origin, Submission
from grader.domain.text import one_line
from grader.intake.archives import open_archive
from grader.intake.collecting import Ranked, collect
from grader.intake.data import named_beside
from grader.intake.download import Download, find_class
from grader.intake.file_names import safe_name, stem
from grader.intake.platforms.upload import Upload
from grader.intake.resubmissions import latest_attempt
from grader.intake.size_limits import Refused, class_allowance
from grader.intake.sources import needed_by, recognise
from grader.intake.tree import File, Folder, Link, Node, named_node


@dataclass(frozen=True)
class HandIns:
    """`unassigned` holds each file that could be given to no student, with the reason.

    `present` names those on the roster who have a hand-in, as a run that took them for absent named them.
    """

    submissions: tuple[Submission, ...]
    unassigned: tuple[tuple[str, str], ...] = ()
    platform: str = "folder"
    warnings: tuple[str, ...] = ()
    present: frozenset[str] = frozenset()


def read_class(
    path: Path, programs: tuple[str, ...], roster: Path | None = None, groups: Path | None = None
) -> HandIns:
    """Every student's submission in a folder or a download. The `programs` help to tell a wrapper from a student."""
    if groups and not roster:
        raise InputError("--groups needs --roster, to tell who the members are. Give the gradebook as the roster.")
    hand_ins = _read_on_roster(path, programs, roster, groups) if roster else _read_download(path, programs)
    return replace(hand_ins, submissions=_named_apart(hand_ins.submissions))


def _read_download(path: Path, programs: tuple[str, ...]) -> HandIns:
    with ExitStack() as stack:
        download = find_class(_top_level(path, stack), programs, stack)
        if not download.uploads:
            raise InputError(_nobody(path, download))
        submissions = tuple(_submissions(download, programs))
    return HandIns(submissions, tuple(sorted(download.unassigned)), download.platform, download.warnings)


def _read_on_roster(path: Path, programs: tuple[str, ...], roster: Path, groups: Path | None) -> HandIns:
    from grader.intake.enrolment import Enrolment
    from grader.intake.group_file import read_groups
    from grader.intake.roster import read_roster

    people, stated = read_roster(roster), read_groups(groups) if groups else ()
    found = _read_download(path, programs)
    sheets = {safe_name(file.name) for file in (roster, groups) if file and file.resolve().parent == path.resolve()}
    unassigned = tuple(pair for pair in found.unassigned if pair[0] not in sheets)
    enrolled = Enrolment(list(found.submissions), people, stated, found.platform, programs).finish(unassigned)
    warnings = found.warnings + enrolled.warnings
    return HandIns(tuple(enrolled.submissions), unassigned, found.platform, warnings, enrolled.present)


def read_submission(path: Path) -> Submission:
    """One folder, archive or source file. A source file brings along the files beside it that it needs."""
    node = _named(path)

    def contents() -> Iterable[Ranked]:
        if isinstance(node, Folder):
            return ((child, 0) for child in node.scan())
        if not recognise(node):
            return [(node, 0)]
        beside = _beside(path)
        needed = needed_by(node, [one for one in beside if isinstance(one, File)])
        program = [(node, 1), *((sibling, 0) for sibling in needed)]
        data = named_beside(collect("", lambda: program).sources, [one for one in beside if one.name != node.name])
        return [*program, *((one, 0) for one in data)]

    student = node.name if isinstance(node, Folder) else stem(node.name)
    return replace(collect(student, contents), origin=Origin(files=(node.name,)))


def _beside(path: Path) -> list[Node]:
    try:
        folder = named_node(path.resolve().parent)
        return folder.children() if isinstance(folder, Folder) else []
    except PermissionError:
        return []


def _named(path: Path) -> File | Folder:
    shown = one_line(str(path))
    try:
        node = named_node(path)
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(f"{shown} does not exist. Name a folder, an archive or a source file.") from None
    except (OSError, RuntimeError, ValueError) as error:
        raise InputError(f"Cannot read {shown}: {getattr(error, 'strerror', error)}.") from error
    if isinstance(node, Link):
        raise InputError(f"{shown} is a device or a pipe. Name a folder, an archive or a source file.")
    return node


def _top_level(path: Path, stack: ExitStack) -> list[Node]:
    node = _named(path)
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


def _nobody(path: Path, download: Download) -> str:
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
    """Number the later of any two students whose names differ at most in case, and sort them all."""
    wanted = {submission.student.casefold() for submission in submissions}
    named: dict[str, Submission] = {}
    for submission in submissions:
        name = submission.student
        if name.casefold() in named:
            numbered = (f"{submission.student}-{number}" for number in count(2))
            name = next(name for name in numbered if name.casefold() not in named and name.casefold() not in wanted)
        named[name.casefold()] = replace(submission, student=name)
    return tuple(named[key] for key in sorted(named))
