class Scaffold:
    def __init__(self, start):
        self.amounts = [start]

    def add(self, amount):
        if amount < 0:
            raise ValueError("the amount is negative")
        self.amounts.append(amount)

    def get_total(self):
        return sum(self.amounts)
