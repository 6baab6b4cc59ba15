# yaml-language-server: $schema=../assignment.schema.json
# The program thinks of a number from 1 to 100. It answers each guess with "Too low", "Too high" or "Correct",
# even one out of range, and exits after the right one. The player and the check are in checker.py.
format: 1
title: Guess my number
program: Guess

cases:
  games:
    player: halver
    count: 12
    called: games
    checks: [can_be_won, no_crash, ends]
