# yaml-language-server: $schema=../assignment.schema.json
# The program reads lines such as "tea 3" until its input ends, and prints how many there were.
# It writes totals.csv, with a line such as "tea,5" for each item, in any order.
format: 1
title: Totals by item
program: Totals
compare: any_order

cases:
  stated:
    points: 20
    title: A short list
    examples:
      - stdin: [tea 3, figs 1, tea 2]
        output: "Sales: 3"
        writes: {totals.csv: ["figs,1", "tea,5"]}
  from-files:
    points: 30
    title: The sample days
    samples: data/*.in          # each .ans is the output, and the model program gives the file
    writes: totals.csv
  generated:
    points: 50
    title: Many sales
    generate:
      stdin: {repeat: {join: [{one_of: [tea, figs, rice]}, 1..99]}, times: 0..40}
    count: 100
    writes: totals.csv
