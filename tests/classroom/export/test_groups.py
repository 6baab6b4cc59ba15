"""Each member gets the group's grade, and nobody gets a 0 that is only inferred."""

from dataclasses import replace

import pytest

from grader.base.errors import InputError
from grader.base.values.change import Change
from grader.base.values.grade import Override
from grader.classroom.export.feedback_zip import feedback_zip
from grader.classroom.people.group_file import read_groups
from tests.classroom.export.classes import graded, listed, results
from tests.classroom.export.groupwork import (
    BLACKBOARD,
    BRIGHTSPACE,
    CANVAS,
    EVERYONE,
    HALF,
    PAIRS,
    RIGHT,
    WORKSHEETS,
    class_results,
    uploaded,
    worksheet,
)
from tests.classroom.export.test_feedback_zip import members

# The groups' numbers are those of participants in the other group.
ON_MOODLE = {"Owls_3_assignsubmission_file/maze.py": RIGHT, "Larks_1_assignsubmission_file/maze.py": HALF}
ON_CANVAS = {"owls_70001_880001_maze.py": RIGHT, "larks_LATE_70003_880002_maze.py": HALF}
WHEN = "Dec 5, 2026 1149 AM"
DOWNLOADS = {
    "canvas": (CANVAS, ON_CANVAS),
    "blackboard": (
        BLACKBOARD,
        {"Maze_Owls_attempt_2026-12-05-09-00-00_a.py": RIGHT, "Maze_Larks_attempt_2026-12-05-09-00-00_a.py": HALF},
    ),
    "brightspace": (
        BRIGHTSPACE,
        {f"5-77 - Owls - First Partner - {WHEN}/a.py": RIGHT, f"6-77 - Larks - Third Helper - {WHEN}/a.py": HALF},
    ),
    "folders": (CANVAS, {"owls/a.py": RIGHT, "LARKS/a.py": HALF}),
}
IN_PAIRS = {login: points for login, points in EVERYONE.items() if login != "absent5"}
ALONE = {"first1/a.py": RIGHT, "third3/a.py": HALF}


