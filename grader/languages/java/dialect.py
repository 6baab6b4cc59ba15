"""How Java spells what feedback speaks of."""

from grader.domain.dialect import Dialect

# Reflection gives null for a void method, so a transcript cannot tell the two apart.
DIALECT = Dialect(
    language="java",
    no_value="no value (void or null)",
    missing_return="The method must return the answer.",
)
