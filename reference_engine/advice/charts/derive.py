"""Making the chart for a table, from the exact values of its hands."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from reference_engine.advice.charts.chart import ROWS, Chart, Kind, Play, Row, rows_for
from reference_engine.advice.charts.storage import bundled_chart
from reference_engine.advice.edge import calculator_for, deals
from reference_engine.advice.totals import CARD_VALUES
from reference_engine.advice.wording import describe_rules
from reference_engine.moves import Move
from reference_engine.rules import Rules, Surrender

Scores = Mapping[Move, float]


def chart_for(rules: Rules) -> Chart:
    """A bundled chart if one suits this table, and otherwise a chart derived for it."""
    many_decks = rules.decks is None or rules.decks >= 4
    # The bundled charts have fallbacks for every other rule that matters.
    if many_decks and rules.peek and rules.surrender is not Surrender.EARLY and not rules.rake:
        return bundled_chart("h17" if rules.hits_soft_17 else "s17")
    return derive_chart(rules)


@lru_cache(maxsize=16)
def derive_chart(rules: Rules) -> Chart:
    """Give each cell the moves that are best on average over the two-card hands that it covers.

    >>> from reference_engine.advice import Situation
    >>> derive_chart(Rules(decks="inf", peek=False)).lookup(Situation.of("6 5", up="10"))
    Move.HIT
    """
    scores = _scores(rules)
    without_das = _scores(rules.change(double_after_split=False))
    cells = {}
    for row in ROWS:
        for up in CARD_VALUES:
            # No two cards make hard 21.
            play = _best_play(scores[row, up]) if (row, up) in scores else Play.STAND
            if play is Play.SPLIT and _best_play(without_das[row, up]) is not Play.SPLIT:
                play = Play.SPLIT_IF_DAS
            cells[row, up] = play
    return Chart("Basic strategy", cells, rules, describe_rules(rules))


def _scores(rules: Rules) -> dict[tuple[Row, int], Scores]:
    """For each cell, every move's value summed over its deals, each weighted by its chance."""
    calculator = calculator_for(rules, every_hand=True)
    scores: dict[tuple[Row, int], dict[Move, float]] = defaultdict(lambda: defaultdict(float))
    for deal, chance in deals(rules):
        row = rows_for(deal)[0]
        if row.kind is Kind.PAIR and deal.cards[0] != deal.cards[1]:
            continue  # A king and a queen, where they are not a pair.
        for move, value in calculator.values(deal).moves.items():
            scores[row, deal.up.value][move] += chance * value
    # Only a pair makes hard 4, hard 20 or soft 12.
    for (row, up), moves in list(scores.items()):
        if (row.as_total, up) not in scores:
            scores[row.as_total, up] = {m: v for m, v in moves.items() if m is not Move.SPLIT}
    return dict(scores)


def _best_play(scores: Scores) -> Play:
    """The best moves in order, as far as the first that needs no fallback."""
    moves: list[Move] = []
    for move in sorted(scores, key=scores.__getitem__, reverse=True):
        if Move.DOUBLE in moves and move not in (Move.HIT, Move.STAND):
            continue  # No code falls back from a double to anything else.
        moves.append(move)
        if move in (Move.HIT, Move.STAND, Move.SPLIT):
            break
    return Play.of(*moves)
