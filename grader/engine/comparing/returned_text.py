"""Whether two texts that calls returned are the same answer.

Returned text is held more strictly than printed text, since its very form is often the task: by default "2.5" is not
"2.50", and every space counts. Each setting under `compare` then allows what it allows in printed text.
"""

from grader.base.text import typed_signs
from grader.base.values.suite import Comparison
from grader.engine.comparing.output import ignored
from grader.engine.comparing.scanning import tokens
from grader.engine.comparing.whole_texts import first_difference


def same_text(expected: str, actual: str, how: Comparison) -> bool:
    if expected == actual:
        return True
    # A text with no number in it would otherwise agree with every other such text.
    if how.numbers and tokens(expected, how):
        return not first_difference(_lines(expected, how), _lines(actual, how), how)
    wanted, given = (_lines(_folded(text, how), how) for text in (expected, actual))
    if how.ignore_whitespace:
        wanted, given = _respaced(wanted, how), _respaced(given, how)
    if how.any_order:
        wanted, given = sorted(wanted), sorted(given)
    if wanted == given or how.tolerance is None:
        return wanted == given
    return not first_difference(wanted, given, Comparison(exact=True, tolerance=how.tolerance, relative=how.relative))


def _folded(text: str, how: Comparison) -> str:
    text = text if how.exact else typed_signs(text)
    return text.casefold() if how.ignore_case else text


def _lines(text: str, how: Comparison) -> list[str]:
    return [line for line in text.split("\n") if not ignored(line, how)]


def _respaced(lines: list[str], how: Comparison) -> list[str]:
    """The lines with one space between any two words, numbers or signs.

    They are joined into one, unless lines may come in any order.
    """
    as_written = Comparison(exact=True)
    words = [[str(token) for token in tokens(line, as_written) if not str(token).isspace()] for line in lines]
    spaced = [" ".join(line) for line in words if line]
    return spaced if how.any_order else [" ".join(spaced)]
