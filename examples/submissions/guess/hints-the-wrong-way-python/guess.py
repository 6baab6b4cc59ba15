import random

secret = random.randint(1, 100)
guess = int(input("Your guess: "))
while guess != secret:
    print("Too low" if guess > secret else "Too high")
    guess = int(input("Your guess: "))
print("Correct")
