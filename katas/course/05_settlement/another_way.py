from hand_values import hand_value, is_blackjack, is_bust

# What each outcome wins, in halves of the bet.
HALVES = {"blackjack": 3, "win": 2, "dealer_bust": 2, "push": 0}


def strength(cards: list[str]) -> int:
    if is_bust(cards):
        return 0
    if is_blackjack(cards):
        return 22
    total, _ = hand_value(cards)
    return total


def outcome(player: list[str], dealer: list[str]) -> str:
    if is_bust(player):
        return "bust"
    if strength(player) < strength(dealer):
        return "lose"
    if strength(player) == strength(dealer):
        return "push"
    if is_blackjack(player):
        return "blackjack"
    if is_bust(dealer):
        return "dealer_bust"
    return "win"


def payout(outcome: str, bet: int, rake_percent: int = 0) -> int:
    if outcome not in HALVES:
        return 0
    winnings = bet * HALVES[outcome] // 2
    return bet + winnings - winnings * rake_percent // 100
