class Scaffold:
    def __init__(self, start):
        self.total = start

    def add(self, amount):
        if amount < 0:
            raise ValueError("the amount is negative")
        self.total += amount

    def get_total(self):
        return self.total
