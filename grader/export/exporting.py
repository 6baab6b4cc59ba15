"""From an output folder to one exported file: which kind is meant, making it, and saving it."""

from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from grader.domain.errors import InputError
from grader.export.outcome import Export
from grader.export.sheet import read_sheet
from grader.export.target import check_target, save
from grader.export.upload import upload
from grader.intake.group_file import read_groups
from grader.results.overrides.reading import OVERRIDES
from grader.results.store import RESULTS, read_results

_NOT_ROWS = (".zip", ".xml", ".xlsx", ".ods", ".json", ".html")


@dataclass(frozen=True, kw_only=True)
class ExportRequest:
    """What `grader export` is asked for. Each of the `pins` gives a hand-in's score to a student of the sheet."""

    folder: Path
    target: Path
    sheet: Path | None = None
    column: str | None = None
    out_of: Decimal | None = None
    pins: tuple[tuple[str, str], ...] = ()
    groups: Path | None = None
    zero_absent: bool = False
    include_review: bool = False


def write_export(request: ExportRequest) -> Export:
    """With a sheet it is an upload; without one, the target's suffix decides. An export of nobody is not written."""
    inputs = [request.folder / RESULTS, request.folder / OVERRIDES, request.sheet, request.groups]
    check_target(request.target, filter(None, inputs))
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
    return upload(
        read_results(request.folder),
        read_sheet(sheet),
        column_name=request.column,
        out_of=request.out_of,
        include_review=request.include_review,
        pins=request.pins,
        groups=read_groups(request.groups) if request.groups else (),
        zero_absent=request.zero_absent,
    )


def _without_sheet(request: ExportRequest) -> Export:
    if request.groups or request.zero_absent:
        raise InputError(
            "--groups and --zero-absent are for a gradebook upload, which needs the SHEET. For each member to get"
            " feedback, give --groups to `grader grade`."
        )
    make = {".zip": _feedback, ".xml": _junit}.get(request.target.suffix.lower())
    speaks_of_a_sheet = request.column is not None or request.out_of or request.pins
    if make is None or speaks_of_a_sheet:
        raise InputError(
            "A gradebook upload needs the SHEET that you downloaded: grader export DIR SHEET --to FILE. Without one,"
            " FILE must end in .zip (feedback) or .xml (JUnit), and --column, --out-of and --match do not apply."
        )
    return make(request)


def _feedback(request: ExportRequest) -> Export:
    from grader.export.feedback_zip import feedback_zip, is_feedback_zip

    target = request.target
    holds_something = target.exists() and target.stat().st_size > 0
    if holds_something and not is_feedback_zip(target):
        raise InputError(f"{target} is not an earlier export, and may be the hand-ins. Choose another name with --to.")
    return feedback_zip(read_results(request.folder), include_review=request.include_review)


def _junit(request: ExportRequest) -> Export:
    from grader.export.junit import junit

    return junit(read_results(request.folder))
