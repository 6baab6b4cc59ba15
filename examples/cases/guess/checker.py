import re

from grader import Finding


def _hints(transcript):
    return re.findall(r"too low|too high|correct", transcript.output.lower())


def halver(input, transcript):
    """Guesses the middle of what the hints still allow, and gives up when they allow nothing."""
    low, high, hints = 1, 100, _hints(transcript)
    if len(hints) != len(transcript.answers) or "correct" in hints:
        return None
    for guess, hint in zip(map(int, transcript.answers), hints, strict=True):
        if hint == "too low":
            low = guess + 1
        else:
            high = guess - 1
    return (low + high) // 2 if low <= high else None


def can_be_won(input, expected, transcript):
    hints = _hints(transcript)
    if not hints or len(hints) != len(transcript.answers):
        yield Finding("no-hint", 'Each guess must get one of "Too low", "Too high" and "Correct".')
    elif hints[-1] != "correct":
        yield Finding("impossible-hints", "No number from 1 to 100 agrees with all of these hints.")
