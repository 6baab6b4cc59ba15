import pytest

from grader.authoring.assignment.examples import as_example
from grader.authoring.assignment.loading import load
from grader.base.values.call import Call
from grader.base.values.case import Input
from tests.programs import write


@pytest.mark.parametrize(
    "given",
    [
        Input(),
        Input(answers=("007", "no", "null", "", " a, b: #c ", "1..5", '"é\\😀', "\u2028")),
        Input(args=("in.txt", "-x"), files={"in.txt": "1 2\n3\t4\n"}),
        Input(new=("12", 12), calls=(Call("put", (1.5, 1e22, 1e-7, True, None, "true", [[], ["a"]])), Call("size"))),
    ],
)
def test_an_input_written_as_an_example_is_read_back_the_same(tmp_path, given):
    write(tmp_path, {"assignment.yaml": f"program: A\nchecks: [no_crash]\ncases:\n  - {as_example(given)}\n".encode()})
    [example] = load(tmp_path / "assignment.yaml").parts[0].groups[0].examples
    assert example.input.key() == given.key()
