"""Draws the book's pictures from the engine. Run `python docs/pictures/draw.py` after a change.

They are committed beside the walkthroughs that show them, and a test holds them to this file.
They have classes in place of colours, so that docs/styles/pictures.css can follow dark mode.
"""

import math
from collections.abc import Callable, Iterable, Iterator

from katas.files.locations import COURSE
from reference_engine import Outcome, Rules, deal_cards
from reference_engine.advice import Advisor, Chart, dealer_odds, player_edge, simulate
from reference_engine.advice.charts.as_svg import COLOURS
from reference_engine.advice.charts.chart import ROWS, Kind, Play
from reference_engine.advice.totals import CARD_WORTH
from reference_engine.advice.wording import describe_rules

INFINITE_DECK = Rules(decks=None)


def dealing_orders() -> str:
    panels = [
        _deal("A card at a time", "card_at_a_time"),
        _deal("A hand at a time", "hand_at_a_time"),
    ]
    caption = "The same six cards go to three players. Each is numbered by its place in the deck."
    return _figure(_panels(panels), caption)


def _deal(title: str, mode: str) -> str:
    hands = deal_cards(range(1, 7), players=3, cards_each=2, mode=mode).hands
    at = {
        card: (40 + 80 * player, 56 + 74 * row)
        for player, hand in enumerate(hands)
        for row, card in enumerate(hand)
    }
    shapes = [_text(120, 16, title, "strong")]
    shapes.append(_polyline((at[card] for card in sorted(at)), "line"))
    for card, (x, y) in at.items():
        shapes += [_box(x - 18, y - 25, 36, 50, "face"), _text(x, y + 6, str(card), "ink")]
    shapes += [_text(40 + 80 * i, 176, f"player {i + 1}", "quiet") for i in range(len(hands))]
    told = (f"player {i + 1} gets cards {a} and {b}" for i, (a, b) in enumerate(hands))
    return _svg(240, 184, f"{title}: {', '.join(told)}.", shapes)


def round_states() -> str:
    states = ["Bets are down", "A hand's turn", "The dealer's turn", "Settled"]
    steps = [["deal"], ["the last hand", "is finished"], ["draw to 17,", "then pay"]]
    shapes = []
    for row, state in enumerate(states):
        top = 4 + 92 * row
        shapes += [_box(104, top, 132, 38, "box"), _text(170, top + 24, state, "strong")]
    for row, step in enumerate(steps):
        top = 42 + 92 * row
        shapes.append(_arrow(f"M170 {top}v48", 170, top + 54, turn=90))
        shapes += _lines(178, top + 37 - 7 * len(step), step, "quiet start")
    shapes.append(_arrow("M236 105h24v20h-18", 236, 125, turn=180))
    shapes += _lines(266, 105, ["hit, or on", "to the next", "hand"], "quiet start")
    shapes.append(_arrow("M104 23h-30v276h24", 104, 299, turn=0))
    shapes += _lines(68, 150, ["deal: the", "dealer has", "blackjack"], "quiet end")
    label = (
        "From bets, the deal leads to a hand's turn, which repeats until the last hand is "
        "finished. Then comes the dealer's turn, and the round is settled. If the dealer has "
        "blackjack, the deal leads straight to settled."
    )
    caption = "A round's states. A hand is finished when it stands, doubles or reaches 21 or more."
    return _figure(_svg(340, 322, label, shapes), caption)


def strategy_chart() -> str:
    chart = Advisor(Rules()).chart
    plays = (play for play in Play if play in chart.cells.values())
    key = [f"<li>{_coloured('b', play)} {play.meaning}</li>" for play in plays]
    left = [_section(chart, Kind.HARD, "Hard totals"), _tag('ul class="key"', key)]
    right = [_section(chart, Kind.SOFT, "Soft totals"), _section(chart, Kind.PAIR, "Pairs")]
    caption = (
        "Your hand is the row, and the dealer's up card is the column. This is the engine's chart "
        f"for {describe_rules(Rules())}."
    )
    return _figure(_panels([_tag("div", left), _tag("div", right)]), caption)


def _section(chart: Chart, kind: Kind, title: str) -> str:
    ups = "".join(f'<th scope="col">{card}</th>' for card in CARD_WORTH.values())
    rows = [
        f'<tr><th scope="row">{row.label}</th>'
        + "".join(_coloured("td", chart.cells[row, up]) for up in CARD_WORTH)
        + "</tr>"
        for row in ROWS
        if row.kind is kind
    ]
    head = f"<caption>{title}</caption><thead><tr><td></td>{ups}</tr></thead>"
    return _tag('table class="chart"', [head, _tag("tbody", rows)])


def _coloured(tag: str, play: Play) -> str:
    return f'<{tag} style="background:{COLOURS[play.moves[0]]}">{play}</{tag}>'


