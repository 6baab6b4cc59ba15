"""Walks the folders and archives of one hand-in, within the size limits, and gathers its files into a Submission."""

from collections import deque
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from itertools import count, islice

from grader.base.text import byte_size, one_line
from grader.base.values.finding import Finding
from grader.base.values.submission import Source, Submission
from grader.engine.hand_in import size_limits
from grader.engine.hand_in.archives import foreign_format, open_archive
from grader.engine.hand_in.data_files import FoundFile, take_data
from grader.engine.hand_in.file_names import is_archive, is_litter, is_named_for, is_tool_folder, source_name, stem
from grader.engine.hand_in.size_limits import Allowance, Refused, too_large
from grader.engine.hand_in.sources import NotSource, in_plain_text, most_bytes, notes_on_cells, read_text, recognise
from grader.engine.hand_in.tree import File, Folder, Link, Node, is_environment

_MOST_OTHERS = 50
_MOST_NOTES = _MOST_TEXTS = 20
_ENVIRONMENT_PARTS = {
    *("bin", "scripts", "lib", "lib64", "libs", "library", "dlls", "include", "share", "etc", "tools"),
    *("conda-meta", "pyvenv.cfg"),
}
_ADVICE = {
    "too-large": "Hand in only the source files of the program.",
    "bad-notebook": "Open it in Jupyter, and save or download it again.",
    "bad-archive": "Hand in the source files themselves, or a new zip of them with no password.",
}

Ranked = tuple[Node, int]
"""An item of a hand-in, and the rank of its upload: a later upload ranks higher."""


@dataclass(frozen=True)
class _Location:
    """A folder of the hand-in.

    `path` is the folder that its sources get, and `shown` is what the student would call it. `nesting` counts the
    archives that it lies in.
    """

    path: tuple[str, ...] = ()
    shown: str = ""
    nesting: int = 0


@dataclass(frozen=True)
class _Pending:
    """A file to come back to. An archive that is `alone` in its folder gets no folder of its own."""

    file: File
    place: _Location
    upload: int
    alone: bool


@dataclass
class _Found:
    """What a walk has met. `others` names the files that are not source, and `skipped` the folders not searched.

    `archives` are yet to be opened, and `texts` are .txt files that may turn out to be source.
    """

    sources: list[Source] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    problems: list[tuple[str, Refused]] = field(default_factory=list)
    archives: deque[_Pending] = field(default_factory=deque)
    texts: list[_Pending] = field(default_factory=list)
    data: list[FoundFile] = field(default_factory=list)

    def add(self, more: "_Found") -> None:
        self.sources += more.sources
        self.others += more.others
        self.notes += more.notes
        self.skipped += more.skipped
        self.problems += more.problems
        self.archives += more.archives
        self.texts += more.texts
        self.data += more.data

    def may_be_data(self, file: File, place: _Location, upload: int) -> None:
        self.data.append(FoundFile(file, "/".join((*place.path, file.name)), place.shown + file.name, upload))


def collect(student: str, contents: Callable[[], Iterable[Ranked]], programs: tuple[str, ...] = ()) -> Submission:
    """Reads a hand-in. `contents` lists its top-level items with the ranks of their uploads.

    A fault of the hand-in becomes the submission's `refusal`, and a fault of the disk its `error`. That holds for one
    that `contents` raises, too.
    """
    try:
        with ExitStack() as stack:
            found = _Collector(stack).run(contents())
            sources, moved = _with_distinct_paths(found.sources)
            data, on_data = take_data(found.data, sources)
    except Refused as refused:
        return Submission(student, refusal=_refusal("The hand-in", refused))
    except OSError as error:
        where = one_line(str(error.filename or "the hand-in"))
        return Submission(student, error=f"Cannot read {where}: {error.strerror or error}. Mend that and run again.")
    others = tuple(sorted(found.others, key=lambda name: (name.count("/"), name))[:_MOST_OTHERS])
    if found.problems and not found.sources:
        return Submission(student, others=others, notes=_capped(found.notes), refusal=_refusal(*found.problems[0]))
    if found.skipped and not found.sources:
        found.notes.append(f"Hidden folders and those of tools were not searched: {', '.join(found.skipped[:5])}.")
    left_out = [f"{name} was left out: it {problem}." for name, problem in found.problems]
    doubts = []
    for name, problem in found.problems:
        last = name.rpartition("/")[2]
        may_be_the_program = last and source_name(last) and is_named_for(last, programs)
        if may_be_the_program:
            doubts.append(f"{name} has the program's name, but was left out: it {problem}.")
    notes = _capped(left_out + found.notes + moved + on_data)
    return Submission(student, sources, others, notes=notes, doubts=_capped(doubts), data=data)


