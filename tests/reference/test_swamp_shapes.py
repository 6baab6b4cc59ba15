import random
import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import pytest

from cases.swamp import generator
from grader import Input
from grader.authoring.assignment.compiling import compile_suite
from grader.authoring.assignment.loading import load
from reference.swamp.solver import solve

FOLDER = Path(generator.__file__).parent
# Several exits, dead ends, cycles.
TIERS = {
    "corridor": (False, False, False),
    "dead_ends": (False, True, False),
    "branches": (True, True, False),
    "cycles": (True, True, True),
}
SEEDS = (0, 1, 2, -7, 10**20)


@dataclass(frozen=True)
class Shape:
    side: int
    start: tuple
    links: dict
    exits: list
    paths: list


def shape_of(input):
    facts = solve(input)
    side = len(facts["grid"])
    firm = [(r, c) for r in range(side) for c in range(side) if facts["grid"][r][c] == "1"]
    links = {a: [b for b in firm if max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1] for a in firm}
    return Shape(side, facts["start"], links, [cell for cell in firm if {0, side - 1} & set(cell)], facts["paths"])


def generate(name, seed, count=60):
    return list(islice(getattr(generator, name)(random.Random(seed)), count))


def assert_fits(shape, tier):
    reached = [shape.start]
    for cell in reached:
        reached += [near for near in shape.links[cell] if near not in reached]
    assert len(reached) == len(shape.links)
    assert 6 <= shape.side <= 10
    assert shape.start not in shape.exits
    assert all(len(shape.links[cell]) == 1 for cell in shape.exits)
    assert 1 <= len(shape.paths) <= 200
    tips = {cell for cell, near in shape.links.items() if len(near) == 1} - {shape.start, *shape.exits}
    has_cycle = sum(map(len, shape.links.values())) // 2 >= len(shape.links)
    assert (len(shape.exits) > 1, bool(tips), has_cycle) == TIERS[tier]
    # Two paths to one exit share it, which a search that never unmarks cannot manage.
    assert (len(shape.paths) > len(shape.exits)) == has_cycle


@pytest.mark.parametrize(("number", "tier"), list(enumerate(TIERS)))
def test_each_shipped_file_has_its_tiers_shape(number, tier):
    assert_fits(shape_of(Input(args=["f"], files={"f": (FOLDER / f"input{number}.txt").read_text()})), tier)


@pytest.mark.full(quick=5)
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("tier", TIERS)
def test_generated_swamps_differ_and_have_their_tiers_shape(tier, seed):
    shapes = list(map(shape_of, generate(tier, seed)))
    for shape in shapes:
        assert_fits(shape, tier)
    assert len({(shape.side, shape.start, *shape.links) for shape in shapes}) == 60
    assert {shape.side for shape in shapes} == {6, 7, 8, 9, 10}


def test_some_cycles_are_rings_rather_than_corners():
    def has_corner(links):
        return any(set(links[a]) & set(links[b]) for a in links for b in links[a])

    assert {has_corner(shape_of(input).links) for input in generate("cycles", 1)} == {True, False}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("name", "holds"),
    [
        ("edge_drop", lambda shape: shape.paths == [(shape.start,)]),
        ("no_way_out", lambda shape: shape.paths == []),
        ("shared_exit", lambda shape: len(shape.links[shape.exits[0]]) > 1 and len(shape.paths) > 1),
        ("wide", lambda shape: shape.side > 10 and len(shape.paths) > 1),
    ],
)
def test_advisory_swamps_show_what_they_are_named_for(name, holds, seed):
    assert all(holds(shape_of(input)) for input in generate(name, seed, 8))


def test_files_have_the_courses_layouts_under_changing_names():
    inputs = generate("corridor", 1, 100)
    texts = [input.files[input.args[0]] for input in inputs]
    assert all(re.fullmatch(r"input[1-9]\d{7}\.txt", input.args[0]) for input in inputs)
    assert all(re.fullmatch(r"\d+ \d \d ?(\r\n[01]( [01])+)+(\r\n)?", text) for text in texts)
    assert {(" \r" in text, text.endswith("\n")) for text in texts} == {(True, True), (False, False)}


def test_the_seed_alone_decides_the_swamps():
    assert generate("cycles", 3, 10) == generate("cycles", 3, 10) != generate("cycles", 4, 10)


def test_a_name_means_one_swamp_across_the_groups_and_the_seeds():
    swamps = {}
    for seed in (1, 2, 80417):
        for group in compile_suite(load(FOLDER / "assignment.yaml").parts[0], seed).groups:
            for case in group.cases:
                ((name, text),) = case.input.files.items()
                assert swamps.setdefault(name, text) == text
                assert case.label.startswith(name)
    assert len(swamps) > 600
