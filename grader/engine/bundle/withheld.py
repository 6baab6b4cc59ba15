"""What a self-check says of the hidden groups."""

from grader.base.text import plural, points_text
from grader.engine.bundle.packed import Withheld


def caveat(withheld: Withheld) -> str:
    """The section that ends a self-check."""
    heading = "The final grading has more"
    lines = [heading, "-" * len(heading)]
    if withheld.cases:
        lines.append(f"It also runs {plural(withheld.cases, 'hidden case')}.")
    if not withheld.tiers:
        return "\n".join([*lines, "They earn no points."])
    lines.append(
        f"It is out of {points_text(withheld.max_score)}, and your score there may be lower or higher than this one."
    )
    for tier in withheld.tiers:
        state = "has hidden cases too" if tier.checked else "is NOT CHECKED here: all of its cases are hidden"
        lines.append(f"  {points_text(tier.points)}, {tier.title}, {state}.")
    return "\n".join(lines)
