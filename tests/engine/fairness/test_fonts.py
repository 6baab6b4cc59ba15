"""A Java program may make Swing's components, so long as it shows none."""

import shutil

import pytest

from tests.programs import grade, write

FORM = """\
    public class Form {
        public static void main(String[] args) {
            System.out.println(new javax.swing.JLabel("Total").getPreferredSize().width > 0);
        }
    }
    """


@pytest.mark.full
@pytest.mark.skipif(not shutil.which("fc-list"), reason="this machine has no fonts")
def test_a_label_finds_its_font(tmp_path, use_jdk):
    if not any(use_jdk().home.glob("lib/libfontmanager.*")):
        pytest.skip("this JDK draws no text")
    task = write(tmp_path / "task", {"assignment.yaml": 'program: Form\ncases: [{answers: [], output: "true"}]'})
    assert grade(task, write(tmp_path / "own", {"Form.java": FORM})).score == 100
