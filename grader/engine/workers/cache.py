"""Evidence kept by its job's hash."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from grader.base.disk.whole_files import replacing
from grader.base.values.codec import codec
from grader.base.values.evidence import Evidence


def _seal(key: str, body: bytes) -> bytes:
    return hashlib.sha256(key.encode() + body).hexdigest().encode()


class Cache:
    """An entry is a checksum, a newline and JSON. Whatever goes wrong with one, it is only a miss."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, key: str) -> Evidence | None:
        with suppress(OSError, TypeError, ValueError, RecursionError):
            seal, _, body = (self._folder / key).read_bytes().partition(b"\n")
            if seal == _seal(key, body):
                evidence: Evidence = codec(Evidence).load(json.loads(body))
                return evidence
        return None

    def put(self, key: str, evidence: Evidence) -> None:
        if not evidence.settled:
            return
        with suppress(OSError, TypeError, ValueError, RecursionError):
            body = json.dumps(codec(Evidence).dump(evidence), separators=(",", ":")).encode()
            # The checksum shows up an entry that a power cut has spoilt.
            with replacing(self._folder / key, durable=False) as file:
                file.write(_seal(key, body) + b"\n" + body)
