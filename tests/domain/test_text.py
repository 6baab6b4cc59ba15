import codecs

import pytest

from grader.domain.text import decode, decoded

SHORT_TEXTS = ["a", "£5", "José", "Zoë\n", 'print("café")\n', "“hi” \u2013 ok…", "Name;ID\r\nSøren Ærø;1\r\n"]
WIDE = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
MARKED = [(encoding, "\ufeff".encode(encoding)) for encoding in ["utf-8", *WIDE]]
UNMARKED = [(encoding, b"") for encoding in ["utf-8", "cp1252", "utf-16-le", "utf-16-be"]]


@pytest.mark.parametrize(("encoding", "mark"), [*MARKED, *UNMARKED])
def test_a_short_file_is_read_rightly_and_can_be_written_back_as_it_was(encoding, mark):
    for text in SHORT_TEXTS:
        data = mark + text.encode(encoding)
        found = decoded(data)
        assert found.text == text
        assert found.mark + text.encode(found.encoding) == data


def test_a_windows_1252_file_under_a_utf_8_mark_loses_only_the_mark():
    assert decode(codecs.BOM_UTF8 + "é".encode("cp1252")) == "é"
