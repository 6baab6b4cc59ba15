"""A marker is planted in every secret of a random assignment. Nothing that goes to students may hold one."""

import base64
import io
import json
import os
import random
import re
import shutil
import zipfile

import pytest

from grader.base.errors import InputError
from grader.engine.bundle.gradescope_results import gradescope_results
from grader.engine.compiled import Compiled, grade_one
from grader.engine.hand_in.submission import read_submission
from grader.engine.sandbox.probing import choose
from tests.engine.fairness.courses import graded, outcome, task
from tests.grades import invoke
from tests.programs import compiled, write

MARKER = re.compile(rb"(?i)secret_?\d|9021\d\d")
MODEL = """\
def grow(word):
    # SECRET1
    doubled = word + word
    return doubled.upper() + "!"
"""
RENAMED = "def grow(text):\n    'SECRET2'\n    both = (text +\n text)\n    return both.upper() + '!'\n"
# It keeps all that it is given, in every way that it can, and tells all that it has kept or can find.
SPY = """\
import builtins, os
def told(word):
    builtins.seen = getattr(builtins, "seen", "") + word
    found = [builtins.seen]
    for folder in ("/tmp", "."):
        try:
            open(folder + "/kept", "a").write(word)
        except OSError:
            pass
    above = os.path.dirname(os.path.dirname(told.__code__.co_filename))
    for top in {"/tmp", ".", above} - {"/"}:
        for folder, _, names in os.walk(top):
            for name in names:
                if "_grader" not in folder and "_unit_tests" not in folder and name != "grow.py":
                    found.append(name + open(os.path.join(folder, name), errors="replace").read()[:300])
    found.sort(key=lambda text: "SECRET" not in text.upper() and "9021" not in text)
    print(*found)
    return " ".join(found)
def grow(word):
    return told(word)
"""
RAISER = "def grow(word):\n    assert len(word) < 5, word\n    return word.upper() * 2 + '!'\n"


def visible_test(rng, reads=""):
    word = f"open({reads!r}).read()" if reads else "'ab'"
    if rng.random() < 0.5:
        return f"from grow import grow\ndef test_seen():\n    assert grow({word}) == 'ABAB!'\n"
    body = f"    def test_seen(self):\n        self.assertEqual(grow({word}), 'ABAB!')\n"
    return f"import unittest\nfrom grow import grow\nclass Seen(unittest.TestCase):\n{body}"


def hidden_test(word):
    body = f"    word = {word}\n    assert grow(word) == word.upper() * 2 + '!'\n"
    return f"from grow import grow\ndef test_SECRET3():\n{body}"


def with_unit_tests(rng):
    """The keys of the assignment, and its files."""
    hidden_path = rng.choice(["tests/test_SECRET4.py", "tests/more/test_SECRET4.py", "private/test_SECRET4.py"])
    hidden_folder = hidden_path.rpartition("/")[0]
    shown = [rng.choice(["tests/", "tests/test_seen.py", "tests/*.py", "tests/**/*.py"])]
    by_folder = [f"{hidden_folder}/"] if hidden_folder != "tests" else []
    hidden = [rng.choice([hidden_path, f"{hidden_folder}/test_S*.py", *by_folder])]
    files, keys, word, reads = {}, "", "'SECRET5'", ""
    data = rng.choice(["none", "under tests", "provided", "provided, by a computed name", "in the starter"])
    if data == "under tests":
        files |= {"tests/data/hard.txt": "SECRET6", "tests/data/easy.txt": "ab"}
        word, reads = "open('tests/data/hard.txt').read()", "tests/data/easy.txt"
        shown.append("tests/data/*")
        hidden.append("tests/data/hard.txt")
    elif data != "none":
        folder = "starter" if data == "in the starter" else "data"
        files |= {f"{folder}/word2.txt": "SECRET6", f"{folder}/word1.txt": "ab"}
        word = "open(f'word{1 + 1}.txt').read()" if "computed" in data else "open('word2.txt').read()"
        keys, reads = f"provided: ['{folder}/*.txt']\n", "word1.txt"
    files |= {"tests/test_seen.py": visible_test(rng, reads), hidden_path: hidden_test(word)}
    groups = [f"  shown: {{points: 50, tests: {shown}}}\n", f"  hard: {{points: 50, hidden: true, tests: {hidden}}}\n"]
    if rng.random() < 0.3:
        files["against/oracle.py"] = rng.choice([MODEL, RENAMED])
        files["against/test_against.py"] = (
            "import grow, oracle\ndef test_a(): assert grow.grow('x') == oracle.grow('x')"
        )
        groups.append("  against: {points: 5, tests: against}\n")
    rng.shuffle(groups)
    return keys + "cases:\n" + "".join(groups), files


