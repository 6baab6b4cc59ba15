"""What the text feedback and the pages say alike of a rule and of lateness, so that it agrees with an override."""

from grader.domain.grade import FREE_RULE, Grade


def rule_text(rule: str, grade: Grade) -> str:
    """A problem's `rule` was worded before any person looked."""
    if not grade.override:
        return rule
    says = rule.removesuffix(FREE_RULE).rstrip()
    if grade.adjusted:
        change = f"An instructor has set the score to {grade.score:g}: {grade.override.reason}"
        return (
            f"{says} {change}" if rule.endswith(FREE_RULE) else f"{says} That holds for the automatic score. {change}"
        )
    still_open = any(doubt.code == "broken-rule" for doubt in grade.review)
    return rule if still_open else f"{says} An instructor has looked, and let the score stand."


def late_note(grade: Grade) -> str:
    return f"No penalty for that is in {'the automatic' if grade.adjusted else 'this'} score."
