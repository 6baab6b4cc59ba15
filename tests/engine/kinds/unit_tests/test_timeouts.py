from pathlib import Path

import pytest

from grader.engine.kinds.unit_tests.exchange import Reported
from tests.engine.kinds.unit_tests.courses import JAVA, course, failures, graded

FIVE = """\
import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;

class TallyTest {
    @Test @Timeout(2) void doubles() { assertEquals(8, Tally.twice(4)); }
    @Test void starts() { assertEquals(0, new Tally().total()); }
}
"""


@pytest.mark.parametrize(
    ("exception", "message", "doubt"),
    [
        ("org.junit.runners.model.TestTimedOutException", "test timed out after 100 milliseconds", True),
        ("java.util.concurrent.TimeoutException", "adds(int) timed out after 1 second", True),
        ("", "execution timed out after 100 ms", True),
        ("", "too slow ==> execution exceeded timeout of 100 ms by 7 ms", True),
        ("java.util.concurrent.TimeoutException", "", False),
        ("java.lang.IllegalStateException", "execution timed out after 100 ms", False),
        ("", "expected: <done> but was: <execution timed out after 100 ms>", False),
    ],
)
def test_only_junits_own_timeouts_are_in_doubt(exception, message, doubt):
    assert Reported("TallyTest.java", "adds", "adds", "failed", exception, message, "", 0, "").finding().doubt is doubt


@pytest.mark.full
@pytest.mark.skipif(not Path("/usr/share/java/junit4.jar").exists(), reason="JUnit is not installed")
def test_a_program_that_runs_past_a_timeout_is_reviewed(tmp_path):
    stalls = "try { Thread.sleep(60_000); } catch (InterruptedException woken) {} return 2"
    assignment = course(tmp_path / "a", {"TallyTest.java": FIVE})
    result = graded(assignment, tmp_path, {"Tally.java": JAVA.replace("return 2", stalls)})
    assert (result.score, list(failures(result))) == (50, ["TallyTest > doubles"])
    assert [doubt.offer for doubt in result.review if "goes by the clock" in doubt.message] == [100]
