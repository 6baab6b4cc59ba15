from tests.engine.kinds.unit_tests.courses import course, failures, graded

BUFFERED = """\
    import sys, unittest
    import tally

    class Greeting(unittest.TestCase):
        def test_greets(self):
            tally.greet("day")
            self.assertEqual(sys.stdout.getvalue(), "Good day\\n")

        def test_greets_again(self):
            tally.greet("night")
            self.assertEqual((sys.stdout.getvalue(), sys.stderr.getvalue()), ("Good night\\n", ""))
    """
MODEL = "print('loaded')\ndef greet(time): print('Good', time)\n"


def test_a_test_reads_back_what_was_printed_while_it_ran(tmp_path):
    assignment = course(tmp_path / "a", {"test_tally.py": BUFFERED}, model={"tally.py": MODEL})
    sets_up_its_output = "import sys\nsys.stdout.reconfigure(encoding='utf-8')\nsys.stdout.buffer.flush()\n"
    result = graded(assignment, tmp_path, {"tally.py": sets_up_its_output + "def greet(time): print('Good day')\n"})
    assert (result.score, list(failures(result))) == (50, ["Greeting > test_greets_again"])
