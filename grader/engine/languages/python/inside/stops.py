"""The few names of scripts.py that other modules need.

They stand apart, so that most runs need not load that module.
"""

FIRST_LINE_OF_A_NOTEBOOK = "# [cell "


class Stopped(BaseException):
    """Ends a script that reads while its file is only being loaded for its definitions."""


class ScriptsStopped:
    """A context in which modules are loaded only for their definitions, as scripts.py describes."""

    now = False

    def __enter__(self) -> None:
        ScriptsStopped.now = True

    def __exit__(self, *_: object) -> None:
        ScriptsStopped.now = False
