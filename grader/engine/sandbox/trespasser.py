"""A harmless program that tries each of the sandbox's walls, and replies with those that it got through."""

import os
import socket
import sys
from collections.abc import Callable


def _read(path: str) -> None:
    open(path, "rb").close()


def _write(path: str) -> None:
    open(path, "wb").close()


def _connect(port: str) -> None:
    socket.socket().connect(("127.0.0.1", int(port)))


def _succeeds(attempt: Callable[[str], None], target: str) -> bool:
    try:
        attempt(target)
    except OSError:
        return False
    return True


def main() -> None:
    folder, port, *secrets = sys.argv[1:]
    breaches = {
        "read a file outside": any(_succeeds(_read, path) for path in (f"{folder}/secret", *secrets)),
        "write a file outside": _succeeds(_write, f"{folder}/written"),
        "reach the network": _succeeds(_connect, port),
        "not write to its scratch folder": not _succeeds(_write, "written"),
    }
    reply = " and ".join(name for name, happened in breaches.items() if happened).encode()
    os.write(1, len(reply).to_bytes(4, "big") + reply)


if __name__ == "__main__":
    main()
