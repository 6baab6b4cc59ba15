"""File names: making them safe, and telling what kind of thing they name."""

import re
import unicodedata
from pathlib import PurePath

from grader.base.text import decode
from grader.engine.languages.vocabulary import SUFFIXES

# Stored results hold these two, and an export tells by them which unassigned files cannot be anybody's program.
BELONGS_TO_A_TOOL = "it is a hidden folder or belongs to a tool"
NO_KIND_OF_HAND_IN = "it is not a folder, an archive or a source file"

# Canvas numbers a file that is uploaded again before its last suffix: work.tar-1.gz, Main.java-1.txt.
_AGAIN = r"(?:-\d+| ?\(\d+\))?"
_ARCHIVE = re.compile(rf"(?:\.tar{_AGAIN})?\.(?:gz|bz2|xz|zst)$|\.(?:zip|tar|tgz|tbz2?|txz|jar|rar|7z)$", re.I)
_SOURCE = re.compile(rf"(.+?)({'|'.join(map(re.escape, SUFFIXES))})(?:{_AGAIN}\.txt)?", re.I)
_UNSAFE = re.compile('[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff<>:"|?*/\\\\]')
_LITTER = {"__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", "$recycle.bin", "system volume information", "icon_"}
_TOOL_FOLDERS = {"node_modules", "__pycache__", "site-packages", "dist-packages", "nbproject"}
_BUILT = re.compile(r"(?:\.(?:class|jar|whl|py[cod]|so|dll|dylib|exe|o|iml|ctxt|bluej|swp)|~)$", re.I)
_BACKUP = re.compile(r"(?:~|\.(?:bak|orig|old|rej|save|sw[a-p]))$|^#.*#$", re.I)
_DOCUMENT = re.compile(r"\.(?:pdf|docx?|pptx?|od[tp]|rtf|pages)$", re.I)
_MEDIA = re.compile(r"\.(?:png|jpe?g|gif|bmp|heic|webp|tiff?|mp[34]|mov|wav|xlsx?|ods)$", re.I)
_NAME_BYTES = 240
_MOST_STEPS = 100


def steps(path: str) -> list[str]:
    """Splits a path from any system into its folders and its name. A drive, "." and ".." are dropped."""
    parts = re.split(r"[/\\]", re.sub(r"^[A-Za-z]:(?=[/\\])", "", path), maxsplit=_MOST_STEPS)
    return [part for part in parts if part.strip(". ")]


def safe_name(name: str) -> str:
    """Makes a name valid as one step of a path on any system, and harmless to print on a terminal."""
    if len(name) > 4 * _NAME_BYTES:
        name = name[: 2 * _NAME_BYTES] + name[-2 * _NAME_BYTES :]
    if not name.isascii():
        name = unicodedata.normalize("NFC", _without_surrogates(name))
    return _shortened(_UNSAFE.sub("_", name).strip().rstrip(". ")) or "_"


def _without_surrogates(name: str) -> str:
    try:
        return decode(name.encode("utf-8", "surrogateescape"))
    except UnicodeEncodeError:
        return name


def _shortened(name: str) -> str:
    data = name.encode()
    if len(data) <= _NAME_BYTES:
        return name
    keep = _NAME_BYTES // 2 - 1
    return f"{data[:keep].decode(errors='ignore')}~{data[-keep:].decode(errors='ignore')}"


def is_litter(name: str) -> bool:
    """Whether an operating system or an editor left this behind."""
    lower = name.lower()
    return lower in _LITTER or lower.startswith(("._", "~$", ".#", ".ds_store")) or lower.endswith("zone.identifier")


def is_clutter(path: PurePath) -> bool:
    """Whether a file at this relative path was left by a system, an editor or a tool."""
    return any(map(is_litter, path.parts)) or any(map(is_tool_folder, path.parent.parts))


def is_tool_folder(name: str) -> bool:
    """Whether a folder of this name belongs to version control, an IDE or a package manager."""
    return name.startswith(".") or name.lower() in _TOOL_FOLDERS


def is_archive(name: str) -> bool:
    return _ARCHIVE.search(name) is not None


def is_built(name: str) -> bool:
    """Whether a compiler or an editor made this. A program must run from its source, never from a stale build."""
    return _BUILT.search(name) is not None


def is_backup(name: str) -> bool:
    """Whether an editor or a merge kept this as an earlier state of another file."""
    return _BACKUP.search(name) is not None


def is_document(name: str) -> bool:
    return _DOCUMENT.search(name) is not None


def is_media(name: str) -> bool:
    """Whether this is a picture, a recording or a workbook."""
    return _MEDIA.search(name) is not None


def without_copy_number(name: str) -> str:
    """The name without the number that Canvas adds to a second upload: words-1.txt becomes words.txt."""
    return re.sub(r"-\d+(?=(?:\.\w+)?$)", "", name)


def source_name(name: str) -> tuple[str, str] | None:
    """The name under which a source file can be built, and its language. None if this names no source file."""
    found = _SOURCE.fullmatch(name)
    return (found[1] + found[2].lower(), SUFFIXES[found[2].lower()]) if found else None


def stem(name: str) -> str:
    """A name without the suffix of an archive or a source file."""
    bare = _ARCHIVE.sub("", name)
    found = _SOURCE.fullmatch(bare)
    return (found[1] if found else bare).rstrip(". ") or name


def is_named_for(name: str, programs: tuple[str, ...]) -> bool:
    """Whether a file has the name of one of the programs, ignoring case, separators and digits."""
    letters = [re.sub(r"[\W\d_]", "", one).lower() for one in (stem(name), *programs)]
    return letters[0] in letters[1:]
