# Kata 00d: functions of your own.


def win_pays(bet):
    return bet * 2


def card_name(rank, suit):
    return f"{rank} of {suit}"


def describe(total):
    if total > 21:
        return "Bust"
    if total == 21:
        return "Twenty-one"
    return "Still in"


def chips_left(chips, bet):
    return chips - bet
