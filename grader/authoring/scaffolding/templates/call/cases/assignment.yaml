# yaml-language-server: $schema=../assignment.schema.json
# A class that keeps a total: Scaffold(start), add(amount) and getTotal(), which in Python may be get_total().
# Each call must return what the model program in reference/ returns.
# For a static method or a function, leave out `new`: "call: {gcd: [12, 18]}".
format: 1
title: TITLE
program: Scaffold
languages: [java, python]

cases:
  adding:
    points: 70
    examples:
      - new: [10]
        call: [{add: 5}, {getTotal: [], returns: 15}]   # a call may state its own result
    generate:
      new: [0..99]
      call: [{repeat: {add: 0..99}, times: 0..5}, getTotal]
    count: 50
  negative-amount:
    points: 30
    examples:
      - {new: [10], call: {add: -1}}
    throws: IllegalArgumentException                    # or Python's ValueError
