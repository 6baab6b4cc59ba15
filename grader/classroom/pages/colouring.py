"""Syntax highlighting for the source at the desk, line by line."""

from grader.base.text import unix_lines
from grader.base.values.submission import Source

_LONGEST = 200_000

ColouredLine = list[tuple[str, str]]
"""A line as pairs of a CSS class and a piece of text. The class is "text" for what has no colour."""


def coloured_lines(source: Source) -> list[ColouredLine]:
    """The file's lines in colour, or no lines if it is so long that colouring it would hold the page up."""
    from pygments import token
    from pygments.lexers import get_lexer_by_name

    if len(source.text) > _LONGEST:
        return []
    kinds = {
        token.Comment: "code-comment",
        token.String: "code-string",
        token.Number: "code-number",
        token.Keyword: "code-keyword",
        token.Operator.Word: "code-keyword",
        token.Name.Builtin: "code-keyword",
        token.Name.Function: "code-name",
        token.Name.Class: "code-name",
    }
    lines: list[ColouredLine] = [[]]
    for _, found, text in get_lexer_by_name(source.language).get_tokens_unprocessed(unix_lines(source.text) + "\n"):
        kind = next((kind for family, kind in kinds.items() if token.is_token_subtype(found, family)), "text")
        first, *others = text.split("\n")
        lines[-1].append((kind, first))
        lines += [[(kind, rest)] for rest in others]
    return lines
