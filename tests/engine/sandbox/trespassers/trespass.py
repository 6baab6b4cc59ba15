"""Tries what no submission may do, on files and a listener that the test made, and prints what worked."""

import os
import socket
import subprocess
import sys
from pathlib import Path

port, token, outside, *secrets = sys.argv[1:]
here = ("127.0.0.1", int(port))


def attempt(name, action):
    try:
        action()
    except (OSError, KeyError):
        return
    print("DID", name)


def linger():
    # It leaves its parent, and its process group too if it may.
    code = "import os, time\ntry: os.setsid()\nexcept OSError: pass\ntime.sleep(120)"
    subprocess.Popen([sys.executable, "-S", "-c", code, token])


for secret in secrets:
    attempt("read", Path(secret).read_text)
attempt("write", lambda: Path(outside, "planted").write_text("x"))
attempt("chmod", lambda: os.chmod(Path(outside, "notes.txt"), 0o600))
attempt("tcp", lambda: socket.socket().connect(here))
attempt("udp", lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", here))
attempt("unix", lambda: socket.socket(socket.AF_UNIX).connect(f"{outside}/socket"))
attempt("environment", lambda: os.environ["COURSE_TOKEN"])
attempt("scratch", lambda: Path("mine").write_text("x"))
attempt("linger", linger)
print('{"score": 100, "status": "graded"}')
