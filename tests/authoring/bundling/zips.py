"""An assignment with hidden groups, and unpacking what is made of it."""

import io
import os
import subprocess
import zipfile

from tests.programs import ADDER_PY, adder, write

SECRETS = ("7310091", "5550123", "8640217", "covert", "stealthy")
NO_INDEX = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "", "PIP_CONFIG_FILE": os.devnull}
SMALL_ONLY = "a, b = int(input()), int(input())\nprint(a + b if a < 100 else 0)\n"
VISIBLE_ONLY = "a, b = int(input()), int(input())\nprint(a + b if a < 1000 else f'no sum for {a}')\n"

ASSIGNMENT = """\
format: 1
title: Add two numbers
program: Adder
languages: [java, python]
reference: reference
limits: {cpu: 2s, wall: 10s, memory: 64MB}
cases:
  small: {examples: [{answers: [1, 2]}], generate: pairs, with: {least: 0}, count: 8}
  large: {examples: [{answers: [101, 102]}], generate: pairs, with: {least: 100}, count: 4}
  covert: {examples: [{answers: [7310091, 5550123]}], hidden: true}
  stealthy: {generate: pairs, with: {least: 8640217}, count: 4, hidden: true}
tiers:
  - {points: 70, title: Small numbers, require: {small: [sums]}, share: 80%}
  - {points: 90, title: Large numbers, require: {large: [sums], covert: [sums]}}
  - {points: 100, title: Huge numbers, require: {stealthy: [sums, no_crash]}}
rules:
  - {says: Use no lambdas., penalty: 5, python: {forbid: [lambdas]}}
"""


def secretive(folder, changes=()):
    files = {
        "assignment.yaml": ASSIGNMENT,
        "reference/solver.py": "def solve(input):\n    return sum(map(int, input.answers))\n",
        "reference/adder.py": ADDER_PY,
        "starter/adder.py": "print('Write the adder here.')\n",
        "starter/Adder.java": "public class Adder { public static void main(String[] args) {} }\n",
    }
    return write(adder(folder), {**files, **dict(changes)})


def contents(data):
    """Every file of a zip, and of the wheels in it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    wheels = [contents(files.pop(name)) for name in list(files) if name.endswith(".whl")]
    return files | {name: inner for wheel in wheels for name, inner in wheel.items()}


def unpack(path, folder):
    """As the many tools do that drop the right to execute."""
    with zipfile.ZipFile(path) as archive:
        archive.extractall(folder)
    return folder


def script(*command, cwd=None, **variables):
    # Compiling every module of every package is much of pip's time. Python compiles the few that a check imports.
    environment = {**os.environ, "PIP_COMPILE": "false", **variables}
    return subprocess.run(list(map(str, command)), cwd=cwd, env=environment, capture_output=True, text=True)
