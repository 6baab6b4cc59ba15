import pytest

from grader.base.errors import GraderFault
from grader.engine.languages.java import homes
from grader.engine.sandbox.isolation import Isolation
from grader.engine.workers.protocol import local_toolchain
from tests.programs import write

JUSTJ = "org.eclipse.justj.openjdk.hotspot.jre.full.win32.x86_64_21.0.6.v20250130-0529/jre"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """A machine with no JDK, and a function that lays one out on it."""
    root = tmp_path.resolve() / "a [machine]"
    folders = {"HOME": "home", "USERPROFILE": "home", "PATH": "path/bin", "LOCALAPPDATA": "home/AppData/Local"}
    folders |= dict.fromkeys(["ProgramFiles", "ProgramW6432"], "Program Files")
    for name, folder in {**folders, "ProgramFiles(x86)": "Program Files (x86)"}.items():
        monkeypatch.setenv(name, str(root / folder))
    for name in ("JAVA_HOME", "GRADER_JDK"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(homes, "_SYSTEM_ROOT", str(root))

    def lay_out(folder, version="21.0.6", tool="javac"):
        home = write(root / folder, {f"bin/{tool}{homes.SUFFIX}": "", "release": f'JAVA_VERSION="{version}"\r\n'})
        (home / f"bin/{tool}{homes.SUFFIX}").chmod(0o755)
        return home

    return lay_out


@pytest.mark.parametrize(
    "folder",
    [
        "home/.jdks/corretto-21.0.6",
        "home/.sdkman/candidates/java/21.0.6-tem",
        f"home/.p2/pool/plugins/{JUSTJ}",
        "home/.vscode/extensions/redhat.java-1.40.0-win32-x64/jre/21.0.6-win32-x86_64",
        "home/AppData/Local/Programs/Eclipse Adoptium/jdk-21.0.6.7-hotspot",
        "home/AppData/Local/Programs/IntelliJ IDEA Community Edition/jbr",
        "home/Library/Java/JavaVirtualMachines/openjdk-21/Contents/Home",
        "Program Files/Java/jdk-21",
        "Program Files/Microsoft/jdk-21.0.6.7-hotspot",
        "Program Files/JetBrains/IntelliJ IDEA 2025.1/jbr",
        "Program Files/BlueJ/jdk",
        "Program Files (x86)/jGRASP/bundled/java",
        "Library/Java/JavaVirtualMachines/temurin-21.jdk/Contents/Home",
        "Applications/IntelliJ IDEA CE.app/Contents/jbr/Contents/Home",
        "Applications/BlueJ.app/Contents/PlugIns/aarch64/Contents/Home",
        "opt/homebrew/opt/openjdk@21/libexec/openjdk.jdk/Contents/Home",
        "usr/lib/jvm/java-21-openjdk-amd64",
    ],
)
def test_a_jdk_is_found_where_its_installer_or_ide_keeps_it(install, folder):
    home = install(folder)
    assert homes.find() == homes.Installation(home, "21.0.6")


def test_within_a_release_the_users_choice_comes_first_and_then_the_newest(install, monkeypatch):
    install("home/.jdks/zulu", "17.0.9")
    newest = install("Program Files/Java/jdk-17", "17.0.10")
    assert homes.find().home == newest
    on_path = install("path", "17.0.2")
    assert homes.find().home == on_path
    named = install("elsewhere", "17")
    monkeypatch.setenv("JAVA_HOME", f'"{named}" ')
    assert homes.find().home == named


def test_the_newest_release_is_taken_unless_grader_jdk_names_another(install, monkeypatch):
    older, newest = install("path", "17.0.2"), install("home/.jdks/temurin", "25")
    monkeypatch.setenv("JAVA_HOME", str(older))
    assert homes.find().home == homes.find(25).home == newest
    monkeypatch.setenv("GRADER_JDK", str(older))
    assert homes.find().home == older
    with pytest.raises(GraderFault, match=r"asks for Java 25, and no JDK .* at GRADER_JDK .* is 17\.0\.2"):
        homes.find(25)


def test_a_release_gets_its_own_jdk_or_else_the_newest_that_can_compile_for_it(install):
    install("home/.jdks/inside-an-ide", "26")
    whole, own = (write(install(f"home/.jdks/{version}", version), {"lib/ct.sym": ""}) for version in ("25", "21.0.1"))
    assert [homes.find(release).home for release in (21, 17, 23)] == [own, whole, whole]


def test_the_toolchain_changes_with_any_jdk_that_an_assignment_could_choose(install):
    install("home/.jdks/new", "25")
    install("home/.jdks/old", "17.0.9")
    assert "JDK 25 and 17.0.9," in local_toolchain(Isolation("none"))


def test_an_old_jdk_or_a_mere_runtime_is_passed_over(install, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(install("old", "1.8.0_402")))
    install("Program Files/Java/jre-21", tool="java")
    with pytest.raises(GraderFault, match=r"no JDK 17 or later was found\. The one in .*old is 1\.8\.0_402\. Get one"):
        homes.find()
    usable = install("home/.jdks/openjdk")
    assert homes.find().home == usable


@pytest.mark.parametrize(("system", "tool"), [("win32", "winget"), ("darwin", "brew"), ("linux", "apt-get")])
def test_where_there_is_none_it_says_where_to_get_one(monkeypatch, system, tool):
    monkeypatch.setattr("sys.platform", system)
    assert f"{tool} install" in homes.remedy()
