"""`kata play` and `kata duel`: whole rounds of blackjack on a code folder's own engine.

Both come down to one call, kata 18's `play_round(settings, shoe, bets, moves)`, made in a worker
process. It takes plain data and gives plain data, so nothing of the learner's reaches this side.

`kata play --own-table` goes through kata 13's `Table` instead. That is `own_table` and
`own_session`, which need no processes.
"""
