"""The cache of evidence on disk, in which each entry is named by the hash of its job."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from grader.base.disk.whole_files import replacing
from grader.base.values.codec import codec
from grader.base.values.evidence import Evidence


def _checksum(key: str, body: bytes) -> bytes:
    return hashlib.sha256(key.encode() + body).hexdigest().encode()


class Cache:
    """A folder of entries, each a checksum, a newline and JSON.

    Whatever goes wrong with an entry, it is only a miss.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, key: str) -> Evidence | None:
        with suppress(OSError, TypeError, ValueError, RecursionError):
            checksum, _, body = (self._folder / key).read_bytes().partition(b"\n")
            if checksum == _checksum(key, body):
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
                file.write(_checksum(key, body) + b"\n" + body)
