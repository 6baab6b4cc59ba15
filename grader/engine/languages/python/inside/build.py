"""Compiles files without running them. A request is a name and a text; a reply is a line and a message, if any."""

import sys

from .program import frame, unpack


def main() -> None:
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    while header := requests.read(4):
        name, text = (field.decode() for field in unpack(requests.read(int.from_bytes(header, "big"))))
        replies.write(frame(b"".join(frame(field.encode(errors="replace")) for field in _fault(name, text))))
        replies.flush()


def _fault(name: str, text: str) -> tuple[str, str]:
    """The line and the message of a file's syntax error. The message is empty if the file compiles."""
    try:
        compile(text, name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        import traceback

        return str(getattr(error, "lineno", 0) or 0), "".join(traceback.format_exception_only(error)).strip()[:4000]
    return "0", ""
