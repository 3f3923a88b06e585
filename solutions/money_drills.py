"""Kata 05a: drills on whole numbers."""


def share(coins: int, people: int) -> tuple[int, int]:
    """Return how many coins each person gets, and how many are left over."""
    return coins // people, coins % people


def sale_price(price: int, percent: int = 10) -> int:
    """Return the price minus the discount, which is rounded down."""
    discount = price * percent // 100
    return price - discount


def parking_fee(minutes: int, has_permit: bool, lost_ticket: bool) -> int:
    """Return what the driver pays."""
    if has_permit:
        return 0
    if lost_ticket:
        return 30
    hours = minutes // 60
    return hours * 2


def interest(savings: int, percent: int) -> int:
    """Return this percentage of the savings, rounded down."""
    return savings * percent // 100
