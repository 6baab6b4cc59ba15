"""A guess at a class's language, before its hand-ins are read."""

import os
from itertools import islice
from pathlib import Path

from grader.intake.file_names import source_name
from grader.languages.registry import traits

_FOLDERS_GLANCED_AT = 20


def likely_language(hand_ins: Path) -> str | None:
    """From the names in the first few folders. Of several, the one that gains most by an early start.

    An archive gives none.
    """
    names = (name for _, _, files in islice(os.walk(hand_ins), _FOLDERS_GLANCED_AT) for name in files)
    seen = {language for _, language in filter(None, map(source_name, names))}
    return min(sorted(seen), key=lambda language: traits(language).starts_quickly, default=None)
