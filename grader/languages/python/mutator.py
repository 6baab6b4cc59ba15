"""Python's part in audits and repairs."""

from grader.languages.mutators import Mutator
from grader.languages.python.edits import edits
from grader.languages.python.idle import hollowed, parrot

MUTATOR = Mutator(edits, hollowed, parrot)
