format: 1
submissions:
  renamed-in-a-package-java: {score: 100}
  never-wraps-java: {score: 60, finding: test-failed}
  lacks-size-java: {score: 40, finding: test-does-not-compile}
  never-full-python: {score: 60, finding: test-failed}
