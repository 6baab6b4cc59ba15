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

  - student: one  # 5878fb
    score: 85  # 5878fb
    reason: why  # 5878fb
    author: assistant  # 5878fb
    date: '2027-01-01 01:03:39.642'  # 5878fb
    saw: {hash: "2a18af4939c4", score: 70}  # 5878fb

  - student: plain  # f98635
    score: 10  # f98635
    reason: why  # f98635
    author: assistant  # f98635
    date: '2027-01-01 01:03:43.830'  # f98635
    saw: {hash: "1c59717e1502", score: 0}  # f98635

  - student: three  # 4d4f6c
    score: "-3"  # 4d4f6c
    reason: why  # 4d4f6c
    author: assistant  # 4d4f6c
    date: '2027-01-01 01:03:42.551'  # 4d4f6c
    saw: {hash: "ca96a7d561f9", score: 70}  # 4d4f6c

  - student: two  # 3b0602
    score: "-5"  # 3b0602
    reason: why  # 3b0602
    author: assistant  # 3b0602
    date: '2027-01-01 01:03:41.052'  # 3b0602
    saw: {hash: "2a18af4939c4", score: 85}  # 3b0602
