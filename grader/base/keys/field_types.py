"""The types of the fields in the YAML files, such as `Points` and `Seconds`. They are listed at the end.

Each joins a function that reads the typed text, and words its own faults, with a hint for editors' JSON Schema.
"""

import math
import re
import unicodedata
import warnings
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Annotated, Any

from pydantic import BeforeValidator, WithJsonSchema

from grader.base.errors import suggest
from grader.base.keys.document import Text, is_blank, quote
from grader.base.values.call_values import from_word
from grader.base.values.case import BadInput
from grader.base.values.notation import FORMS, as_argument, names_a_form, no_form

_NUMBER = r"(?:[0-9]{1,12}(?:\.[0-9]{1,12})?|\.[0-9]{1,12})"
_SECONDS = {"ms": 0.001, "s": 1, "sec": 1, "second": 1, "seconds": 1, "m": 60, "min": 60, "minute": 60, "minutes": 60}
_BYTES = {"b": 1, "bytes": 1} | {
    prefix + suffix: 1024**power for power, prefix in enumerate("kmg", 1) for suffix in ("", "b", "ib")
}
_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_CURLY = "\u201c\u201d\u201e\u2018\u2019"


class Misfit(ValueError):
    """The fault of a value inside a larger one. It carries that value's line, which pydantic's error would not."""

    def __init__(self, message: str, value: Any) -> None:
        super().__init__(message)
        self.line: int = value.line


def _scalar(value: Any) -> Text:
    if not isinstance(value, Text):
        found = "a list" if isinstance(value, list) else "a mapping"
        raise Misfit(f"one value belongs here, not {found}. If it is text, put it in quotes.", value)
    if is_blank(value):
        raise Misfit('a value is missing. Quote one that begins with "#", and write "" for empty text.', value)
    return value


def _text(value: Any) -> str:
    text = _scalar(value)
    if text.cut_by_hash:
        advice = 'Put the value in quotes, or begin a comment with "# ".'
        raise Misfit(f'YAML drops everything from "#" on, which leaves {quote(text)}. {advice}', text)
    return str(text)


def _data(value: Any) -> str:
    """Text that reaches a program as it was typed. Curly quotes around it are refused, since YAML keeps them."""
    text = _text(value)
    in_curly_quotes = len(text) > 1 and text[0] in _CURLY and text[-1] in _CURLY
    if in_curly_quotes and not value.quoted:
        raise Misfit(f"{quote(text)} is in curly quotes, which YAML keeps. Use straight ones.", value)
    return text


def _shown(value: Any) -> str:
    return quote(_scalar(value))


def read_name(value: Any) -> str:
    return unicodedata.normalize("NFKC", _scalar(value)).strip()


def as_list(value: Any) -> Any:
    return [value] if isinstance(value, Text) else value


def _whole(value: Any) -> int:
    text = read_name(value)
    if not re.fullmatch(r"(?:[0-9]{1,9}|[1-9][0-9]{0,2}(?:_[0-9]{3}){1,2})(?:\.0{1,2})?", text):
        raise ValueError(f"{quote(text)} is not a whole number. Write digits alone, such as 50.")
    return int(text.partition(".")[0])


def _positive(value: Any) -> int:
    number = _whole(value)
    if not number:
        raise ValueError("this must be at least 1.")
    return number


def _points(value: Any) -> float:
    text = read_name(value)
    if not re.fullmatch(_NUMBER, text):
        raise ValueError(f"{quote(text)} is not a number of points. Write one such as 70 or 2.5, with no sign or unit.")
    number = float(text)
    return int(number) if number.is_integer() else number


def _weight(value: Any) -> Fraction:
    text = read_name(value)
    if not re.fullmatch(_NUMBER, text):
        raise ValueError(f"{quote(text)} is not a weight. Write a number such as 3 or 0.5, with no sign or unit.")
    return Fraction(text)


def _measure(value: Any, units: dict[str, Any], kind: str) -> float:
    """A number with a unit, converted by `units`. `kind` ends the message "... is not"."""
    found = re.fullmatch(rf"({_NUMBER})\s*([a-z]+)", read_name(value).lower())
    if not found or found[2] not in units or not float(found[1]):
        raise ValueError(f"{_shown(value)} is not {kind}.")
    return float(float(found[1]) * units[found[2]])


