"""What one person has typed at the desk and not yet recorded.

It is kept in the output folder and not in the browser, since the desk has another address each time that it starts.
"""

import json
import threading
from collections.abc import Mapping
from pathlib import Path

from grader.base.disk.whole_files import replacing
from grader.base.errors import InputError
from grader.base.values.codec import codec
from grader.base.values.results import fingerprint

FORMAT = 1

Typed = dict[str, dict[str, str]]
"""By student, the text of each field, under the page's own name for it."""


class Drafts:
    """One author's file of unsaved fields."""

    def __init__(self, folder: Path, author: str) -> None:
        self._path = folder / ".unsaved" / f"{fingerprint(author)}.json"
        self._turn = threading.Lock()

    def read(self) -> Typed:
        try:
            stored = json.loads(self._path.read_bytes())
            if stored["format"] != FORMAT:
                raise ValueError("its format is unknown")
            typed: Typed = codec(Typed).load(stored["drafts"])
        except FileNotFoundError:
            return {}
        except (KeyError, TypeError, ValueError, RecursionError) as error:
            raise InputError(f"Your drafts in {self._path} cannot be read ({error}). Move that file away.") from None
        return typed

    def keep(self, student: str, fields: Mapping[str, str]) -> None:
        """Saves a student's unsaved fields, in place of their earlier ones."""
        with self._turn:
            typed = {name: own for name, own in (self.read() | {student: dict(fields)}).items() if own}
            with replacing(self._path) as file:
                file.write(json.dumps({"format": FORMAT, "drafts": typed}).encode())
            self._path.with_name(".gitignore").write_text("*\n", encoding="utf-8")
