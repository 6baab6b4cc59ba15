"""Inputs for twenty of AtCoder's beginner tasks, each within what its task promises."""

from collections.abc import Callable, Iterator
from random import Random

from grader import Input

_PLAYERS = (
    "tourist",
    "ksun48",
    "Benq",
    "Um_nik",
    "apiad",
    "Stonefeang",
    "ecnerwala",
    "mnbvmar",
    "newbiedmy",
    "semiexp",
)


def _near(rng: Random, *landmarks: int) -> int:
    return rng.choice(landmarks) + rng.randint(-1, 1)


def _word(rng: Random, letters: str, least: int) -> str:
    return "".join(rng.choices(letters, k=rng.randint(least, 9)))


def _shirts(rng: Random) -> str:
    sure, last = sorted(rng.sample(range(1, 12), 2))
    return f"{sure} {last} {rng.randint(1, last - sure)} {rng.randint(1, 12)}"


def _cave(rng: Random) -> str:
    rooms, scale = rng.randint(2, 6), rng.choice([1, 1, 1, 2 * 10**8])
    bonuses = sorted(rng.sample(range(2, rooms), rng.randint(0, rooms - 2)))
    costs = " ".join(str(rng.randint(1, 4) * scale) for _ in range(rooms - 1))
    lines = (f"{room} {rng.randint(1, 5) * scale}" for room in bonuses)
    return "\n".join([f"{rooms} {len(bonuses)} {rng.randint(1, 5) * scale}", costs, *lines])


def _with_its_length(word: str) -> str:
    return f"{len(word)}\n{word}"


def _words(*numbers: int) -> str:
    return " ".join(map(str, numbers))


TASKS: dict[str, Callable[[Random], object]] = {
    "abc221_a": lambda rng: _words(*sorted(rng.choices(range(3, 10), k=2), reverse=True)),
    "abc223_a": lambda rng: rng.choice([rng.randint(0, 1000), 100 * rng.randint(0, 10)]),
    "abc230_a": lambda rng: rng.randint(1, 54),
    "abc237_a": lambda rng: rng.choice([_near(rng, -(2**31), 0, 2**31), rng.randrange(-(2**63), 2**63)]),
    "abc238_a": lambda rng: rng.randint(1, rng.choice([8, 100, 10**9])),
    "abc242_a": _shirts,
    "abc253_a": lambda rng: _words(*rng.choices(range(1, rng.choice([5, 101])), k=3)),
    "abc256_a": lambda rng: rng.randint(0, 30),
    "abc264_b": lambda rng: _words(rng.randint(1, 15), rng.randint(1, 15)),
    "abc265_b": _cave,
    "abc270_b": lambda rng: _words(*rng.sample([*range(-9, 0), *range(1, 10)], 3)),
    "abc274_a": lambda rng: _words(at_bats := rng.randint(1, 10), rng.randint(0, at_bats)),
    "abc276_a": lambda rng: _word(rng, "abcz", 1),
    "abc282_a": lambda rng: rng.randint(1, 26),
    "abc283_a": lambda rng: _words(rng.randint(1, 9), rng.randint(1, 9)),
    "abc305_a": lambda rng: rng.randint(0, 100),
    "abc309_a": lambda rng: _words(*sorted(rng.sample(range(1, 10), 2))),
    "abc319_a": lambda rng: rng.choice(_PLAYERS),
    "abc322_a": lambda rng: _with_its_length(rng.choice(["", "", "ABC"]).join(_word(rng, "ABC", 2) for _ in "12")),
    "abc350_a": lambda rng: f"ABC{rng.choice([_near(rng, 1, 316, 350), rng.randint(0, 999)]):03}",
}


def inputs(rng: Random, task: str) -> Iterator[Input]:
    """Some tasks have only a few inputs, so the draws come to an end."""
    for text in dict.fromkeys(f"{TASKS[task](rng)}\n" for _ in range(2000)):
        yield Input(stdin=text)
