# yaml-language-server: $schema=../assignment.schema.json
# A class that keeps a total, graded by unit tests. Each test is a case, and the model in reference/ must pass them all.
# For both languages, list both files under `tests`, and put a model in each into reference/.
format: 1
title: TITLE
program: Scaffold

cases:
  tests:
    points: 100
    partial: true   # points in proportion to the tests that pass
    tests: TESTS
