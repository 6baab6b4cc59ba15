format: 1
submissions:
  own-words-java: {score: 100, status: graded}
  hints-the-wrong-way-python: {score: 0, finding: impossible-hints}
  new-secret-each-guess-java: {score: 0, finding: impossible-hints}
