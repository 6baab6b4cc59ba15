# The program is given the name of a swamp file and prints every path from the drop-in cell to the edge.
# After changing this file, run `grader verify swamp`.
format: 1
title: Every way out of the swamp
program: Swamp                      # the name to look for first; a program under another name is still found
languages: [java, python]
reference: ../../reference/swamp    # solver.py and the model programs
limits: {cpu: 5s, memory: 256MB}    # for one run

# Groups of inputs. An example is a file beside this one: put your course's files in their place if you wish,
# and the solver works out their paths. Each example starts the program afresh for every student, so list only a few.
# `generate` names a function in generator.py that adds `count` more swamps of the same shape.
# To give credit for the four files alone, delete the `generate` lines.
cases:
  corridor:                         # one way out, no dead end, no cycle
    called: swamps
    examples: [{file: input0.txt}]
    generate: corridor
    count: 40
  dead-ends:                        # one way out, with dead ends, no cycle
    called: swamps
    examples: [{file: input1.txt}]
    generate: dead_ends
    count: 50
  branches:                         # several ways out, with dead ends, no cycle
    called: swamps
    examples: [{file: input2.txt}]
    generate: branches
    count: 50
  cycles:                           # several ways out, with dead ends and cycles
    called: swamps
    examples: [{file: input3.txt}]
    generate: cycles
    count: 60

  # The assignment's text does not cover these, so they appear only under `advisory`.
  edge-drop:                        # dropped on the edge: one path of one cell
    called: swamps
    generate: edge_drop
    count: 4
  no-way-out:                       # no path at all
    called: swamps
    generate: no_way_out
    count: 4
  shared-exit:                      # an exit that has several firm neighbours
    called: swamps
    generate: shared_exit
    count: 4
  wide:                             # 11 to 16 cells wide
    called: swamps
    generate: wide
    count: 4

# The score is the highest tier that passes along with every tier before it.
# `require` gives, for each group, the checks that all of its cases must pass:
#   all_paths  the printed paths are the complete set, in any order: none missing, none illegal, none twice
#   no_crash   there is no uncaught exception
tiers:
  - {points: 70, title: Follows a corridor, require: {corridor: [all_paths]}}
  - {points: 80, title: Backs out of dead ends, require: {dead-ends: [all_paths]}}
  - {points: 90, title: Finds every way out, require: {branches: [all_paths]}}
  - {points: 100, title: Finds every path through cycles, require: {cycles: [all_paths]}}

# Reported to the student, and costs nothing. Move a line into a tier's `require` to make it count.
advisory:
  corridor: [no_crash]
  dead-ends: [no_crash]
  branches: [no_crash]
  cycles: [no_crash]
  edge-drop: [all_paths]
  no-way-out: [all_paths]
  shared-exit: [all_paths]
  wide: [all_paths]

attempt_points: 0                   # for an attempt that reaches no tier

# A broken rule puts the submission on the review list and costs nothing.
# To make it cost, add `penalty: 10` (points off) or `cap: 80` (the most that it can score).
rules:
  - says: The debugging method that prints the swamp may be defined, but not called.
    java: {forbid_calls: [printSwamp]}
    python: {forbid_calls: [print_swamp, printSwamp]}

  # Switch this on once starter/ holds the files that your students were given, and the names match their methods.
  - says: Leave the starter file's methods as they are.
    enabled: false
    java: {keep_methods: [loadSwamp, printSwamp], starter: starter/Swamp.java}
    python: {keep_methods: [load_swamp, print_swamp], starter: starter/swamp.py}
