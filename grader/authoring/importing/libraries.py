"""The libraries that a course's set-up installs, or that its build file names."""

import posixpath
import re

from grader.authoring.importing.draft import Draft, NotCarriedOver
from grader.authoring.importing.old_course import OldCourse
from grader.authoring.importing.shell import Command, operands, option_values, pipelines
from grader.base.text import first_few

BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts")

_THE_GRADER_HAS = re.compile(r"(?i)(?:pytest|pip|setuptools|wheel|flake8|pylint|ruff|unittest|python3?)(?![\w-])")
_ONLY_PREPARES = {"javac", "chmod", "cd", "mkdir", "ls", "pwd", "set", "true", "echo", "export", "clear", "sleep"}
_BUILDS = {"mvn", "mvnw", "gradle", "gradlew"}
_GOALS_THAT_TEST = {"test", "check", "build", "verify", "package", "install"}
_INSTALLS_A_LANGUAGE = re.compile(
    r"update|install|python[\d.]*(?:-pip|-dev|-venv)?|.*-j(?:dk|re).*|maven|gradle|junit\d?"
)
_IN_A_POM = re.compile(r"(?s)<dependency>.*?<artifactId>\s*(.*?)\s*</artifactId>")
_IN_GRADLE = re.compile(r"""(?im)^\s*\w*(?:implementation|compile|api)\b.*?(?:name: *['"]|['"][\w.-]+:)([\w.-]+)""")


def read_set_up(script: str, course: OldCourse, draft: Draft) -> None:
    """Takes the packages of a set-up script into the draft. It goes by lines, so an unreadable one costs no other."""
    for line in filter(str.strip, script.replace("\\\n", " ").split("\n")):
        try:
            is_known = [is_set_up(one.commands[0], course, draft) for one in pipelines(line)]
        except NotCarriedOver:
            is_known = [False]
        if not all(is_known):
            draft.leave_out(f"the set-up command `{line.strip()}`.")


def is_set_up(command: Command, course: OldCourse, draft: Draft) -> bool:
    """Whether the command only prepares what the grader prepares too. Its pip packages are added to the draft."""
    words = command.arguments
    if command.tool == "pip" and "install" in words:
        wanted = operands(words[words.index("install") + 1 :], "-r", "--requirement", "-e", "-i", "--index-url")
        for name in option_values(words, "-r", "--requirement"):
            for path in course.named(posixpath.basename(name))[:1]:
                wanted += re.findall(r"(?m)^[ \t]*(\w[^#\n]*?)[ \t]*(?:#|$)", course.text(path))
        own = (name for name in wanted if name[0].isalnum() and not _THE_GRADER_HAS.match(name))
        draft.libraries.setdefault("python", []).extend(own)
        return True
    if command.tool in ("apt", "apt-get"):
        return all(map(_INSTALLS_A_LANGUAGE.fullmatch, operands(words)))
    return command.tool in _ONLY_PREPARES or (command.tool in _BUILDS and not runs_tests(command))


def runs_tests(command: Command) -> bool:
    """Whether the command is Maven or Gradle, with a goal that runs the tests."""
    goals = {word.rpartition(":")[2] for word in operands(command.arguments, "-x")}
    is_excluded = "test" in option_values(command.arguments, "-x")
    skips = is_excluded or any("skip" in word.lower() for word in command.arguments)
    return command.tool in _BUILDS and not skips and not goals.isdisjoint(_GOALS_THAT_TEST)


def read_java_libraries(course: OldCourse, draft: Draft) -> None:
    """Copies the course's jars into the draft. What Maven or Gradle would download is noted as not carried over."""
    jars = [path for path in course.files if path.endswith(".jar") and not re.search(r"(?i)wrapper|checkstyle", path)]
    draft.copy(jars)
    draft.libraries["java"] = jars
    texts = [re.sub(r"(?s)<!--.*?-->|<build>.*?</build>", "", course.text(path)) for path in course.named(*BUILD_FILES)]
    names = [name for text in texts for name in (*_IN_A_POM.findall(text), *_IN_GRADLE.findall(text))]
    lacking = [name for name in names if not re.match("junit|hamcrest", name) and not any(name in jar for jar in jars)]
    if lacking:
        advice = 'If the tests or the programs use them, name their jars under "libraries"'
        draft.leave_out(f"the dependencies {first_few(dict.fromkeys(lacking))}. {advice}.")
