import json
import random
from itertools import islice

import pytest

from cases.swamp import generator
from cases.swamp.checker import all_paths
from grader import Input
from grader.base.values.transcript import Event, Transcript
from grader.engine.feedback.drawing import picture_of
from reference.swamp.solver import solve

SWAMP = "6 2 2\n0 0 0 0 0 0\n0 0 0 1 1 1\n0 0 1 0 0 0\n0 0 1 0 0 0\n0 1 0 1 0 0\n1 0 0 0 0 0\n"
EAST, SOUTH = "[2,2][1,3][1,4][1,5]", "[2,2][3,2][4,1][5,0]"


def judge(out, swamp=SWAMP, err=""):
    input = Input(args=["input0.txt"], files={"input0.txt": swamp})
    transcript = Transcript((Event("out", out), Event("err", err)))
    return list(all_paths(input, json.loads(json.dumps(solve(input))), transcript))


def codes(*args, **options):
    return [finding.code for finding in judge(*args, **options)]


@pytest.mark.parametrize(
    "out",
    [
        f"{EAST}\n{SOUTH}\n",
        f"{SOUTH}{EAST}",
        f"{SWAMP}Dropped in at: [2,2]\nPath 1: {SOUTH}\nPath 2: {EAST}\n2 paths",
        "(2, 2) -> (1, 3) -> (1, 4) -> (1, 5)\n(2, 2) -> (3, 2) -> (4, 1) -> (5, 0)",
    ],
)
def test_the_complete_set_passes_in_any_order_and_wording(out):
    assert judge(out) == []


@pytest.mark.parametrize("shape", [generator.corridor, generator.cycles, generator.edge_drop, generator.shared_exit])
def test_generated_swamps_pass_with_all_their_paths_and_fail_with_one_fewer_or_more(shape):
    for input in islice(shape(random.Random(1)), 30):
        swamp = input.files[input.args[0]]
        lines = ["".join(f"[{r},{c}]" for r, c in path) + "\n" for path in reversed(solve(input)["paths"])]
        assert codes("".join(lines), swamp) == []
        assert codes("".join(lines[1:]), swamp) == ["missing-path" if lines[1:] else "no-path"]
        assert codes("".join(lines + lines[:1]), swamp) == ["repeated-path"]


def test_a_missing_path_is_spelled_out_and_drawn():
    [finding] = judge(EAST)
    [route] = finding.picture.routes
    assert finding.message == f"Missing 1 of 2 paths: {SOUTH}"
    assert (route.role, route.cells) == ("expected", ((2, 2), (3, 2), (4, 1), (5, 0)))
    assert finding.picture.grid[1:3] == ("...###", "..S...")


@pytest.mark.parametrize(
    ("path", "code", "words", "fault"),
    [
        ("[2,2][3,2][5,0]", "illegal-step", "Step 2 goes from [3,2] to [5,0], which is not next to it", 2),
        ("[2,2][3,1][4,1][5,0]", "illegal-step", "not firm ground", 1),
        ("[2,2][3,2][4,3][3,2][4,1][5,0]", "illegal-step", "already on the path", 3),
        ("[2,2][3,2][4,1][5,0][6,0]", "illegal-step", "ends as soon as it reaches the edge", 4),
        ("[2,2][3,2][-4,9]", "illegal-step", "outside the swamp", 2),
        ("[2,2][3,2][4,3]", "wrong-end", "stops on [4,3]", 2),
        ("[3,2][4,1][5,0]", "wrong-start", "starts on [3,2]", 0),
    ],
)
def test_a_wrong_path_is_drawn_with_its_fault(path, code, words, fault):
    wrong, missing = judge(f"{EAST}\n{path}\n")
    [extra] = judge(f"{EAST}\n{SOUTH}\n{path}\n")
    assert (wrong.code, missing.code, extra.code) == (code, "missing-path", "extra-path")
    assert [route.role for route in picture_of([wrong, missing]).routes] == ["printed", "expected"]
    for finding in (wrong, extra):
        assert words in finding.message
        assert finding.picture.routes[0].fault == fault
        assert not finding.doubt


def spelled(path):
    return "".join(f"[{row},{column}]" for row, column in path)


def test_the_missing_path_beside_a_wrong_one_is_the_likeliest_in_text_and_picture():
    wrong, missing = judge("[2,2][3,2][4,1]")
    assert missing.message == f"Missing 2 of 2 paths, such as {SOUTH}"
    assert [spelled(route.cells) for route in picture_of([wrong, missing]).routes] == ["[2,2][3,2][4,1]", SOUTH]


def test_whatever_is_printed_a_finding_names_each_path_that_it_draws():
    rng = random.Random(1)
    for input in islice(generator.cycles(rng), 40):
        paths = solve(input)["paths"]
        printed = [rng.choice([path, path, path[:-1], path[::-1], []]) for path in rng.choices(paths, k=len(paths))]
        findings = judge("\n".join(map(spelled, [*printed, paths[0][:-1]])), input.files[input.args[0]])
        assert findings
        for finding in findings:
            (route,) = finding.picture.routes
            assert spelled(route.cells) in finding.message.replace(".", " ").split()


def test_an_extra_path_that_another_reading_leaves_out_is_in_doubt():
    [finding] = judge(f"Path: {EAST}\nPath: {SOUTH}\nAgain: {EAST}\n")
    assert (finding.code, finding.doubt) == ("repeated-path", True)


@pytest.mark.parametrize("out", ["", "all tests passed", "Dropped in at: [2,2]"])
def test_a_message_is_no_path(out):
    assert codes(out) == ["no-path"]


def test_with_no_way_out_a_banner_passes_and_a_path_fails():
    closed = "4 1 1\n0 0 0 0\n0 1 1 0\n0 0 0 0\n0 0 0 0\n"
    assert codes("", closed) == codes("No way out from [1,1].", closed) == []
    assert codes("[1,1][1,2]", closed) == ["extra-path"]


def test_stderr_is_read_only_when_stdout_has_no_path():
    assert codes("Dropped in at: [2,2]", err=f"{EAST}\n{SOUTH}") == []
    assert codes(EAST, err=f"{EAST}\n{SOUTH}") == ["missing-path"]


def test_a_very_long_path_gives_a_short_message():
    [finding] = judge(f"{EAST}\n{SOUTH}\n[2,2]" + "[3,2][4,3]" * 2000)
    assert len(finding.message) < 500
    assert len(finding.picture.routes[0].cells) < 100


@pytest.mark.parametrize("shape", [generator.dead_ends, generator.cycles, generator.edge_drop, generator.wide])
def test_paths_that_are_left_out_get_the_same_findings_with_and_without_reading(shape):
    """Anything on standard error makes the checker read the output."""
    rng = random.Random(1)
    for input in islice(shape(rng), 30):
        swamp = input.files[input.args[0]]
        lines = ["".join(f"[{r},{c}]" for r, c in path) + "\n" for path in solve(input)["paths"]]
        out = "".join(rng.sample(lines, rng.randrange(len(lines))))
        assert judge(out, swamp) == judge(out, swamp, err="done") != []
