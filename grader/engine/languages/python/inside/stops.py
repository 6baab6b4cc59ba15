"""When a file is run as scripts.py describes. That module is loaded only then, so these stand apart from it."""

FIRST_LINE_OF_A_NOTEBOOK = "# [cell "


class Stopped(BaseException):
    """Ends a script that reads while its file is only being loaded for its definitions."""


class ScriptsStopped:
    """Within this, modules are loaded as scripts.py describes."""

    now = False

    def __enter__(self) -> None:
        ScriptsStopped.now = True

    def __exit__(self, *_: object) -> None:
        ScriptsStopped.now = False
