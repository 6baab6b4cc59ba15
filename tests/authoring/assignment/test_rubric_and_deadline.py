import pytest

from grader.authoring.assignment.loading import load
from grader.base.errors import InputError
from grader.base.values.lateness import LatePolicy


def scheme_with(tmp_path, keys):
    path = tmp_path / "assignment.yaml"
    path.write_text(f"program: Adder\ncases:\n  - answers: [1, 2]\n    output: 3\n{keys}\n")
    return load(path).scheme


def test_a_rubric_adds_to_the_full_score_and_a_deadline_may_be_unquoted(tmp_path):
    late = "late:\n  due: 2026-11-20 9:30\n  zone: Europe/Paris\n  per_day: 12.5%"
    scheme = scheme_with(tmp_path, f"rubric: [{{title: Style, points: 20}}, {{title: Tests, points: 2.5}}]\n{late}")
    assert (scheme.max_score, scheme.full_score) == (100, 122.5)
    assert scheme.late == LatePolicy(due="2026-11-20 09:30", zone="Europe/Paris", per_day=0.125, at_most=1)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("rubric: [{title: Style, points: 1}, {title: style, points: 2}]", "already has an item"),
        ("rubric: [{title: Style, points: 0}]", "worth nothing"),
        ('late: {due: "11/12/2026 23:59", zone: UTC, per_day: 10%}', "the day or the month could come first"),
        ('late: {due: "2026-11-31 23:59", zone: UTC, per_day: 10%}', "not a date and time"),
        ('late: {due: "2026-11-20 23:59", per_day: 10%}', "zone"),
        ('late: {due: "2026-11-20 23:59", zone: Paris, per_day: 10%}', 'Did you mean "Europe/Paris"'),
        ('late: {due: "2026-11-20 23:59", zone: EST, per_day: 10%}', "not a time zone"),
        ('late: {due: "2026-11-20 23:59", zone: UTC, per_day: 1}', "points or a share"),
    ],
)
def test_what_could_be_misread_is_refused_with_its_line(tmp_path, keys, said):
    with pytest.raises(InputError, match=f"assignment.yaml:5: .*{said}"):
        scheme_with(tmp_path, keys)
