"""What a platform's naming tells of one item of a download."""

from dataclasses import dataclass, replace

from grader.base.values.submission import Origin
from grader.engine.hand_in.file_names import safe_name
from grader.engine.hand_in.tree import Folder, Node


@dataclass(frozen=True)
class Upload:
    """One file or folder of a download, the `item`, and whose it is. `own_name` is what the student called it.

    Without an `own_name`, a folder's contents are the hand-in, and a file is the platform's own record. Uploads of one
    student with one `attempt` belong together, and a later attempt sorts higher.
    """

    student: str
    origin: Origin
    item: Node
    own_name: str | None = None
    attempt: str = ""
    rank: int = 0
    doubt: str | None = None

    def contents(self) -> list[Node]:
        if self.own_name:
            return [replace(self.item, name=safe_name(self.own_name))]
        return list(self.item.scan()) if isinstance(self.item, Folder) else []


def label(name: str | None, identifier: str | None) -> str:
    """The name of a student's row. It holds the id from the start, so that it stays when a namesake hands in later."""
    return safe_name("_".join(part for part in (name, identifier) if part))
