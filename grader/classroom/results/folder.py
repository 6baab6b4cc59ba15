"""Writing the output folder, so that a command that fails part-way leaves the earlier one whole."""

import filecmp
import hashlib
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path

from grader.base.disk.engine_digest import engine_digest
from grader.base.errors import InputError, WriteFault
from grader.base.text import decode, shell_words
from grader.base.values.results import Results
from grader.classroom.reports.tables import markdown_report, scores_csv
from grader.classroom.results.journal.file import JOURNAL
from grader.classroom.results.overrides.typed_file import OVERRIDES, blank_file
from grader.classroom.results.staging import Staging
from grader.classroom.results.store import HISTORY, RESULTS, sources_name
from grader.engine.feedback.records import results_json, sources_json
from grader.engine.feedback.text import feedback

_DEVICE_NAMES = re.compile(r"(?:con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(?:\.|$)", re.IGNORECASE)
_ATTRIBUTES = ".gitattributes"
_MERGE_JOURNAL = f"{JOURNAL} merge=union\n"
_FOR_GIT = {
    _ATTRIBUTES: _MERGE_JOURNAL,
    ".gitignore": "/.cache/\n/.draft/\n/.lock\n/.written.json\n",
}
_CLASS_PAGE = "index.html"
_TABLES = {"scores.csv": scores_csv, "summary.md": markdown_report}


def feedback_name(student: str, *, apart: bool = False) -> str:
    """The path of a student's feedback file, which is safe on every file system.

    A name that had to be changed, or that is set `apart` from a similar one, gains a hash.
    """
    name = re.sub(r"[^\w .,()'-]", "_", unicodedata.normalize("NFC", student)).strip(" .-")
    name = name.encode()[:120].decode(errors="ignore")
    if apart or name != student or not name or _DEVICE_NAMES.match(name):
        name = f"{name.replace('.', '_')}_{hashlib.sha256(ascii(student).encode()).hexdigest()[:8]}"
    return f"feedback/{name}.txt"


def feedback_names(students: Iterable[str]) -> dict[str, str]:
    """The path of each student's feedback file. No two are the same, even where the file system ignores case."""
    names, taken = {}, set()
    for student in students:
        name = feedback_name(student)
        if name.upper().casefold() in taken:
            name = feedback_name(student, apart=True)
        names[student] = name
        taken.add(name.upper().casefold())
    return names


def refuse_foreign(folder: Path) -> None:
    """Refuses a folder that the grader has never written to, if a report would overwrite someone's own file there."""
    if not any(os.path.lexists(folder / name) for name in (RESULTS, OVERRIDES)):
        for name in (_CLASS_PAGE, *_TABLES):
            if os.path.lexists(folder / name):
                raise InputError(f"{folder / name} is not the grader's, and would be overwritten. Use another --out.")


def write_reports(
    results: Results,
    folder: Path,
    *,
    earlier: Iterable[str] = (),
    changes: str | None = None,
    journal: str | None = None,
) -> str | None:
    """Writes results.json, and each report that is out of date.

    `earlier` names the students that the folder held, and `journal` is new text for that file.

    With `changes`, results that are replaced go to the history with this text, and their name there is returned.
    """
    names = feedback_names(grade.student for grade in results.grades)
    gone = set(feedback_names(earlier).values()) - set(names.values())
    try:
        with Staging(folder) as staging:
            for name, text in _FOR_GIT.items():
                if not os.path.lexists(folder / name):
                    staging.record(name, staging.write([text]))
            if not os.path.lexists(folder / OVERRIDES):
                staging.record(OVERRIDES, staging.write([blank_file()]))
            if journal is not None:
                _record_journal(staging, folder, journal)
            hashes: list[str] = []
            written = staging.write(_hashed(results_json(results, names), hashes))
            kept = _record_results(staging, folder, written, changes)
            _stage_reports(staging, results, names, hashes)
            stuck = staging.commit([*gone, *map(_page_beside, gone)])
    except OSError as error:
        raise WriteFault(f"cannot write to {folder}: {error.strerror}. The earlier results are unchanged.") from error
    if stuck:
        path, fault = stuck[0]
        raise WriteFault(
            f"the scores are saved, but {path} could not be replaced: {fault.strerror}."
            f" Close it if it is open, and run: grader override {shell_words(str(folder))}"
        )
    return kept


def write_journal(folder: Path, text: str) -> None:
    """Replaces the journal alone. results.json and the reports then lag behind it until `write_reports`."""
    try:
        with Staging(folder) as staging:
            _record_journal(staging, folder, text)
            staging.commit_records()
    except OSError as error:
        raise WriteFault(f"cannot write to {folder}: {error.strerror}. The decision is not recorded.") from error


def _record_journal(staging: Staging, folder: Path, text: str) -> None:
    """Stages the journal's new text. A .gitattributes that does not say how to merge the journal gains that line."""
    if (folder / _ATTRIBUTES).is_file():
        attributes = decode((folder / _ATTRIBUTES).read_bytes())
        if JOURNAL not in attributes:
            staging.record(_ATTRIBUTES, staging.write([_MERGE_JOURNAL, attributes]))
    staging.record(JOURNAL, staging.write([text]))


def _hashed(pieces: Iterable[str], hashes: list[str]) -> Iterator[str]:
    """Passes the pieces on, and appends the hash of each to `hashes`."""
    for piece in pieces:
        hashes.append(_hash(piece))
        yield piece


def _hash(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _record_results(staging: Staging, folder: Path, written: Path, changes: str | None) -> str | None:
    """Stages results.json, unless it is unchanged. Returns the name of the old one in the history, if it goes there."""
    kept = None
    if (folder / RESULTS).exists():
        filecmp.clear_cache()
        if filecmp.cmp(written, folder / RESULTS, shallow=False):
            return None
        if changes is not None:
            starts = (path.name.partition("-")[0] for path in folder.glob(f"{HISTORY}/*"))
            numbers = (int(start) for start in starts if start.isdecimal())
            start = f"{HISTORY}/{max(numbers, default=0) + 1:03}"
            kept = f"{start}-{RESULTS}"
            staging.record(kept, staging.copy(RESULTS))
            staging.record(f"{start}-changes.txt", staging.write([changes]))
    staging.record(RESULTS, written)
    return kept


def _stage_reports(staging: Staging, results: Results, names: Mapping[str, str], hashes: list[str]) -> None:
    """Stages each report that is out of date. `hashes` are of the head of results.json, and of each grade in it."""
    from grader.classroom.pages.pages import class_page, student_page

    links = {student: _page_beside(name) for student, name in names.items()}
    for digest, grade in {grade.digest: grade for grade in results.grades if grade.sources}.items():
        staging.report(sources_name(digest), digest, partial(sources_json, grade.sources))
    for grade, own in zip(results.grades, hashes[1:], strict=False):
        alone = results.alone(grade)
        basis = _hash(engine_digest(), own, alone.assignment, alone.title, alone.run, len(grade.sources))
        staging.report(names[grade.student], basis, partial(feedback, alone, grade))
        staging.report(links[grade.student], basis, partial(student_page, alone, grade))
    basis = _hash(engine_digest(), hashes)
    for name, make_table in _TABLES.items():
        staging.report(name, basis, partial(make_table, results))
    staging.report(_CLASS_PAGE, basis, partial(class_page, results, links))


def _page_beside(feedback_file: str) -> str:
    return feedback_file.removesuffix(".txt") + ".html"
