import sys

try:
    with open(sys.argv[1]) as file:
        words = file.read().split()
except OSError:
    sys.exit("No such file.")
print(f"The file has {len(words)} words.")
