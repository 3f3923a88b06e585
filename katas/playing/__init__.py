"""`kata play` and `kata duel`: whole rounds of blackjack on a code folder's own engine.

Both come down to one call, kata 18's `play_round(settings, shoe, bets, moves)`, made in a worker
process. It takes plain data and gives plain data, so nothing of the learner's reaches this side.
"""
