"""The work of `grader similar`: reading a class and any earlier terms, ranking the pairs, and saving their page."""

import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.authoring.assignment.loading import load
from grader.authoring.assignment.locate import assignment_at
from grader.authoring.model.given import all_given_sources, sources_in
from grader.base.errors import InputError, WriteFault
from grader.base.text import first_few, one_line, plural
from grader.base.values.submission import Source
from grader.base.values.supplies import STARTER_FOLDER
from grader.classroom.download.hand_ins import read_class
from grader.classroom.pages.side_by_side import similar_page
from grader.classroom.results.similarity_files import read_given, write_page
from grader.classroom.results.store import RESULTS, read_stored
from grader.classroom.similarity.by_part import rank_with_parts
from grader.classroom.similarity.ranking import RankedPairs
from grader.classroom.similarity.work import Work, works_of
from grader.engine.sandbox.permission import Warn

_GIVEN_FOLDERS = (STARTER_FOLDER, "provided")


@dataclass(frozen=True)
class Compared:
    """The ranking of the class at `path`, and the `given` code that was left out of it."""

    path: Path
    ranking: RankedPairs
    given: tuple[Source, ...]


@dataclass(frozen=True)
class _Term:
    """What one path holds: hand-ins, given code, or both. `given` is None where the path does not tell."""

    works: list[Work]
    given: tuple[Source, ...] | None


def compare_class(path: Path, past: Sequence[Path], warn: Warn) -> Compared:
    terms = [_read_term(path, warn)]
    works = list(terms[0].works)
    if not works:
        raise InputError(f"{one_line(str(path))} holds no student's source. Name an output folder, or the hand-ins.")
    for earlier in {os.path.realpath(one): one for one in past}.values():
        if os.path.realpath(earlier) == os.path.realpath(path):
            raise InputError(f"--past: {one_line(str(earlier))} is the class itself. Name an earlier term's work.")
        terms.append(_read_term(earlier, warn))
        works += [_from_the_past(work, earlier) for work in terms[-1].works]
    if all(term.given is None for term in terms):
        warn("Note: no starter files are known here. To leave them out, add --past with the assignment's folder.")
    given = tuple(dict.fromkeys(source for term in terms for source in term.given or ()))
    ranking = rank_with_parts(works, given)
    if ranking.unread:
        files = [f"{student}: {file}" for student, file in ranking.unread]
        warn(f"Warning: {plural(len(files), 'file')} could not be parsed, and went uncompared: {first_few(files)}")
    return Compared(path, ranking, given)


def save_page(compared: Compared, warn: Warn) -> Path:
    """Writes the page of pairs into the output folder, and returns its path.

    Hand-ins are never written to, so their page gets a temporary folder of its own.
    """
    page = similar_page(str(compared.path), compared.ranking, compared.given)
    if is_output_folder(compared.path):
        try:
            return write_page(compared.path, page)
        except WriteFault as fault:
            warn(f"Warning: {fault}")
    return write_page(Path(tempfile.mkdtemp(prefix="grader-similar-")), page)


def is_output_folder(path: Path) -> bool:
    return os.path.isfile(path / RESULTS)


def _read_term(path: Path, warn: Warn) -> _Term:
    """Reads an output folder, an assignment, a folder of given code, or else hand-ins."""
    if is_output_folder(path):
        return _read_output_folder(path, warn)
    file = assignment_at(path)
    if file:
        return _Term([], all_given_sources(load(file).parts))
    if path.name.lower() in _GIVEN_FOLDERS and path.is_dir():
        return _Term([], sources_in(path))
    return _read_hand_ins(path, warn)


def _read_output_folder(folder: Path, warn: Warn) -> _Term:
    grades = read_stored(folder).grades
    lost = [grade.student for grade in grades if grade.languages and grade.origin.is_a_hand_in and not grade.sources]
    if lost:
        warn(f"Warning: {folder} has lost the source of {first_few(lost)}. Grade the class again to compare them too.")
    return _Term(works_of(grades), read_given(folder))


def _read_hand_ins(path: Path, warn: Warn) -> _Term:
    hand_ins = read_class(path, programs=())
    for warning in hand_ins.warnings:
        warn(f"Warning: {warning}")
    unread = [one.student for one in hand_ins.submissions if not one.sources]
    if unread:
        warn(f"Warning: no source could be read, in {one_line(str(path))}, for {first_few(unread)}.")
    works = works_of(hand_ins.submissions)
    handed_out = [work for work in works if work.student.lower() in _GIVEN_FOLDERS]
    given = tuple(source for work in handed_out for source in work.sources)
    return _Term([work for work in works if work not in handed_out], given or None)


def _from_the_past(work: Work, path: Path) -> Work:
    """Marks work as past and puts its term before its name, since names such as "Group 1" come again every year."""
    term = path.as_posix()
    return replace(work, student=f"{term}/{work.student}", group=work.group and f"{term}/{work.group}", past=True)
