import pytest

from grader.intake.glance import likely_language
from tests.programs import write


@pytest.mark.parametrize(
    ("names", "language"),
    [(["a/a.py", "b/b.py", "c/src/C.java"], "java"), (["a/a.py", "a/notes.txt"], "python"), (["a.zip"], None)],
)
def test_the_language_that_is_slowest_to_start_is_the_one_to_start_early(names, language, tmp_path):
    assert likely_language(write(tmp_path, dict.fromkeys(names, ""))) == language
