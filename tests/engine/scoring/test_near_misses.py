import pytest

from grader.base.values.causes import HALF, MENU, NUMBER_FORM, WHOLE_HALF
from grader.base.values.evidence import GroupEvidence, Tally
from grader.engine.scoring.scoring import score
from tests.grades import GROUPS, TIERS, evidence, failure, submission


def reasons(*near, code="print(f'{a / b:.2f}')"):
    """`near` gives causes, each with how many of the 80 cases of the last group it fails. There are 100 in all."""
    tallies = [Tally(("sums",), ("sums",), False, count, causes) for causes, count in near]
    tallies.append(Tally((), (), False, 80 - sum(count for _, count in near)))
    last = GroupEvidence(GROUPS[-1], "pairs", 80, tuple(tallies), (failure(f"{GROUPS[-1]}/1"),))
    grade = score(TIERS, submission("one", code), evidence(groups=[last]))
    assert grade.score < 100
    return [doubt.message for doubt in grade.review if doubt.code == "output-in-doubt"]


def test_the_reason_names_each_cause_once_with_the_commonest_first():
    (reason,) = reasons(((MENU,), 2), ((NUMBER_FORM,), 5), ((MENU, NUMBER_FORM), 1))
    assert reason.startswith(f"A near miss: {NUMBER_FORM}; {MENU}. It scores ")
    assert reason.endswith(" as judged, 100 if that is accepted.")


def test_a_doubt_without_a_cause_is_still_a_reason():
    assert "can be read two ways" in reasons(((), 2))[0]


@pytest.mark.parametrize(
    ("cause", "count", "code", "listed"),
    [
        (HALF, 50, "print(f'{a / b:.2f}')", True),
        (HALF, 20, "print(math.floor(a / b * 100 + 0.5) / 100)", True),
        (HALF, 50, "print(int(a / b * 100) / 100)", False),
        (HALF, 80, "print(f'{a / b + 0.01:.2f}')", False),
        (WHOLE_HALF, 20, "print(round(a / b))", True),
        (WHOLE_HALF, 1, "print(len(range(1, a)))  # goes around", False),
        (NUMBER_FORM, 80, "print(f'{int(a):,}')", True),
    ],
)
def test_a_number_that_is_off_by_one_is_listed_only_where_halves_can_explain_it(cause, count, code, listed):
    assert bool(reasons(((cause,), count), code=code)) == listed
