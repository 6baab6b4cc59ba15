"""What the reports say of an override, a rule, lateness and a failure, so that it stays true after a decision."""

from grader.base.text import points_text
from grader.base.values.grade import FREE_RULE, Grade


def rule_text(rule: str, grade: Grade) -> str:
    """A problem's `rule`, reworded to agree with any decision that a person has made since."""
    if not grade.override:
        return rule
    says = without_cost(rule)
    if grade.adjusted:
        change = f"An instructor has set the score to {points_text(grade.score or 0)}: {grade.override.reason}"
        if rule.endswith(FREE_RULE):
            return f"{says} {change}"
        return f"{says} That holds for the automatic score. {change}"
    still_open = any(doubt.code == "broken-rule" for doubt in grade.review)
    return rule if still_open else f"{says} An instructor has looked, and let the score stand."


def late_note(grade: Grade) -> str:
    return f"No penalty for that is in {'the automatic' if grade.adjusted else 'this'} score."


def without_cost(rule: str) -> str:
    """What a broken rule says, less the remark that it costs nothing."""
    return rule.removesuffix(FREE_RULE).rstrip()


def grader_failed(grade: Grade) -> bool:
    """Whether the program got no score. A person may since have set one."""
    score = grade.automatic_score if grade.override else grade.score
    return score is None


def override_note(grade: Grade) -> str:
    """What a person did to the automatic score, and why. It is empty if nobody did anything."""
    override = grade.override
    if not override:
        return ""
    if not override.changes:
        what = "Reviewed"
    else:
        automatic = "no score" if grade.automatic_score is None else f"{points_text(grade.automatic_score)}"
        verb = "Set to" if override.sets else "Adjusted by"
        if override.sets and grade.is_a_sum:
            verb = "The program's points are set to"
        what = f"{verb} {', then '.join(map(str, override.changes))} (automatic: {automatic})"
    signed = ", ".join(filter(None, [override.author, override.date]))
    if override.stale:
        what += ", for an earlier submission"
    return f"{what}. {signed}: {override.reason}"
