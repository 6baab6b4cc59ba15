# yaml-language-server: $schema=../assignment.schema.json
# The program reads a deposit, a yearly rate in percent and a number of years.
# It prints the final balance and then the interest earned, in any words, to the cent or finer.
format: 1
title: Compound interest
program: Interest
compare: {numbers: true, tolerance: 0.01}

cases:
  one-year:
    points: 30
    title: Interest for one year
    examples:
      - {answers: [1000, 5, 1], output: "1050.00 50.00"}
    generate: {answers: [{from: 100, to: 1000, step: 100}, 1..5, 1]}   # all 50 combinations
  many-years:
    points: 50
    title: Interest on interest
    examples:
      - answers: [2500.50, 3.25, 10]
    generate: {answers: [1.00..99999.99, 0.25..12.00, 2..40]}
    count: 300
  bad-input:
    points: 20
    title: Refuses a negative deposit
    examples:
      - answers: [-100, 5, 3]
      - {answers: [0, 5, 3], output: "0.00 0.00", matches: []}   # or a program that refuses everything would pass
    generate: {answers: [{one_of: [-1, -0.01, -500]}, 5, 3]}
    matches: '(?i)negative|invalid|error'
