# Kata 00c: bust or not? The tasks are in tasks/00c_bust_or_not.md.

total = int(input("Total? "))

# Write the rest of the program below this line.
