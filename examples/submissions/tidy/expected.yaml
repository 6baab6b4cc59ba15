format: 1
submissions:
  silences-the-linter-python: {score: 96, finding: style-F401}
  tidy-and-idle-python: {score: 0, finding: no-work-shown}
  without-braces-java: {score: 94, finding: style-NeedBraces}
