names = []
for word in iter(input, "close"):
    if word != "next":
        names.append(word)
    elif not names:
        print("Nobody is waiting.")
    else:
        print("Serving", names.pop(0))
