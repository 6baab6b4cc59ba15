from grader.base.values.submission import Origin
from grader.classroom.results.merging import successors


def on_canvas(name, user, file):
    return {f"{name}_{user}": Origin("canvas", name, user, files=(file,))}


def test_the_same_file_under_another_name_or_members_id_is_the_same_hand_in():
    new = on_canvas("team_1", "702", "team_1_702_9001_a.py")
    assert successors(on_canvas("team", "1", "team_1_702_9001_a.py"), new) == {"team_1": "team_1_702"}
    assert successors(on_canvas("team_1", "701", "team_1_701_9001_a.py"), new) == {"team_1_701": "team_1_702"}


def test_a_group_of_the_same_name_in_another_course_replaces_nobody():
    assert not successors(on_canvas("a", "701", "a_701_9001_a.py"), on_canvas("a", "801", "a_801_9002_a.py"))
    assert not successors(on_canvas("a", "701", "a_701_text.html"), on_canvas("a", "801", "a_801_text.html"))
