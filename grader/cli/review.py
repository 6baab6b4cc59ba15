"""`grader review`: opening the desk in the browser."""

import threading
from pathlib import Path

import click

from grader.engine.commands.console import say, warn


@click.command(short_help="Settle reviews and give rubric points in the browser.")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, readable=False))
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: any free one]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--share", default="1/1", metavar="K/N", help="Take the Kth of N equal shares of the class.")
@click.option("--author", metavar="NAME", help="Who decides.  [default: git's user.name, or else the login]")
def review(folder: Path, port: int, no_browser: bool, share: str, author: str | None) -> None:
    """Serve the class and student pages to this machine alone, with the decisions in them, until Ctrl-C.

    It prints its address, which holds a token: whoever has that can change scores. Each decision goes at once to
    DIR/marks.jsonl, as with `grader override` and `grader mark`. No program is run.

    \b
    Examples:
      grader review reports/swamp
      grader review reports/swamp --share 2/3
    """
    import webbrowser

    from grader.classroom.desk.serving import serve
    from grader.classroom.reports.worklist import Share

    def announce(address: str) -> None:
        say(address)
        warn("The desk is open at that address. Ctrl-C closes it; every decision is saved as it is made.")
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    serve(folder, port=port, author=author, share=Share.parse(share), announce=announce, warn=warn)
    warn(f"The reports in {folder} are up to date.")
