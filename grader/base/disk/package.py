"""Where the grader's own files are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2]
