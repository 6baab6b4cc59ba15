from node import Node


class Line:
    def __init__(self):
        self.first = self.last = None

    def is_empty(self):
        return self.first is None

    def join(self, name):
        node = Node(name)
        if self.last is None:
            self.first = node
        else:
            self.last.next = node
        self.last = node

    def serve(self):
        name = self.first.name
        self.first = self.first.next
        return name
