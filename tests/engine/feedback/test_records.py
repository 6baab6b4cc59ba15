import json

from grader.engine.feedback.records import load_submission
from tests.programs import ROOT


def test_a_grade_from_before_there_were_parts_is_one_part_and_keeps_its_repair():
    stored = json.loads((ROOT / "tests/classroom/results/format-1/results.json").read_text())["submissions"]
    record = next(one for one in stored if one["entry"])
    repair = {"file": record["entry"], "line": 2, "change": "> to >=", "before": "a > b", "after": "a >= b"}
    grade, _ = load_submission(record | {"repair": repair})
    assert [(part.language, part.entry) for part in grade.parts] == [(record["language"], record["entry"])]
    assert [one.change for one in grade.repairs] == ["> to >="]
