"""Choosing, of everything that one student uploaded, the attempt that counts."""

from dataclasses import replace

from grader.base.values.submission import Submission
from grader.classroom.download.layout import platform_uploads
from grader.classroom.platforms.gradescope import METADATA
from grader.classroom.platforms.registry import platform
from grader.classroom.platforms.upload import Upload
from grader.engine.hand_in.collector import Ranked, collect
from grader.engine.hand_in.tree import Folder, Link, Node


def latest_attempt(student: str, uploads: list[Upload], programs: tuple[str, ...]) -> Submission:
    """Reads the student's latest attempt. If that holds no source code, it takes the latest one that does."""
    keys = sorted({upload.attempt for upload in uploads}, reverse=True)
    attempts = ([upload for upload in uploads if upload.attempt == key] for key in keys)
    chosen = latest = _read(student, next(attempts), programs, len(keys))
    for earlier in attempts:
        if chosen.sources or chosen.error:
            break
        chosen = _read(student, earlier, programs, len(keys))
    if not (chosen.sources or chosen.error):
        return latest
    if chosen is not latest:
        remark = (
            f"The latest attempt{_when(latest)} holds no source code that can be read,"
            f" so an earlier one{_when(chosen)} was graded."
        )
        return replace(chosen, notes=(remark, *chosen.notes), doubts=(remark, *chosen.doubts))
    if len(keys) > 1:
        return replace(latest, notes=(f"The latest of {len(keys)} attempts{_when(latest)} was graded.", *latest.notes))
    return latest


def _when(submission: Submission) -> str:
    return f" ({submission.origin.submitted.replace('T', ' ')})" if submission.origin.submitted else ""


def _read(student: str, uploads: list[Upload], programs: tuple[str, ...], attempts: int) -> Submission:
    """Reads the uploads of one attempt as a submission. `attempts` is how many the student made in all."""
    files: list[str] = []

    def contents() -> list[Ranked]:
        ranked: list[Ranked] = []
        for upload in uploads:
            nodes = upload.contents()
            ranked += [(node, upload.rank) for node in nodes]
            files.extend(_names_in_download(upload, nodes))
        return ranked

    submission = collect(student, contents, programs)
    late = any(upload.origin.late for upload in uploads)
    origin = replace(uploads[0].origin, late=late, attempts=attempts, files=tuple(sorted(files)))
    doubts = {upload.doubt for upload in uploads if upload.doubt and (attempts > 1 or not submission.sources)}
    if _holds_a_class(submission, programs):
        doubts.add("This looks like a download of several students' work. If so, grade it by itself.")
    return replace(submission, origin=origin, doubts=(*sorted(doubts), *submission.doubts))


def _names_in_download(upload: Upload, nodes: list[Node]) -> list[str]:
    """The paths of an upload in the download. For a folder that a platform made, those are of the files in it."""
    item = upload.item
    is_named_by_a_platform = not upload.own_name and not platform(upload.origin.platform).named_by_hand
    if isinstance(item, Folder) and is_named_by_a_platform:
        return [f"{item.name}/{node.name}" for node in nodes[:100]] or [item.name]
    return [item.name]


def _holds_a_class(submission: Submission, programs: tuple[str, ...]) -> bool:
    """Whether one student's hand-in seems to be a platform's download of several students' work."""
    if any(name.endswith(METADATA) for name in submission.others):
        return True
    names = {part for source in submission.sources for part in source.path.split("/")}
    uploads = platform_uploads([Link(name) for name in sorted(names)], programs)
    return len({upload.student for upload in uploads}) > 1
