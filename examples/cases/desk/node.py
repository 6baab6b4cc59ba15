class Node:
    def __init__(self, name):
        self.name = name
        self.next = None
