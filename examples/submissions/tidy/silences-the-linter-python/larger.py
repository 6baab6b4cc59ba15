import os  # noqa
first=int(input())
print("The larger is", max(first, int(input())))
