format: 1
submissions:
  typo-in-one-exercise-java: {score: 80, finding: compile-error, status: graded}
  one-left-out-python: {score: 70, finding: no-program, status: graded}
  # All of the fence, 3 of the 6 that the initials weigh, and 2 of the 5 that the tally's tests do.
  a-folder-for-each: {score: 55, status: graded}
