# The program asks for a start row and column and a destination row and column, each from 1 to 8,
# then prints a knight's path between the two squares and its number of moves.
# After changing this file, run `grader verify knight`.
format: 1
title: Shortest knight path
program: Knight                     # the name to look for first; a program under another name is still found
languages: [java, python]
reference: ../../reference/knight   # solver.py and the model programs
limits: {cpu: 5s, memory: 256MB}    # for one run

# Groups of inputs. Each example starts the program afresh for every student, so list only a few.
# `generate` names a function in generator.py that adds more; delete that line to use the examples alone.
cases:
  pairs:
    called: pairs                   # for feedback: "wrong on 4 of 4,032 pairs"
    examples:
      - answers: [2, 1, 2, 2]
      - answers: [1, 1, 8, 8]
    generate: every_pair            # all 4,032 pairs of different squares
  same-square:
    called: squares
    examples:
      - answers: [4, 5, 4, 5]
    generate: every_square          # all 64
  bad-input:
    called: bad inputs
    examples:
      - answers: [9, 1, 2, 2]
      - answers: [2, 1, 2, 0]
      - answers: [2, 1, abc, 2]
      - answers: [2, 2.5, 2, 2]
    generate: one_bad_answer        # each of these values at each of the four prompts
    with: {values: [9, 0, -1, abc, 2.5]}

# The score is the highest tier that passes along with every tier before it.
# `require` gives, for each group, the checks that its cases must pass:
#   legal      there is one path, and it runs from the start to the destination, on the board, by knight moves
#   under_ten  it is legal and has fewer than 10 moves
#   shortest   it is legal and no path is shorter; any of the shortest paths will do
#   counted    the printed count is the printed path's number of moves
#   stays_put  the program prints something, but no move and no count other than 0
#   refused    the program prints something after the last answer that it read, but no path
#   ends       the program does not wait for more input
#   no_crash   there is no uncaught exception
tiers:
  - points: 70
    title: A legal path
    require: {pairs: [legal]}
    share: 90%                      # of the pairs; a tier without a share needs them all
  - points: 80
    title: Under ten moves
    require: {pairs: [under_ten]}
  - points: 90
    title: A shortest path
    require: {pairs: [shortest]}
  - points: 100
    title: Counts its moves and refuses bad input
    require:
      pairs: [counted, no_crash]
      same-square: [stays_put, no_crash]
      bad-input: [refused, ends, no_crash]   # strike out `ends` to let a program ask again

attempt_points: 0                   # for an attempt that reaches no tier

# A broken rule puts the submission on the review list and costs nothing.
# To make it cost, add `penalty: 10` (points off) or `cap: 80` (the most that it can score).
rules:
  - says: Use only variables, strings, Scanner, if, loops, arrays and methods.
    java:
      forbid: [collections, streams, lambdas, method-references, extra-classes]
    python:
      forbid: [dicts, sets, lambdas, classes]
      forbid_imports: [collections, heapq, queue, itertools, functools]
