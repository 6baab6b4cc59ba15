# What `grader verify` requires of each sample in this folder. Keep your students' hand-ins somewhere else.
format: 1
submissions:
  keeps-a-list: {score: 100}
  takes-any-amount: {score: 75, finding: test-failed}
