"""Kata 05a: drills on whole numbers. The tasks are in tasks/05a_money_drills.md."""


def share(coins: int, people: int) -> tuple[int, int]:
    """Return how many coins each person gets, and how many are left over."""
    raise NotImplementedError  # Task 1


def sale_price(price: int, percent: int) -> int:
    """Return the price minus the discount, which is rounded down."""
    raise NotImplementedError  # Task 2


def parking_fee(minutes: int, has_permit: bool, lost_ticket: bool) -> int:
    """Return what the driver pays."""
    raise NotImplementedError  # Task 3


def interest(savings: int, percent: int) -> int:
    """Return this percentage of the savings, rounded down."""
    return savings // 100 * percent  # Task 4: mend this function.
