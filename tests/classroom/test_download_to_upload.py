"""Random downloads, rosters, groups and decisions, through to the upload. Each student's right score is known."""

import random

import pytest

from grader.classroom.download.hand_ins import read_class
from tests.classroom.download.exports import write_files
from tests.classroom.export.classes import rows
from tests.grades import evidence, grade_into, invoke, override

FIRST, LAST = ("Early", "Late", "Über"), ("Bird", "Owl", "Sender", "Helper")
SCORES = {100: (), 80: ("large",), 70: ("medium",)}
# The heading and a row of each platform's sheet, and the name of a hand-in in its download.
PLATFORMS = {
    "canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Adder (9)\nPoints Possible,,,,,100",
        '"{last}, {first}",7000{at},90000{at},{login},A,',
        "{squeezed}_7000{at}_88000{at}_adder.py",
    ),
    "moodle": (
        "Identifier,Full name,ID number,Email address,Grade,Maximum grade,Last modified (grade)",
        "Participant 50{at},{first} {last},90000{at},{login}@example.edu,,100,-",
        "{first} {last}_50{at}_assignsubmission_file/adder.py",
    ),
    "blackboard": (
        "Last Name,First Name,Username,Student ID,Adder [Total Pts: 100 Score] |7",
        "{last},{first},{login},90000{at},",
        "Adder_{login}_attempt_2026-11-20-21-00-00_adder.py",
    ),
    "brightspace": (
        "OrgDefinedId,Username,Last Name,First Name,Adder Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator",
        "#90000{at},#{login},{last},{first},,#",
        "6{at}-77 - {first} {last} - Nov 20, 2026 900 PM/adder.py",
    ),
}
FOLDERS = ("{login}", "{first} {last}", "{last}_{first}_90000{at}", "90000{at}", "final version {at}")


class Course:
    """`right` has each student's true score. Names repeat, partners go unlisted, and some work is a loose picture."""

    def __init__(self, draw):
        self.draw = draw
        self.people = [self._person(at) for at in range(draw.randint(4, 9))]
        self.right = {person["login"]: 0 for person in self.people}
        self.files, self.groups = {}, []
        self.sheet, self.download = draw.choice(list(PLATFORMS)), draw.choice([*PLATFORMS, "folders", "folders"])
        in_pairs = draw.random() < 0.5
        for at in range(0, len(self.people), 1 + in_pairs):
            self._work(self.people[at : at + 1 + in_pairs], in_pairs)

    def _person(self, at):
        first, last = self.draw.choice(FIRST), self.draw.choice(LAST)
        return {"at": at, "first": first, "last": last, "login": f"login{at}", "squeezed": (last + first).lower()}

    def _work(self, members, in_pairs):
        draw, sender = self.draw, self.draw.choice(members)
        listed = [one for one in members if one is sender or draw.random() > 0.15]
        is_omitted = len(listed) < len(members)
        self.groups += [f"Pair {sender['at']},{one['login']}" for one in listed if in_pairs]
        if draw.random() < 0.2 and self.files:
            return
        score = draw.choice(list(SCORES))
        self.right |= {one["login"]: score for one in members}
        if draw.random() < 0.1 and self.files and not is_omitted:
            self.files[f"scan {sender['at']}.jpg"] = b""
            return
        name = PLATFORMS[self.download][2] if self.download in PLATFORMS else draw.choice(FOLDERS) + "/adder.py"
        name = name.format(**sender)
        self.files[name if name not in self.files else f"{sender['login']}/adder.py"] = f"x = {score}".encode()

    def sheet_text(self, platform):
        heading, row, _ = PLATFORMS[platform]
        return "\n".join([heading, *(row.format(**one) for one in self.draw.sample(self.people, len(self.people)))])


def uploaded(folder, seed):
    """The course, and each login's points in the upload."""
    draw = random.Random(seed)
    course = Course(draw)
    texts = {
        "sheet.csv": course.sheet_text(course.sheet),
        "roster.csv": course.sheet_text(draw.choice(list(PLATFORMS))),
    }
    texts["groups.csv"] = "\n".join(["Group,Login", *course.groups])
    write_files(folder, {name: text.encode() for name, text in texts.items()})
    download, out = write_files(folder / "download", course.files), folder / "out"
    hand_ins = read_class(download, ("adder",), folder / "roster.csv", folder / "groups.csv" if course.groups else None)

    def judged(one):
        return one, evidence(*(SCORES[int(one.sources[0].text.split()[-1])] if one.sources else ("small",)))

    grade_into(out, *map(judged, hand_ins.submissions), platform=hand_ins.platform, unassigned=hand_ins.unassigned)
    for person in draw.sample(course.people, 2):
        done = override(out, f"90000{person['at']}", "-5") if course.right[person["login"]] else None
        if done and done.exit_code == 0 and not done.stdout.count("stays at 0"):
            course.right[person["login"]] -= 5
        elif done and done.exit_code == 0:
            override(out, f"90000{person['at']}", "remove")
    invoke("export", out, folder / "sheet.csv", "--to", folder / "upload.csv", "--include-review")
    upload = rows((folder / "upload.csv").read_bytes()) if (folder / "upload.csv").exists() else []
    found = ((row, login) for row in upload for login in course.right if login in "".join(row))
    return course, {login: int(next(cell for cell in reversed(row) if cell.isdigit())) for row, login in found}


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("first_seed", [0, 20, 40])
def test_nobody_gets_anothers_score_or_an_unproved_0(tmp_path, first_seed):
    written = everyone = zeros = 0
    for seed in range(first_seed, first_seed + 20):
        (tmp_path / str(seed)).mkdir()
        course, points = uploaded(tmp_path / str(seed), seed)
        assert points == {login: course.right[login] for login in points}, seed
        written, everyone = written + len(points), everyone + len(course.people)
        zeros += list(points.values()).count(0)
    # Holding everyone back would pass the rest.
    assert written > 0.4 * everyone and zeros
