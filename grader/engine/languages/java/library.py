"""What the Java library offers, as far as source rules need to know."""

import re
from functools import cache
from pathlib import Path

_COLLECTION = re.compile(
    r"java\.util\.(?:concurrent\.)?\w*(?:Collections?|List|Set|Map|Queue|Deque|Stack|Vector|Hashtable|Dictionary)"
    r"(?:\.\w+)*"
)
RESULTS = {
    **dict.fromkeys(("asList", "toList", "readAllLines"), "collections"),
    **dict.fromkeys(("stream", "parallelStream", "chars", "codePoints", "lines", "ints", "tokens"), "streams"),
}
"""Methods that return a collection or a stream, whose type the caller need never name."""

COMMON_METHODS = frozenset(
    {
        *("abs", "ceil", "floor", "max", "min", "pow", "round", "sqrt", "gcd", "random", "sum"),
        *("sort", "reverse", "shuffle", "swap", "fill", "copyOf", "arraycopy", "binarySearch", "clone"),
        *("add", "remove", "contains", "indexOf", "lastIndexOf", "equals", "compareTo", "toString", "exit"),
        *("split", "join", "replace", "substring", "trim", "repeat", "format", "toUpperCase", "toLowerCase"),
        *("parseInt", "parseDouble", "toBinaryString", "toHexString", "isDigit", "isLetter"),
    }
)
"""Library methods that students are set to write for themselves."""


@cache
def packages() -> dict[str, frozenset[str]]:
    """The public types of each package that library.txt lists."""
    blocks = (Path(__file__).parent / "library.txt").read_text(encoding="ascii").split("\n\n")[1:]
    return {name: frozenset(types.split()) for name, _, types in (block.partition(":") for block in blocks)}


def construct_of(type_name: str) -> str | None:
    """The construct that a library type is a use of: "streams", "collections" or None."""
    if type_name.startswith("java.util.stream."):
        return "streams"
    return "collections" if _COLLECTION.fullmatch(type_name) else None
