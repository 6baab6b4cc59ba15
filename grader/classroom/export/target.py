"""Saving an export: whole or not at all, and never over a file that the export reads."""

import os
from collections.abc import Iterable
from pathlib import Path

from grader.base.disk.whole_files import replacing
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
    opened = False
    try:
        with replacing(Path(os.path.realpath(target))) as file:
            opened = True
            file.write(data)
    except OSError as error:
        if not opened:
            raise InputError(f"Cannot write {target}: {error.strerror}. Choose another place with --to.") from None
        raise WriteFault(f"cannot write {target}: {error.strerror}. An earlier file there is unchanged.") from error
