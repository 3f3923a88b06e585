# Kata 00c: bust or not?

total = int(input("Total? "))

if total > 21:
    print("Bust")
    print(f"Over by {total - 21}")
elif total == 21:
    print("Twenty-one")
else:
    print("Still in")
print("Thanks for playing")
