"""`kata play`, `kata duel` and the site's table: blackjack on a code folder's own engine.

`composition` says whose code runs, and `engine_runner` runs it. Each request gives an `Answer` of
plain data, so in a terminal it can come from a worker process (`engine`), and in a page directly.

A duel asks for whole rounds: kata 18's `play_round(settings, shoe, bets, moves)`. A game draws the
scenes of a `LearnersTable`. They come from `house`, which asks for whole rounds too, or with
`--own-table` from `own_table`, which is kata 13's `Table`.
"""
