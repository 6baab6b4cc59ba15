# yaml-language-server: $schema=../assignment.schema.json
# A queue of a fixed capacity, graded by the course's own tests: JUnit for Java, and pytest for Python.
format: 1
title: A ring buffer
program: Ring

cases:
  basics:
    points: 60
    tests: [RingTest.java, test_ring.py]
  wrapping:
    points: 40
    hidden: true  # students learn only how many of these tests failed
    tests: [WrappingTest.java, test_wrapping.py]
