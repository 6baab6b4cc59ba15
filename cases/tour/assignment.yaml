# The student completes a class. Q1Tour("WA7BE7") is a board with a white piece on A7 and a black one on E7, and
# tourVictims("C6") is the number of white pieces that a black knight on C6 could ever reach.
# After changing this file, run `grader verify tour`.
format: 1
title: Victims of a knight's tour
program: Q1Tour                     # the class to look for, in any package
languages: [java, python]
reference: ../../reference/tour     # solver.py and the model programs
limits: {cpu: 5s, memory: 256MB}    # for one run

# Groups of inputs. An example makes a new object and calls it; in Python, tour_victims matches tourVictims.
# Each example starts the program afresh for every student, so list only a few.
# `generate` names a function in generator.py that adds `count` more boards; delete that line to use the examples alone.
#
# The text does not say whether the knight goes on after it takes a white piece. So a board is used only if both
# readings give the same answer and the start square is empty. The solver refuses any other that you list here.
cases:
  open-board:                       # empty, or one white piece and no black ones
    called: boards
    examples:
      - {new: [""], call: {tourVictims: [D4]}}
      - {new: [WH8], call: {tourVictims: [A1]}}
    generate: open_board
    count: 150
  all-or-none:                      # every white piece is reachable, or the knight cannot move at all
    called: boards
    examples:
      - {new: [WA7BE7WH2BB4WD5], call: {tourVictims: [C6]}}
      - {new: [WD4BB6BC7WG2], call: {tourVictims: [A8]}}
    generate: all_or_none
    count: 250
  fenced:                           # a white piece that black pieces fence off
    called: boards
    examples:
      - {new: [WH1BF2BG3WC5], call: {tourVictims: [B2]}}
    generate: fenced
    count: 250
  walls:                            # walls of black pieces cut the board into regions
    called: boards
    examples:
      - {new: [BD1BD2BD3BD4BD5BD6BD7BD8BE1BE2BE3BE4BE5BE6BE7BE8WA4WG2WH6], call: {tourVictims: [B7]}}
    generate: walls
    count: 350

# The score is the highest tier that passes along with every tier before it.
# `require` gives, for each group, the checks that all of its cases must pass:
#   victims  the method returns the number of white pieces that the knight can reach
tiers:
  - {points: 70, title: An open board, require: {open-board: [victims]}}
  - {points: 80, title: All pieces or none, require: {all-or-none: [victims]}}
  - {points: 90, title: A piece that is fenced off, require: {fenced: [victims]}}
  - {points: 100, title: Walls across the board, require: {walls: [victims]}}

attempt_points: 0                   # for an attempt that reaches no tier
