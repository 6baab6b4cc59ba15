"""Compiled templates, kept between runs: compiling them takes as long as filling in fifty pages."""

import hashlib
from contextlib import suppress
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket

from grader.base.disk.cache_folder import cache_folder


class CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Jinja's cache of compiled templates, in the user's cache folder. Any fault with an entry is only a miss."""

    def __init__(self, settings: bytes) -> None:
        stamp = hashlib.sha256(jinja2.__version__.encode() + settings).hexdigest()[:12]
        # Entries are run as code, so they never come from the working folder, which may be a hand-in.
        self._usable = False
        with suppress(RuntimeError):
            folder = cache_folder() / "templates"
            super().__init__(str(folder), f"{stamp}-%s")
            self._usable = folder.is_absolute()

    def load_bytecode(self, bucket: Bucket) -> None:
        if self._usable:
            with suppress(Exception):
                super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        if self._usable:
            with suppress(OSError):
                Path(self.directory).mkdir(mode=0o700, parents=True, exist_ok=True)
                super().dump_bytecode(bucket)
