format: 1
submissions:
  formats-its-own-way-java: {score: 100, status: graded}
  never-closes-python: {score: 100, status: graded}
  keeps-the-last-amount-python: {score: 30, finding: wrong-file}
  never-closes-java: {score: 0, finding: wrong-file}
