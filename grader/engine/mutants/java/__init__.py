"""Java's part in audits and repairs."""

from grader.engine.mutants.java.edits import edits
from grader.engine.mutants.java.idle import hollowed
from grader.engine.mutants.mutators import Mutator

MUTATOR = Mutator(edits, hollowed)
