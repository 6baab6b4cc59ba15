# Scores that people set. Add to them with `grader override DIR STUDENT SCORE --reason TEXT`, or by hand:
#
#   - student: NAME
#     score: POINTS      # to set them; "+POINTS" or "-POINTS" to adjust; reviewed to keep the score
#     reason: What the student will read
#     author: YOUR NAME
#
# After an edit or a merge, `grader override DIR` brings the reports up to date.
format: 1
overrides:

  - student: adjusted
    score: "+5"
    reason: Agreed in office hours
    author: assistant
    date: '2026-12-25 06:24:35'
    saw: {hash: "c8afd93af2d7", score: 80}

  - student: reviewed
    score: reviewed
    reason: Agreed in office hours
    author: assistant
    date: '2026-12-25 06:24:36'
    saw: {hash: "797c35615dd6", score: 0, review: [no-tier]}

  - student: stale
    score: 90
    reason: Agreed in office hours
    author: assistant
    date: '2026-12-25 06:24:36'
    saw: {hash: "9bd400cec832", score: 80}
