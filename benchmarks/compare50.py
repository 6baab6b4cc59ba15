"""Calling compare50, which gets an environment of its own inside this one."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks.timing import Timing, timed

VERSION = "1.2.15"
_BIN = Path(sys.prefix, f"compare50-{VERSION}", "bin")


def python() -> Path:
    """That environment's Python."""
    if not (_BIN / "compare50").exists():
        subprocess.run([sys.executable, "-m", "venv", _BIN.parent], check=True)
        subprocess.run([_BIN / "pip", "install", "--quiet", f"compare50=={VERSION}"], check=True)
    return _BIN / "python"


def run(hand_ins: Sequence[Path], out: Path) -> Timing:
    """The whole command, with its default passes and its pages."""
    timing = timed([python(), "-P", "-m", "compare50", *hand_ins, "--output", out], out.parent)
    if not (out / "index.html").exists():
        raise SystemExit(f"compare50 wrote no results:\n{timing.output}")
    return timing
