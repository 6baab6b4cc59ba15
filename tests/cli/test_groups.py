import zipfile

from tests.classroom.export.groupwork import CANVAS, EVERYONE, PAIRS, points, worksheet
from tests.grades import invoke
from tests.programs import ADDER_PY, SMALL_ONLY, stored, write

SCORES = EVERYONE | {"third3": "7", "fourth4": "7"}


def grade(adding, home, *options):
    done = invoke("grade", adding, home / "download", "--out", home / "out", *options)
    assert done.exit_code == 0, done.stderr
    return " ".join(done.stdout.split())


def override(home, student, score):
    done = invoke("override", home / "out", student, score, "--reason", "Agreed", "--author", "staff")
    assert done.exit_code == 0, done.output
    return done.stdout


def exported(home):
    invoke("export", home / "out", home / "sheet.csv", "--to", home / "upload.csv")
    return points((home / "upload.csv").read_bytes())


def test_a_group_and_one_of_its_members_are_overridden_through_a_regrade(adding, tmp_path):
    files = {"Owls_8_assignsubmission_file/adder.py": ADDER_PY, "Larks_9_assignsubmission_file/adder.py": SMALL_ONLY}
    write(tmp_path / "download", files)
    write(tmp_path, {"sheet.csv": worksheet()})
    grade(adding, tmp_path, "--roster", tmp_path / "sheet.csv")
    assert exported(tmp_path) == SCORES

    assert "whole group: Third Helper; Fourth Helper" in override(tmp_path, "Larks", "+10")
    assert "80 -> 60" in override(tmp_path, "fourth4@example.edu", "-20")
    assert "Nobody moved" in grade(adding, tmp_path)
    assert exported(tmp_path) == SCORES | {"third3": "8", "fourth4": "6"}
    shown = invoke("show", tmp_path / "out", "Fourth Helper")
    assert "Score: 60" in shown.stdout and "were edited" not in shown.stderr
    assert "Score: 80" in invoke("show", tmp_path / "out", "Third Helper").stdout
    invoke("export", tmp_path / "out", "--to", tmp_path / "feedback.zip")
    with zipfile.ZipFile(tmp_path / "feedback.zip") as archive:
        assert sorted(name.split("_")[1] for name in archive.namelist()) == ["1", "2", "3", "4"]
        pages = [archive.read(name) for name in archive.namelist() if "Helper" in name]
        assert sorted(b"Adjusted by -20" in page for page in pages) == [False, True]

    override(tmp_path, "Fourth Helper", "remove")
    assert list(stored(tmp_path / "out")) == ["Larks_9", "Owls_8", "Stays Absent_5"]
    assert not list((tmp_path / "out" / "feedback").glob("Fourth*"))


def test_naming_the_groups_in_a_regrade_replaces_the_partners_rows(adding, tmp_path):
    write(tmp_path / "download", {"owls_70001_880001_adder.py": ADDER_PY, "larks_70003_880002_adder.py": SMALL_ONLY})
    write(tmp_path, {"sheet.csv": CANVAS, "groups.csv": PAIRS})
    assert "looks like a group's" in grade(adding, tmp_path, "--roster", tmp_path / "sheet.csv")
    assert exported(tmp_path) == {"first1": "10", "third3": "7"}
    override(tmp_path, "Absent, Stays", "reviewed")
    assert exported(tmp_path) == {"first1": "10", "third3": "7", "absent5": "0"}

    # Canvas now names the first group's file for its other member.
    (tmp_path / "download/owls_70001_880001_adder.py").rename(tmp_path / "download/owls_70002_880001_adder.py")
    said = grade(adding, tmp_path, "--roster", tmp_path / "sheet.csv", "--groups", tmp_path / "groups.csv")
    assert "helperfourth_70004 0 (review) 70 A member of larks_70003." in said
    assert list(stored(tmp_path / "out")) == ["absentstays_70005", "larks_70003", "owls_70002"]
    assert exported(tmp_path) == SCORES


def test_the_partner_who_handed_in_is_not_their_group(adding, tmp_path):
    write(tmp_path / "download", {"first1/adder.py": ADDER_PY, "third3/adder.py": SMALL_ONLY})
    write(tmp_path, {"sheet.csv": CANVAS, "groups.csv": PAIRS})
    grade(adding, tmp_path, "--roster", tmp_path / "sheet.csv", "--groups", tmp_path / "groups.csv")
    refused = invoke("override", tmp_path / "out", "first1", "-20", "--reason", "Agreed", "--author", "staff")
    assert (refused.exit_code, '"first1 (group)" or "first1 (member)"' in refused.stderr) == (2, True)
    override(tmp_path, "70001", "-20")
    override(tmp_path, "Larks", "+10")
    override(tmp_path, "third3 (group)", "+20")
    grade(adding, tmp_path)
    assert exported(tmp_path) == EVERYONE | {"first1": "8", "third3": "10", "fourth4": "10"}
    invoke("export", tmp_path / "out", "--to", tmp_path / "feedback.zip")
    with zipfile.ZipFile(tmp_path / "feedback.zip") as archive:
        assert [b"Adjusted by -20" in archive.read(name) for name in archive.namelist()].count(True) == 1
        assert len(archive.namelist()) == 5


def test_one_decision_sets_a_loose_file_aside_until_another_comes(adding, tmp_path):
    write(tmp_path, {"download/first1/adder.py": ADDER_PY, "download/answers.txt": "Mine", "sheet.csv": CANVAS})
    assert "--accept loose-files" in grade(adding, tmp_path, "--roster", tmp_path / "sheet.csv")
    assert exported(tmp_path) == {"first1": "10"}
    invoke("override", tmp_path / "out", "--accept", "loose-files", "--reason", "Nothing came", "--author", "staff")
    assert exported(tmp_path) == dict.fromkeys(EVERYONE, "0") | {"first1": "10"}
    write(tmp_path, {"download/scan.pdf": ""})
    grade(adding, tmp_path, "--roster", tmp_path / "sheet.csv")
    assert exported(tmp_path) == {"first1": "10"}
