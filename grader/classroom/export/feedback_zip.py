"""A zip with one feedback file for each student, laid out for the platform that the hand-ins came from."""

import io
import re
import tarfile
import time
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from grader.base.text import plural
from grader.base.values.grade import Grade
from grader.base.values.person import Person
from grader.base.values.results import Results
from grader.base.values.submission import Origin
from grader.classroom.export.outcome import Export, Listed, WhyListed, held_back
from grader.classroom.pages.pages import student_page
from grader.classroom.people.groups import is_a_canvas_group, looks_like_a_groups
from grader.classroom.results.folder import feedback_names
from grader.classroom.results.overrides.members import member_names, member_origin
from grader.engine.feedback.text import feedback
from grader.engine.hand_in.file_names import safe_name, source_name, stem

_SIGNATURE = b"grader feedback, format 1"
_PAGE = "feedback.html"
_ATTACHMENT = re.compile(r"(?:(?:LATE_)?anon_[A-Za-z0-9]+|.*?_\d+)_\d+_(?P<own>.+)")
_TAR = re.compile(r"\.(?:tar|t(?P<short>gz)|tar(?:-\d+)?\.(?P<long>gz|bz2|xz))$", re.I)

NamedFile = tuple[str, bytes]


class _Undeliverable(Exception):
    """The message says why the platform has no way to give this student a file."""


def feedback_zip(results: Results, *, include_review: bool = False) -> Export:
    members = member_names(results.origins.values())
    names = feedback_names([*results.origins, *sorted(members - results.origins.keys())])
    by_platform: dict[str, tuple[Callable[[Results, Grade], NamedFile], str]] = {
        "canvas": (_for_canvas, 'for Canvas\'s "Re-Upload Submissions"'),
        "moodle": (_for_moodle, 'for Moodle\'s "Upload multiple feedback files in a zip"'),
    }
    file_for, purpose = by_platform.get(results.platform, (partial(_by_name, names), "named by student"))
    files, listed, origins = [], [], results.origins
    times_a_member = Counter(member.student for origin in origins.values() for member in origin.members or ())
    apart = {*origins, *(name for name, times in times_a_member.items() if times > 1)}
    open_groups = _open_groups(origins)
    for grade in results.grades:
        hold = held_back(grade, include_review=include_review)
        if not grade.origin.attempts and grade.review:
            listed.append(Listed(WhyListed.UNFOUND, grade.student, grade.review[0].message))
        elif open_groups and not (grade.origin.attempts or grade.override):
            listed.append(Listed(WhyListed.UNFOUND, grade.student, f"{min(open_groups)} looks like a group's"))
        elif grade.student in open_groups and grade.origin.platform == "moodle":
            # The group's number would be taken for a participant's, who would get to read its feedback.
            cause = "it looks like a group's; grade with the grading worksheet as --roster, to find its members"
            listed.append(Listed(WhyListed.REFUSED, grade.student, cause))
        elif hold:
            listed.append(hold)
        else:
            for copy in _copies(grade, results.platform, apart):
                own = replace(results, replays={copy.student: results.replays[grade.student]})
                try:
                    files.append(file_for(own, copy))
                except _Undeliverable as cause:
                    listed.append(Listed(WhyListed.REFUSED, copy.student, str(cause)))
    return Export(_zipped(files), len(files), f"{plural(len(files), 'feedback file')} {purpose}", tuple(listed))


def _open_groups(origins: Mapping[str, Origin]) -> set[str]:
    """The hand-ins that seem to be from groups whose members are not known."""
    hand_ins = {name: origin for name, origin in origins.items() if origin.is_a_hand_in and not origin.members}
    absent_ids = {origin.id for origin in origins.values() if not origin.attempts}
    found = set()
    for name, origin in hand_ins.items():
        if origin.platform != "moodle":
            is_a_groups = origin.members is None and looks_like_a_groups(name, origin, Person(origin.name))
        elif origin.group or origin.email:
            is_a_groups = origin.group == origin.name
        else:
            # Before Moodle 4.1 each member has a copy of their own, named "Group-Member".
            is_named_so = "-" not in (origin.name or "") and looks_like_a_groups(name, origin, None)
            is_a_groups = is_named_so or origin.id in absent_ids
        if is_a_groups:
            found.add(name)
    # In Moodle, all the hand-ins of an assignment are groups' or none is.
    if 2 * len(found) >= len(hand_ins):
        found |= {name for name, origin in hand_ins.items() if origin.platform == "moodle" and not origin.email}
    return found


