import codecs

import pytest

from grader.base.text import decode

SHORT_TEXTS = [
    "a",
    "£5",
    "25°C",
    "José",
    "BMI 22 kg/m²\n",
    'print("café")\n',
    "say “hi” \u2013 ok…",
    "# coding: latin-1\né",
    "#####\n#...#\n",
    "\x1b[31mrød\x1b[0m",
    "Name;ID\r\nSøren Ærø;1\r\n",
]
WIDE = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
MARKED = [(encoding, "\ufeff".encode(encoding)) for encoding in ["utf-8", *WIDE]]
UNMARKED = [(encoding, b"") for encoding in ["utf-8", "cp1252"]]


@pytest.mark.parametrize(("encoding", "mark"), [*MARKED, *UNMARKED])
def test_a_short_file_is_read_rightly(encoding, mark):
    assert [decode(mark + text.encode(encoding)) for text in SHORT_TEXTS] == SHORT_TEXTS


@pytest.mark.parametrize("data", [b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF8 * 2])
def test_a_file_of_marks_alone_is_empty(data):
    assert decode(data) == ""


@pytest.mark.parametrize(
    ("encoding", "comment"),
    [
        ("cp1250", "Zażółć gęślą jaźń"),
        ("cp1251", "Считаем сумму чисел"),
        ("shift_jis", "合計を計算する"),
        ("gbk", "计算两个数的和"),
    ],
)
def test_a_source_in_one_of_windows_s_other_code_pages_is_read_rightly(encoding, comment):
    text = f"// {comment}\nclass A {{}}\n"
    assert decode(text.encode(encoding)) == text


def test_one_accent_at_the_end_of_a_long_file_decides():
    text = "1 2 3\n" * 100_000 + "€"
    assert decode(text.encode()) == decode(text.encode("cp1252")) == text
