# Kata 00b: place a bet.

chips = 100
bet = int(input("Your bet? "))

print(f"You bet {bet} chips.")
print(f"A win pays back {bet * 2} chips.")
print(f"A loss leaves you {chips - bet} chips.")
