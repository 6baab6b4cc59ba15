"""`grader export`: a gradebook upload, a zip of feedback, or JUnit XML."""

import os
from decimal import Decimal
from pathlib import Path

import click

from grader.base.errors import InputError
from grader.base.text import one_line
from grader.classroom.export.exporting import ExportRequest, write_export
from grader.classroom.export.outcome import Export, WhyListed
from grader.classroom.sheets.points import read_points
from grader.engine.commands.console import say, warn

_WIDEST_DETAIL = 200


def _points(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> tuple[Decimal, ...]:
    for value in values:
        if not read_points(value):
            raise click.BadParameter(f'"{value}" is not a number of points above 0, such as 10 or 12.5.')
    return tuple(filter(None, map(read_points, values)))


@click.command(short_help="Write a gradebook upload, a zip of feedback, or JUnit XML.")
@click.argument(
    "paths", metavar="DIR... [SHEET]", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False)
)
@click.option("--to", "target", required=True, type=click.Path(path_type=Path), metavar="FILE", help="What to write.")
@click.option(
    "--column", "columns", multiple=True, metavar="NAME", help="The sheet's column for the scores, by its title or id."
)
@click.option(
    "--out-of",
    multiple=True,
    callback=_points,
    metavar="POINTS",
    help="The column's maximum, if the sheet does not say.",
)
@click.option(
    "--match",
    "pins",
    nargs=2,
    multiple=True,
    metavar="HAND-IN STUDENT",
    help="Give this hand-in's score to the student with this id, login or email. Repeat it for each member.",
)
@click.option("--groups", type=click.Path(path_type=Path), metavar="FILE", help="Who worked together.")
@click.option("--zero-absent", is_flag=True, help="Those with no hand-in wrote none of the others: give them their 0.")
@click.option("--include-review", is_flag=True, help="Also take those who are still on the review list.")
def export(
    paths: tuple[Path, ...],
    target: Path,
    columns: tuple[str, ...],
    out_of: tuple[Decimal, ...],
    pins: tuple[tuple[str, str], ...],
    groups: Path | None,
    zero_absent: bool,
    include_review: bool,
) -> None:
    """Write the file that a learning platform takes back, and list whoever is left out of it.

    DIR is the output folder of `grader grade`. SHEET is the gradebook as downloaded from Canvas, Moodle, Blackboard or
    Brightspace: FILE gets its identity columns and one grade column, scaled to that column's maximum. Several
    folders go into one upload: give --column once for each, in their order, unless their names tell the columns.

    Without a SHEET, FILE.zip gets each student's feedback, laid out for Canvas's or Moodle's bulk upload if the
    hand-ins came from there, and FILE.xml gets JUnit XML.

    \b
    Examples:
      grader export reports/swamp gradebook.csv --to upload.csv --column "Project 9"
      grader export reports/knight reports/swamp gradebook.csv --to upload.csv
      grader export reports/swamp --to feedback.zip
      grader export reports/swamp --to junit.xml
    """
    folders, sheet = paths, None
    if len(paths) > 1 and not os.path.isdir(paths[-1]):
        folders, sheet = paths[:-1], paths[-1]
    if len(folders) == 1:
        # As with any option that is given twice, the last one holds.
        columns, out_of = columns[-1:], out_of[-1:]
    request = ExportRequest(
        folders=folders,
        target=target,
        sheet=sheet,
        columns=columns,
        out_of=out_of,
        pins=pins,
        groups=groups,
        zero_absent=zero_absent,
        include_review=include_review,
    )
    made = write_export(request)
    for note in made.notes:
        warn(f"Note: {note}")
    if not made.count:
        warn(_lists(made))
        raise InputError(f"Everyone is left out, for the reasons above, so {target} was not written.")
    say(f"{_lists(made)}\nWrote {target}: {made.summary}.".lstrip())


def _lists(made: Export) -> str:
    """The students whom the export mentions, in a list for each reason."""
    lists = []
    for remark in WhyListed:
        lines = [_line(one.who, one.detail) for one in made.listed if one.remark is remark]
        if lines:
            lists.append(f"{remark.value}:\n{''.join(lines)}")
    return "\n".join(lists)


def _line(who: str, detail: str) -> str:
    detail = one_line(detail.partition("\n")[0])
    detail = detail if len(detail) <= _WIDEST_DETAIL else f"{detail[: _WIDEST_DETAIL - 3]}..."
    return f"- {one_line(who)}: {detail}\n" if detail else f"- {one_line(who)}\n"
