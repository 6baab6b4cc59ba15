class Line:
    def is_empty(self):
        return True

    def join(self, name):
        pass
