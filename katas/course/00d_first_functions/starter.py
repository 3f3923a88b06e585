# Kata 00d: functions of your own. The tasks are in tasks/00d_first_functions.md.


def win_pays(bet):
    raise NotImplementedError  # Task 1: replace this line with your code.


# Task 2: write card_name here.


# Task 3: write describe here.


# Task 4: mend this function.
def chips_left(chips, bet):
    print(chips - bet)