def _copies(grade: Grade, platform: str, apart: set[str]) -> list[Grade]:
    """One for each member of its group but those `apart`, who have a row of their own or are in two groups."""
    members = grade.origin.members or ()
    if not members:
        return [grade]
    copies = [
        replace(grade, student=member.student, origin=member_origin(grade, member))
        for member in members
        if member.student == grade.student or member.student not in apart
    ]
    if platform != "canvas":
        return copies
    # Canvas hands the file on to a group that it knows. Other partners are beyond its reach, and get listed.
    if is_a_canvas_group(grade.origin, [member.person for member in members]):
        return [grade]
    return [grade, *(copy for copy in copies if copy.origin.id != grade.origin.id)]


def is_feedback_zip(path: Path) -> bool:
    """Its names alone would not tell it from the platform's download."""
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return archive.comment == _SIGNATURE
    return False


def _page(results: Results, grade: Grade) -> bytes:
    return student_page(results, grade).encode(errors="backslashreplace")


def _by_name(names: Mapping[str, str], results: Results, grade: Grade) -> NamedFile:
    return Path(names[grade.student]).with_suffix(".html").name, _page(results, grade)


def _for_moodle(results: Results, grade: Grade) -> NamedFile:
    origin = grade.origin
    if not (origin.platform == "moodle" and origin.attempts and origin.id):
        raise _Undeliverable("the download has no participant's number for this student")
    # Moodle takes what follows the first underscore for the number.
    name = safe_name(origin.name or "Participant").replace("_", " ")
    return f"{name}_{origin.id}_assignsubmission_file_/{_PAGE}", _page(results, grade)


def _for_canvas(results: Results, grade: Grade) -> NamedFile:
    """The student gets it under the name of a file of their own, so it must be of that file's kind."""
    if grade.origin.share_of:
        raise _Undeliverable(f"Canvas returns a file only for {grade.origin.share_of} itself; attach this one by hand")
    names = [path.rpartition("/")[2] for path in grade.origin.files if grade.origin.platform == "canvas"]
    attached = {name: found["own"] for name in names if (found := _attachment(name, grade.origin.id))}
    entry = stem((grade.entry or "").rpartition("/")[2])
    for name in sorted(attached, key=lambda name: (not source_name(name), stem(attached[name]) != entry)):
        returned = _not_a_link(name, attached[name])
        opens_as_text = source_name(name) or name.lower().endswith((".txt", ".md")) or "." not in attached[name]
        if opens_as_text:
            return returned, feedback(results, grade).encode()
        if name.lower().endswith((".zip", ".jar")):
            return returned, _zipped([(_PAGE, _page(results, grade))])
        tar = _TAR.search(name)
        if tar:
            return returned, _tarred(_page(results, grade), (tar["short"] or tar["long"] or "").lower())
    if attached:
        raise _Undeliverable(f"Canvas would call it {min(attached.values())}, which would not open; attach it by hand")
    raise _Undeliverable("Canvas returns feedback only in place of a file, and the download has none from this student")


def _attachment(name: str, user: str | None) -> re.Match[str] | None:
    """By the user's id first, since a group's name may end in a number."""
    by_id = re.fullmatch(rf".*?_{re.escape(user or '')}_\d+_(?P<own>.+)", name)
    return by_id or _ATTACHMENT.fullmatch(name)


def _not_a_link(name: str, own: str) -> str:
    """Canvas ignores a file whose last part, after an underscore, starts with "link". It goes by the two ids alone."""
    if not name.rpartition("_")[2].startswith("link"):
        return name
    return f"{name.removesuffix(own)}feedback-{own.replace('_', '-')}"


def _zipped(files: Iterable[NamedFile]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = _SIGNATURE
        for name, data in files:
            archive.writestr(name, data)
    return buffer.getvalue()


def _tarred(page: bytes, compression: str) -> bytes:
    buffer = io.BytesIO()
    member = tarfile.TarInfo(_PAGE)
    member.size, member.mtime = len(page), int(time.time())
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:  # type: ignore[call-overload]
        archive.addfile(member, io.BytesIO(page))
    return buffer.getvalue()