def _size(value: Any) -> int:
    return math.ceil(_measure(value, _BYTES, "a size. Write a number above 0 and B, KB, MB or GB, such as 256MB"))


def _share(value: Any) -> Fraction:
    found = re.fullmatch(rf"({_NUMBER})\s*(?:(%)|/\s*([1-9][0-9]{{0,8}}))?", read_name(value))
    if found:
        amount, per_cent, denominator = found[1], found[2], found[3]
        whole = 100 if per_cent else int(denominator or 1)
        share = Fraction(amount) / whole
        if 0 < share <= 1:
            return share
    raise ValueError(f"{_shown(value)} is not a share. Write one above 0% and up to 100%, such as 90%.")


def _switch(value: Any) -> bool:
    text = read_name(value).lower()
    if text not in _SWITCH:
        raise ValueError(f"{_shown(value)} is neither true nor false.")
    return _SWITCH[text]


def _hiding(value: Any) -> int:
    """The value of `hidden` as a level of `Group.secrecy`: 0 for false, 1 for until_graded, and 2 for true."""
    text = re.sub(r"[ -]", "_", read_name(value).lower())
    if text == "until_graded":
        return 1
    if text not in _SWITCH:
        raise ValueError(
            f"a group cannot be hidden {_shown(value)}. {suggest(text, ('true', 'false', 'until_graded'))}"
        )
    return 2 * _SWITCH[text]


def _argument(value: Any) -> Any:
    """An argument of a call. Text in quotes stays text, and a bare word may be a number, a boolean or null."""
    if isinstance(value, list):
        return [_argument(item) for item in value]
    if isinstance(value, dict):
        return _named_form(value)
    text = _data(value)
    return text if value.quoted else from_word(text)


def _named_form(value: dict[Text, Any]) -> Any:
    """A value in braces, such as `{set: [1, 2]}` or `{object: Item, new: [brick, 4]}`."""
    if not names_a_form(value):
        raise Misfit(no_form(value), value)
    written: dict[str, Any] = {}
    for key, content in value.items():
        if key == "object":
            written[key] = read_name(content)
        elif key == "new":
            written[key] = _argument(_arguments(content))
        elif key == "map" and isinstance(content, dict):
            written[key] = [_argument(list(pair)) for pair in content.items()]
        else:
            written[key] = _argument(content)
    try:
        return as_argument(written)
    except BadInput as error:
        raise Misfit(str(error), value) from None


def _arguments(value: Any) -> Any:
    if isinstance(value, Text) and not value.quoted and "," in value:
        raise Misfit(f'{quote(value)} would be one argument. Write several as "[a, b]", or quote the text.', value)
    if isinstance(value, dict):
        return [value]
    return [] if is_blank(value) else as_list(value)


def _lines(value: Any) -> str:
    return "".join(f"{_data(line)}\n" for line in value) if isinstance(value, list) else _data(value)


def _files(value: Any) -> Any:
    """Pairs of a file's name and its text, from a name, a list of names or a map. A file only named has None."""
    if isinstance(value, dict):
        return list(value.items())
    return [(name, None) for name in (value if isinstance(value, list) else [value])]


def _pattern(value: Any) -> str:
    text = _data(value)
    try:
        with warnings.catch_warnings(action="ignore"):
            re.compile(text)
    except (re.error, OverflowError, RecursionError) as error:
        problem = f"{_shown(value)} is not a regular expression: {error}"
        raise Misfit(f"{problem}. Mend it, in single quotes.", value) from None
    return text


def _status(value: Any) -> str:
    text = read_name(value).lower().replace("-", "")
    if text == "nonzero":
        return text
    if not re.fullmatch(r"[0-9]{1,3}", read_name(value)) or int(text) > 255:
        raise ValueError(f'{_shown(value)} is not an exit status. Write one from 0 to 255, or "nonzero".')
    return str(int(text))


