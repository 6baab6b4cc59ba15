"""Running Checkstyle, from a jar under the assignment's `libraries` or else from the system's."""

import os
import re
import shutil
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from grader.base.errors import GraderFault
from grader.base.text import decode
from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.base.values.supplies import Library
from grader.engine.kinds.lint.linter import LIMITS, SETTINGS, Linter, Remark
from grader.engine.languages.java import jars, jdk
from grader.engine.sandbox.box import Box
from grader.engine.sandbox.isolation import Isolation
from grader.engine.sandbox.tool import run_tool

BUILT_IN_SETTINGS = ("sun_checks.xml", "google_checks.xml")

_MAIN = "com.puppycrawl.tools.checkstyle.Main"
_VARIABLE = "GRADER_CHECKSTYLE"
_DEBIANS = Path("/usr/share/java")
# Debian has each library that Checkstyle needs in a jar of its own.
_BESIDE_DEBIANS = (
    *("antlr", "antlr4-runtime", "commons-lang3", "commons-beanutils", "commons-collections3", "commons-cli"),
    *("commons-logging", "guava", "picocli", "Saxon-HE", "reflections", "javassist"),
)
# The modules by which a comment or an annotation in the source switches a check off.
_OBEYS_THE_SOURCE = re.compile(
    r"""<module\s+name\s*=\s*["'][\w.]*(?:SuppressionComment|SuppressWith\w+|SuppressWarnings)Filter["']\s*"""
    r"(?:/>|>.*?</module\s*>)",
    re.DOTALL,
)
_HALTS = re.compile(r"""<property\s+name\s*=\s*["'](?:haltOnException|charset|cacheFile|basedir)["'][^>]*/>""")
_CHECKER = re.compile(r"""<module\s+name\s*=\s*["'][\w.]*Checker["']\s*>""")


class Checkstyle(Linter):
    name = "checkstyle"
    language = "java"
    for_a_newer_one = 'Put a newer checkstyle-VERSION-all.jar under "libraries"'

    def run(self, files: Sequence[Source], target: Target, isolation: Isolation) -> list[Remark]:
        installed, class_path = jdk.ready(), self._class_path(target)
        laid_out = {**self.laid_out(files, target), "in-use.xml": self._settings_in_use(target, class_path).encode()}
        arguments = ["-c", "in-use.xml", "-f", "xml", *(file.path for file in files)]
        flags = [f"-Dconfig_loc={SETTINGS}", f"-Dsamedir={SETTINGS}", "-XX:TieredStopAtLevel=1"]
        with Box(isolation, {}, (*installed.paths, *class_path), LIMITS) as box:
            command = installed.tool(box, _MAIN, class_path, arguments, flags)
            output = run_tool(self.name, box, replace(command, files=laid_out))
        report = re.search(r"<checkstyle\b.*</checkstyle>", output.printed, re.DOTALL)
        if not report:
            raise self.failure(output)
        return list(_remarks(ElementTree.fromstring(report[0]), box.scratch))

    def install(self, target: Target) -> list[str]:
        return [_version(jar) for jar in self._class_path(target) if _holds_checkstyle(jar)]

    def self_contained(self, target: Target) -> Target:
        own = jars.on_disk(target.libraries, jdk.ready())
        lacking = (Path(jar) for jar in self._class_path(target) if jar not in own)
        added = (Library("java", jar.name, jar.read_bytes()) for jar in lacking)
        return replace(target, libraries=(*added, *target.libraries))

    def _class_path(self, target: Target) -> tuple[str, ...]:
        """The jars to run with. The assignment's are always among them, as they may hold the course's own checks."""
        own = jars.on_disk(target.libraries, jdk.ready())
        return own if any(map(_holds_checkstyle, own)) else (*on_this_machine(), *own)

    def _settings_in_use(self, target: Target, class_path: Sequence[str]) -> str:
        """The course's settings, changed so that no comment can switch a check off, and one bad file stops no other."""
        name = self.settings(target) or BUILT_IN_SETTINGS[0]
        text = next((file.text for file in target.files if file.path == name), None)
        if text is None:
            with zipfile.ZipFile(next(filter(_holds_checkstyle, class_path))) as jar:
                text = decode(jar.read(name))
        text = re.sub(r"(?s)\A\s*<\?xml.*?\?>|<!--.*?-->", "", text)
        text = _HALTS.sub("", _OBEYS_THE_SOURCE.sub("", text))
        ours = '<property name="haltOnException" value="false"/><property name="charset" value="UTF-8"/>'
        return _CHECKER.sub(lambda found: found[0] + ours, text, count=1)


def on_this_machine() -> list[str]:
    """The class path of the system's Checkstyle. Raises GraderFault."""
    if os.environ.get(_VARIABLE):
        if not _holds_checkstyle(os.environ[_VARIABLE]):
            raise GraderFault(f"{_VARIABLE} names {os.environ[_VARIABLE]}, which is no jar of Checkstyle")
        return [os.path.realpath(os.environ[_VARIABLE])]
    # conda and Homebrew keep one jar near the command.
    prefix = Path(os.path.realpath(shutil.which("checkstyle") or _DEBIANS)).parent.parent
    near = sorted(prefix.glob("libexec/checkstyle*/checkstyle*.jar")) + sorted(prefix.glob("libexec/checkstyle*.jar"))
    if near:
        return [str(near[-1])]
    if (_DEBIANS / "checkstyle.jar").exists():
        every = (_DEBIANS / f"{name}.jar" for name in ("checkstyle", *_BESIDE_DEBIANS))
        return [os.path.realpath(jar) for jar in every if jar.exists()]
    advice = f'Install it (sudo apt-get install checkstyle), or name its jar under "libraries" or in {_VARIABLE}'
    raise GraderFault(f"Checkstyle is not installed. {advice}")


def described() -> str:
    """The version and place of the system's Checkstyle, for `grader doctor`."""
    jar = on_this_machine()[0]
    return f"{_version(jar)} in {jar}"


def _holds_checkstyle(jar: str) -> bool:
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(jar) as archive:
        return f"{_MAIN.replace('.', '/')}.class" in archive.namelist()
    return False


def _version(jar: str) -> str:
    with zipfile.ZipFile(jar) as archive:
        found = re.search(r"Implementation-Version: (\S+)", decode(archive.read("META-INF/MANIFEST.MF")))
    return f"checkstyle-{found[1]}" if found else "checkstyle"


def _remarks(report: ElementTree.Element, folder: str) -> Iterator[Remark]:
    for file in report.iter("file"):
        path = Path(os.path.relpath(os.path.join(folder, file.get("name", "")), folder)).as_posix()
        for error in file.iter("error"):
            rule = error.get("source", "").rpartition(".")[2].removesuffix("Check")
            line, column, message = int(error.get("line", 0)), int(error.get("column", 0)), error.get("message", "")
            is_unread = rule in ("Checker", "TreeWalker")
            yield Remark(path, line, column, rule, "it fails to parse it" if is_unread else message, is_unread)
