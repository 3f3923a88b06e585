# Kata 00a: show a card. The tasks are in tasks/00a_first_card.md.

# Tasks 1 and 2: write your lines below this one.


# Task 3: the next line has a mistake in it.
# Print("Good luck!")
