"""Python's part in audits and repairs."""

from grader.engine.mutants.mutators import Mutator
from grader.engine.mutants.python.edits import edits
from grader.engine.mutants.python.idle import hollowed, parrot

MUTATOR = Mutator(edits, hollowed, parrot)
