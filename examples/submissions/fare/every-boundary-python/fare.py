def price(age, zones):
    """In cents. Children under 6 ride free, and those under 18 or from 65 pay half."""
    if age < 6:
        return 0
    full = 100 + 80 * zones
    if age < 18 or age >= 65:
        return full // 2
    return full
