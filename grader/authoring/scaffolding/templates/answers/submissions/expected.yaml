# What `grader verify` requires of each sample in this folder. Keep your students' hand-ins somewhere else.
format: 1
submissions:
  own-prompts: {score: 100}
  never-below-zero: {score: 70, finding: wrong-output}
