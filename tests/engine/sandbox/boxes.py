"""Running a script, a program or a command under a chosen kind of isolation."""

import os
import sys
from pathlib import Path

from grader.base.values.case import Input
from grader.base.values.limits import Limits
from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.languages.protocol import language
from grader.engine.running.runner import open_runner
from grader.engine.sandbox.box import Command
from grader.engine.sandbox.isolation import Isolation
from tests.programs import ROOT

NOBODY = 65534


def shell(box, script):
    reader, writer = os.pipe()
    with open(os.devnull, "r+b") as null, open(reader) as output:
        box.start(Command(("/bin/sh", "-c", script)), (null.fileno(), writer, null.fileno()), {}, 5)
        os.close(writer)
        text = output.read()
    box.stop()
    return text


def transcript_of(name, text, kind):
    source = Source(name, "java" if name.endswith(".java") else "python", text)
    tools, target = language(source.language), Target(Path(name).stem, (source.language,))
    program = tools.build(tools.entries([source], target)[0], [source], target, Isolation("none"))
    with open_runner(program, Limits(cpu=20, wall=20), Isolation(kind)) as runner:
        return runner.run(Input(answers=["pear"])).transcript


def as_ordinary_user(argv):
    """The same command as another user, in a view where the closed folders above Python and the checkout are open."""
    view, covered = ["bwrap", "--dev-bind", "/", "/"], set()
    for path in sorted({Path(sys.base_prefix).resolve(), Path(sys.prefix).resolve(), ROOT.resolve()}):
        closed = next((parent for parent in reversed(path.parents) if not parent.stat().st_mode & 0o001), None)
        if closed:
            view += [] if closed in covered else ["--tmpfs", str(closed)]
            covered.add(closed)
            view += [*(word for parent in reversed(path.parents) for word in ("--dir", str(parent)))]
        view += ["--ro-bind", str(path), str(path)]
    return [*view, "setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups", *argv]