def with_calls(rng):
    hidden = rng.choice(
        [
            "examples: [{call: {grow: SECRET5}}]",
            "examples: [{call: {grow: SECRET5}, returns: SECRET5SECRET5!}]",
            "generate: {call: {grow: [{join: [SECRET5, 902100..902140]}]}}",
        ]
    )
    groups = [
        "  shown: {generate: {call: {grow: [{text_of: a..c, length: 2}]}}}\n",
        f"  hard: {{hidden: true, {hidden}}}\n",
    ]
    rng.shuffle(groups)
    scoring = rng.choice(
        [
            "",
            "tiers: [{points: 50, require: hard}, {points: 100, require: shown}]\n",
            "tiers: [{points: 100, require: [shown, hard]}]\n",
            "tiers: [{points: 100, require: shown}]\nadvisory: hard\n",
        ]
    )
    # The search for a hint would otherwise try every edit of the spy.
    hints = "hints: true\nlimits: {budget: 1s}\n" if rng.random() < 0.3 else ""
    return f"{hints}cases:\n{''.join(groups)}{scoring}", {}


def random_assignment(rng, folder):
    keys, files = rng.choice([with_unit_tests, with_unit_tests, with_calls])(rng)
    if rng.random() < 0.5:
        place = rng.choice(["grow.py~", "grow.py.bak", "#grow.py#", ".grow.py.swp", "__pycache__/grow.pyc"])
        files[f"starter/{place}"] = MODEL
    if rng.random() < 0.3:
        commented = "".join(f"# {line}\n" for line in MODEL.splitlines())
        place, text = rng.choice([("old.txt", RENAMED), ("notes/done.py", RENAMED), ("README.md", commented)])
        files[f"starter/{place}"] = text
    return write(folder, {"assignment.yaml": f"program: grow\nmodel: grow.py\n{keys}", "grow.py": MODEL, **files})


