import sys

try:
    with open(sys.argv[1]) as file:
        words = file.read().split()
except OSError:
    sys.exit(f"Cannot read {sys.argv[1]}")
print("Words:", len(words))
