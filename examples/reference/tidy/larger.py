first = int(input("First: "))
second = int(input("Second: "))
print("The larger is", max(first, second))
