"""Carrying out an export: telling which kind of file is meant, making it, and saving it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path
from typing import TypeVar

from grader.base.errors import InputError
from grader.base.values.results import Results
from grader.classroom.export.column_scores import column_scores
from grader.classroom.export.gradebook_upload import joined
from grader.classroom.export.outcome import Export
from grader.classroom.export.sheet import read_sheet
from grader.classroom.export.target import check_target, save
from grader.classroom.people.group_file import read_groups
from grader.classroom.results.overrides.decisions import name_key
from grader.classroom.results.store import RECORDS, read_results

_Value = TypeVar("_Value")
_NOT_ROWS = (".zip", ".xml", ".xlsx", ".ods", ".json", ".html")


@dataclass(frozen=True, kw_only=True)
class ExportRequest:
    """What `grader export` is asked for. Each of the `pins` gives a hand-in's score to a student of the sheet."""

    folders: tuple[Path, ...]
    target: Path
    sheet: Path | None = None
    columns: tuple[str, ...] = ()
    out_of: tuple[Decimal, ...] = ()
    pins: tuple[tuple[str, str], ...] = ()
    groups: Path | None = None
    zero_absent: bool = False
    include_review: bool = False


def write_export(request: ExportRequest) -> Export:
    """Makes the export and saves it, unless everyone is left out of it.

    With a sheet it is a gradebook upload. Without one, the target's suffix says what it is.
    """
    records = [folder / name for folder in request.folders for name in RECORDS]
    check_target(request.target, filter(None, [*records, request.sheet, request.groups]))
    made = _upload(request, request.sheet) if request.sheet else _without_sheet(request)
    if made.count:
        save(request.target, made.data)
    return made


def _upload(request: ExportRequest, sheet: Path) -> Export:
    if request.target.suffix.lower() in _NOT_ROWS:
        raise InputError(
            f"With a SHEET, the upload is rows of text, which {request.target} does not suit. Name a .csv file, or"
            " leave out the SHEET for feedback (.zip) or JUnit XML (.xml)."
        )
    count = len(request.folders)
    if len({os.path.realpath(folder) for folder in request.folders}) < count:
        raise InputError("An output folder is named twice. Name each once.")
    if len(request.columns) not in (0, 1, count) or len(request.out_of) not in (0, 1, count):
        raise InputError(f"Give --column and --out-of once for all the folders, or {count} times, in their order.")
    notes: list[str] = []
    classes, table = [read_results(folder) for folder in request.folders], read_sheet(sheet, notes.append)
    groups = read_groups(request.groups, notes.append) if request.groups else ()
    parts = [
        column_scores(
            results,
            table,
            source=str(request.folders[at]),
            column_name=_for_folder(request.columns, at),
            out_of=_for_folder(request.out_of, at),
            include_review=request.include_review,
            pins=_pins_for(results, classes, request.pins),
            groups=groups,
            zero_absent=request.zero_absent,
        )
        for at, results in enumerate(classes)
    ]
    return replace(joined(table, parts), notes=tuple(notes))


def _for_folder(values: Sequence[_Value], at: int) -> _Value | None:
    """An option's value for the folder with this index. An option that is given once is for every folder."""
    return values[at % len(values)] if values else None


def _pins_for(results: Results, classes: Sequence[Results], pins: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """The --match pairs that apply to one folder: those whose hand-in it has.

    A pair whose hand-in is in no folder is kept too, so that the matching refuses it.
    """
    own = {name_key(grade.student) for grade in results.grades}
    anywhere = {name_key(grade.student) for other in classes for grade in other.grades}
    return [pin for pin in pins if name_key(pin[0]) in own or name_key(pin[0]) not in anywhere]


def _without_sheet(request: ExportRequest) -> Export:
    if request.groups or request.zero_absent:
        raise InputError(
            "--groups and --zero-absent are for a gradebook upload, which needs the SHEET. For each member to get"
            " feedback, give --groups to `grader grade`."
        )
    make = {".zip": _feedback, ".xml": _junit}.get(request.target.suffix.lower())
    speaks_of_a_sheet = request.columns or request.out_of or request.pins
    if make is None or speaks_of_a_sheet:
        raise InputError(
            "A gradebook upload needs the SHEET that you downloaded: grader export DIR SHEET --to FILE. Without one,"
            " FILE must end in .zip (feedback) or .xml (JUnit), and --column, --out-of and --match do not apply."
        )
    if request.folders[1:]:
        raise InputError("Feedback and JUnit XML are for one output folder. Export each to a file of its own.")
    return make(request)


def _feedback(request: ExportRequest) -> Export:
    from grader.classroom.export.feedback_zip import feedback_zip, is_feedback_zip

    target = request.target
    holds_something = target.exists() and target.stat().st_size > 0
    if holds_something and not is_feedback_zip(target):
        raise InputError(f"{target} is not an earlier export, and may be the hand-ins. Choose another name with --to.")
    return feedback_zip(read_results(request.folders[0]), include_review=request.include_review)


def _junit(request: ExportRequest) -> Export:
    from grader.classroom.export.junit_xml import junit

    return junit(read_results(request.folders[0]))
