# Scores that you type. The grader only reads this file: `grader override` records its own in marks.jsonl.
#
#   - student: NAME
#     score: POINTS      # to set them; "+POINTS" or "-POINTS" to adjust; reviewed to keep the score
#     reason: What the student will read
#     author: YOUR NAME
#
# After an edit or a merge, `grader override DIR` brings the reports up to date.
format: 1
overrides:
