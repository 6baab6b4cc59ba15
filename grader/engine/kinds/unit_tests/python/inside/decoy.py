"""The check that must fail. It runs through the framework as any test does, after those that were asked for."""

import unittest
from collections.abc import Callable
from contextlib import suppress


def must_fail() -> None:
    """Makes false claims, and raises AssertionError unless the framework lets one of them through."""
    case = unittest.TestCase()
    claims: list[Callable[[], object]] = [
        lambda: case.assertEqual(1, 2),
        lambda: case.assertEqual(["a"], ["b"]),
        lambda: case.assertNotEqual(1, 1),
        lambda: case.assertTrue(False),
        lambda: case.assertFalse(True),
        lambda: case.assertAlmostEqual(1.0, 2.0),
        lambda: case.assertIn(1, []),
        lambda: case.assertRaises(KeyError, int),
    ]
    for claim in claims:
        with suppress(AssertionError):
            claim()
            return
    raise AssertionError("the decoy fails, as it must")


class Decoy(unittest.TestCase):
    def runTest(self) -> None:
        must_fail()