def _refusal(name: str, refused: Refused) -> Finding:
    return Finding(refused.code, f"{name} {refused}. {_ADVICE[refused.code]}")


def _capped(notes: list[str]) -> tuple[str, ...]:
    if len(notes) <= _MOST_NOTES:
        return tuple(notes)
    return (*notes[: _MOST_NOTES - 1], f"{len(notes) - _MOST_NOTES + 1:,} more notes on files are not shown.")


def _with_distinct_paths(sources: list[Source]) -> tuple[tuple[Source, ...], list[str]]:
    """Gives each source a path of its own, even on a disk that ignores case, with a note on each that is moved.

    The latest upload keeps its path.
    """
    placed: dict[str, Source] = {}
    notes = []
    folders = {source.path[:at].casefold() for source in sources for at, c in enumerate(source.path) if c == "/"}
    for source in sorted(sources, key=lambda source: -source.upload):
        path = source.path
        for number in count(2):
            taken = placed.get(path.casefold())
            is_free_or_the_same = not taken or (taken.path, taken.text) == (path, source.text)
            if is_free_or_the_same and path.casefold() not in folders:
                break
            path = f"copy-{number}/{source.path}"
        if path != source.path:
            notes.append(f"The name {source.path} is used more than once; one such file is shown as {path}.")
        placed.setdefault(path.casefold(), Source(path, source.language, source.text, source.upload))
    return tuple(sorted(placed.values(), key=lambda source: source.path)), notes


