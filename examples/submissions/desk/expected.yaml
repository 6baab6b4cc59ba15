format: 1
submissions:
  in-a-package-java: {score: 100, status: graded}
  loses-the-line-once-empty-python: {score: 60, finding: wrong-output}
  edits-the-desk-python: {score: 0, finding: wrong-output}
