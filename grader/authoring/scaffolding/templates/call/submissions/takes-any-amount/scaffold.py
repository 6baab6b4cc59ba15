class Scaffold:
    def __init__(self, start):
        self.total = start

    def add(self, amount):
        self.total += amount

    def get_total(self):
        return self.total
