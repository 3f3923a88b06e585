# Kata 00b: place a bet. The tasks are in tasks/00b_first_bet.md.

# Write your program below this line.
