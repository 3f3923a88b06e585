# Kata 00a: show a card.

print("Ace of spades")
print("+---+")
print("| A |")
print("+---+")
print("Good luck!")
