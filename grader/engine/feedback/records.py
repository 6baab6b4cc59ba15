"""The form of results.json and of the stored sources, which docs/reference/results.md promises."""

import json
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

from grader.base.values.codec import codec, expect
from grader.base.values.finding import Finding
from grader.base.values.grade import FailingCase, Grade, Problem
from grader.base.values.results import ClassWarning, Results, replay_command
from grader.base.values.submission import Source
from grader.engine.kinds.registry import kind_of

FORMAT = 1
MALFORMED = (KeyError, TypeError, ValueError, RecursionError, OverflowError)
"""What loading raises for a file that is not as the grader wrote it."""

_SOURCES = tuple[Source, ...]
_WARNINGS = tuple[ClassWarning, ...]
_HEAD = {
    "assignment": str,
    "title": str,
    "seed": int,
    "isolation": str,
    "grader": str,
    "toolchain": str,
    "platform": str,
    "cases": int,
    "suite": str,
    "scheme": str,
}


def results_json(results: Results, feedback_files: Mapping[str, str] | None = None) -> Iterator[str]:
    """The text of results.json in pieces: the head, a line for each submission, and the end.

    So a large class is never in memory twice. Blank lines between submissions let git merge changes to neighbours.
    """
    head = {
        "format": FORMAT,
        **{key: getattr(results, key) for key in _HEAD},
        "unassigned": [{"file": file, "reason": reason} for file, reason in results.unassigned],
        "warnings": codec(_WARNINGS).dump(results.warnings),
    }
    yield json.dumps(head)[:-1] + ', "submissions": [\n'
    for number, grade in enumerate(results.grades, 1):
        record = _submission(grade, results.replays.get(grade.student, ""))
        if feedback_files:
            record["feedback"] = feedback_files[grade.student]
        comma = "," if number < len(results.grades) else ""
        yield json.dumps(record, allow_nan=False) + comma + "\n\n"
    yield "]}\n"


def _submission(grade: Grade, replay: str) -> dict[str, Any]:
    bare = Grade(**{**vars(grade), "problems": (), "advisories": (), "sources": ()})
    record: dict[str, Any] = codec(Grade).dump(bare)
    del record["problems"], record["advisories"], record["sources"]
    record["hash"] = record.pop("digest")
    if grade.repairs:
        record["repair"] = record["repairs"][0]
    may_differ = grade.override or grade.is_a_sum
    return record | {
        "automatic_score": record.get("automatic_score") if may_differ else record["score"],
        "replay": replay,
        "findings": list(_findings(grade.problems, replay)),
        "advisories": list(_findings(grade.advisories, replay)),
    }


def _findings(problems: tuple[Problem, ...], replay: str) -> Iterator[dict[str, Any]]:
    """The findings of one problem share its number, and the first carries its example."""
    for number, problem in enumerate(problems, 1):
        example = problem.example
        for i, finding in enumerate(problem.findings):
            record = {"code": finding.code, "case": example and example.case, **codec(Finding).dump(finding)}
            record |= {"problem": number, "tier": codec(float | None).dump(problem.tier)}
            record["tier_index"] = problem.tier_index
            record |= {
                key: getattr(problem, key) for key in ("rule", "told_instead", "program") if getattr(problem, key)
            }
            if example and i == 0:
                record["example"] = _example(example, replay)
            yield record


def _example(example: FailingCase, replay: str) -> dict[str, Any]:
    record = {**codec(FailingCase).dump(example), "replay": replay_command(replay, example.case)}
    if not kind_of(example.input).uses_dialect:
        del record["dialect"]
    return record


def load_submission(record: dict[str, Any]) -> tuple[Grade, str]:
    """A grade without its sources, and its replay command. Raises KeyError, TypeError or ValueError."""
    record = {**_as_one_part(record), **record}
    bare = codec(Grade).load({**record, "digest": record["hash"], "problems": [], "advisories": [], "sources": []})
    if (bare.score is None) != (bare.status == "error") or not bare.tiers:
        raise ValueError(f"the status, score and tiers of {bare.student!r} do not fit together")
    problems, advisories = (tuple(_problems(record[key])) for key in ("findings", "advisories"))
    return Grade(**{**vars(bare), "problems": problems, "advisories": advisories}), expect(record["replay"], str)


def _as_one_part(record: dict[str, Any]) -> dict[str, Any]:
    """The keys that a record lacks if it was written before assignments had parts. It did not name the program."""
    part = {"program": "", **{key: record.get(key) for key in ("language", "entry", "toolchain")}}
    part["passed"] = all(tier["passed"] for tier in record["tiers"])
    return {"parts": [part], "repairs": [record["repair"]] if record.get("repair") else []}


def _problems(records: list[dict[str, Any]]) -> Iterator[Problem]:
    for _, group in groupby(expect(records, list), lambda record: record["problem"]):
        first, *_ = findings = list(group)
        of_the_problem = ("tier", "tier_index", "rule", "example", "told_instead", "program")
        kept = {"findings": findings, **{key: first.get(key) for key in of_the_problem}}
        yield codec(Problem).load(kept)


def load_results(head: dict[str, Any], submissions: list[tuple[Grade, str]]) -> Results:
    replays = {grade.student: replay for grade, replay in submissions}
    if not submissions or len(replays) < len(submissions):
        raise ValueError("a student is listed twice" if submissions else "it lists no submissions")
    return Results(
        **{key: expect(head[key], kind) for key, kind in _HEAD.items()},
        grades=tuple(grade for grade, _ in submissions),
        replays=replays,
        unassigned=tuple((expect(item["file"], str), expect(item["reason"], str)) for item in head["unassigned"]),
        warnings=codec(_WARNINGS).load(head.get("warnings", [])),
    )


def sources_json(sources: tuple[Source, ...]) -> str:
    return json.dumps({"format": FORMAT, "sources": codec(_SOURCES).dump(sources)}) + "\n"


def load_sources(data: bytes) -> tuple[Source, ...]:
    sources: _SOURCES = codec(_SOURCES).load(json.loads(data)["sources"])
    return sources
