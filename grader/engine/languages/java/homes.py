"""Finds the JDKs that are installed on this machine, and chooses one."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from glob import escape, glob
from pathlib import Path

from grader.base.errors import GraderFault

OLDEST = 17
SUFFIX = ".exe" if sys.platform == "win32" else ""

_INSTALL = {"win32": "winget install EclipseAdoptium.Temurin.25.JDK", "darwin": "brew install openjdk"}
_JUSTJ = "org.eclipse.justj.openjdk.hotspot.jre.full*/jre"
_IN_A_MACOS_APP = ("jbr/Contents/Home", "PlugIns/*/Contents/Home", f"Eclipse/plugins/{_JUSTJ}")
_IN_THE_HOME_FOLDER = (
    *(".jdks/*", ".sdkman/candidates/java/*", ".gradle/jdks/*", ".asdf/installs/java/*", "scoop/apps/*/current"),
    *(f".p2/pool/plugins/{_JUSTJ}", f"eclipse/plugins/{_JUSTJ}", ".vscode*/extensions/redhat.java-*/jre/*"),
    ".local/share/JetBrains/Toolbox/apps/*/jbr",
)
_ON_MACOS = (
    "Library/Java/JavaVirtualMachines/*/Contents/Home",
    *(f"Applications/{folder}*.app/Contents/{part}" for folder in ("", "BlueJ*/") for part in _IN_A_MACOS_APP),
    "Applications/jGRASP.app/Contents/Resources/jgrasp/bundled/java",
)
_FROM_THE_ROOT = (
    *("usr/lib/jvm/*", "usr/lib64/jvm/*", "usr/share/bluej/jdk", "opt/*/jbr", "snap/intellij-idea*/current/jbr"),
    *(f"{prefix}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home" for prefix in ("opt/homebrew", "usr/local")),
)
_VENDORS = ("Java", "Eclipse*", "Microsoft", "Amazon Corretto", "Zulu", "BellSoft", "Semeru", "RedHat", "OpenJDK")
_AMONG_WINDOWS_PROGRAMS = (
    *(f"{vendor}/*" for vendor in _VENDORS),
    *("JetBrains/*/jbr", "IntelliJ*/jbr", "Android/*/jbr", "BlueJ/jdk", "jGRASP/bundled/java"),
)
_SYSTEM_ROOT = "/"


@dataclass(frozen=True)
class Installation:
    home: Path
    version: str

    @property
    def numbers(self) -> list[int]:
        return [int(number) for number in re.findall(r"\d+", self.version)] or [0]

    @property
    def feature(self) -> int:
        """The release that it is made for: 21 for 21.0.6."""
        return self.numbers[0]

    def serves(self, release: int) -> bool:
        """Whether this JDK can compile for the release.

        An earlier release needs ct.sym, which describes its library. Some JDKs that come inside an IDE lack that file.
        """
        return release == self.feature or (release < self.feature and (self.home / "lib" / "ct.sym").exists())


def remedy() -> str:
    command = _INSTALL.get(sys.platform, "sudo apt-get install default-jdk-headless")
    return f"Get one from https://adoptium.net, or with: {command}"


def find(release: int | None = None) -> Installation:
    """The newest JDK. For a release, the JDK of that release, or else the newest that can compile for it."""
    usable = installed()
    where = f" at GRADER_JDK ({os.environ['GRADER_JDK']})" if os.environ.get("GRADER_JDK") else ""
    if not usable:
        too_old = next((f" The one in {jdk.home} is {jdk.version}." for jdk in _jdks()), "")
        raise GraderFault(f"no JDK {OLDEST} or later was found{where}.{too_old} {remedy()}")
    if release is None:
        return usable[0]
    serving = [jdk for jdk in usable if jdk.serves(release)]
    if not serving:
        problem = f"the assignment asks for Java {release}, and no JDK that can compile for it was found{where}"
        raise GraderFault(f"{problem}. The one in {usable[0].home} is {usable[0].version}. {remedy()}")
    return next((jdk for jdk in serving if jdk.feature == release), serving[0])


def installed() -> list[Installation]:
    """The JDKs that are new enough, newest release first. Within a release, the one that the user has named leads."""
    usable = [jdk for jdk in dict.fromkeys(_jdks()) if jdk.feature >= OLDEST]
    return sorted(usable, key=lambda jdk: jdk.feature, reverse=True)


def _jdks() -> Iterator[Installation]:
    """Every JDK that can be found: JAVA_HOME's, the PATH's and then the others. GRADER_JDK names the only one."""
    chosen = os.environ.get("GRADER_JDK")
    if chosen:
        yield from _jdk_in(chosen)
        return
    named = os.environ.get("JAVA_HOME")
    if named:
        yield from _jdk_in(named)
    javac = shutil.which("javac")
    if javac:
        yield from _jdk_in(str(Path(javac).resolve().parent.parent))
    others = [jdk for home in _usual_homes() for jdk in _jdk_in(home)]
    yield from sorted(others, key=lambda jdk: jdk.numbers, reverse=True)


def _usual_homes() -> Iterator[str]:
    """The folders in which installers and IDEs keep JDKs. Those of the other systems simply match nothing."""
    local = os.environ.get("LOCALAPPDATA")
    programs = [os.environ.get(name) for name in ("ProgramW6432", "ProgramFiles", "ProgramFiles(x86)")]
    places = [
        (os.path.expanduser("~"), (*_IN_THE_HOME_FOLDER, *_ON_MACOS)),
        (_SYSTEM_ROOT, (*_FROM_THE_ROOT, *_ON_MACOS)),
        *((folder, _AMONG_WINDOWS_PROGRAMS) for folder in (*programs, local, local and f"{local}/Programs") if folder),
    ]
    for folder, patterns in places:
        for pattern in patterns:
            yield from sorted(glob(os.path.join(escape(folder), pattern)))


def _jdk_in(folder: str) -> Iterator[Installation]:
    """Yields the JDK in this folder, under its real home, if there is one.

    Quotes round the folder are dropped, since `set` in Windows's cmd keeps them in a value.
    """
    javac = Path(folder.strip().strip('"'), "bin", f"javac{SUFFIX}")
    try:
        home = javac.resolve(strict=True).parent.parent
        release = (home / "release").read_text(encoding="utf-8", errors="replace")
    except (OSError, RuntimeError):
        return
    found = re.search(r'^JAVA_VERSION="(.+)"', release, re.MULTILINE)
    if found:
        yield Installation(home, found[1])
