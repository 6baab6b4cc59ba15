"""The assignment's jars: keeping them where a sandbox can read them, and finding the classes that a program uses.

A course's I/O library keeps a Scanner on System.in in a static field, and may call System.exit. So the classes that a
program can reach are *adopted*: they are rewritten like its own, and loaded afresh for each case of the warm lane.
"""

import hashlib
import re
import zipfile
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from grader.base.disk.cache_folder import usable_cache_folder
from grader.base.disk.whole_files import replacing
from grader.base.errors import GraderFault
from grader.base.values.supplies import Library
from grader.engine.languages.java.classfile import UTF8, number_at, read_pool
from grader.engine.languages.java.homes import Installation

# Past this, loading them for each case would cost as much as a fresh process does.
_MOST_ADOPTED = 400
PASSES_TO_DRAW = 4
"""How many warm passes of a program with jars are confirmed afresh.

A class that is not adopted, such as one that is found by reflection, keeps its state from case to case.
"""
# Class files of Java 17 have version 61.
_VERSION_OFFSET = 44
_IN_A_SIGNATURE = re.compile(rb"L([\w$/]+)[;<]")


def on_disk(libraries: Sequence[Library], installed: Installation) -> tuple[str, ...]:
    """Writes the jars to the cache folder, and returns their paths.

    Raises GraderFault for one that the JDK cannot use.
    """
    return tuple(_stored(jar, installed.feature) for jar in libraries if jar.language == "java")


@cache
def _stored(jar: Library, feature: int) -> str:
    path = usable_cache_folder() / f"library-{hashlib.sha256(jar.content).hexdigest()[:16]}.jar"
    try:
        if not path.is_file() or path.read_bytes() != jar.content:
            with replacing(path, durable=False) as file:
                file.write(jar.content)
            path.chmod(0o644)
        needed = _release_needed(path)
    except zipfile.BadZipFile as error:
        raise GraderFault(f"the library {jar.name} is damaged ({error}). Download it again.") from None
    except OSError as error:
        raise GraderFault(f"cannot keep the library {jar.name} in {path.parent}: {error.strerror}.") from None
    if needed > feature:
        advice = f"Install JDK {needed} or later, or use a build of the library for Java {feature}."
        raise GraderFault(f"the library {jar.name} needs Java {needed}, and the JDK here is {feature}. {advice}")
    return str(path)


def _release_needed(path: Path) -> int:
    with zipfile.ZipFile(path) as archive:
        versions = [0]
        for name in filter(_is_a_class, archive.namelist()):
            with archive.open(name) as code:
                versions.append(number_at(code.read(8), 6))
    return max(versions) - _VERSION_OFFSET


def _is_a_class(name: str) -> bool:
    """Whether a member of a jar is an ordinary class: not one for a later Java only, nor what a Mac adds to a zip."""
    return name.endswith(".class") and not name.startswith(("META-INF/", "__MACOSX/")) and name != "module-info.class"


def reached(classes: Mapping[str, bytes], class_path: tuple[str, ...]) -> dict[str, bytes] | None:
    """The jars' classes that the program's `classes` name, directly or not. None if there are too many to adopt."""
    library = _classes_in(class_path)
    found: dict[str, bytes] = {}
    pending = list(classes.values()) if library else []
    while pending:
        for name in _names_in(pending.pop()):
            if name in library and name not in classes and name not in found:
                found[name] = library[name]
                pending.append(library[name])
        if len(found) > _MOST_ADOPTED:
            return None
    return dict(sorted(found.items()))


@cache
def _classes_in(class_path: tuple[str, ...]) -> dict[str, bytes]:
    """The code of every class in the jars, by binary name. As in Java, the first jar that has a class wins."""
    classes: dict[str, bytes] = {}
    for path in class_path:
        with zipfile.ZipFile(path) as archive:
            for name in filter(_is_a_class, archive.namelist()):
                classes.setdefault(name.removesuffix(".class").replace("/", "."), archive.read(name))
    return classes


def _names_in(code: bytes) -> set[str]:
    """Every text in the class file that may be the name of a class, be it only in a signature or in a string."""
    texts = [data for tag, data in read_pool(code)[0] if tag == UTF8]
    texts += [name for text in texts for name in _IN_A_SIGNATURE.findall(text)]
    return {text.decode(errors="replace").replace("/", ".") for text in texts}
