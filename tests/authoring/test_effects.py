"""Assignments with `stdin`, `samples`, `writes` and `player`, and the warnings for what goes unjudged."""

import json

import pytest

from grader.authoring.assignment.loading import load
from grader.authoring.suite_warnings import suite_warnings
from grader.authoring.suites import build_suites
from grader.base.errors import InputError
from tests.grades import invoke
from tests.programs import codes, grade, write

DOUBLER = "import sys\nfor line in sys.stdin:\n    print(2 * int(line))\n"
REPORTER = "name = input('Name: ')\nwith open(name + '.txt', 'w') as out:\n    out.write(f'Dear {name}\\nYours\\n')\n"
GAME = """\
    import random
    secret = random.randint(1, 50)
    while (guess := int(input("Guess: "))) != secret:
        print("low" if guess < secret else "high")
    print("right")
    """
PLAYER = """\
    from grader import Finding

    def halver(input, transcript):
        low, high = 1, 50
        for guess, hint in zip(transcript.answers, transcript.output.split()[1::2]):
            low, high = (int(guess) + 1, high) if hint == "low" else (low, int(guess) - 1)
        return (low + high) // 2 if low <= high else None

    def won(input, expected, transcript):
        if "right" not in transcript.reply.output:
            yield Finding("never-won", f"No win after {len(input.answers)} guesses.")
    """


def assignment(folder, keys, files=None, model=None):
    head = "program: Main\n" + "model: model/main.py\n" * bool(model)
    return write(folder / "task", {"assignment.yaml": head + keys, "model/main.py": model or "", **(files or {})})


def graded(task, program, **others):
    return grade(task, write(task.parent / "hand-in", {"main.py": program, **others}))


def first_message(result):
    return result.problems[0].findings[0].message


def test_each_sample_is_a_case_with_the_output_beside_it_or_else_the_models(tmp_path):
    files = {"data/a.in": b"\xef\xbb\xbf1\r\n2\r\n", "data/a.ans": "2\n4\n", "data/b.in": "5", "data/b.out": "10"}
    task = assignment(tmp_path, "cases: {samples: data/*.in}", {**files, "data/c.in": "7\n"}, DOUBLER)
    assert (graded(task, DOUBLER).score, graded(task, DOUBLER).cases_run) == (100, 3)
    wrong = graded(task, DOUBLER.replace("2 * int(line)", "2 * int(line) % 12"))
    assert (wrong.score, wrong.problems[0].example.label) == (0, "data/c.in")


def test_prompts_cost_nothing_with_a_whole_input(tmp_path):
    task = assignment(tmp_path, 'cases: [{stdin: [2, 3], output: "5"}]')
    assert graded(task, "print(int(input('Enter a: ')) + int(input('Enter b: ')))").score == 100
    assert graded(task, "print(int(input('Enter a: ')) * int(input('Enter b: ')))").score == 0


def test_a_fault_deep_in_a_long_output_is_shown_briefly(tmp_path):
    numbers = range(100_000)
    files = {"big.in": "".join(f"{n}\n" for n in numbers), "big.ans": "".join(f"{2 * n}\n" for n in numbers)}
    task = assignment(tmp_path, "cases: {samples: big.in}", files)
    assert graded(task, DOUBLER.replace("line))", "line), '')")).score == 100
    assert graded(task, "print('Enter numbers: ', end='')\n" + DOUBLER).score == 100
    wrong = graded(task, DOUBLER.replace("2 * int(line)", "2 * int(line) + (int(line) == 77777)"))
    assert 'printed "155555" where "155554"' in first_message(wrong)
    assert len(repr(wrong)) < 30_000


def test_a_file_whose_name_is_generated_is_compared_with_the_models(tmp_path):
    keys = 'cases: {generate: {answers: [{text_of: a..z, length: 3}]}, count: 6, writes: "*.txt"}'
    task = assignment(tmp_path, keys, model=REPORTER)
    assert graded(task, REPORTER.replace("Name: ", "Who? ") + "print('Done')").score == 100
    assert 'has "Bye" where "Yours"' in first_message(graded(task, REPORTER.replace("Yours", "Bye")))
    assert 'It wrote "aaa.text"' in first_message(graded(task, REPORTER.replace(".txt", ".text")))


def test_a_file_that_is_handed_in_does_not_pass_for_a_written_one(tmp_path):
    task = assignment(tmp_path, "compare: ignore_case\ncases: [{answers: [], writes: {out.csv: ['a,1', 'b,2']}}]")
    stale = {"out.csv": "a,1\nb,2\n"}
    assert codes(graded(task, "print('out.csv')", **stale)) == ["missing-file"]
    assert graded(task, "open('out.csv', 'a').write('A,1.0\\nB,2')", **stale).score == 100


def test_what_the_model_prints_beside_its_file_is_judged_too(tmp_path):
    task = assignment(tmp_path, "cases: [{answers: [x], writes: x.txt}]", model=REPORTER + "print(2, 'lines')")
    assert codes(graded(task, REPORTER + "print(3, 'lines')")) == ["wrong-output"]


