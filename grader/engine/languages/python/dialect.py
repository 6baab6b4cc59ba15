"""How Python spells what feedback speaks of."""

from grader.base.values.dialect import Dialect

DIALECT = Dialect(
    language="python",
    null="None",
    true="True",
    false="False",
    nan="nan",
    infinity="inf",
    throw="raise",
    threw="raised",
    no_value="None",
    missing_return="Is a return statement missing? A function that ends without one returns None.",
)


def other_names(method: str) -> tuple[str, ...]:
    """The other names under which the launcher finds a method: `__str__` for toString, a property for a getter."""
    if method.replace("_", "").lower() == "tostring":
        return "__str__", "__repr__"
    return method.removeprefix("get"), method.removeprefix("is")
