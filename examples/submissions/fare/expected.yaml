format: 1
submissions:
  every-boundary-java: {score: 100}
  every-boundary-python: {score: 100}
  tests-a-wrong-price-python: {score: 50, finding: test-fails-on-the-model}