class _Collector:
    """Walks one hand-in, and counts its files against the limits.

    Archives are opened last, outermost first, so that a bad one cannot spoil the rest.
    """

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self._allowance = Allowance()
        self._files = self._sources = self._source_bytes = self._archives = self._suffixless = 0

    def run(self, nodes: Iterable[Ranked]) -> _Found:
        found = _Found()
        self._walk(self._listed(nodes), _Location(), found)
        found.archives = deque(sorted(found.archives, key=lambda packed: packed.file.position))
        while found.archives:
            packed = found.archives.popleft()
            name = packed.place.shown + packed.file.name
            # A jar beside source files is a library or a build of them.
            if found.sources and name.lower().endswith(".jar"):
                found.others.append(name)
                continue
            kept = self._sources, self._source_bytes
            try:
                found.add(self._unpack(packed, name))
            except Refused as refused:
                self._sources, self._source_bytes = kept
                found.others.append(name)
                found.problems.append((name, refused))
        if not found.sources:
            self._look_in_texts(found)
        return found

    def _look_in_texts(self, found: _Found) -> None:
        """Reads as source the .txt files that look like it. This is the last resort of a hand-in with no source."""
        for text in found.texts[:_MOST_TEXTS]:
            with suppress(Refused):
                recognised = in_plain_text(text.file)
                if recognised:
                    self._read_source(text.file, recognised, text.upload, text.place, found)
                    found.others.remove(text.place.shown + text.file.name)
                    found.data = [one for one in found.data if one.file is not text.file]

    def _unpack(self, packed: _Pending, name: str) -> _Found:
        if packed.place.nesting >= size_limits.ARCHIVE_DEPTH:
            raise too_large(f"lies inside {size_limits.ARCHIVE_DEPTH} other archives, which is past the limit")
        self._archives += 1
        if self._archives > size_limits.ARCHIVE_COUNT:
            raise too_large(f"is past the limit of {size_limits.ARCHIVE_COUNT} archives in a hand-in")
        foreign = foreign_format(packed.file)
        if foreign:
            note = f"{name} was not unpacked: it is a {foreign} archive. Hand in a zip, or the source files."
            return _Found(others=[name], notes=[note])
        contents = open_archive(packed.file, self._allowance, self._stack)
        path = packed.place.path if packed.alone else (*packed.place.path, stem(packed.file.name))
        found = _Found()
        inside = self._listed((node, packed.upload) for node in contents.scan())
        self._walk(inside, _Location(path, f"{name}/", packed.place.nesting + 1), found)
        return found

    def _listed(self, nodes: Iterable[Ranked]) -> list[Ranked]:
        """The nodes without litter, in the order in which to walk them. They count against the limit on files."""
        room = max(size_limits.FILE_COUNT - self._files, 0)
        listed = list(islice((pair for pair in nodes if not is_litter(pair[0].name)), room + 1))
        if len(listed) > room:
            raise too_large(f"holds more than the limit of {size_limits.FILE_COUNT:,} files")
        self._files += len(listed)
        # Main.java comes before Main.java.txt, and so keeps its name.
        return sorted(listed, key=lambda pair: ("." not in pair[0].name, pair[0].name.endswith(".txt"), pair[0].name))

    def _walk(self, nodes: list[Ranked], place: _Location, found: _Found) -> None:
        if is_environment([node for node, _ in nodes]):
            # `python -m venv .` makes the project itself an environment, and its own files still count.
            nodes = [pair for pair in nodes if pair[0].name.lower() not in _ENVIRONMENT_PARTS]
        for node, upload in nodes:
            name = place.shown + node.name
            if isinstance(node, File):
                if is_archive(node.name):
                    found.archives.append(_Pending(node, place, upload, alone=len(nodes) == 1))
                    found.may_be_data(node, place, upload)
                else:
                    self._take_file(node, upload, place, found)
            elif is_tool_folder(node.name):
                found.skipped.append(name)
            elif isinstance(node, Link):
                found.others.append(name)
                found.notes.append(f"{name} was left out: it is a link or a special file. Hand in the file itself.")
            else:
                self._enter(node, upload, place, found)

    def _enter(self, folder: Folder, upload: int, place: _Location, found: _Found) -> None:
        name = place.shown + folder.name
        path = (*place.path, folder.name)
        if len(path) > size_limits.FOLDER_DEPTH or len("/".join(path).encode()) > size_limits.PATH_BYTES:
            reason = (
                f"lies past the limit of {size_limits.FOLDER_DEPTH} folders or {size_limits.PATH_BYTES} bytes in a path"
            )
            found.problems.append((name, too_large(reason)))
            return
        inside = self._listed((node, upload) for node in folder.scan())
        self._walk(inside, _Location(path, f"{name}/", place.nesting), found)

    def _take_file(self, file: File, upload: int, place: _Location, found: _Found) -> None:
        """Records a file that is no archive, as source or as possible data."""
        name = place.shown + file.name
        recognised = self._recognise(file)
        if not recognised:
            if not file.name.startswith("."):
                found.others.append(name)
                if name.lower().endswith(".txt"):
                    found.texts.append(_Pending(file, place, upload, alone=False))
            if file.size > Allowance.unpacked:
                reason = f"is {byte_size(file.size)}, and the limit for a hand-in is {byte_size(Allowance.unpacked)}"
                found.problems.append((name, too_large(reason)))
            else:
                found.may_be_data(file, place, upload)
            return
        self._read_source(file, recognised, upload, place, found)

    def _read_source(
        self, file: File, recognised: tuple[str, str], upload: int, place: _Location, found: _Found
    ) -> None:
        """Reads a source file into `found`, or else records why it is left out."""
        name, (built_as, language) = place.shown + file.name, recognised
        if file.size <= most_bytes(built_as):
            self._allowance.unpack(file.size)
        try:
            text = read_text(file, language)
        except NotSource as kind:
            found.others.append(name)
            found.notes.append(f"{name} was left out: it is {kind}, not source code.")
        except Refused as refused:
            found.others.append(name)
            found.problems.append((name, refused))
        else:
            if built_as != file.name:
                found.notes.append(f"{name} was read as {built_as}.")
            self._count_source(len(text))
            found.sources.append(Source("/".join((*place.path, built_as)), language, text, upload))
            found.notes += notes_on_cells(found.sources[-1], name)

    def _recognise(self, file: File) -> tuple[str, str] | None:
        if "." in file.name:
            return recognise(file)
        # Looking for a #! line unpacks a block, so it is done for only so many files.
        self._suffixless += 1
        with suppress(Refused):
            return recognise(file) if self._suffixless <= size_limits.SOURCE_COUNT else None
        return None

    def _count_source(self, size: int) -> None:
        self._sources += 1
        self._source_bytes += size
        if self._sources > size_limits.SOURCE_COUNT:
            raise too_large(f"holds more than the limit of {size_limits.SOURCE_COUNT:,} source files")
        if self._source_bytes > size_limits.ALL_SOURCES_SIZE:
            raise too_large(f"holds more than the limit of {byte_size(size_limits.ALL_SOURCES_SIZE)} of source code")
