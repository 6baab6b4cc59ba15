print("This program compares two numbers.")
numbers = [int(input(f"Enter number {i}: ")) for i in (1, 2)]
print(f"Larger:  {max(numbers)}")
