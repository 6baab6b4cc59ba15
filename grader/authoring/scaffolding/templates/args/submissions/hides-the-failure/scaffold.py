import sys

try:
    with open(sys.argv[1]) as file:
        words = file.read().split()
except OSError:
    words = []
print("Words:", len(words))