def test_a_player_plays_each_game_and_a_replay_repeats_it(tmp_path):
    task = assignment(tmp_path, "cases: {player: halver, count: 4, checks: won}", {"checker.py": PLAYER}, GAME)
    assert (graded(task, GAME).score, graded(task, GAME).cases_run) == (100, 4)
    liar = GAME.replace("guess < secret", "guess > secret")
    first, again = (graded(task, liar).problems[0] for _ in range(2))
    assert first == again
    assert first.example.transcript.met_end
    assert f"No win after {len(first.example.transcript.answers)} guesses." in [f.message for f in first.findings]


@pytest.mark.parametrize("body", ["return 1 // 0", "return [1]", "return 'two\\nlines'"])
def test_a_fault_in_the_player_is_the_graders(tmp_path, body):
    checker = {"checker.py": f"def poor(input, transcript):\n    {body}\n"}
    result = graded(assignment(tmp_path, "cases: {player: poor, count: 1, contains: right}", checker), GAME)
    assert (result.score, result.status) == (None, "error")
    assert "the player poor" in result.problems[0].headline


def test_a_game_without_end_wants_more_input(tmp_path, monkeypatch):
    monkeypatch.setattr("grader.engine.running.playing.MOST_TURNS", 20)
    checker = {"checker.py": "def stubborn(input, transcript):\n    return 0\n"}
    task = assignment(tmp_path, "cases: {player: stubborn, count: 1, contains: right}", checker)
    assert "wants-input" in codes(graded(task, GAME))


@pytest.mark.parametrize(
    ("keys", "model", "said"),
    [
        ("cases: [{stdin: a, answers: [b], output: c}]", None, 'cannot go with "answers"'),
        ("cases: [{stdin: a, call: f, returns: 1}]", None, "calls methods cannot"),
        ("cases: [{stdin_file: absent.in, output: c}]", None, "there is no file"),
        ("cases: {samples: data/*.in}", None, "no input file matches"),
        ("cases: [{answers: [], writes: {../out: a}}]", None, "does not stay inside"),
        ("cases: [{answers: [], writes: out}]", None, "no model program"),
        ("cases: [{answers: [x], writes: y.txt}]", REPORTER, 'does not write "y.txt". It writes "x.txt"'),
        ("checks: no_crash\ncases: [{answers: [x], writes: x.txt}]", REPORTER, 'no check looks at this "writes"'),
        ("cases: {player: halve, count: 2}", None, 'Did you mean "halver"'),
        ("cases: {player: halver}", None, 'Add "count'),
        ("cases: {player: won, count: 2}", None, "a player is"),
        ("cases: {player: halver, count: 2}", GAME, "No right program can match chance"),
    ],
)
def test_a_slip_is_refused_with_its_cause(tmp_path, keys, model, said):
    with pytest.raises(InputError, match=said):
        build_suites(load(assignment(tmp_path, keys, {"checker.py": PLAYER}, model) / "assignment.yaml"), 1)


ROLL = "import random\nprint('You rolled', random.randrange(10**6))\n"


@pytest.mark.full(quick=3)
@pytest.mark.parametrize(
    ("keys", "model", "expected"),
    [
        ("cases: [{answers: [x]}]", REPORTER + "print('Done')", ["unjudged-file"]),
        ("cases: [{answers: [x], writes: x.txt}]", REPORTER, []),
        ("cases: [{answers: [], contains: rolled}]", ROLL, ["unjudged-chance"]),
        ("cases: [{answers: []}]", ROLL.replace("random.rand", "random.Random(1).rand"), []),
        ("cases: {player: halver, count: 2, checks: won}", GAME, []),
    ],
)
def test_what_the_model_does_unjudged_is_a_warning(tmp_path, keys, model, expected):
    loaded = load(assignment(tmp_path, keys, {"checker.py": PLAYER}, model) / "assignment.yaml")
    assert [warning.code for warning in suite_warnings(loaded, build_suites(loaded, 1))] == expected


def test_the_commands_that_grade_name_the_key(tmp_path):
    model = REPORTER + "print('Done')"
    task, hand_ins = assignment(tmp_path, "cases: [{answers: [x]}]", model=model), tmp_path / "class"
    write(hand_ins, {"one/main.py": model})
    for words in (
        ["verify", task],
        ["check", task, hand_ins / "one"],
        ["grade", task, hand_ins, "--out", tmp_path / "o"],
    ):
        result = invoke(*words)
        assert result.exit_code == 0
        assert "writes a file, and no check judges that" in result.stderr
        assert '"writes: []"' in result.stderr
    (stored,) = json.loads((tmp_path / "o" / "results.json").read_text())["warnings"]
    assert (stored["code"], stored["case"]) == ("unjudged-file", "all/1")


def test_chance_in_a_provided_file_is_warned_of_too(tmp_path):
    keys, dice = "provided: [dice.py]\ncases: [{answers: [], contains: rolled}]", {"dice.py": ROLL}
    loaded = load(assignment(tmp_path, keys, dice, model="import dice\n") / "assignment.yaml")
    assert [warning.code for warning in suite_warnings(loaded, build_suites(loaded, 1))] == ["unjudged-chance"]
