"""Java's part in audits and repairs."""

from grader.languages.java.edits import edits
from grader.languages.java.idle import hollowed
from grader.languages.mutators import Mutator

MUTATOR = Mutator(edits, hollowed)
