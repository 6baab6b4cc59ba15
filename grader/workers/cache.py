"""Evidence kept by its job's hash."""

import hashlib
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from pydantic import ConfigDict, TypeAdapter

from grader.domain.evidence import Evidence


@cache
def _adapter() -> TypeAdapter[list[Evidence]]:
    return TypeAdapter(list[Evidence], config=ConfigDict(ser_json_inf_nan="constants"))


def _seal(key: str, body: bytes) -> bytes:
    return hashlib.sha256(key.encode() + body).hexdigest().encode()


class Cache:
    """An entry is a checksum, a newline and JSON. Whatever goes wrong with one, it is only a miss."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, key: str) -> Evidence | None:
        with suppress(OSError, ValueError):
            seal, _, body = (self._folder / key).read_bytes().partition(b"\n")
            if seal == _seal(key, body):
                return _adapter().validate_json(body)[0]
        return None

    def put(self, key: str, evidence: Evidence) -> None:
        draft = self._folder / f"{key}.{os.getpid()}"
        with suppress(OSError, ValueError):
            try:
                if evidence.settled:
                    body = _adapter().dump_json([evidence], warnings=False)
                    self._folder.mkdir(parents=True, exist_ok=True)
                    draft.write_bytes(_seal(key, body) + b"\n" + body)
                    draft.replace(self._folder / key)
            finally:
                draft.unlink(missing_ok=True)
