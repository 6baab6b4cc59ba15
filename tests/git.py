"""Real git, with none of the user's settings."""

import os
import shutil
import subprocess

import pytest

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


def git(folder, *words, check=True):
    environment = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    command = ["git", "-c", "user.name=staff", "-c", "user.email=staff@example.org", *words]
    return subprocess.run(command, cwd=folder, env=environment, check=check, capture_output=True, text=True).stdout


def commit(folder):
    git(folder, "add", "--all")
    git(folder, "commit", "--allow-empty", "--message", "Decide")


def conflicts(folder):
    return set(git(folder, "diff", "--name-only", "--diff-filter=U").split())
