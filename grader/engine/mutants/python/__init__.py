"""Python's part in audits and repairs."""

from grader.engine.mutants.mutators import Mutator
from grader.engine.mutants.python.edits import constants, edits
from grader.engine.mutants.python.idle import hollowed, idle_program
from grader.engine.mutants.python.switchable import switchable

MUTATOR = Mutator(edits, hollowed, constants, "raise BaseException; {}", switchable, idle_program)
