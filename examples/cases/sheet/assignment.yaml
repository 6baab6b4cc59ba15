# yaml-language-server: $schema=../assignment.schema.json
# A sheet of three exercises, each of another kind: a console program, a method, and a class with unit tests.
format: 1
title: Sheet 3

cases:
  fence:
    program: Fence
    points: 20
    examples: [{answers: [10, 3]}]
    generate: {answers: [1..60, 1..9]}
    count: 30
  initials:
    program: Initials
    points: 30
    examples:
      - {call: {of: grand central station}, returns: GCS, weight: 3}
      - {call: {of: "  two  gaps "}, returns: TG, weight: 2}
      - {call: {of: ""}, returns: ""}
  tally:
    program: Tally
    points: 50
    tests: [TallyTest.java, test_tally.py]
    weights: {"*ommonest*": 3}
