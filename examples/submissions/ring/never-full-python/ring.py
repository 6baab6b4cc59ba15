class Ring(list):
    def __init__(self, capacity):
        self.capacity = capacity

    def add(self, item):
        self.append(item)

    def take(self):
        return self.pop(0)
