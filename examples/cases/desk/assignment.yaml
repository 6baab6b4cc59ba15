# yaml-language-server: $schema=../assignment.schema.json
# Students write Line, a queue of linked nodes. The course provides Node, and Desk, the program that uses a Line.
# At the desk a name joins the line, "next" serves the first in it, and "close" ends the day.
format: 1
title: The line at a help desk
program: Desk
provided: [Desk.java, Node.java, desk.py, node.py]

cases:
  in-order:
    points: 60
    examples:
      - answers: [a, b, next, next, close]
    generate:
      answers: [{repeat: a..z, times: 3..6}, {repeat: next, times: 1..2}, close]
    count: 40
  whole-days:
    points: 40
    examples:
      - answers: [a, next, b, next, next, close]
    generate:
      answers: [{repeat: {one_of: [a..z, next]}, times: 2..14}, close]
    where: "'next' in answers"
    count: 100
