length = int(input("Length: "))
gap = int(input("Widest gap: "))
print("Posts:", (length + gap - 1) // gap + 1)
