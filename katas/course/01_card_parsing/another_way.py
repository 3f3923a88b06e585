def parse_card(name: str) -> int:
    numbers = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
    if name in numbers:
        return numbers.index(name) + 2
    if name in ["jack", "queen", "king"]:
        return 10
    if name == "ace":
        return 11
    return 0