def _tolerance(value: Any) -> tuple[float, bool]:
    """The amount, and whether it is a share of the expected number."""
    found = re.fullmatch(rf"({_NUMBER}(?:[eE][-+]?[0-9]{{1,2}})?)\s*(%?)", read_name(value))
    if not found:
        raise ValueError(f"{_shown(value)} is not a tolerance. Write a difference such as 0.01, or a share such as 1%.")
    return float(Decimal(found[1]) / (100 if found[2] else 1)), bool(found[2])


def _prompts(value: Any) -> str:
    text, ways = read_name(value).lower(), ("ignored", "required")
    if text not in ways:
        raise ValueError(f"prompts cannot be {_shown(value)}. {suggest(text, ways)}")
    return text


def _setting(value: Any) -> Any:
    if isinstance(value, list):
        return [_setting(item) for item in value]
    if isinstance(value, dict):
        return {str(key): _setting(item) for key, item in value.items()}
    return _data(value)


def _hint(*types: str, **rules: Any) -> WithJsonSchema:
    """The JSON Schema of a field. Unlike the grader, an editor takes 5 for a number and true for a boolean."""
    return WithJsonSchema({"type": list(types), **rules})


_ONE = ("string", "number", "boolean")
_SCALAR = _hint(*_ONE)
SEVERAL = _hint(*_ONE, "array", items={"type": list(_ONE)})
_FORM_KEYS = {"enum": [*FORMS, "new"]}
_VALUE = _hint(*_ONE, "null", "array", "object", propertyNames=_FORM_KEYS)
_time = partial(_measure, units=_SECONDS, kind="a time. Write a number above 0 and ms, s or min, such as 5s")

# Prose is shown to people, Data reaches a program or names a file as it was typed, and a Name is tidied first.
Prose = Annotated[str, BeforeValidator(_text), _SCALAR]
Data = Annotated[str, BeforeValidator(_data), _SCALAR]
Name = Annotated[str, BeforeValidator(read_name), _SCALAR]
Names = Annotated[tuple[Name, ...], BeforeValidator(as_list), SEVERAL]
Positive = Annotated[int, BeforeValidator(_positive), _hint("integer", minimum=1)]
Points = Annotated[int | float, BeforeValidator(_points), _hint("number", minimum=0)]
Weight = Annotated[Fraction, BeforeValidator(_weight), _hint("number", minimum=0)]
Seconds = Annotated[float, BeforeValidator(_time), _hint("string", pattern=r"^[0-9.]+ *[mMsS][A-Za-z]*$")]
Size = Annotated[int, BeforeValidator(_size), _hint("string", pattern=r"^[0-9.]+ *[bBkKmMgG][A-Za-z]*$")]
Share = Annotated[Fraction, BeforeValidator(_share), _hint("string", "number", maximum=1, pattern=r"^[0-9. /]+%?$")]
Switch = Annotated[bool, BeforeValidator(_switch), _hint("boolean", "string", enum=[True, False, "yes", "no"])]
Argument = Annotated[Any, BeforeValidator(_argument), _VALUE]
Arguments = Annotated[tuple[Argument, ...], BeforeValidator(_arguments), _VALUE]
Texts = Annotated[tuple[Data, ...], BeforeValidator(as_list), SEVERAL]
Lines = Annotated[str, BeforeValidator(_lines), SEVERAL]
GivenFiles = Annotated[tuple[tuple[Data, Data | None], ...], BeforeValidator(_files)]
WrittenFiles = Annotated[tuple[tuple[Data, Lines | None], ...], BeforeValidator(_files)]
Patterns = Annotated[tuple[Annotated[str, BeforeValidator(_pattern)], ...], BeforeValidator(as_list), SEVERAL]
Status = Annotated[str, BeforeValidator(_status), _hint("integer", "string", maximum=255, pattern="^non-?zero$")]
Tolerance = Annotated[tuple[float, bool], BeforeValidator(_tolerance), _hint("number", "string", pattern="^[0-9.]")]
Prompts = Annotated[str, BeforeValidator(_prompts), _hint("string", enum=["ignored", "required"])]
Setting = Annotated[Any, BeforeValidator(_setting)]
Hiding = Annotated[
    int, BeforeValidator(_hiding), _hint("boolean", "string", enum=[True, False, "yes", "no", "until_graded"])
]
