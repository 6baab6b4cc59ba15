"""How every command ends when something goes wrong: one message, and the exit status that scripts rely on."""

import atexit
import gc
import io
import signal
import sys
from typing import Any

import click

from grader.base.errors import GraderFault, InputError
from grader.engine.commands.console import warn


class Standalone(click.Command):
    """A command that is started from outside: `grader` itself, or one that a bundle's script starts."""

    interrupted = "Interrupted."

    def invoke(self, ctx: click.Context) -> Any:
        # A command makes many objects and little garbage, and needs no search for any as it exits.
        gc.set_threshold(150_000)
        atexit.register(gc.freeze)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except InputError as error:
            warn(str(error))
            ctx.exit(2)
        except BrokenPipeError:
            raise
        except (GraderFault, OSError) as error:
            warn(f"Error: {error}")
            ctx.exit(1)
        except KeyboardInterrupt:
            warn(self.interrupted)
            ctx.exit(130)
