import pytest

from grader.authoring.expectations import Expectation, read_expectations
from grader.base.errors import InputError


def read(tmp_path, entry):
    (tmp_path / "expected.yaml").write_text(f"format: 1\nsubmissions:\n  007: {{score: 100}}\n  no: {entry}\n")
    return read_expectations(tmp_path / "expected.yaml")


def test_folder_names_stay_text_and_finding_and_status_are_optional(tmp_path):
    found = read(tmp_path, "{score: 0, finding: crash, status: review}")
    assert found == {"007": Expectation(100), "no": Expectation(0, "crash", "review")}


@pytest.mark.parametrize(
    ("entry", "words"),
    [("{scroe: 1}", 'mean "score"'), ("{score: 1, status: reveiw}", 'mean "review"'), ("{}", '"score" is missing')],
)
def test_a_wrong_entry_is_refused_on_its_line(tmp_path, entry, words):
    with pytest.raises(InputError, match=rf"expected\.yaml:4: .*{words}"):
        read(tmp_path, entry)
