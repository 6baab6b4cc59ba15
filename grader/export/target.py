"""The file that an export writes: whole or not at all, and never over something that cannot be made again."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from grader.domain.errors import GraderFault, InputError


def check_target(target: Path, inputs: Iterable[Path]) -> None:
    if os.path.exists(target) and not target.is_file():
        raise InputError(f"{target} is a folder or a device. Name a file with --to.")
    for path in inputs:
        if os.path.realpath(path) == os.path.realpath(target) or _same_file(path, target):
            raise InputError(f"--to {target} would overwrite {path}, which the export reads. Choose another name.")


def _same_file(one: Path, other: Path) -> bool:
    return os.path.exists(one) and os.path.exists(other) and one.samefile(other)


def save(target: Path, data: bytes) -> None:
    real = Path(os.path.realpath(target))
    draft = real.with_name(f".export-{os.urandom(6).hex()}")
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        file = draft.open("xb")
    except OSError as error:
        raise InputError(f"Cannot write {target}: {error.strerror}. Choose another place with --to.") from None
    try:
        with file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(real)
    except OSError as error:
        raise GraderFault(f"cannot write {target}: {error.strerror}. An earlier file there is unchanged.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
