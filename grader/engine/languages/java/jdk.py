"""Starting Java, with the grader's own classes. They are built once for each JDK, in the user's cache folder."""

import hashlib
import os
import subprocess
import tempfile
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from glob import glob
from pathlib import Path

from grader.base.disk.cache_folder import usable_cache_folder
from grader.base.disk.prepared_folders import prepare_once
from grader.base.errors import GraderFault
from grader.base.values.limits import MB
from grader.engine.languages.java import homes
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.isolation import environment

_SOURCES = Path(__file__).parent / "inside"
# A quick start, few threads, and the same stack, locale, encoding and line ends on every machine.
_FLAGS = (
    *("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-XX:+DisableAttachMechanism", "-Xss4m"),
    *("-XX:+UnlockDiagnosticVMOptions", "-XX:ArchiveRelocationMode=0"),
    # From JDK 18, reflection would otherwise generate classes for its first call, which is the one to main.
    "-Djdk.reflect.useNativeAccessorOnly=true",
    *("-XX:-OmitStackTraceInFastThrow", "-Xlog:disable", "-Xshare:auto", "-Djava.awt.headless=true"),
    *("-Dfile.encoding=UTF-8", "-Duser.language=en", "-Duser.country=US", "-Djdk.console=java.base"),
    *("-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8", "-Dstdin.encoding=UTF-8", "-Dline.separator=\n"),
)
# Swing's components ask for fonts even where there is no screen.
_FONTS = ("/etc/fonts", "/usr/share/fonts", "/usr/share/fontconfig", "/var/cache/fontconfig")
_SERIAL = ("-XX:+UseSerialGC",)
# Only this collector can put the JDK's start-up objects into an archive, and on JDK 17 only it can read them back.
_G1 = ("-XX:+UseG1GC", "-XX:ParallelGCThreads=1", "-XX:ConcGCThreads=1")
_FIRST_HEAP = 16 * MB
_FIRST_TO_LINK_AHEAD = 25
# A compiled method's frames are smaller than an interpreted one's, so the depth at which the stack overflows depends on
# when the compiler finishes. With -Xbatch the program waits for it, and the depth is the same in every run.
_IN_BACKGROUND = (
    "-XX:CompileCommand=quiet",
    *(f"-XX:CompileCommand=BackgroundCompilation,{package}/*.*,true" for package in ("java", "jdk", "sun", "grader")),
)
# A JVM starts sooner if it leaves AVX-512 alone, and begins with a small table of strings. The first two options are
# for Arm, which does not know the third, and for an old processor, where it would print a warning.
_QUICK_START = ("-XX:+IgnoreUnrecognizedVMOptions", "-XX:-PrintWarnings", "-XX:UseAVX=2", "-XX:StringTableSize=4096")
COMPILE_LATE = "-XX:CompileThresholdScaling=10"
"""The option by which a method is compiled only after ten times as many calls as usual."""
_TUNING = {
    # Most runs are over before compiling the JDK's own methods would pay. Until then frames are large, so the stack is
    # larger than the warm lane's: what passes there must pass here.
    "Terminal": ("-Xbatch", "-Xss5m", COMPILE_LATE, *_QUICK_START),
    # It waits only for the student's methods. Two things cost more here than they save: generating a faster way to call
    # main, and inlining any but the smallest methods.
    "Warm": (
        "-Xbatch",
        *_IN_BACKGROUND,
        "-Dsun.reflect.inflationThreshold=1000000",
        "-XX:C1MaxInlineSize=15",
        *_QUICK_START,
    ),
}


@dataclass(frozen=True)
class Jdk(homes.Installation):
    """A JDK that is ready for use. `support` is the folder with the grader's classes, built for it."""

    support: Path

    @property
    def jar(self) -> Path:
        return self.support / "grader.jar"

    @property
    def paths(self) -> tuple[str, ...]:
        """The folders that a sandbox must show for this JDK to run.

        Debian and Fedora keep a JDK's settings in /etc, and conda keeps its libraries in the folder above.
        """
        above = [str(self.home.parent)] if self.home.parent.name == "lib" else []
        return str(self.home), str(self.support), *above, *glob("/etc/java*"), "/etc/crypto-policies", *_FONTS

    def command(
        self,
        box: Box,
        main: str,
        class_path: Sequence[str],
        args: Sequence[str],
        *,
        archive: Path | None = None,
        flags: Sequence[str] = (),
    ) -> Command:
        """The command that starts one of the grader's classes: `main` is Terminal, Warm or Compiler.

        An `archive` from `share_classes` needs the class path to begin as it did there.
        """
        archive = archive or self.support / ("Compiler.jsa" if main == "Compiler" else "Program.jsa")
        collector = _G1 if main == "Terminal" and self.feature == 17 else _SERIAL
        heap = box.limits.memory
        argv = (
            *(_tool(self.home, "java"), *_FLAGS, *collector, *_TUNING.get(main, ()), *flags, f"-Xmx{heap // 1024}k"),
            *([] if main == "Compiler" else [f"-Xms{min(_FIRST_HEAP, heap) // 1024}k"]),
            *([f"-XX:SharedArchiveFile={archive}"] if archive.exists() else []),
            *(f"-Djava.io.tmpdir={box.scratch}", f"-Duser.home={box.scratch}"),
            *("-cp", os.pathsep.join([str(self.jar), *class_path]), f"grader.{main}", *args),
        )
        return self._command(argv)

    def tool(
        self, box: Box, main: str, class_path: Sequence[str], args: Sequence[str], flags: Sequence[str]
    ) -> Command:
        """The command that starts a Java program which is neither the grader's nor a student's, such as a linter."""
        java = (_tool(self.home, "java"), *_FLAGS, *_SERIAL, *flags, f"-Xmx{box.limits.memory // 1024}k")
        return self._command(
            (*java, f"-Djava.io.tmpdir={box.scratch}", "-cp", os.pathsep.join(class_path), main, *args)
        )

    def _command(self, argv: tuple[str, ...]) -> Command:
        # Without /proc the loader cannot work out where the JDK's libraries are.
        env = {"LD_LIBRARY_PATH": f"{self.home}/lib/server:{self.home}/lib:{self.home.parent}", "MALLOC_ARENA_MAX": "2"}
        return Command(argv, env, overhead=256 * MB, reserved=1024 * MB)


