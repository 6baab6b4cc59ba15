"""The tests of a group as one run on the model program shows them, each with what the course's file says of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from grader.base.keys.document import quote
from grader.base.text import one_line, shorten
from grader.base.values.case import BadInput
from grader.base.values.transcript import Transcript
from grader.engine.kinds.kind_keys import SECRET
from grader.engine.kinds.unit_tests.exchange import Reported, marks, outcomes

_LONGEST_LABEL = 200
# Gradescope shows these two in the end, and the feedback of `grade` comes after both.
_SECRECY = {"visible": 0, "after_due_date": 1, "after_published": 1}


@dataclass(frozen=True)
class SurveyedTest:
    """One test, as the model's run of all the tests showed it.

    `weight` is None where the files give no test any. `defined_as` holds the names that its function may have.
    """

    file: str
    id: str
    label: str
    outcomes: tuple[Reported, ...]
    weight: Fraction | None
    secrecy: int
    defined_as: tuple[str, ...]

    @property
    def names(self) -> list[str]:
        """The names by which a pattern may choose it.

        "RingTest > wraps[2]" also goes by "RingTest.wraps", "RingTest::wraps", "RingTest", "wraps" and more.
        """
        *owners, last = self.outcomes[0].name.split(" > ")
        functions = [last, re.sub(r"(?s)[\[(].*", "", last), *re.findall(r"(\w+)\(\d+\)", self.id)]
        for defined in self.defined_as:
            *classes, function = defined.split(".")
            owners, functions = owners + classes, [*functions, function]
        qualified = (f"{owner}{joint}{name}" for owner in owners for joint in (".", "::", "#") for name in functions)
        return list(dict.fromkeys([self.label, self.outcomes[0].name, *functions, *owners, *qualified]))

    @property
    def function(self) -> tuple[str, str]:
        """A key that is the same for all the runs of one parameterised test."""
        return self.file, re.sub(r"#\d+|=\w+$", "", self.id)

    def outcome(self, *statuses: str) -> Reported | None:
        return next((row for row in self.outcomes if row.status in statuses), None)


def surveyed(run: Transcript) -> list[SurveyedTest]:
    """The tests of a run, in their order. What is no test, such as a disabled class, is listed with an empty id."""
    rows: dict[tuple[str, str, str], list[Reported]] = {}
    files_of: dict[str, set[str]] = {}
    for row in outcomes(run):
        rows.setdefault((row.file, row.id, "" if row.id else row.name), []).append(row)
        files_of.setdefault(row.name, set()).add(row.file)
    every_mark = marks(run)
    unmarked = next((own["unmarked"] for own in every_mark.values() if "unmarked" in own), None)
    tests = []
    for (file, id, _), own_rows in rows.items():
        name, own = own_rows[0].name, every_mark.get((file, id), {})
        label = shorten(one_line(name if len(files_of[name]) == 1 else f"{file} > {name}"), _LONGEST_LABEL)
        weight = _weight(own.get("weight", unmarked), label) if id else None
        secrecy = _SECRECY.get(own.get("visibility", "visible").lower(), SECRET)
        tests.append(
            SurveyedTest(file, id, label, tuple(own_rows), weight, secrecy, tuple(own.get("defined", "").split()))
        )
    return tests


def _weight(text: str | None, label: str) -> Fraction | None:
    if text is None:
        return None
    if not re.fullmatch(r"\d+\.?\d*(?:[eE]-?\d\d?)?|\.\d+", text):
        raise BadInput(f"the test {quote(label)} is worth {quote(text)}, and a test's points are a number from 0 up.")
    # A file may say 10 / 3.
    return Fraction(text).limit_denominator(10_000)


def in_a_steady_order(tests: Sequence[SurveyedTest], unsteady: set[tuple[str, str]]) -> list[SurveyedTest]:
    """The tests in an order that gives each case the same id whenever the suite is made.

    The runs of the `unsteady` functions come in another order each time. They are sorted by what they are given.
    """
    successors = {test: test for test in tests}
    for function in unsteady:
        runs = [test for test in tests if test.function == function]
        in_order = sorted(runs, key=lambda test: test.id.rpartition("=")[2])
        for number, (old, test) in enumerate(zip(runs, in_order, strict=True), 1):
            id = re.sub(r"#\d+", f"#{number}", test.id) if test.id.count("#") == 1 else test.id
            successors[old] = replace(test, id=id, label=re.sub(r"\[\d+\]", f"[{number}]", test.label, count=1))
    return list(successors.values())
