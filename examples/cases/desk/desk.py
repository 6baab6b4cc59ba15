from line import Line

line = Line()
for word in iter(input, "close"):
    if word != "next":
        line.join(word)
    elif line.is_empty():
        print("Nobody is waiting.")
    else:
        print("Serving", line.serve())
