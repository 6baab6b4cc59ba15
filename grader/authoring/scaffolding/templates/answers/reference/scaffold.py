first = int(input("First number: "))
second = int(input("Second number: "))
print("Larger:", max(first, second))