def groups_from(tmp_path, text):
    (tmp_path / "typed.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_groups(tmp_path / "typed.csv")


@pytest.mark.parametrize("language", WORKSHEETS)
def test_moodles_worksheet_gives_each_member_the_groups_score_and_feedback(tmp_path, language):
    sheet = worksheet(language)
    everyone = class_results(tmp_path, ON_MOODLE, sheet)
    assert uploaded(tmp_path, everyone, sheet)[0] == EVERYONE
    pages = members(feedback_zip(everyone).data)
    assert {name.split("_")[1]: b"Up to 70" in page and b"The sum is 3" in page for name, page in pages.items()} == {
        "1": False,
        "2": False,
        "3": True,
        "4": True,
    }


def test_without_a_roster_the_worksheet_still_spreads_the_scores(tmp_path):
    scores, _ = uploaded(tmp_path, class_results(tmp_path, ON_MOODLE), worksheet())
    assert scores | {"absent5": "0"} == EVERYONE and "absent5" not in scores


def test_a_moodle_groups_feedback_never_goes_to_the_participant_with_its_number(tmp_path):
    files = {"Team 7_3_assignsubmission_file/a.py": RIGHT, "Owls_4_assignsubmission_file/a.py": RIGHT}
    export = feedback_zip(class_results(tmp_path, files))
    assert (export.count, "--roster" in listed(export, "REFUSED")["Owls_4"]) == (0, True)
    group = graded("Owls_3", platform="moodle", name="Owls", id="3")
    participant = graded("Third Helper_3", 0, platform="moodle", name="Third Helper", id="3", attempts=0)
    assert feedback_zip(results(group, participant)).count == 0


def test_moodles_default_group_and_the_signs_that_it_drops_from_a_name(tmp_path):
    sheet = worksheet(groups=("R&D_1: A/B", "R&D_1: A/B", "Default group", "Default group", "Wrens"))
    files = {"RD 1 AB_9_assignsubmission_file/a.py": RIGHT, "Default group_assignsubmission_file/a.py": HALF}
    assert uploaded(tmp_path, class_results(tmp_path, files, sheet), sheet)[0] == EVERYONE


def test_an_older_moodle_has_a_copy_for_each_member(tmp_path):
    copies = ("Owls-First Partner_1", "Owls-Second Partner_2", "Larks-Third Helper_3", "Larks-Fourth Helper_4")
    files = {f"{name}_assignsubmission_file_/a.py": RIGHT if "Owls" in name else HALF for name in copies}
    everyone = class_results(tmp_path, files, worksheet())
    assert (uploaded(tmp_path, everyone, worksheet())[0], feedback_zip(everyone).count) == (EVERYONE, 4)


@pytest.mark.parametrize("language", WORKSHEETS)
def test_nothing_but_an_override_gives_0_to_one_whom_the_worksheet_has_as_submitted(tmp_path, language):
    sheet = worksheet(language)
    everyone = class_results(tmp_path, {"Owls_3_assignsubmission_file/maze.py": RIGHT}, sheet)
    scores, export = uploaded(tmp_path, everyone, sheet, include_review=True, zero_absent=True)
    assert scores == {"first1": "10", "second2": "10", "absent5": "0"}
    assert set(listed(export, "SUBMITTED")) == {"Third Helper_3", "Fourth Helper_4"}


def test_blackboards_needs_grading_keeps_a_0_out(tmp_path):
    sheet = BLACKBOARD.replace("second2,", "second2,Muss benotet werden")
    scores, _ = uploaded(tmp_path, class_results(tmp_path, ALONE, sheet), sheet)
    assert scores == {"first1": "10", "third3": "5", "fourth4": "0", "absent5": "0"}


@pytest.mark.parametrize("platform", DOWNLOADS)
def test_no_0_is_exported_until_the_groups_are_named(tmp_path, platform):
    sheet, files = DOWNLOADS[platform]
    everyone = class_results(tmp_path, files, sheet)
    assert {grade.status for grade in everyone.grades if not grade.origin.attempts} == {"review"}
    scores, export = uploaded(tmp_path, everyone, sheet, include_review=True)
    assert "0" not in scores.values() and len(listed(export, "UNPROVEN")) >= 3
    assert len(listed(feedback_zip(everyone, include_review=True), "UNFOUND")) >= 3
    assert uploaded(tmp_path, everyone, sheet, groups=groups_from(tmp_path, PAIRS))[0] == EVERYONE


@pytest.mark.parametrize("platform", [*DOWNLOADS, "one member hands in"])
def test_groups_that_are_named_in_grading_hold_for_the_export(tmp_path, platform):
    sheet, files = DOWNLOADS.get(platform, (CANVAS, ALONE))
    everyone = class_results(tmp_path, files, sheet, PAIRS)
    assert [grade.status for grade in everyone.grades] == ["graded"] * 3
    assert uploaded(tmp_path, everyone, sheet)[0] == EVERYONE
    # Canvas itself hands a group's file on to the members.
    assert feedback_zip(everyone).count == (2 if platform == "canvas" else 5)


def test_match_names_each_member_and_one_alone_settles_nothing(tmp_path):
    everyone = class_results(tmp_path, ON_CANVAS, CANVAS)
    pins = [("owls_70001", "second2"), ("larks_70003", "third3"), ("larks_70003", "fourth4")]
    assert uploaded(tmp_path, everyone, CANVAS, pins=pins)[0] == EVERYONE
    assert "0" not in uploaded(tmp_path, everyone, CANVAS, pins=pins[:2])[0].values()


def test_partners_whom_canvas_does_not_know_of_are_listed_for_feedback(tmp_path):
    export = feedback_zip(class_results(tmp_path, {"partnerfirst_70001_880001_a.py": RIGHT}, CANVAS, PAIRS))
    assert export.count == 1 and "partnersecond_70002" in listed(export, "REFUSED")


DOUBTS = {
    "an unmatched folder": ({"final/a.py": RIGHT}, set()),
    "folders named for teams": ({f"team-{login}/a.py": RIGHT for login in ("first1", "absent5", "third3")}, set()),
    "a stray program": ({"partnerfirst_70001_880001_a.py": RIGHT, "a.py": RIGHT}, set()),
    "a name in a comment": (
        {"first1/a.py": b"# By First and Second Partner\n" + RIGHT},
        {"third3", "fourth4", "absent5"},
    ),
    "a name in a comment at the end": (
        {"first1/a.py": b"# more\n" * 200 + b"# With Second Partner\n" + RIGHT},
        {"third3", "fourth4", "absent5"},
    ),
    "a name in a README": (
        {"first1/a.py": RIGHT, "first1/README.md": b"Written with second2."},
        {"third3", "fourth4", "absent5"},
    ),
    "a loose notebook": ({"first1/a.py": RIGHT, "a.ipynb": b"{}"}, set()),
    "a login in a file's name": ({"first1/first1_third3.py": RIGHT}, {"second2", "fourth4", "absent5"}),
    "a loose document": (
        {"first1/a.py": RIGHT, "fourth4.pdf": b"", "rubric.pdf": b""},
        {"second2", "third3", "absent5"},
    ),
    "a loose picture": ({"first1/a.py": RIGHT, "IMG_2041.jpg": b""}, set()),
    "a loose text with a word of the course's in its name": ({"first1/a.py": RIGHT, "my rubric.txt": b"Done"}, set()),
    "a loose document that names nobody": ({"first1/a.py": RIGHT, "my homework.pdf": b""}, set()),
    "a loose document of one who handed in": (
        {"first1/a.py": RIGHT, "first1 report.docx": b""},
        {"second2", "third3", "fourth4", "absent5"},
    ),
    "Canvas's test student": (
        {"partnerfirst_70001_880001_a.py": RIGHT, "studenttest_70999_880002_a.py": RIGHT},
        {"second2", "third3", "fourth4", "absent5"},
    ),
}


@pytest.mark.parametrize("case", DOUBTS)
def test_a_0_goes_just_to_those_who_cannot_be_an_author(tmp_path, case):
    files, certain = DOUBTS[case]
    everyone = class_results(tmp_path, files, CANVAS)
    scores, _ = uploaded(tmp_path, everyone, CANVAS, include_review=True)
    assert {login for login in scores if scores[login] == "0"} == certain
    vouched_for, _ = uploaded(tmp_path, everyone, CANVAS, zero_absent=True)
    assert vouched_for["second2"] == vouched_for["fourth4"] == "0"


def test_a_rosters_tutorial_groups_give_nobody_anothers_score(tmp_path):
    scores, _ = uploaded(tmp_path, class_results(tmp_path, ALONE, PAIRS), CANVAS)
    assert scores == {"first1": "10", "third3": "5", "absent5": "0"}


def test_a_group_with_two_hand_ins_leaves_its_other_members_open(tmp_path):
    everyone = class_results(tmp_path, ALONE, CANVAS, "first1,second2,third3\nfourth4,absent5\n")
    assert uploaded(tmp_path, everyone, CANVAS)[0] == {"first1": "10", "third3": "5", "fourth4": "0", "absent5": "0"}


def test_a_misspelt_member_costs_nobody_a_grade(tmp_path):
    everyone = class_results(tmp_path, ON_CANVAS, CANVAS, PAIRS.replace("second2", "secnod2"))
    scores, export = uploaded(tmp_path, everyone, CANVAS)
    assert scores == {"first1": "10", "third3": "5", "fourth4": "5"}
    assert "secnod2" in listed(export, "UNMATCHED")["owls_70001"]


def test_results_that_know_nothing_of_groups_export_no_partner_as_0(tmp_path):
    files = ("owls_70001_880001_maze.py",)
    group = graded("owls_70001", platform="canvas", name="Partner, First", id="70001", files=files)
    partner = graded("partnersecond_70002", 0, platform="canvas", name="Partner, Second", id="70002", attempts=0)
    assert uploaded(tmp_path, results(group, partner), CANVAS)[0] == {"first1": "10"}
    asserted = replace(partner, override=Override(reason="Took no part", author="staff", changes=(Change("set", 0),)))
    assert uploaded(tmp_path, results(group, asserted), CANVAS)[0] == {"first1": "10", "second2": "0"}
    scores, export = uploaded(tmp_path, results(group, asserted), CANVAS, pins=(), groups=groups_from(tmp_path, PAIRS))
    assert scores == {"first1": "10"} and "whole group" in listed(export, "REFUSED")["partnersecond_70002"]


@pytest.mark.parametrize(
    "label", ["X00802 - Other Name Partner", "second2 - Second Partner", "Second Partner - X00802"]
)
def test_brightspace_may_put_a_number_or_a_login_beside_the_name(tmp_path, label):
    everyone = class_results(tmp_path, {f"5-77 - {label}- {WHEN} - a.py": HALF}, BRIGHTSPACE)
    assert len(everyone.grades) == 5
    assert uploaded(tmp_path, everyone, BRIGHTSPACE)[0] == dict.fromkeys(EVERYONE, "0") | {"second2": "5"}


TYPED = {
    "Canvas's export": "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n"
    "New Name,70001,,,A,Owls,31,\nSecond Partner,70002,,second2,A,Owls,31,\nThird Helper,70003,,third3,A,Larks,32,\n"
    "Fourth Helper,70004,,fourth4,A,Larks,32,\nStays Absent,70005,,absent5,A,,,\n",
    "from a spreadsheet": ("Groups\n\n" + PAIRS.partition("Wrens")[0].replace(",", ";").replace("\n", "\r\n")).encode(
        "utf-16"
    ),
    "Blackboard's export": '"Group Code","User Name","Student Id"\n'
    + "".join(f'"Lab_gc_{at // 2}","{login}","9000{at}"\n' for at, login in enumerate(IN_PAIRS)),
    "names first": 'Student,Team\n"Partner, First",A\nsecond partner, a\nthird3,B\n70004,B\n',
    "a column for each member": "Team,Member 1,Member 2,Member 3\nA,first1,Second Partner,\nB,70003,fourth4,\n",
    "members in one cell": 'Group,Members\nA,"first1, second2"\nB,"Helper, Third; Helper, Fourth"\n',
    "partners": "Partner 1,Partner 2\nfirst1,second2\nthird3,fourth4\n",
    "no heading": "Group 1,first1,second2\nGroup 2,third3,fourth4\n",
    "no heading and no names": "first1,second2\nthird3,fourth4\n",
}


@pytest.mark.parametrize("form", TYPED)
def test_groups_read_the_same_however_they_are_typed(tmp_path, form):
    everyone = class_results(tmp_path, ALONE, CANVAS)
    assert uploaded(tmp_path, everyone, CANVAS, groups=groups_from(tmp_path, TYPED[form]))[0] == IN_PAIRS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "lists no groups"),
        ("Name,Email\nFirst Partner,a@example.edu\n", "no column names the groups"),
        ("Group,Login\nA,first1\n,second2\nB,third3\n", "csv:3: this row has no group"),
        ("Group,Name\nA,Partner, First\n", "csv:2: this row has 3 cells"),
        (PAIRS + "Larks,first1\n", 'in both "Owls" and "Larks"'),
    ],
)
def test_groups_that_cannot_be_read_say_why(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        uploaded(tmp_path, class_results(tmp_path, ALONE), CANVAS, groups=groups_from(tmp_path, text))


def test_one_who_is_in_no_group_of_a_group_assignment_gets_no_0(tmp_path):
    everyone = class_results(tmp_path, ON_CANVAS, CANVAS, PAIRS.replace("Wrens,absent5\n", ""))
    scores, export = uploaded(tmp_path, everyone, CANVAS, include_review=True)
    assert scores == IN_PAIRS and "none of the groups" in listed(export, "UNPROVEN")["absentstays_70005"]


def test_a_later_attempt_by_another_member_is_the_groups_on_brightspace(tmp_path):
    later = {"5-77 - Owls - Second Partner - Dec 6, 2026 900 AM/a.py": HALF}
    before = class_results(tmp_path, DOWNLOADS["brightspace"][1], BRIGHTSPACE, PAIRS)
    after = class_results(tmp_path, later, BRIGHTSPACE, PAIRS)
    assert list(after.origins) == list(before.origins)
    assert uploaded(tmp_path, after, BRIGHTSPACE)[0] == EVERYONE | {"first1": "5", "second2": "5"}


def test_the_export_trusts_the_rosters_answer(tmp_path):
    roster = "identifier,github_username,name\nfirst1,wizard-42,\nthird3,bee2,Bee\n"
    everyone = class_results(tmp_path, {"lab-1-wizard-42/a.py": RIGHT, "lab-1-bee2/a.py": HALF}, roster)
    assert uploaded(tmp_path, everyone, CANVAS)[0] == {"first1": "10", "third3": "5"}
