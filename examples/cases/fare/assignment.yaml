# yaml-language-server: $schema=../assignment.schema.json
# Half of the points are for the student's own tests, by the mutants of the model that they catch.
format: 1
title: Bus fares, with tests of your own
program: Fare
cases:
  fares:
    points: 50
    generate: {call: {price: [0..70, 1..4]}}
  own-tests:
    points: 50
    student_tests: FareTest
    count: 10
    partial: true
