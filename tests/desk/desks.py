"""A class to mark, and `grader review` in a process of its own."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from grader.domain.evidence import Doubt
from grader.domain.rubric import RubricItem
from grader.reporting.worklist import address, version
from grader.results.store import read_results
from tests.grades import evidence, grade_into, scheme, submission

RUBRIC = scheme(rubric=(RubricItem("Style", 15), RubricItem("Tests", 5)))
CODE = "a = int(input())\nb = int(input())\nprint(a + b)\n"


def hand_in(student, *failing, **more):
    return submission(student, f"{CODE}# {student}\n"), evidence(*failing, **more)


def grade_class(folder, *more, scheme=RUBRIC):
    """Two doubts, of which one has an offer, two plain zeros, and one who needs only marks."""
    grade_into(
        folder,
        hand_in("near-miss", "large", doubts=(Doubt("output-in-doubt", "It prints a header.", offer=100),)),
        hand_in("unsteady", "medium", doubts=(Doubt("unsteady", "It failed once and then passed."),)),
        hand_in("zero-1", "small"),
        hand_in("zero-2", "small"),
        hand_in("full"),
        *more,
        scheme=scheme,
    )
    return folder


def seen(folder, *students):
    """What a page that was made just now would send with a decision."""
    results = read_results(folder)
    return {address(student): version(results.grade_of(student)) for student in students}


@contextmanager
def running(folder, *options):
    """Gives the process and its address. With an empty PATH it has no JDK and no sandbox."""
    command = [sys.executable, "-m", "grader", "review", folder, "--no-browser", "--author", "marker", *options]
    environment = {**os.environ, "PATH": "", "JAVA_HOME": ""}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.kill()


def post(url, action, **fields):
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc)
    try:
        headers = {"Origin": f"http://{parts.netloc}", "Content-Type": "application/json"}
        connection.request("POST", f"{parts.path}do/{action}", json.dumps(fields), headers)
        return connection.getresponse().status
    finally:
        connection.close()
