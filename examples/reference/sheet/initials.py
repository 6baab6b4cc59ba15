def of(title):
    return "".join(word[0].upper() for word in title.split())