def dealer_busts() -> str:
    shapes, told = [], []
    for column, card in enumerate(CARD_WORTH.values()):
        odds = dealer_odds(card, INFINITE_DECK)
        chance = odds[Outcome.BUST] / (1 - odds[Outcome.BLACKJACK])
        x, height = 20 + 38 * column, 380 * chance
        shapes.append(_box(x - 14, 186 - height, 28, height, "solid"))
        shapes += [_text(x, 180 - height, f"{chance:.0%}"), _text(x, 204, str(card), "strong")]
        told.append(f"{card}, {chance:.0%}")
    shapes.append(_text(191, 224, "the dealer's up card", "quiet"))
    label = f"The dealer's chance of going bust, by up card: {'; '.join(told)}."
    caption = (
        "How often the dealer goes bust, once the peek has found no blackjack. The deck is "
        "infinite, and the dealer stands on soft 17."
    )
    return _figure(_svg(382, 230, label, shapes), caption)


def error_narrowing() -> str:
    chart = Advisor(INFINITE_DECK).chart
    exact = player_edge(INFINITE_DECK, chart)
    # On the round engine, which a betting function calls for, each run with one seed is the start
    # of the next. So this is one long run seen as it goes.
    sizes = [round(10 ** (step / 4)) for step in range(8, 21)]
    runs = [simulate(chart, INFINITE_DECK, rounds=n, seed=1, betting=lambda _: 1) for n in sizes]
    reach = math.ceil(max(abs(run.mean) + 2 * run.stderr for run in runs) * 10) / 10

    def at(rounds: int, value: float) -> tuple[float, float]:
        return 46 + 104 * (math.log10(rounds) - 2), 112 - 100 * value / reach

    shapes = []
    for tenths in range(-round(reach * 10), round(reach * 10) + 1):
        left, right = at(sizes[0], tenths / 10), at(sizes[-1], tenths / 10)
        words = f"{tenths / 10:+.0%}" if tenths else "0"
        shapes += [_polyline([left, right], "grid"), _text(40, left[1] + 4, words, "quiet end")]
    shapes += [_text(at(size, 0)[0], 230, f"{size:,}", "quiet") for size in sizes[::4]]
    highs = [at(run.rounds, run.mean + 2 * run.stderr) for run in runs]
    lows = [at(run.rounds, run.mean - 2 * run.stderr) for run in reversed(runs)]
    shapes += [
        _polyline(highs + lows, "band"),
        _polyline([at(sizes[0], exact), at(sizes[-1], exact)], "dashed"),
        _polyline((at(run.rounds, run.mean) for run in runs), "line"),
        _text(202, 248, "rounds played", "quiet"),
    ]
    first, last = runs[0], runs[-1]
    label = (
        f"After {first.rounds} rounds the estimate is {first.mean:+.1%}, give or take "
        f"{2 * first.stderr:.1%}. After {last.rounds:,} it is {last.mean:+.1%}, give or take "
        f"{2 * last.stderr:.1%}."
    )
    caption = (
        "The chart's mean profit so far (solid line), give or take two standard errors (band), "
        f"closes on the exact {exact:+.2%} of a bet (dashed line). A hundred times the rounds "
        "makes the band a tenth as wide. The deck is infinite."
    )
    return _figure(_svg(388, 254, label, shapes), caption)


PICTURES: dict[str, Callable[[], str]] = {
    "08_dealing/dealing-orders.html": dealing_orders,
    "10_round_engine/round-states.html": round_states,
    "14_strategy_chart/strategy-chart.html": strategy_chart,
    "15_expected_value/dealer-busts.html": dealer_busts,
    "17_simulation/error-narrowing.html": error_narrowing,
}


def _figure(picture: str, caption: str) -> str:
    return _tag('figure class="picture"', [picture, f"<figcaption>{caption}</figcaption>"]) + "\n"


def _panels(panels: Iterable[str]) -> str:
    return _tag('div class="panels"', panels)


def _svg(width: int, height: int, label: str, shapes: Iterable[str]) -> str:
    return _tag(f'svg viewBox="0 0 {width} {height}" role="img" aria-label="{label}"', shapes)


def _tag(opening: str, children: Iterable[str]) -> str:
    return "\n".join([f"<{opening}>", *children, f"</{opening.split()[0]}>"])


def _text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" class="{style}">{words}</text>'


def _lines(x: float, y: float, lines: list[str], style: str) -> Iterator[str]:
    return (_text(x, y + 14 * row, line, style) for row, line in enumerate(lines))


def _box(x: float, y: float, width: float, height: float, style: str) -> str:
    size = f'width="{width:.0f}" height="{height:.1f}"'
    return f'<rect x="{x:.0f}" y="{y:.1f}" {size} rx="4" class="{style}"/>'


def _polyline(points: Iterable[tuple[float, float]], style: str) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" class="{style}"/>'


def _arrow(path: str, x: int, y: int, turn: int) -> str:
    """A line along `path`, with a head at x, y that is turned by this many degrees."""
    head = f'<path d="M0 0l-8 -4v8z" transform="translate({x} {y}) rotate({turn})" class="quiet"/>'
    return f'<path d="{path}" class="arrow"/>{head}'


if __name__ == "__main__":
    for name, draw in PICTURES.items():
        (COURSE / name).write_text(draw(), "utf-8", newline="\n")
