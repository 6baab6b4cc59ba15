def letter(mark):
    return "F" if mark < 50 else "B" if mark < 80 else "A"


def mean(marks):
    total = 0
    for mark in marks:
        total += mark
    return total / len(marks)
