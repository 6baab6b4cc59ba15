# What `grader verify` requires of each sample in this folder. Keep your students' hand-ins somewhere else.
format: 1
submissions:
  own-wording: {score: 100}
  hides-the-failure: {score: 80, finding: wrong-status}
