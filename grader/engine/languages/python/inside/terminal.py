"""The terminal lane's launcher. Its reports go to the terminal itself, which keeps them in order with the output."""

import io
import os
import sys

from .keyboard import Keyboard, attach, flush
from .program import LoadedProgram, seed_chance, unpack
from .watch import watch_when_asked


def _settle_on_pipes(imports: str) -> list[str]:
    """Makes the streams behave as on a terminal under Linux, and returns the program's arguments."""
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(newline="\n", line_buffering=True)  # type: ignore[union-attr]
    if "getpass" in imports.split(","):
        # It would wait for the student's own keyboard.
        vars(__import__("getpass"))["getpass"] = _getpass
    size = int.from_bytes(sys.stdin.buffer.read(4), "big")
    return [arg.decode() for arg in unpack(sys.stdin.buffer.read(size))]


def _settle_on_a_file(frames: str) -> list[str]:
    """Sets up a run whose input is a file, and returns the program's arguments.

    Python's own streams stay, with their buffers, as when it is given a file by hand.
    """
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(newline="\n")  # type: ignore[union-attr]
    return [arg.decode() for arg in unpack(bytes.fromhex(frames))]


def _getpass(prompt: str = "Password: ", stream: "io.TextIOBase | None" = None, **_: object) -> str:
    print(prompt, end="", file=stream or sys.stderr, flush=True)
    answer = input()
    print(file=stream or sys.stderr)
    return answer


def main() -> None:
    root, mode, path, name, package, _, imports, _, mark, connection, *args = sys.argv[1:]
    screen, keys, folder = os.dup(1), os.dup(0), os.getcwd()
    if connection == "pipes":
        args = _settle_on_pipes(imports)

    def report(tag: str, text: str) -> None:
        data = f"\x1b_{mark}{tag}{text.encode(errors='replace').hex()}\x07".encode()
        while data:
            data = data[os.write(screen, data) :]

    def fetch() -> bytes:
        """Reads one line, which the terminal may hand over in pieces. It is empty at the end of the input."""
        line = b""
        while True:
            report("r", "")
            piece = os.read(keys, 4096)
            line += piece
            if not piece or piece.endswith(b"\n"):
                return line

    if connection == "file":
        args = _settle_on_a_file("".join(args))
    else:
        attach("stdin", io.TextIOWrapper(io.BufferedReader(Keyboard(fetch, os.dup(0))), encoding="utf-8"))
    seed_chance(os.environ.get("GRADER_SEED"), imports)
    program = LoadedProgram(root, mode, path, name, package)
    program.spawns = not package and not {"multiprocessing", "concurrent"}.isdisjoint(imports.split(","))
    watch_when_asked(root, report)
    sys.stderr.flush()
    report("b", "")
    status = program.run(args, report)
    if program.calls:
        flush()
        if os.listdir(folder):
            from .leftovers import flush_open_files

            flush_open_files()
        os._exit(status)
    sys.exit(status)
