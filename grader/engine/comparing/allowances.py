"""Finding which allowances for spelling a failed comparison needs in order to pass."""

from collections.abc import Callable, Sequence


def needed(allowances: Sequence[str], passes: Callable[[Sequence[str]], bool]) -> Sequence[str]:
    """The allowances without which the comparison fails. It is empty if it fails even with them all.

    All are tried together first, so that a plainly wrong answer costs only one more comparison.
    """
    if not allowances or not passes(allowances):
        return ()
    kept = allowances
    for allowance in allowances:
        others = [other for other in kept if other != allowance]
        if others and passes(others):
            kept = others
    return kept
