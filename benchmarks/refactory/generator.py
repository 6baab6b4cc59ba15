"""Inputs for the five tasks of the Refactory data set, each within what its task promises."""

from collections.abc import Iterator
from random import Random

from grader import Call, Input

MONTHS = ("January", "February", "March", "April")


def _calls(method: str, *args: object) -> Input:
    return Input(calls=[Call(method, args)])


def _numbers(rng: Random, least: int = 0) -> list[int]:
    return [rng.randint(-3, 9) for _ in range(rng.randint(least, 7))]


def question_1(rng: Random) -> Iterator[Input]:
    while True:
        yield _calls("search", rng.randint(-5, 11), sorted(_numbers(rng)))


def question_2(rng: Random) -> Iterator[Input]:
    dates = [[month, str(day)] for month in MONTHS for day in range(1, 5)]
    while True:
        birthdays = rng.sample(dates, rng.randint(1, 6))
        month, day = rng.choice(dates)
        yield _calls("unique_day", day, birthdays)
        yield _calls("unique_month", month, birthdays)
        yield _calls("contains_unique_day", month, birthdays)


def question_3(rng: Random) -> Iterator[Input]:
    while True:
        yield _calls("remove_extras", _numbers(rng))


def question_4(rng: Random) -> Iterator[Input]:
    while True:
        yield _calls("sort_age", [[rng.choice("FM"), age] for age in rng.sample(range(15, 40), rng.randint(0, 6))])


def question_5(rng: Random) -> Iterator[Input]:
    while True:
        numbers = _numbers(rng, least=1)
        yield _calls("top_k", numbers, rng.randint(0, len(numbers)))
