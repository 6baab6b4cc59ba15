"""Finding JUnit, and joining it with the grader's launchers into one jar that starts quickly."""

import hashlib
import os
import re
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from grader.base.disk.prepared_folders import prepare_once
from grader.base.errors import GraderFault
from grader.base.values.submission import Source
from grader.engine.languages.java import jdk
from grader.engine.languages.java.jdk import Jdk

_SOURCES = Path(__file__).parent / "inside"
_SYSTEM_FOLDER = Path("/usr/share/java")
_PACKAGES = ("org/junit/", "junit/", "org/hamcrest/", "org/opentest4j/", "org/apiguardian/", "com/univocity/")
_NOT_TO_MERGE = re.compile(r"META-INF/(?!services/).*|module-info\.class|.*/")
# JUnit marks each of its annotations with @API, which only documents it, and runs as well without. With that class
# present, reading the marks again for every test takes more than a third of JUnit's time.
_API_MARKS = "org/apiguardian/"
_EXTENSIONS = "META-INF/services/org.junit.jupiter.api.extension.Extension"
_INTERCEPTS_DYNAMIC_TESTS = "org/junit/jupiter/api/extension/DynamicTestInvocationContext.class"


@dataclass(frozen=True)
class Generation:
    """JUnit 4 or JUnit 5.

    `used_by` is a pattern that its tests match. Some jars hold it if they have all its `classes` between them. `debian`
    names its jars in Debian's package, and `download` says what to fetch elsewhere.
    """

    number: int
    used_by: str
    classes: tuple[str, ...]
    debian: tuple[str, ...]
    download: str

    def place(self) -> str:
        """The path of its first jar on this machine. Raises GraderFault where there is none."""
        return str(jars_of(self)[0].resolve())


GENERATIONS = (
    Generation(
        4,
        used_by=r"\borg\.junit\.(?!jupiter|platform)|\bjunit\.framework\b|\borg\.hamcrest\b",
        classes=("org/junit/runner/JUnitCore", "org/hamcrest/Matcher"),
        debian=("junit4", "hamcrest"),
        download="the jars of junit and hamcrest-core",
    ),
    Generation(
        5,
        used_by=r"\borg\.junit\.jupiter\b",
        classes=(
            *("org/junit/platform/launcher/Launcher", "org/junit/jupiter/engine/JupiterTestEngine"),
            *("org/junit/jupiter/api/Test", "org/junit/jupiter/params/ParameterizedTest"),
        ),
        debian=(
            *("junit-jupiter-api", "junit-jupiter-engine", "junit-jupiter-params", "junit-platform-commons"),
            *("junit-platform-engine", "junit-platform-launcher", "opentest4j", "univocity-parsers"),
        ),
        download="the jar of junit-platform-console-standalone",
    ),
)


@dataclass(frozen=True)
class JUnit:
    """A JUnit that is prepared for one JDK, in a folder of the user's cache."""

    folder: Path

    @property
    def jar(self) -> Path:
        return self.folder / "junit.jar"

    @property
    def archive(self) -> Path:
        return self.folder / "junit.jsa"


def used_by(tests: Sequence[Source]) -> tuple[Generation, ...]:
    return tuple(one for one in GENERATIONS if any(re.search(one.used_by, test.text) for test in tests))


def jars_of(generation: Generation, libraries: Sequence[Path] = ()) -> tuple[Path, ...]:
    """The jars of one generation: the assignment's own if they hold all of it, and else this machine's."""
    for jars in (list(filter(is_a_part, libraries)), _installed(generation)):
        if _hold(jars, generation):
            return tuple(jars)
    raise GraderFault(
        f"JUnit {generation.number} is not installed. Run: sudo apt-get install junit{generation.number}. "
        f'Or download {generation.download}, for "libraries" in the assignment or a folder named by GRADER_JUNIT.'
    )


def _installed(generation: Generation) -> list[Path]:
    chosen = os.environ.get("GRADER_JUNIT")
    if chosen:
        return sorted(Path(chosen).resolve().glob("*.jar"))
    jars = (_SYSTEM_FOLDER / f"{name}.jar" for name in generation.debian)
    return [jar for jar in jars if jar.is_file()]


