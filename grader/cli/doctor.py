"""`grader doctor`: what this machine has and lacks."""

import platform
import sys
from importlib.util import find_spec

import click
from tabulate import tabulate

from grader.authoring.assignment.locate import available
from grader.base.errors import GraderFault
from grader.base.version import __version__
from grader.engine.commands.console import say
from grader.engine.judging.selftest import self_test
from grader.engine.kinds.registry import KINDS as CASE_KINDS
from grader.engine.kinds.registry import kind_named
from grader.engine.languages.protocol import language
from grader.engine.languages.registry import NAMES
from grader.engine.sandbox.isolation import Isolation, on_pipes
from grader.engine.sandbox.probing import KINDS, NoSandbox, choose, flaw
from grader.engine.workers.machine import machine_size


@click.command(short_help="Say what this machine has and lacks.")
def doctor() -> None:
    """Say what this machine has and lacks, and how to mend it. Exits 0 when it can grade safely in every language.

    \b
    Example:
      grader doctor
    """
    rows = [("grader", "ok", f"{__version__} on {platform.system()} {platform.release()}")]
    try:
        isolation = choose()
        rows.append(("isolation", "ok", f"{isolation.kind}, tried with a test program"))
        rows += [(f"  {kind}", "no", str(flaw(kind))) for kind in KINDS if flaw(kind)]
    except NoSandbox as lack:
        isolation = Isolation("none")
        rows.append(("isolation", "MISSING", f"`check` goes ahead, but `grade` will refuse: {lack}"))
    for name in NAMES:
        try:
            home = language(name).home()
            where = f" in {home}" if home else ""
            rows.append((name, "ok", f"{self_test(name, isolation)}{where}; a test program builds and runs"))
        except GraderFault as fault:
            rows.append((name, "MISSING", str(fault)))
    for name in NAMES:
        rows += [(label, "ok", description) for label, description in language(name).other_toolchains()]
    rows += _tool_rows()
    if not on_pipes():
        rows.append(("workers", "ok", str(machine_size())))
    cluster = ("ok", "dask.distributed") if find_spec("distributed") else ("no", "optional: pip install '.[cluster]'")
    rows += [("cluster", *cluster), ("assignments", "ok", ", ".join(path.parent.name for path in available()))]
    say(tabulate(rows, tablefmt="plain", disable_numparse=True))
    sys.exit(any(state == "MISSING" for _, state, _ in rows))


def _tool_rows() -> list[tuple[str, str, str]]:
    """A row for each optional tool, which only some kinds of case need."""
    rows = []
    recipes = (kind_named(kind).recipe(name) for kind in CASE_KINDS for name in NAMES)
    for tool, find in {tool: find for recipe in recipes for tool, find in recipe.tools().items()}.items():
        try:
            rows.append((tool, "ok", find()))
        except GraderFault as fault:
            rows.append((tool, "no", f"optional: {fault}"))
    return rows
