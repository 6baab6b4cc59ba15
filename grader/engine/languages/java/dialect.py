"""How Java spells what feedback speaks of."""

from grader.base.values.dialect import Dialect

# Reflection gives null for a void method, so a transcript cannot tell the two apart.
DIALECT = Dialect(
    language="java",
    tuple_form="[...]",
    set_form="Set.of(...)",
    empty_set="Set.of()",
    map_form="Map.of(...)",
    after_key=", ",
    new="new ",
    no_value="no value (void or null)",
    missing_return="The method must return the answer.",
)
