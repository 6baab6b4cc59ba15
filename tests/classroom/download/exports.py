"""Each platform's download, built from a mapping of student to files.

Canvas, Blackboard and the flat layouts take single files, so a student with folders uploads one zip there.
A student with no files is left out of a platform's download, as the platform would leave them out.
"""

import io
import json
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

Files = dict[str, bytes]
Class = dict[str, Files]


def zip_bytes(files: Files, method: int = zipfile.ZIP_DEFLATED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return buffer.getvalue()


def tar_bytes(files: Files, compression: str = "gz") -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for name, data in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(data)
            info.type = tarfile.DIRTYPE if name.endswith("/") else tarfile.REGTYPE
            archive.addfile(info, io.BytesIO(data))
    return buffer.getvalue()


def write_files(folder: Path, files: Files) -> Path:
    """A name that ends in a slash is an empty folder."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        path = folder / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(data)
    return folder


def _download(folder: Path, name: str, files: Files) -> Path:
    return write_files(folder, {name: zip_bytes(files)}) / name


def _numbered(students: Class) -> Iterator[tuple[int, str, Files]]:
    return ((number, name, files) for number, (name, files) in enumerate(students.items(), 1) if files)


def _flat(files: Files) -> Files:
    return {"work.zip": zip_bytes(files)} if any("/" in name for name in files) else files


def _by_folder(students: Class) -> Files:
    return {
        f"{student}/{name}": data for student, files in students.items() for name, data in (files or {"": b""}).items()
    }


def folders(students: Class, target: Path) -> Path:
    return write_files(target / "class", _by_folder(students))


def zipped_folders(students: Class, target: Path) -> Path:
    return _download(target, "class.zip", {f"class/{name}": data for name, data in _by_folder(students).items()})


def tarred_folders(students: Class, target: Path) -> Path:
    return write_files(target, {"class.tar.gz": tar_bytes(_by_folder(students))}) / "class.tar.gz"


def git_clones(students: Class, target: Path) -> Path:
    clone = {".git/HEAD": b"ref: refs/heads/main\n", ".git/hooks/hook.py": b"pass\n", ".gitignore": b"*.class\n"}
    return write_files(target / "clones", _by_folder({name: clone | files for name, files in students.items()}))


def canvas(students: Class, target: Path) -> Path:
    download = {}
    for number, student, files in _numbered(students):
        squashed = re.sub(r"\W", "", student.lower())
        for index, (name, data) in enumerate(_flat(files).items()):
            download[f"{squashed}_{41000 + number}_{7000000 + 100 * number + index}_{name}"] = data
    return _download(target, "submissions.zip", download)


def moodle(students: Class, target: Path) -> Path:
    download = {
        f"{student.replace('_', ' ')}_{52000 + number}_assignsubmission_file_/{name}": data
        for number, student, files in _numbered(students)
        for name, data in files.items()
    }
    return _download(target, "CS1-Project-17.zip", download)


def moodle_flat(students: Class, target: Path) -> Path:
    download = {
        f"{student.replace('_', ' ')}_{52000 + number}_assignsubmission_file_{name}": data
        for number, student, files in _numbered(students)
        for name, data in _flat(files).items()
    }
    return _download(target, "CS1-Project-17.zip", download)


def blackboard(students: Class, target: Path) -> Path:
    download = {}
    for _, student, files in _numbered(students):
        user = student.replace(" ", "_")
        attempt = f"Project_3_{user}_attempt_2024-12-05-11-49-07"
        download[f"{attempt}.txt"] = f"Name: {student} ({user})\r\nAssignment: Project_3\r\n".encode()
        download |= {f"{attempt}_{name}": data for name, data in _flat(files).items()}
    return _download(target, "gradebook_CS1_Project_3_2024-12-06-09-00-00.zip", download)


def brightspace(students: Class, target: Path) -> Path:
    download = {
        f"{63000 + number}-8812 - {student} - Dec 5, 2024 1149 AM/{name}": data
        for number, student, files in _numbered(students)
        for name, data in files.items()
    }
    return _download(target, "Project Download Dec 6, 2024 900 AM.zip", download | {"index.html": b"<html></html>"})


def brightspace_flat(students: Class, target: Path) -> Path:
    download = {
        f"{63000 + number}-8812 - {student} - Dec 5, 2024 1149 AM - {name}": data
        for number, student, files in _numbered(students)
        for name, data in _flat(files).items()
    }
    return _download(target, "Project Download Dec 6, 2024 900 AM.zip", download | {"index.html": b"<html></html>"})


def gradescope(students: Class, target: Path) -> Path:
    download = {}
    metadata = "---\n"
    for number, student, files in _numbered(students):
        key = f"submission_{9000000 + number}"
        download |= {f"assignment_77_export/{key}/{name}": data for name, data in files.items()}
        metadata += (
            f"{key}:\n  :submitters:\n  - :name: {json.dumps(student, ensure_ascii=False)}\n    :sid: '{number:04}'\n"
            f"    :email: s{number}@example.edu\n  :created_at: 2024-12-05 11:49:07.123456000 -08:00\n"
            "  :score: 0.0\n  :status: processed\n  :results:\n    tests: []\n  :history: []\n"
        )
    download["assignment_77_export/submission_metadata.yml"] = metadata.encode()
    return _download(target, "submissions.zip", download)


EXPORTS: dict[str, Callable[[dict[str, dict[str, bytes]], Path], Path]] = {
    "folder": folders,
    "folder-zip": zipped_folders,
    "folder-tar": tarred_folders,
    "git": git_clones,
    "canvas": canvas,
    "moodle": moodle,
    "moodle-flat": moodle_flat,
    "blackboard": blackboard,
    "brightspace": brightspace,
    "brightspace-flat": brightspace_flat,
    "gradescope": gradescope,
}
