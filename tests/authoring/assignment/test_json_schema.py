"""The schema, against files read as an editor reads them: YAML 1.2, with its own numbers and booleans."""

import json
import re

import pytest
from jsonschema import Draft7Validator
from ruamel.yaml import YAML

from grader.authoring.assignment.json_schema import schema_text
from tests.programs import ROOT

SCHEMA = json.loads(schema_text())
FILES = [
    path
    for pattern in ("cases/*", "examples/cases/*", "grader/authoring/scaffolding/templates/*/cases")
    for path in sorted(ROOT.glob(f"{pattern}/assignment.yaml"))
]
LISTINGS = [
    text
    for page in sorted(ROOT.glob("docs/**/*.md"))
    for text in re.findall(r"```yaml\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    if re.search(r"(?m)^program:", text)
]


def accepts(text):
    return Draft7Validator(SCHEMA).is_valid(YAML(typ="safe", pure=True).load(text))


def test_the_published_schema_is_the_one_that_the_models_give():
    Draft7Validator.check_schema(SCHEMA)
    published = json.loads((ROOT / "examples/cases/assignment.schema.json").read_text())
    assert published == SCHEMA, "Run `grader new x` in an empty folder, and copy cases/assignment.schema.json from it."


def test_every_key_of_an_assignment_has_a_description():
    sections = [SCHEMA, *SCHEMA["definitions"].values()]
    keys = [(key, own) for section in sections for key, own in section.get("properties", {}).items()]
    assert [key for key, own in keys if not own.get("description")] == []


def test_every_assignment_in_the_project_and_its_manual_is_accepted():
    texts = {str(path): path.read_text("utf-8") for path in FILES} | {text: text for text in LISTINGS}
    assert len(FILES) >= 9 and LISTINGS
    assert [name for name, text in texts.items() if not accepts(text)] == []


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("tiers: [{points: 1, require: a}]", "teirs: [{points: 1, require: a}]"),
        ("tiers: [{points: 1, require: {a: }}]", "tiers: [{points: all, require: a}]"),
        ("tiers: [{points: 1, require: a, share: 9/10}]", "tiers: [{points: 1, require: a, share: 90}]"),
        ("limits: {cpu: 500ms, memory: 1 GB}", "limits: {cpu: 5}"),
        ("languages: java", "languages: [jaav]"),
        ("compare: [ignore_case, tolerance: 1%]", "compare: ignorecase"),
        ("compare: {prompts: required}", "compare: {prompt: required}"),
        ("rules: [{says: No., java: {forbid: lambdas}}]", "rules: [{says: No., java: {forbid: [lambda]}}]"),
        ("cases: [{answers: [1, no, 2.50]}]", "cases: [{answer: [1]}]"),
        ("cases: [{args: [], status: nonzero}]", "cases: [{args: [], status: 256}]"),
        ("cases: {a: [{args: [x], files: {x: text}}]}", "cases: {a: {exmaples: [{args: [x]}]}}"),
        ("cases: [{dialogue: [{expect: a, send: [1]}]}]", "cases: [{dialogue: [{expcet: a}]}]"),
        ("cases: [{call: [f, {g: 1, returns: null}]}]", "cases: [{call: {g: 1, retruns: 2}}]"),
        ("cases: {generate: {answers: [1..9]}, count: 5}", "cases: {generate: {answres: [1..9]}}"),
        ("cases: {generate: [{args: [{one_of: [a]}]}]}", "cases: {generate: {args: [{oneof: [a]}]}}"),
        ("cases: {generate: {args: {repeat: a, times: 2}}}", "cases: {generate: {args: {repeat: a, time: 2}}}"),
    ],
)
def test_a_short_form_is_accepted_and_a_slip_of_the_pen_is_not(right, wrong):
    head = "program: A\n" + "cases: {a: [args: []]}\n" * (not right.startswith("cases"))
    assert (accepts(head + right), accepts(head + wrong)) == (True, False)