def _hold(jars: Sequence[Path], generation: Generation) -> bool:
    return all(any(f"{name}.class" in _names_in(jar) for jar in jars) for name in generation.classes)


@cache
def is_a_part(jar: Path) -> bool:
    """Whether the jar holds JUnit or something that JUnit is made of, and nothing of the course's own."""
    classes = [name for name in _names_in(jar) if name.endswith(".class") and not _NOT_TO_MERGE.fullmatch(name)]
    return bool(classes) and all(name.startswith(_PACKAGES) for name in classes)


@cache
def _names_in(jar: Path) -> frozenset[str]:
    if not zipfile.is_zipfile(jar):
        return frozenset()
    with zipfile.ZipFile(jar) as archive:
        return frozenset(archive.namelist())


def ready(installed: Jdk, generations: Sequence[Generation], libraries: Sequence[Path] = ()) -> JUnit:
    """The JUnit for these generations, which is prepared on first use. Raises GraderFault."""
    jars = dict.fromkeys(jar for generation in generations for jar in jars_of(generation, libraries))
    # Any other part is still on the class path. It may be one that the tests need, such as more of Hamcrest.
    jars |= dict.fromkeys(filter(is_a_part, libraries))
    return _prepared(installed, tuple(generation.number for generation in generations), tuple(jars))


@cache
def _prepared(installed: Jdk, numbers: tuple[int, ...], jars: tuple[Path, ...]) -> JUnit:
    try:
        recipe = (Path(__file__), *sorted(_SOURCES.glob("*.java")), *jars)
        digest = hashlib.sha256(b"".join([bytes(numbers), *map(Path.read_bytes, recipe)])).hexdigest()[:16]
        # An archive suits only the very grader.jar that it was made with.
        made_at = installed.jar.stat().st_mtime_ns
        junit = JUnit(installed.support.with_name(f"{installed.support.name}-junit-{digest}-{made_at:x}"))
        prepare_once(
            junit.folder, lambda: _build(junit, installed, numbers, jars), lambda: zipfile.is_zipfile(junit.jar)
        )
    except (OSError, zipfile.BadZipFile) as error:
        raise GraderFault(f"cannot prepare JUnit: {error}") from error
    return junit


def _build(junit: JUnit, installed: Jdk, numbers: Sequence[int], jars: Sequence[Path]) -> None:
    # Before 5.8, JUnit cannot show what a test is given.
    can_intercept = 5 in numbers and any(_INTERCEPTS_DYNAMIC_TESTS in _names_in(jar) for jar in jars)
    _merge(jars, junit.jar, {_EXTENSIONS: b"grader.Invocations5\n"} if can_intercept else {})
    class_path = os.pathsep.join(map(str, (installed.jar, junit.jar)))
    own = ["UnitTests", "Guard", "Given", "Marks", "TestsRehearsal"]
    own += [f"{name}{number}" for name in ("JUnit", "Rehearsal") for number in numbers]
    if can_intercept:
        own.append("Invocations5")
    sources = (_SOURCES / f"{name}.java" for name in own)
    errors = jdk.compile_into(junit.jar, installed, sources, ("-proc:none", "-nowarn", "-cp", class_path))
    if errors:
        raise GraderFault(f"the JUnit in {', '.join(jar.name for jar in jars)} does not work: {errors}")
    jdk.share_classes(installed, class_path, ("grader.TestsRehearsal", *map(str, numbers)), junit.archive)


def _merge(jars: Sequence[Path], merged: Path, own: Mapping[str, bytes]) -> None:
    """Writes the jars and the `own` entries into one jar, uncompressed so that it loads sooner.

    Of two entries with one name the first stays, as on a class path.
    """
    entries = dict(own)
    for jar in jars:
        with zipfile.ZipFile(jar) as archive:
            for name in archive.namelist():
                if not _NOT_TO_MERGE.fullmatch(name) and not name.startswith(_API_MARKS):
                    entries.setdefault(name, archive.read(name))
    with zipfile.ZipFile(merged, "w") as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
