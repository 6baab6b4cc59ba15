"""JUnit XML: a suite for each student, and in it a test for each tier."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.base.text import plural, points_text, printable
from grader.base.values.grade import Grade, Problem
from grader.base.values.results import Results
from grader.classroom.export.outcome import Export
from grader.engine.feedback.secrecy import as_told
from grader.engine.feedback.text import feedback

_COUNTS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
# These two are all that `printable` lets through and XML forbids.
_NOT_XML = str.maketrans({"\ufffe": r"\ufffe", "\uffff": r"\uffff"})


def junit(results: Results) -> Export:
    root = Element("testsuites", name=results.title)
    root.extend([_suite(results, grade) for grade in results.grades])
    for suite in (root, *root):
        suite.attrib |= {count: str(len(suite.findall(f".//{tag}"))) for count, tag in _COUNTS.items()}
    for element in root.iter():
        element.text = element.text and _legal(element.text)
        element.attrib = {key: _legal(value) for key, value in element.attrib.items()}
    indent(root)
    count = len(results.grades)
    return Export(
        tostring(root, "utf-8", xml_declaration=True) + b"\n", count, f"{plural(count, 'student')} as JUnit XML"
    )


def _legal(text: str) -> str:
    return printable(text).translate(_NOT_XML)


def _suite(results: Results, grade: Grade) -> Element:
    suite = Element("testsuite", name=grade.student, time="0")
    properties = SubElement(suite, "properties")
    for name, value in _properties(grade):
        SubElement(properties, "property", name=name, value=value)
    for name, outcome in _tests(as_told(grade)):
        test = SubElement(suite, "testcase", name=name, classname=f"{results.assignment}.{grade.student}", time="0")
        if outcome is not None:
            test.append(outcome)
    SubElement(suite, "system-out").text = feedback(results, grade)
    return suite


def _properties(grade: Grade) -> Iterator[tuple[str, str]]:
    yield "status", grade.status
    scores = {"score": grade.score, "automatic_score": grade.automatic_score, "max_score": grade.max_score}
    yield from ((name, f"{value:g}") for name, value in scores.items() if value is not None)


def _tests(grade: Grade) -> Iterator[tuple[str, Element | None]]:
    """Yields each test's name, with the element that says what went wrong in it, or None if it passed.

    The tests show what the program did, whatever an override made of the score.
    """
    broken = [problem for problem in grade.problems if problem.rule]
    faults = [problem for problem in grade.problems if not problem.rule]
    for at, tier in enumerate(grade.tiers):
        outcome = None
        if grade.automatic_score is None:
            outcome = _outcome("error", faults)
        elif not tier.passed:
            # A problem is kept with the lowest tier that it fails.
            own = [problem for problem in faults if problem.tier_index == at]
            outcome = _outcome("failure", own, "Fails for a fault that another tier shows.")
            if not (own or tier.judged) and faults:
                outcome = Element("skipped", message="Not run.")
            if tier.partly:
                earned = f"{points_text(tier.earned)} of {points_text(tier.points)} points: {tier.partly}"
                outcome.set("message", f"{earned}. {outcome.get('message')}")
        elif not tier.counts:
            outcome = Element("skipped", message="Passed, but counts only with the tiers before it.")
        yield f"{points_text(tier.points)}: {tier.title}", outcome
    if broken:
        yield "The rules of the assignment", _outcome("failure", broken)


def _outcome(tag: str, problems: Sequence[Problem], otherwise: str = "") -> Element:
    findings = [(problem, finding) for problem in problems for finding in problem.findings]
    if not findings:
        return Element(tag, message=otherwise)
    first = findings[0][1]
    element = Element(tag, type=first.code, message=first.message.partition("\n")[0])
    element.text = "\n".join(
        f"{problem.example.case}: {finding.message}" if problem.example else finding.message
        for problem, finding in findings
    )
    return element
