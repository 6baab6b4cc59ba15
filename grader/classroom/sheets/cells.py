"""Undoing what spreadsheets do to the text of a cell."""

import re

from grader.base.text import one_line, plain


def tidy_cell(cell: str) -> str:
    """A cell without the marks by which spreadsheets keep text as text. A placeholder such as N/A becomes empty."""
    cell = re.sub(r"""^="(.*)"$|^'(.*?)'?$""", r"\1\2", " ".join(re.sub("[\u200b\ufeff]", "", plain(cell)).split()))
    return "" if cell in ("-", "#", "N/A", "n/a", "NA", "#N/A", "NULL", "null", "NaN") else one_line(cell[:200])


def whole_identifier(cell: str) -> str:
    """An id as it was before a spreadsheet showed it as a number: 41,001 and 41001.0 become 41001."""
    cell = re.sub(r"^(\d[\d,.' ]*?)[.,]00?$", r"\1", cell.lstrip("#"))
    return re.sub(r"\D", "", cell) if re.fullmatch(r"\d{1,3}(?:[,.' ]\d{3})+", cell) else cell
