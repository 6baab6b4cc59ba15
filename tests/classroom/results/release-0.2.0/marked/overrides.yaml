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

  - student: adjusted  # d0fddb
    score: "+5"  # d0fddb
    reason: Why +5  # d0fddb
    author: assistant  # d0fddb
    date: '2027-01-01 01:01:09.021'  # d0fddb
    saw: {hash: "bc9c6729cbe5", score: 70}  # d0fddb

  - student: adjusted  # 6da4db
    score: "-2"  # 6da4db
    reason: Why -2  # 6da4db
    author: assistant  # 6da4db
    date: '2027-01-01 01:01:12.807'  # 6da4db
    saw: {hash: "bc9c6729cbe5", score: 70}  # 6da4db

  - student: broken  # 512798
    score: reviewed  # 512798
    reason: Why reviewed  # 512798
    author: assistant  # 512798
    date: '2027-01-01 01:01:32.589'  # 512798
    saw: {hash: "3e96c4b3b467", score: 0, review: [no-tier]}  # 512798

  # Replaced by assistant, 2027-01-01
  # - student: reset  # 9d0801
  #   score: 90  # 9d0801
  #   reason: Why 90  # 9d0801
  #   author: assistant  # 9d0801
  #   date: '2027-01-01 01:01:25.043'  # 9d0801
  #   saw: {hash: "bc9c6729cbe5", score: 70}  # 9d0801

  - student: reset  # 0e5654
    score: 75  # 0e5654
    reason: Why 75  # 0e5654
    author: assistant  # 0e5654
    date: '2027-01-01 01:01:28.018'  # 0e5654
    saw: {hash: "bc9c6729cbe5", score: 70}  # 0e5654

  - student: set  # 206676
    score: 85  # 206676
    reason: Why 85  # 206676
    author: assistant  # 206676
    date: '2027-01-01 01:01:07.415'  # 206676
    saw: {hash: "bc9c6729cbe5", score: 70}  # 206676

  # Removed by assistant, 2027-01-01: Why remove
  # - student: withdrawn  # 00dcd1
  #   score: 95  # 00dcd1
  #   reason: Why 95  # 00dcd1
  #   author: assistant  # 00dcd1
  #   date: '2027-01-01 01:01:17.273'  # 00dcd1
  #   saw: {hash: "bc9c6729cbe5", score: 70}  # 00dcd1
