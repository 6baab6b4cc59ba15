import os

with open("/dev/stdin") as keyboard, open("/dev/stdout", "w") as screen:
    word = keyboard.readline()
    for path in (os.devnull, "/dev/stderr"):
        with open(path, "w") as aside:
            print("Thinking", file=aside)
    screen.write(word)
