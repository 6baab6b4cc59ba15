"""Java's part in audits and repairs."""

from grader.engine.mutants.java.edits import constants, edits
from grader.engine.mutants.java.idle import hollowed
from grader.engine.mutants.java.switchable import switchable
from grader.engine.mutants.mutators import Mutator

MUTATOR = Mutator(edits, hollowed, constants, "{{ if (true) throw new java.lang.Error(); {} }}", switchable)