@cache
def ready(release: int | None = None) -> Jdk:
    """The JDK for an assignment's `java_release`, with the grader's classes built.

    Raises GraderFault if there is none.
    """
    found = homes.find(release)
    return prepared(found.home, found.version)


@cache
def prepared(home: Path, version: str) -> Jdk:
    """Builds the grader's classes for this JDK, unless the cache has them."""
    stamp = (home / "release").stat().st_mtime_ns
    recipe = Path(__file__), *sorted(_SOURCES.glob("*.java"))
    parts = [f"{home} {version} {stamp}".encode(), *(path.read_bytes() for path in recipe)]
    try:
        folder = usable_cache_folder() / f"java-{hashlib.sha256(b''.join(parts)).hexdigest()[:16]}"
        installed = Jdk(home, version, folder)
        prepare_once(folder, lambda: _build(installed), lambda: zipfile.is_zipfile(installed.jar))
    except OSError as error:
        raise GraderFault(f"cannot prepare the JDK at {home}: {error}") from error
    return installed


def _tool(home: Path, name: str) -> str:
    return str(home / "bin" / f"{name}{homes.SUFFIX}")


def _build(installed: Jdk) -> None:
    installed.jar.unlink(missing_ok=True)
    errors = compile_into(installed.jar, installed, _SOURCES.glob("*.java"))
    if errors:
        raise GraderFault(f"the JDK at {installed.home} does not work: {errors}")
    for name in ("Compiler", "Program"):
        share_classes(installed, str(installed.jar), ("grader.Rehearsal", name), installed.support / f"{name}.jsa")


def compile_into(jar: Path, installed: Jdk, sources: Iterable[Path], options: Sequence[str] = ()) -> str:
    """Compiles sources into a jar, and returns javac's errors, if any.

    It has no sandbox: give it only the grader's code.
    """
    with tempfile.TemporaryDirectory() as classes:
        quickly = ("-J-XX:TieredStopAtLevel=1", "-XDstringConcat=inline")
        javac = _run(installed, "javac", *quickly, *options, "-d", classes, *sources)
        if javac.returncode:
            return (javac.stderr or javac.stdout).strip()[:500] or "javac gave no reason"
        with zipfile.ZipFile(jar, "a") as archive:
            for path in Path(classes).rglob("*.class"):
                archive.write(path, path.relative_to(classes))
    return ""


def share_classes(installed: Jdk, class_path: str, rehearsal: Sequence[str], archive: Path) -> None:
    """Makes a class-data archive of the classes that the `rehearsal` command loads, which halves a JVM's start.

    A JDK that cannot make one goes without.
    """
    draft, loaded = archive.with_name("draft.jsa"), archive.with_name("classes.txt")
    java = ("java", *_FLAGS, *_G1, "-Xmx256m", "-cp", class_path)
    _run(installed, *java, f"-XX:DumpLoadedClassList={loaded}", *rehearsal)
    options = _archive_options(installed, loaded)
    dump = _run(installed, *java, "-Xshare:dump", *options, f"-XX:SharedArchiveFile={draft}")
    if not dump.returncode and draft.exists():
        # Java makes it read-only, and Windows replaces no such file.
        draft.chmod(0o644)
        draft.replace(archive)


def _run(installed: Jdk, tool: str, *args: object) -> "subprocess.CompletedProcess[str]":
    env = {name: value for name, value in environment(tempfile.gettempdir()).items() if name != "LD_LIBRARY_PATH"}
    command = [_tool(installed.home, tool), *map(str, args)]
    # Ctrl-C must not end the tool alone: a thread that waits for it would go on, and keep a half-made archive.
    return subprocess.run(
        command, input="", capture_output=True, errors="replace", env=env, check=False, start_new_session=True
    )


def _archive_options(installed: Jdk, rehearsed: Path) -> tuple[str, ...]:
    """The options that say what goes into an archive, given the list of classes that the rehearsal loaded."""
    if installed.feature >= _FIRST_TO_LINK_AHEAD:
        # Their lambdas are then ready too. Every class in such an archive is loaded at each start, so it gets no more.
        return "-XX:+AOTClassLinking", f"-XX:SharedClassListFile={rehearsed}"
    # "Extra" adds them to the classes that the JDK itself lists as common.
    extra = "Extra" if (installed.home / "lib/classlist").exists() else ""
    return (f"-XX:{extra}SharedClassListFile={rehearsed}",)
