"""Exact values for a finite shoe.

The order in which a hand's cards arrived changes none of the odds, so there are only about
3,000 hands for a player to hold and 600 for the dealer to draw to. `dealer` finds what standing
is worth, `player` fills in hitting and doubling from the high totals down, `splits` adds up the
hands of a split, and `shoe` answers questions from the tables.

Two ideas run through all four.

*The dealer's cards may be dealt last.* Every order of the shoe is equally likely, so it makes no
difference if the player draws first from a shoe that still holds the up card and the hole card.
A table has a column for each up card, and each entry is a value times the chance of that up card.

*The peek is a division.* A dealer's natural is counted as returning nothing. Dividing by the
chance of no natural then conditions everything on the peek, the player's own draws included.
"""
