"""Running a course's tests with their own runner, in a hand-in's folder, as a student would at home."""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

JARS = sorted(
    str(jar)
    for pattern in (
        "junit-*[a-z].jar",
        "junit4.jar",
        "hamcrest.jar",
        "opentest4j*[a-z].jar",
        "picocli.jar",
        "univo*s.jar",
    )
    for jar in Path("/usr/share/java").glob(pattern)
)


def _run(folder, *command):
    return subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)


def function_in(name):
    """Each test function in these suites is named t_WORD or test_WORD, and no two alike."""
    return re.findall(r"(?:\bt|test|check)_([a-z]+)", name)[-1]


def _in_reports(paths, name_of):
    cases = (case for path in paths for case in ElementTree.parse(path).iter("testcase"))
    ran = (case for case in cases if case.find("skipped") is None)
    return Counter((function_in(name_of(one)), one.find("failure") is one.find("error") is None) for one in ran)


def by_pytest(folder):
    """For each test function and verdict, how many runs had it."""
    _run(folder, sys.executable, "-m", "pytest", "-p", "no:grader", "--maxfail=0", "--junitxml=verdicts.xml")
    return _in_reports([folder / "verdicts.xml"], lambda case: case.get("name"))


def by_unittest(folder):
    said = _run(folder, sys.executable, "-m", "unittest", "discover", "--verbose", "--buffer").stderr
    started = re.findall(r"(?m)^(test_\w+) \(.*\) \.\.\. (skipped|expected failure)?", said)
    failed = set(re.findall(r"(?m)^(?:FAIL|ERROR): (test_\w+)", said))
    return Counter((function_in(name), name not in failed) for name, skipped in started if not skipped)


def by_junit(folder):
    class_path = ":".join([*JARS, "classes", "."])
    built = _run(folder, "javac", "-nowarn", "-cp", class_path, "-d", "classes", *map(str, folder.glob("*.java")))
    assert not built.returncode, built.stderr
    options = ["--scan-classpath=classes", "--include-classname=.*", "--reports-dir=verdicts"]
    _run(folder, "java", "-ea", "-cp", class_path, "org.junit.platform.console.ConsoleLauncher", *options)
    return _in_reports(folder.glob("verdicts/*.xml"), lambda case: case.get("name"))
