"""The causes for which the engine puts a grade in doubt, in the words of the review list."""

from typing import NamedTuple

TWO_READINGS = "its output can be read two ways"
FULL_STOP = "a full stop or an exclamation mark at the end of a line differs"
GREETING = "it adds a greeting"
UNSURE_LINE = "it prints a line that could be a prompt or a result"
MENU = "it words a menu differently"
NUMBER_FORM = "it writes a number in another form, such as with separators or a decimal comma"
HALF = "a last decimal is off by one, as when Java and Python round a half differently"
WHOLE_HALF = "a whole number is off by one, as when Java and Python round a half differently"
SLOW_SEARCH = "a search of its output for a regular expression took too long"
OTHER_OBJECT = "an object has the right values, but other fields or another text than the model's"
OWN_EXCEPTION = "it throws an exception of its own, which may extend the expected one"
SPACING = "a returned text differs only in its spacing"
UNPADDED = "a written table lacks the spaces around the model's fields"
TAMPERED = "a unit test may have passed by a trick"


class EffectWording(NamedTuple):
    """The phrases for something that the model does and no check judges. `they_do_not` is said of several students."""

    model_does: str
    they_do_not: str
    advice: str


EFFECTS = {
    "unjudged-file": EffectWording(
        "writes a file",
        "leave out a file that the model writes, or write it otherwise",
        'Name the file under "writes" to judge it, or give the group "writes: []" if it is no part of the task.',
    ),
    "unjudged-argument": EffectWording(
        "changes an argument",
        "leave an argument otherwise than the model does",
        'Say "checks: [correct, arguments]" to judge it, or "checks: [correct]" if it is no part of the task.',
    ),
    "unjudged-chance": EffectWording(
        "uses chance",
        "show no sign of chance, where the model does",
        'Judge it by a check in checker.py, or give the group "chance: false" if it is no part of the task.',
    ),
}
