import pytest

from grader.base.errors import InputError
from tests.classroom.export.classes import BRIGHTSPACE, CANVAS, MOODLE, SHEETS, exported, graded, listed, rows

NAMESAKES = CANVAS.replace("Tier, Lówer", "Marks, Full")


def logins(export):
    """Each login in an upload, with its points."""
    found = ((row, login) for row in rows(export.data) for login in ("fmarks", "ltier", "sabsent"))
    return {login: next(c for c in row if c in ("12.5", "8.75")) for row, login in found if login in "".join(row)}


@pytest.mark.parametrize("platform", SHEETS)
@pytest.mark.parametrize(
    "folder",
    ["LTier", "0900102", "900102", "Lówer Tier", "tier_lower", "tierlower", "maze-ltier", "Tier_Lower_0900102"],
)
def test_a_folder_is_matched_by_login_id_or_name(tmp_path, platform, folder):
    assert logins(exported(tmp_path, SHEETS[platform], graded(folder, 70))) == {"ltier": "8.75"}


@pytest.mark.parametrize("sheet", [MOODLE, BRIGHTSPACE], ids=["moodle", "brightspace"])
def test_a_folder_is_matched_by_email(tmp_path, sheet):
    assert logins(exported(tmp_path, sheet, graded("LTier@example.edu", 70))) == {"ltier": "8.75"}


def test_what_all_folders_begin_with_is_no_part_of_a_login(tmp_path):
    export = exported(tmp_path, CANVAS, *(graded(f"hw-3-{login}") for login in ("fmarks", "ltier", "sabsent")))
    assert export.count == 3


def test_the_platforms_id_tells_namesakes_apart_and_outweighs_a_name(tmp_path):
    first = graded("marksfull_41001", platform="canvas", name="marksfull", id="41001")
    second = graded("formername_41002", 70, platform="canvas", name="formername", id="41002")
    assert logins(exported(tmp_path, NAMESAKES, first, second)) == {"fmarks": "12.5", "ltier": "8.75"}


def test_a_download_from_another_platform_is_matched_by_what_it_knows(tmp_path):
    by_number = graded("a", platform="gradescope", name="F. Marks", id="0900101")
    by_name = graded("b", 70, platform="moodle", name="Lower Tier", id="41004")
    assert logins(exported(tmp_path, CANVAS, by_number, by_name)) == {"fmarks": "12.5", "ltier": "8.75"}


def test_an_anonymous_moodle_download_is_matched_by_number(tmp_path):
    hidden = graded("Participant_52002", 70, platform="moodle", name="Participant", id="52002")
    assert logins(exported(tmp_path, MOODLE, hidden)) == {"ltier": "8.75"}


def test_a_brightspace_sheet_without_names_is_said_to_need_them(tmp_path):
    sheet = "Username,Maze Points Grade <Numeric MaxPoints:5>,End-of-Line Indicator\n#63001,,#\n"
    export = exported(tmp_path, sheet, graded("a", platform="brightspace", name="Full Marks", id="63001"))
    assert "the sheet has no names" in listed(export, "UNMATCHED")["a"]


def test_one_whom_the_roster_added_gets_their_zero_but_not_over_a_grade(tmp_path):
    absent = graded("a", 0, platform="canvas", name="Absent, Stays", id="0900104", attempts=0)
    ungraded = CANVAS.replace(",2.00,", ",,")
    assert rows(exported(tmp_path, ungraded, absent).data)[-1][3:] == ["sabsent", "Evenings", "0"]
    export = exported(tmp_path, CANVAS, absent)
    assert (export.count, listed(export, "GRADED_ELSEWHERE")) == (0, {"a": "2"})


WRONG = {
    "a namesake who has left": (CANVAS, [graded("a", platform="canvas", name="marksfull", id="7")]),
    "an anonymous id that is a number": (CANVAS, [graded("a", platform="canvas", id="41001")]),
    "a roster's number": (CANVAS, [graded("a", platform="canvas", name="Some Other", id="41001", attempts=0)]),
    "a group's number": (MOODLE, [graded("a", platform="moodle", name="Group B", id="52001")]),
    "a folder numbered like a participant": (MOODLE, [graded("52001")]),
    "Brightspace's own number": (BRIGHTSPACE, [graded("a", platform="brightspace", name="Full Other", id="900101")]),
    "a name that two share": (NAMESAKES, [graded("Full Marks")]),
    "two hand-ins for one row": (CANVAS, [graded("fmarks"), graded("Full Marks")]),
    "a second hand-in with an error": (CANVAS, [graded("fmarks"), graded("Full Marks", None)]),
    "one's name with another's number": (CANVAS, [graded("Full Marks 0900102")]),
    "a namesake with another number": (CANVAS, [graded("Full Marks 0900777")]),
    "one's login that is another's name": (CANVAS.replace("ltier", "fullmarks"), [graded("fullmarks")]),
    "a number in two series": (CANVAS.replace("0900102", "41001"), [graded("41001")]),
    "a first name that two folders share": (CANVAS, [graded("full_ltier"), graded("full_other")]),
    "a stranger's name with a mistyped number": (CANVAS, [graded("Some Other 0900101")]),
    "a near miss": (CANVAS, [graded("fmarks2")]),
}


@pytest.mark.parametrize("case", WRONG)
def test_a_score_never_goes_to_someone_who_may_not_have_earned_it(tmp_path, case):
    sheet, grades = WRONG[case]
    export = exported(tmp_path, sheet, *grades)
    assert export.count == 0
    assert set(listed(export, "UNMATCHED")) == {grade.student for grade in grades}


def test_a_shared_name_is_not_settled_by_elimination(tmp_path):
    export = exported(tmp_path, NAMESAKES, graded("fmarks"), graded("Full Marks", 70))
    assert logins(export) == {"fmarks": "12.5"}
    assert listed(export, "UNMATCHED") == {"Full Marks": "could be Marks, Full (41001) or Marks, Full (41002)"}


def test_a_near_miss_is_named(tmp_path):
    export = exported(tmp_path, CANVAS, graded("Lower M. Tier"))
    assert listed(export, "UNMATCHED") == {"Lower M. Tier": "not on the sheet; the nearest is Tier, Lówer (41002)"}


def test_the_instructor_can_say_who_is_who(tmp_path):
    grades = graded("Full Marks"), graded("second try", 70), graded("ltier")
    export = exported(tmp_path, NAMESAKES, *grades, pins=[("Full Marks", "41001"), ("second try", "ltier")])
    assert logins(export) == {"fmarks": "12.5", "ltier": "8.75"}
    assert list(listed(export, "UNMATCHED")) == ["ltier"]


@pytest.mark.parametrize(
    ("pins", "message"),
    [
        ([("fmark", "41001")], 'Did you mean "fmarks"'),
        ([("fmarks", "nobody")], "is not on the sheet"),
        ([("fmarks", "Full Marks")], "could be"),
        ([("fmarks", "41001"), ("ltier", "41001")], '"41001" is matched twice'),
    ],
)
def test_a_match_that_names_no_one_student_is_refused(tmp_path, pins, message):
    with pytest.raises(InputError, match=message):
        exported(tmp_path, NAMESAKES, pins=pins)
