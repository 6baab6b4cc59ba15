import re
import runpy
import zipfile
from importlib.resources import files

import pytest
import yaml

from grader.authoring.assignment.compiling import compile_suite
from grader.authoring.assignment.loading import load
from grader.authoring.expectations import read_expectations
from grader.base.errors import InputError
from grader.classroom.results.overrides.typed_file import read_decisions
from tests.programs import ROOT, write

MANUAL = sorted(ROOT.glob("docs/**/*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "benchmarks/README.md", *MANUAL]
EXAMPLES = [
    pytest.param(text, id=f"{page.name}-{number}")
    for page in PAGES
    for number, text in enumerate(re.findall(r"(?si)``` ?ya?ml\n(.*?)```", page.read_text("utf-8")), 1)
]
# The functions and files that the example assignments name.
BESIDE_AN_ASSIGNMENT = {
    "checker.py": """\
        def halver(input, transcript): return None
        def adds(input, expected, transcript): yield from ()
        can_be_won = multiplies_back = adds
        """,
    "generator.py": """\
        from grader import Input
        def pairs(rng, top): return (Input(answers=[number, top]) for number in range(99))
        """,
    **dict.fromkeys(("solutions/model.py", "../../reference/example/model.py"), ""),
    **dict.fromkeys(("starter/hw2.py", "more_examples.txt"), '"""\n>>> 1\n1\n\n"""\n'),
    **{f"{folder}/1.{suffix}": "1\n" for folder in ("sample", "secret") for suffix in ("in", "ans")},
}


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    assert [page for page in MANUAL if f"({page.relative_to(ROOT).as_posix()})" not in prose(ROOT / "README.md")] == []


def test_every_page_that_the_code_names_exists():
    folders = ("grader", "tests", "cases", "examples", "benchmarks", ".github")
    paths = [ROOT / "run", ROOT / ".ci/run", ROOT / "pyproject.toml"]
    paths += (path for folder in folders for path in (ROOT / folder).rglob("*.*") if path.suffix != ".pyc")
    named = {
        (path.relative_to(ROOT).as_posix(), page)
        for path in paths
        if path.is_file()
        for page in re.findall(r"(?<![\w/])(?:docs|benchmarks)/[\w/-]+\.md", path.read_text("utf-8", "replace"))
    }
    assert named
    assert sorted((path, page) for path, page in named if not (ROOT / page).exists()) == []


def test_the_command_reference_is_what_the_commands_give():
    writer = runpy.run_path(str(ROOT / "docs/write_commands.py"))
    assert writer["PAGE"].read_text("utf-8") == writer["page"](), "Run: .venv/bin/python docs/write_commands.py"


def read_assignment(path):
    """With a placeholder for each file that it names."""
    named = re.findall(r"[\w/]+\.(?:java|py|txt|csv|xml|ini)\b", path.read_text("utf-8"))
    write(path.parent, {**dict.fromkeys(named, "\n"), **BESIDE_AN_ASSIGNMENT})
    (path.parent / "lib").mkdir()
    zipfile.ZipFile(path.parent / "lib/course.jar", "w").close()
    for part in load(path).parts_with_cases:
        # Only real files and a real model program can list tests.
        if part.target.kind not in ("unit_tests", "doctests"):
            assert all(group.cases for group in compile_suite(part, 1).groups)


def read_dasks_settings(path):
    """Dask takes any key, so each is looked for among its defaults."""

    def check(own, known):
        for key, value in own.items():
            if key not in known:
                raise InputError(f"Dask has no setting {key}.")
            if isinstance(value, dict):
                check(value, known[key])

    defaults = files("distributed").joinpath("distributed.yaml").read_text("utf-8")
    check(yaml.safe_load(path.read_text("utf-8")), yaml.safe_load(defaults))


READERS = {
    "cases": read_assignment,
    "submissions": read_expectations,
    "overrides": read_decisions,
    "distributed": read_dasks_settings,
}


def read_example(text, folder):
    """One of its top keys tells which file it is an example of."""
    readers = [reader for key, reader in READERS.items() if re.search(rf"(?m)^{key}:", text)]
    assert len(readers) == 1, "Make the example a whole file, or add its reader to READERS."
    readers[0](write(folder / "cases/example", {"assignment.yaml": text}) / "assignment.yaml")


@pytest.mark.parametrize("text", EXAMPLES)
def test_every_yaml_example_loads(text, tmp_path):
    read_example(text, tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "program: A\ncases: {a: {lint: ruff, per_findign: 2}, b: [{answers: [1], output: '1'}]}",
        "submissions: {a: {scroe: 1}}",
        "format: 1\noverrides: [{student: a, score: 1, reason: b, author: c, dtae: d}]",
        "distributed: {comm: {require-encrytpion: true}}",
    ],
    ids=READERS,
)
def test_a_misspelt_key_in_an_example_is_noticed(text, tmp_path):
    with pytest.raises(InputError, match=r"findign|scroe|dtae|encrytpion"):
        read_example(text, tmp_path)
