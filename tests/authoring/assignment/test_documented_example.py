import re
from pathlib import Path

from grader.authoring.assignment.compiling import compile_suite
from grader.authoring.assignment.loading import load
from grader.base.values.transcript import Event, Transcript

PAGE = Path(__file__).parents[3] / "docs/reference/api.md"


def test_the_assignment_on_the_reference_page_loads_and_judges(course):
    page = PAGE.read_text("utf-8")
    for name, text in re.findall(r"```(?:python|yaml)\n# (\S+)\n(.*?)```", page, re.DOTALL):
        course.write(name, text)
    path = Path("cases/adder/assignment.yaml")
    suite = compile_suite(load(path).parts[0], 1)
    [case] = [case for case in suite.groups[0].cases if case.example]

    def codes(output):
        transcript = Transcript((Event("out", output),))
        return [finding.code for finding in suite.checker.functions()["adds"](case.input, case.expected, transcript)]

    assert (codes("1 + 2 = 3"), codes("1 + 2 = 12")) == ([], ["wrong-sum"])
