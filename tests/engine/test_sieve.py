"""The sieve rules out most edits, and never one that a trial of its own would pass."""

import pytest

from grader.base.values.mutation import RunProfile
from grader.engine.hand_in.submission import read_submission
from grader.engine.judging.job import Job
from grader.engine.mutants.original import original_of
from grader.engine.mutants.program_edits import edits_of
from grader.engine.mutants.sieve import Sieve
from grader.engine.sandbox.probing import choose
from tests.programs import compiled, write

SUMS = "program: Sum\ncases: [{answers: [1], output: 1}, {answers: [3], output: 6}, {answers: [4], output: 10}]"
PROGRAMS = {
    "Sum.java": """\
        public class Sum {
            static int upTo(int last) {
                int sum = 0;
                for (int i = 1; i < last; i++) sum += i;
                return sum;
            }
            public static void main(String[] args) {
                System.out.println(upTo(new java.util.Scanner(System.in).nextInt()));
            }
        }
        """,
    "sum.py": "last, total = int(input()), 0\nfor i in range(last):\n    total += i\nprint(total)\n",
}
REPAIRS = {
    "Sum.java": {
        "< to <=",
        "last to last + 1",
        "new java.util.Scanne...System.in).nextInt() to new java.util.Scanne...em.in).nextInt() + 1",
    },
    "sum.py": {"last to last + 1"},
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_only_the_repairs_and_the_edits_that_it_cannot_hold_come_through(tmp_path, name):
    _, suite = compiled(write(tmp_path / "task", {"assignment.yaml": SUMS}))
    job = Job.of(read_submission(write(tmp_path / "own", {name: PROGRAMS[name]})), suite)
    program = original_of(job, choose())
    edits = edits_of(job, program.choice, rare=True)
    sieve = Sieve(program, RunProfile(), edits)
    in_a_signature = {edit for edit in edits if name == "Sum.java" and edit.line == 2}
    assert len(edits) > 20
    assert {edit.change for edit in set(filter(sieve.lets_through, edits)) - in_a_signature} == REPAIRS[name]
    assert all(map(sieve.lets_through, in_a_signature))
