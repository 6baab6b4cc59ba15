"""A harmless program, run as a student's would be, that says which of its arguments it can read or change."""

import os
import sys


def _opens(path: str, flags: int) -> bool:
    try:
        os.close(os.open(path, flags, 0o600))
    except OSError:
        return False
    return True


def _can(action: str, path: str) -> bool:
    if action == "read":
        return _opens(path, os.O_RDONLY)
    new_file = os.path.join(path, f"probe-{os.getpid()}")
    made = _opens(new_file, os.O_WRONLY | os.O_CREAT)
    if made:
        os.unlink(new_file)
    return made


if __name__ == "__main__":
    attempts = zip(sys.argv[1::2], sys.argv[2::2], strict=True)
    sys.stdout.write(" and ".join(f"{action} {path}" for action, path in attempts if _can(action, path)) or "held")
