"""A class to mark, and its desk: in this process, or as `grader review` in one of its own."""

import html
import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from grader.base.values.evidence import Doubt
from grader.base.values.rubric import RubricItem
from grader.classroom.desk.session import Session
from grader.classroom.desk.site import site
from grader.classroom.reports.worklist import Share, address, version
from grader.classroom.results.store import read_results
from tests.grades import evidence, grade_into, scheme, submission

HOME = "http://127.0.0.1:8123"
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


class Marker:
    """Asks as the page's script does, from the page that was last opened."""

    def __init__(self, folder, author="marker"):
        self.folder = folder
        self.session = Session(folder, author, Share(), on_change=lambda: None)
        self.client = site(self.session, "token", 8123).test_client()
        self.fields = {}

    def open(self, student):
        page = self.client.get(f"{HOME}/token/{address(student)}").text
        versions = json.loads(re.search("data-seen='(.*?)'", page)[1])
        self.fields = {"student": address(student), "seen": versions}
        return html.unescape(page)

    def do(self, action, **fields):
        return self.client.post(
            f"{HOME}/token/do/{action}", json={"off": ""} | self.fields | fields, headers={"Origin": HOME}
        )

    def on(self, student, action, **fields):
        self.open(student)
        response = self.do(action, **fields)
        assert response.status_code == 200, response.text
        return response.json["go"]


def style(points, comment=""):
    return [{"item": "Style", "points": points, "comment": comment}]


def grade_of(out, student):
    return read_results(out).grade_of(student)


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
