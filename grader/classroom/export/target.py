"""Saving an export: whole or not at all, and never over a file that the export reads."""

import os
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

from grader.base.disk.whole_files import DRAFTS, replacing
from grader.base.errors import InputError, WriteFault


def check_target(target: Path, inputs: Iterable[Path]) -> None:
    if os.path.exists(target) and not target.is_file():
        raise InputError(f"{target} is a folder or a device. Name a file with --to.")
    for path in inputs:
        if os.path.realpath(path) == os.path.realpath(target) or _same_file(path, target):
            raise InputError(f"--to {target} would overwrite {path}, which the export reads. Choose another name.")


def _same_file(one: Path, other: Path) -> bool:
    return os.path.exists(one) and os.path.exists(other) and one.samefile(other)


def save(target: Path, data: bytes) -> None:
    """Writes the file whole.

    A place where no file can be made is the user's mistake, an InputError. A failure after that is a WriteFault.
    """
    path = Path(os.path.realpath(target))
    _remove_drafts(path.parent)
    try:
        # Another export into this folder may take our draft for a dead one. The file is then written again.
        with suppress(FileNotFoundError):
            return _write(path, data, shown=target)
        return _write(path, data, shown=target)
    except OSError as error:
        raise WriteFault(f"cannot write {target}: {error.strerror}. An earlier file there is unchanged.") from error


def _remove_drafts(folder: Path) -> None:
    """Removes what killed exports have left. A draft holds grades, and is hidden, so nobody else would."""
    with suppress(OSError):
        for draft in folder.glob(DRAFTS):
            with suppress(OSError):
                draft.unlink()


def _write(path: Path, data: bytes, *, shown: Path) -> None:
    with ExitStack() as stack:
        try:
            file = stack.enter_context(replacing(path))
        except OSError as error:
            raise InputError(f"Cannot write {shown}: {error.strerror}. Choose another place with --to.") from None
        file.write(data)