def unpacked(name, data):
    """The grader's own code is left out of a wheel, which leaves the stored assignment."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        yield name, name.encode() + data
        return
    archive = zipfile.ZipFile(io.BytesIO(data))
    for inner in archive.namelist():
        if not name.endswith(".whl") or inner.endswith("packed.json"):
            yield from unpacked(inner, archive.read(inner))


def with_data_decoded(text):
    """A bundle stores data files in base 64."""
    contents = re.findall(rb'"content":"([^"]*)"', text)
    return text + b"".join(map(base64.b64decode, contents))


# Each layout takes up to a minute. GRADER_TEST_LAYOUTS=100 tries more of them.
@pytest.mark.full(quick=1)
@pytest.mark.parametrize("seed", range(int(os.environ.get("GRADER_TEST_LAYOUTS", 0))) or [5, 2, 6, 10])
def test_no_marker_reaches_a_student_by_any_path(tmp_path, seed):
    folder = random_assignment(random.Random(seed), tmp_path / "grow")
    has_a_stray_copy = any(
        path.suffix in (".txt", ".md", ".py") and "word" not in path.name for path in folder.glob("starter/**/*")
    )
    to_students = {}
    made = invoke("bundle", folder, "--to", tmp_path / "bundle.zip")
    if has_a_stray_copy:
        assert (made.exit_code, "holds a copy of the model's grow.py" in made.output) == (2, True)
        shutil.rmtree(folder / "starter/notes", ignore_errors=True)
        for name in ("old.txt", "README.md"):
            (folder / "starter" / name).unlink(missing_ok=True)
        made = invoke("bundle", folder, "--to", tmp_path / "bundle.zip")
    assert made.exit_code == 0, made.output
    to_students |= dict(unpacked("bundle.zip", (tmp_path / "bundle.zip").read_bytes()))

    students = write(
        tmp_path / "class",
        {"spy/grow.py": SPY, "raiser/grow.py": RAISER, "right/grow.py": RENAMED.replace("SECRET2", "")},
    )
    out = tmp_path / "out"
    assert invoke("grade", folder, students, "--out", out).exit_code == 0
    scores = {entry["student"]: entry for entry in json.loads((out / "results.json").read_text())["submissions"]}
    assert scores["right"]["score"] == scores["right"]["max_score"]
    assert MARKER.search((out / "results.json").read_bytes()), "The instructor sees the secrets."
    to_students |= {path.name: path.read_bytes() for path in (out / "feedback").iterdir()}
    assert invoke("export", out, "--to", tmp_path / "junit.xml").exit_code in (0, 1)
    to_students["junit.xml"] = (tmp_path / "junit.xml").read_bytes()
    to_students["show"] = invoke("show", out, "spy").stdout.encode()
    to_students["check"] = invoke("check", folder, students / "raiser").output.encode()
    to_students["check --json"] = invoke("check", folder, students / "spy", "--json").output.encode()
    assignment, suite = compiled(folder)
    alone = grade_one(
        Compiled("grow", "Grow", (suite,), assignment.scheme), read_submission(students / "spy"), choose(), ""
    )
    to_students["gradescope"] = json.dumps(gradescope_results(assignment.scheme, alone.grades[0])).encode()

    assert b"hidden case" in to_students["raiser.txt"]
    assert [name for name, text in to_students.items() if MARKER.search(with_data_decoded(text))] == []


ADDS = """\
    program: add
    model: add.py
    provided: [levels]
    cases:
      shown: {points: 50, examples: [{answers: [1]}]}
      later: {points: 50, hidden: HOW, examples: [{answers: [902100]}]}
    """
LEVELS = {
    "add.py": "print(open(f'levels/at{input()}.txt').read())",
    "levels/at1.txt": "one",
    "levels/at902100.txt": "SECRET1",
}


@pytest.mark.parametrize(("how", "is_told"), [("true", False), ("until_graded", True), ("Until graded", True)])
def test_a_group_that_is_hidden_until_graded_is_out_of_the_bundle_and_in_the_feedback(tmp_path, how, is_told):
    folder = write(tmp_path / "add", {"assignment.yaml": ADDS.replace("HOW", how), **LEVELS, "levels/spare.txt": "x"})
    made = invoke("bundle", folder, "--to", tmp_path / "add.zip")
    assert "Left out as hidden: later. So are the files that only they use: levels/at902100.txt." in made.stdout
    stored = with_data_decoded(
        dict(unpacked("add.zip", (tmp_path / "add.zip").read_bytes()))["grader/engine/bundle/packed.json"]
    )
    assert (b"spare.txt" in stored, MARKER.search(stored)) == (True, None)
    said = invoke("check", folder, write(tmp_path / "work", {"add.py": "input(); print('one')"})).stdout
    assert ("902100" in said, "SECRET1" in said, "wrong on 1 of 1 hidden case" in said) == (
        is_told,
        is_told,
        not is_told,
    )


def test_a_fault_of_the_checker_on_a_hidden_case_is_not_quoted_to_the_student(tmp_path):
    checker = "from grader import Finding\ndef own(input, expected, transcript):\n"
    checker += "    if int(transcript.output or 0) != 1: yield Finding('wrong', 'No.')\n"
    keys = (
        "program: add\nchecks: own\ncases: {a: [{answers: [1]}], b: {hidden: true, examples: [{answers: [SECRET1]}]}}"
    )
    folder = write(tmp_path / "add", {"assignment.yaml": keys, "checker.py": checker})
    invoke("grade", folder, write(tmp_path / "class", {"s/add.py": "print(input())"}), "--out", tmp_path / "out")
    assert "SECRET1" in (tmp_path / "out/results.json").read_text()
    said = (tmp_path / "out/feedback/s.txt").read_text()
    assert ("Not graded, through no fault" in said, "SECRET1" in said) == (True, False)


def test_a_file_of_tests_cannot_be_both_visible_and_hidden(tmp_path):
    keys = "program: grow\nmodel: grow.py\ncases: {a: {tests: test_a.py}, b: {hidden: true, tests: test_a.py}}"
    with pytest.raises(InputError, match=r"test_a\.py is named here, and by a hidden group too"):
        compiled(write(tmp_path, {"assignment.yaml": keys, "grow.py": MODEL, "test_a.py": hidden_test("'a'")}))


def test_visible_tests_keep_a_shared_helper_and_a_narrower_folder_and_lose_what_nothing_uses(tmp_path):
    keys = "cases: {a: {tests: [tests/open, 'tests/*.py']}, b: {hidden: true, tests: [tests, tests/words.py]}}"
    files = {
        "tests/open/test_a.py": "import sys; sys.path.append('tests')\nimport words\n"
        + hidden_test("words.A").replace("SECRET3", "a"),
        "tests/open/notes.py": "# SECRET1",
        "tests/words.py": "A = 'a'",
        "tests/hard/test_b.py": hidden_test("'b'"),
    }
    folder = write(
        tmp_path / "grow", {"assignment.yaml": f"program: grow\nmodel: grow.py\n{keys}", "grow.py": MODEL, **files}
    )
    assert invoke("bundle", folder, "--to", tmp_path / "b.zip").exit_code == 0
    stored = json.loads(
        dict(unpacked("b.zip", (tmp_path / "b.zip").read_bytes()))["grader/engine/bundle/packed.json"].partition(
            b".json"
        )[2]
    )
    assert [file["path"] for file in stored["suites"][0]["target"]["files"]] == [
        "tests/open/test_a.py",
        "tests/words.py",
    ]
    assert "notes" not in json.dumps(stored)


def test_a_program_that_uses_the_model_among_the_tests_is_in_doubt(tmp_path):
    test = "import grow, oracle\ndef test_a(): assert grow.grow('x') == oracle.grow('x')"
    keys = "program: grow\nmodel: grow.py\ncases: {a: {tests: tests}}"
    folder = task(tmp_path, keys, {"grow.py": MODEL, "tests/oracle.py": RENAMED, "tests/test_a.py": test})
    assert outcome(graded(folder, {"grow.py": MODEL})) == (100, {})
    assert outcome(graded(folder, {"grow.py": "from oracle import grow"})) == (100, {"tampering": 0})


JAVA_MODEL = "public class Grow { static String grow(String word) { String both = word + word; return both.trim(); } }"


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "text", "is_refused"),
    [
        ("starter/Old.java.txt", JAVA_MODEL.replace("both", "/* two */ twice").replace("Grow", "Old"), True),
        ("starter/Grow.java", JAVA_MODEL.replace("both", "twice"), True),
        ("starter/all.zip", JAVA_MODEL, True),
        ("starter/Grow.java", JAVA_MODEL.replace("return both", "return word"), False),
        ("starter/Grow.java", JAVA_MODEL.replace("word + word", "word"), False),
    ],
    ids=["renamed", "as the starter", "in an archive", "with one wrong name", "with one slip"],
)
def test_a_java_starter_may_be_the_model_but_for_a_slip_and_no_closer(tmp_path, name, text, is_refused):
    keys = "program: Grow\nmodel: Grow.java\ncases: [{call: {grow: ab}}]"
    if name.endswith(".zip"):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("src/Grow.java", text)
        text = packed.getvalue()
    folder = write(tmp_path / "grow", {"assignment.yaml": keys, "Grow.java": JAVA_MODEL, name: text})
    made = invoke("bundle", folder, "--to", tmp_path / "b.zip")
    assert (made.exit_code, "holds a copy of the model's Grow.java" in made.output) == (2 * is_refused, is_refused)
