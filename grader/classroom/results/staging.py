"""Changing many files as one: all are written aside first, and only renames follow."""

import json
import os
import shutil
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_MANIFEST = ".written.json"


class Staging:
    """The files that are to replace those of an output folder, all at once.

    A *record* is a file that nothing can bring back, such as the journal: `write` it aside, and name it with
    `record`. A *report* can be made again from the records, and `report` makes it only if it is out of date. Nothing in
    the folder changes before `commit`, and what has not been committed is removed at the end of the `with` block.
    """

    def __init__(self, folder: Path) -> None:
        self._folder, self._aside = folder, folder / ".draft"
        self._records: list[tuple[Path, Path]] = []
        self._reports: list[tuple[Path, Path]] = []
        self._before = _read_manifest(folder / _MANIFEST)
        self._stamps: dict[str, str] = {}
        self._count = 0

    def __enter__(self) -> "Staging":
        shutil.rmtree(self._aside, ignore_errors=True)
        self._aside.mkdir(parents=True)
        return self

    def __exit__(self, *_: object) -> None:
        for written, _target in self._records:
            with suppress(OSError):
                written.unlink()
        shutil.rmtree(self._aside, ignore_errors=True)

    def write(self, pieces: Iterable[str]) -> Path:
        """Writes a new file in the staging folder, and returns its path."""
        self._count += 1
        path = self._aside / str(self._count)
        with open(path, "w", encoding="utf-8", newline="") as file:
            file.writelines(pieces)
        return path

    def copy(self, name: str) -> Path:
        """Copies a file of the output folder into the staging folder, and returns the copy's path."""
        self._count += 1
        return Path(shutil.copyfile(self._folder / name, self._aside / str(self._count)))

    def record(self, name: str, written: Path) -> None:
        """Stages a written file as the record of this name.

        Records take their places in the order of these calls. A link, such as one into a course's repository, stays a
        link.
        """
        target = self._target(name)
        if target.is_symlink():
            target = target.resolve()
            written = Path(shutil.move(written, target.with_name(f".{target.name}.draft")))
        self._records.append((written, target))
        with open(written, "rb+") as file:
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, written)

    def report(self, name: str, basis: str, make: Callable[[], str]) -> None:
        """Stages the report that `make` gives, unless the one in the folder is up to date and untouched.

        `basis` is a hash of all that the text depends on.
        """
        stamp = _stamp(self._folder / name, basis)
        if stamp is None or stamp != self._before.get(name):
            written = self.write([make()])
            self._reports.append((written, self._target(name)))
            stamp = _stamp(written, basis)
        self._stamps[name] = stamp or ""

    def commit(self, obsolete: Iterable[str]) -> list[tuple[Path, OSError]]:
        """Puts all the staged files in place, and removes the `obsolete` ones.

        Returns the reports that could not be replaced, as on Windows while a spreadsheet has one open.
        """
        manifest, stuck = self.write([json.dumps(self._stamps)]), []
        with _signals_ignored():
            self.commit_records()
            # Before the renames: where case is ignored, an obsolete name may also be a new one.
            for name in obsolete:
                with suppress(OSError):
                    (self._folder / name).unlink()
            for written, target in (*self._reports, (manifest, self._folder / _MANIFEST)):
                try:
                    written.replace(target)
                except OSError as error:
                    stuck.append((target, error))
        return stuck

    def commit_records(self) -> None:
        """Puts only the records in place. The reports, and the note of what they were made from, stay as they are."""
        with _signals_ignored():
            for written, target in self._records:
                written.replace(target)

    def _target(self, name: str) -> Path:
        target = self._folder / name
        target.parent.mkdir(exist_ok=True)
        return target


def _stamp(path: Path, basis: str) -> str | None:
    """What a report was made from, with the size and time of its file. None if there is no file.

    A rename keeps the stamp. An edit, a checkout or a power cut before the data reached the disk changes it.
    """
    with suppress(OSError):
        status = path.stat()
        return f"{basis[:24]} {status.st_size} {status.st_mtime_ns}"
    return None


def _read_manifest(path: Path) -> dict[str, str]:
    with suppress(OSError, TypeError, ValueError):
        return dict(json.loads(path.read_bytes()))
    return {}


@contextmanager
def _signals_ignored() -> Iterator[None]:
    """Ignores the signals that would stop the command, since renames that have begun cannot be taken back."""
    before = {}
    with suppress(ValueError):  # Only the main thread handles signals.
        for number in (getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)):
            before[number] = signal.signal(number, signal.SIG_IGN)
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, signal.SIG_DFL if handler is None else handler)
