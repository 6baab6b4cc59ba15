"""The settings of a property test."""

from hypothesis import settings

# conftest.py sets this for --full, before any test is imported.
in_full = False


def seeded(examples):
    """That many examples with --full, and otherwise a fifth of them. They are the same ones in every run."""
    if not in_full:
        examples //= 5
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)
