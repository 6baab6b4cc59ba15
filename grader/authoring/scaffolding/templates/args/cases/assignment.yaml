# yaml-language-server: $schema=../assignment.schema.json
# The program is given the name of a text file and prints its number of words.
# Students' results must be those of the model program in reference/.
format: 1
title: TITLE
program: Scaffold
languages: [java, python]

cases:
  counting:
    points: 80
    compare: numbers          # in any words
    examples:
      - file: words.txt       # beside this file; its name is the only argument
    generate:
      args: [text.txt]
      files:
        text.txt: {join: [{repeat: {text_of: a..z, length: 1..8}, times: 0..20}]}
    count: 50
  missing-file:
    points: 20
    examples:
      - args: [missing.txt]
    status: nonzero           # what a case states is judged in place of the model's output
