import pytest

from tests.engine.fairness.samples import PYTHON, PYTHON_WRONG, hand_in, outcome, with_rules
from tests.programs import ROOT, adder, codes, grade, write

READS = "a, b = int(input()), int(input())\n"
DOUBTING = """\
    from grader import Finding, read_numbers

    def sums(input, expected, transcript):
        total, numbers = sum(map(int, input.answers)), read_numbers(transcript.reply.output)
        if numbers != [total]:
            yield Finding("wrong-sum", f"The sum is {total}.", doubt=total in numbers)
    """


@pytest.mark.parametrize(("sample", "score"), [("no-backtracking", 70), ("first-path-only", 80), ("never-unmarks", 90)])
def test_an_ordinary_score_below_full_is_not_on_the_list(sample, score):
    result = grade("swamp", ROOT / "submissions" / "swamp" / f"{sample}-python", most=3)
    assert (result.status, outcome(result)) == ("graded", (score,))


def test_an_attempt_that_scores_0_is_listed_with_its_first_fault(adding, tmp_path):
    result = hand_in(adding, tmp_path, {"adder.py": PYTHON_WRONG})
    assert (result.status, outcome(result)) == ("review", (0, "no-tier"))
    assert result.problems[0].findings[0].message in result.review[0].message


def test_passing_only_the_examples_is_listed_with_both_scores(adding, tmp_path):
    result = hand_in(adding, tmp_path, {"adder.py": f"{READS}print(a + b if a < 50 else 203)"}, most=5)
    assert outcome(result) == (70, "examples-only")
    assert "100 on the examples, 70 on all cases" in result.review[0].message


def test_output_in_doubt_is_listed_only_where_it_could_change_the_score(tmp_path):
    files = {"adder.py": f"{READS}print(a + b, -1 if a > 50 else '')"}
    scored = adder(tmp_path / "scored", **{"checker.py": DOUBTING})
    assert outcome(hand_in(scored, tmp_path, files)) == (70, "output-in-doubt")

    advisory = adder(tmp_path / "advisory", **{"checker.py": DOUBTING})
    text = (advisory / "assignment.yaml").read_text().replace(", large: [sums, no_crash, ends]", "")
    write(advisory, {"assignment.yaml": text + "advisory: {large: [sums]}\n"})
    result = hand_in(advisory, tmp_path, files)
    assert (result.status, outcome(result)) == ("graded", (100,))
    assert result.advisories[0].findings[0].doubt


@pytest.mark.parametrize(("cost", "score"), [("", 100), ("penalty: 15, ", 85), ("cap: 60, ", 60)])
def test_a_broken_rule_is_listed_and_costs_what_it_says_once(cost, score, tmp_path):
    rules = f"- {{says: No lambdas., {cost}python: {{forbid: [lambdas]}}}}"
    files = {"adder.py": f"import more\n{PYTHON}", "more.py": "f = lambda: 1\ng = lambda: 2\n"}
    result = hand_in(with_rules(adder(tmp_path / "adder"), rules), tmp_path, files)
    assert (outcome(result), codes(result)) == ((score, "broken-rule"), ["rule-construct"] * 2)
    assert result.review[0].message.startswith("more.py:1 uses lambdas.")


def test_rules_pass_over_files_that_the_program_does_not_use(tmp_path):
    ruled = with_rules(adder(tmp_path / "adder"), "- {says: No lambdas., python: {forbid: [lambdas]}}")
    assert outcome(hand_in(ruled, tmp_path, {"adder.py": PYTHON, "more.py": "f = lambda: 1\n"})) == (100,)


def test_source_that_the_rules_cannot_read_is_listed_and_costs_nothing(tmp_path):
    rules = "- {says: No sets., penalty: 9, python: {forbid: [sets], require_methods: [add]}}"
    files = {"adder.py": f"{PYTHON}f = {'lambda: ' * 70}set()\n"}
    result = hand_in(with_rules(adder(tmp_path / "adder"), rules), tmp_path, files)
    assert outcome(result) == (100, "rules-unchecked")
