"""An audit as text and as JSON."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby

from grader.base.text import one_line, plural, points_text, shorten
from grader.base.values.audit import Audit, IdleScore, Survivor

FORMAT = 1
_IDLE_PROGRAMS = {
    "nothing": "does nothing",
    "echo": "echoes its input",
    "commonest": "always gives the commonest answer",
    "starter": "is the untouched starter",
}
_MOST_LINES_NAMED = 12


def audit_json(audit: Audit) -> str:
    """The audit as JSON. "untried" is there only if the budget ran out, and "undecided" if fresh cases did."""
    document = {
        "format": FORMAT,
        "idle": [{"does": idle.does, "score": _number(idle.score)} for idle in audit.idle],
        "tried": audit.tried,
        "caught": audit.caught,
        "survivors": [
            {
                "file": one.edit.file,
                "line": one.edit.line,
                "change": one.edit.change,
                "witness": one.witness.label if one.witness else None,
            }
            for one in audit.survivors
        ],
    }
    unsearched = sum(not one.searched for one in audit.survivors)
    if audit.untried or unsearched:
        document["untried"] = {"mutants": len(audit.untried), "survivors": unsearched}
    if audit.undecided:
        document["undecided"] = len(audit.undecided)
    return json.dumps(document, indent=2)


def _number(score: float) -> float:
    return int(score) if score == int(score) else score


def audit_text(audit: Audit) -> str:
    sections = (write(audit) for write in (_idle, _mutants, _unproven, _undecided, _proven, _additions, left_untried))
    paragraphs = ("\n".join(section) for section in sections)
    return "\n\n".join([*filter(None, paragraphs), _verdict(audit)])


def _idle(audit: Audit) -> Iterator[str]:
    for idle in audit.idle:
        score = f"{points_text(idle.score)} of {points_text(audit.max_score)}"
        yield f"A program that {_IDLE_PROGRAMS[idle.does]} earns {score}{_tiers(idle)}."


def _tiers(idle: IdleScore) -> str:
    return f", for {one_line(', '.join(idle.earned))}" if idle.earned else ""


def _mutants(audit: Audit) -> Iterator[str]:
    if audit.model is None:
        yield "There is no model program, so no mutants were made."
    else:
        yield f"The cases catch {audit.caught:,} of {plural(audit.tried, 'mutant')} of {one_line(audit.model)}."


def _unproven(audit: Audit) -> Iterator[str]:
    survivors = [one for one in audit.survivors if one.searched and one.had_fresh_cases and not one.witness]
    if survivors:
        yield f"Perhaps equivalent to the model, since they also pass {plural(audit.fresh_cases, 'fresh case')}:"
        yield from _listing(survivors)


def _undecided(audit: Audit) -> Iterator[str]:
    if audit.undecided:
        yield "Not caught, and perhaps wrong. No generator has a further input to try them on, so read them:"
        yield from _listing(audit.undecided)


def _proven(audit: Audit) -> Iterator[str]:
    survivors = [one for one in audit.survivors if one.witness]
    if survivors:
        yield "Wrong, and would get full marks:"
        yield from _listing(survivors)


def _listing(survivors: Sequence[Survivor]) -> Iterator[str]:
    for (file, line, code), alike in groupby(survivors, key=lambda one: (one.edit.file, one.edit.line, one.before)):
        yield f"  {one_line(file)}:{line}  {shorten(one_line(code), 100)}"
        for one in alike:
            proof = f", which fails on {shorten(one_line(one.witness.label), 200)}" if one.witness else ""
            # The same change may be made at several places in a line.
            is_ambiguous = code.count(one.edit.change.partition(" to ")[0]) > 1
            shown = f" ({shorten(one_line(one.after), 100)})" if is_ambiguous else ""
            yield f"      {one.edit.change}{shown}{proof}"


def _additions(audit: Audit) -> Iterator[str]:
    examples: dict[str, dict[str, None]] = {}
    for witness in (one.witness for one in audit.survivors if one.witness):
        examples.setdefault(witness.group, {})[witness.example] = None
    if not examples:
        return
    yield from ("To catch them, add these examples to the assignment file:", "", "cases:")
    indent = "  " if audit.only_group else "    "
    for group, lines in examples.items():
        if not audit.only_group:
            yield f"  {group}:"
        yield f"{indent}examples:"
        yield from (f"{indent}  - {line}" for line in lines)


def left_untried(audit: Audit) -> Iterator[str]:
    unsearched = [one for one in audit.survivors if not one.searched]
    if audit.untried:
        places = list(dict.fromkeys(f"{one_line(edit.file)}:{edit.line}" for edit in audit.untried))
        more = f" and {len(places) - _MOST_LINES_NAMED:,} more lines" if places[_MOST_LINES_NAMED:] else ""
        where = ", ".join(places[:_MOST_LINES_NAMED]) + more
        yield f"The time ran out with {plural(len(audit.untried), 'mutant')} untried, at {where}."
    if unsearched:
        yield f"The time ran out before a witness was sought for {plural(len(unsearched), 'survivor')}:"
        yield from _listing(unsearched)
    if audit.untried or unsearched:
        yield "Raise --budget to try them."


def _verdict(audit: Audit) -> str:
    if audit.passed and any(left_untried(audit)):
        return "The audit is not complete. What it tried shows no fault."
    if audit.passed and audit.undecided:
        survivors = plural(len(audit.undecided), "survivor")
        return f"The audit could not tell whether the cases are enough: there was no fresh case for {survivors}."
    if audit.passed:
        return "The audit passes: no idle program earns points, and no survivor has a witness."
    earners = sum(idle.score > 0 for idle in audit.idle)
    proven = sum(one.witness is not None for one in audit.survivors)
    faults = []
    if earners:
        faults.append(f"points go to {plural(earners, 'idle program')}")
    if proven:
        faults.append(f"the cases miss {plural(proven, 'wrong program')}")
    return f"The audit fails: {', and '.join(faults)}."
