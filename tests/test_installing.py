"""The package as pip installs it, used far from the checkout."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.programs import ROOT, model, stored, write


def call(*argv, **options):
    return subprocess.run(argv, check=True, capture_output=True, text=True, **options).stdout


@pytest.fixture
def repository(tmp_path):
    """The checkout as it stands, committed in a repository of its own."""
    folder = tmp_path / "repository"
    for name in ("grader", "cases", "reference"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    for words in ("init", "add .", "-c user.name=test -c user.email=test@localhost commit --no-gpg-sign -m test"):
        call("git", *words.split(), cwd=folder)
    return folder


def wheel(repository):
    call(sys.executable, "-m", "build", "--no-isolation", repository)
    return next(repository.glob("dist/*.whl"))


def git_url(repository):
    return f"git+{repository.as_uri()}"


@pytest.mark.full
@pytest.mark.usefixtures("bytecode_is_kept")
@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_command_works_from_any_folder(source, repository, tmp_path):
    # The new environment borrows this one's libraries, so that the test needs no network, but not its grader.
    venv.create(environment := tmp_path / "environment", symlinks=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": environment}))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    install = ["install", "--no-deps", "--no-build-isolation", "--no-index", "--ignore-installed", "--no-compile"]
    call(environment / "bin/python", "-m", "pip", *install, source(repository), cwd=tmp_path)
    shutil.rmtree(repository)
    assert {path.name.partition("-")[0] for path in packages.iterdir()} == {"borrowed.pth", "grader"}

    files = {"class/java/Swamp.java": model("swamp/Swamp.java"), "q1tour.py": model("tour/q1tour.py")}
    elsewhere, grader = write(tmp_path / "elsewhere", files), environment / "bin/grader"
    if source is wheel:
        call(grader, "grade", "swamp", "class", cwd=elsewhere)
        assert stored(elsewhere / "reports/swamp")["java"]["score"] == 100
    checked = json.loads(call(grader, "check", "tour", "q1tour.py", "--json", cwd=elsewhere))
    assert checked["submissions"][0]["score"] == 100
    where = call(environment / "bin/python", "-c", "import grader; print(grader.__file__)", cwd=elsewhere)
    assert Path(where.strip()).is_relative_to(packages)
