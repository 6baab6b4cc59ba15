from collections import deque


class Ring:
    def __init__(self, capacity):
        self._items = deque(maxlen=capacity)

    def add(self, item):
        self._items.append(item)

    def take(self):
        return self._items.popleft()

    def __len__(self):
        return len(self._items)
