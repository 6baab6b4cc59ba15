"""Importing a project with tests and no autograder: Maven's, Gradle's, or a folder of pytest or unittest files."""

import posixpath

from grader.authoring.importing.chosen_tests import as_the_build_finds_them, files_of_tests
from grader.authoring.importing.draft import Draft, NotCarriedOver
from grader.authoring.importing.groups_of_tests import group_of_tests
from grader.authoring.importing.libraries import read_set_up
from grader.authoring.importing.old_course import OldCourse


def read_project(course: OldCourse, build_file: str | None) -> Draft:
    draft = Draft(f"the project of {build_file}" if build_file else "a folder of tests")
    if build_file:
        tests = files_of_tests(course, ".java", posixpath.dirname(build_file))
        tests = as_the_build_finds_them(tests, is_maven=build_file.endswith("pom.xml"))
    else:
        tests = files_of_tests(course, ".java") or files_of_tests(course, ".py")
        read_set_up("pip install -r requirements.txt", course, draft)
    try:
        draft.groups += [group_of_tests("tests", tests, course, draft)] if tests else []
    except NotCarriedOver as why:
        draft.leave_out(f"the tests, since {why}.")
    for group in draft.groups:
        group.points, group.keys["partial"] = 100, "true"
        draft.leave_out("points, since a project has none. The tests share 100.")
    return draft
