def letter(mark)
    if mark >= 80:
        return "A"
    return "B" if mark >= 50 else "F"


def mean(marks):
    return sum(marks) / len(marks)
