"""`grader similar`: the pairs of hand-ins that are most alike."""

import json
from pathlib import Path

import click

from grader.engine.commands.console import say, warn

_PATH = click.Path(path_type=Path, readable=False)


@click.command(short_help="Rank the pairs of hand-ins that are most alike.")
@click.argument("path", type=_PATH)
@click.option("--past", multiple=True, type=_PATH, metavar="PATH", help="An earlier term's work. May be repeated.")
@click.option("--json", "as_json", is_flag=True, help="Print the pairs as JSON.")
def similar(path: Path, past: tuple[Path, ...], as_json: bool) -> None:
    """Rank pairs of hand-ins by what they share and the rest of the class does not, and show them side by side.

    PATH is an output folder, or hand-ins as `grader grade` takes them. An output folder knows its starter files and
    its groups. With hand-ins, give the assignment's folder as a --past to leave its starter files out. Nothing is run
    and no score changes. Likeness is no proof of copying.

    \b
    Examples:
      grader similar reports/swamp
      grader similar download.zip --past last-year.zip --past cases/swamp
    """
    from grader.classroom.reports.pairs import pairs_record, pairs_text
    from grader.classroom.similar import compare_class, is_output_folder, save_page

    compared = compare_class(path, past, warn)
    if as_json:
        say(json.dumps(pairs_record(compared.ranking)))
    else:
        say(pairs_text(compared.ranking))
    if is_output_folder(path) or not as_json:
        warn(f"To read the pairs side by side, open {save_page(compared, warn)}")
