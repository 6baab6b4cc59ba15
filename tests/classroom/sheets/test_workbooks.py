"""Each kind of table gives the same from a workbook as from CSV."""

import pytest
from openpyxl import Workbook

from grader.base.errors import InputError
from grader.classroom.people.group_file import read_groups
from grader.classroom.people.roster import read_roster
from grader.classroom.sheets.table_file import read_table
from tests.classroom.export.classes import CANVAS, exported, rows
from tests.classroom.export.groupwork import PAIRS


def workbook(path, **sheets):
    """Whatever reads as a number is stored as one, as when it is typed."""
    book = Workbook()
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows(text.encode()):
            sheet.append([float(cell) if cell.replace(".", "").isdigit() and cell[0] != "0" else cell for cell in row])
    book.save(path)
    return path


@pytest.mark.parametrize(("read", "text"), [(read_roster, CANVAS), (read_groups, PAIRS)], ids=["roster", "groups"])
def test_the_sheet_with_the_heading_is_read_below_its_title(tmp_path, read, text):
    (tmp_path / "plain.csv").write_text(text, "utf-8")
    book = workbook(tmp_path / "book.xlsx", notes="Remember the demonstrations", main=f"Autumn term\n\n{text}")
    assert read(book) == read(tmp_path / "plain.csv")


def test_a_gradebook_that_was_saved_as_a_workbook_gives_its_upload(tmp_path):
    upload = exported(tmp_path, workbook(tmp_path / "book.xlsx", grades=CANVAS).read_bytes())
    assert rows(upload.data)[2:] == rows(exported(tmp_path, CANVAS).data)[2:]


def test_a_cell_is_read_as_it_is_shown(tmp_path):
    book = Workbook()
    book.active.append([0.8, 123, 0.1 + 0.2])
    book.active["A1"].number_format, book.active["B1"].number_format = "0%", "00000"
    book.save(tmp_path / "book.xlsx")
    assert read_table(tmp_path / "book.xlsx", "table", "", lambda row: 0).rows[0].cells == ("80%", "00123", "0.3")


def test_two_sheets_that_could_each_be_meant_are_refused(tmp_path):
    with pytest.raises(InputError, match='"mornings" and "evenings"'):
        read_roster(workbook(tmp_path / "book.xlsx", mornings=CANVAS, evenings=CANVAS))
