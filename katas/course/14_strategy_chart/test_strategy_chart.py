"""The rules of kata 14. A row's ten codes are for the up cards 2, 3, 4, 5, 6, 7, 8, 9, 10, ace."""

from functools import cache
from itertools import combinations, combinations_with_replacement

from katas.suite import Raises, function, rule, script
from katas.suite.hands import CARDS, real
from katas.suite.sampling import chance
from reference_engine import Move, Rules
from reference_engine.advice import Situation, load_chart
from reference_engine.advice.charts.chart import Play

read_row = function("read_row")
first_last_and_size = script("""
    from strategy_chart import read_row
    row = read_row($line)
    min(row), max(row), len(row)
""")
codes_of = script("""
    from strategy_chart import read_row
    row = read_row($line)
    [row[key] for key in sorted(row) if key[1] == $number]
""")

size_of_chart = script("""
    from strategy_chart import load_chart
    len(load_chart($text))
""")
cells_of_chart = script("""
    from strategy_chart import load_chart
    chart = load_chart($text)
    [chart.get(cell) for cell in $cells]
""")
two_charts = script("""
    from strategy_chart import load_chart
    text = $text
    first, second = load_chart(text), load_chart(text.replace("H", "D"))
    first.get(("hard", 4, 2)), second.get(("hard", 4, 2))
""")

move = script("""
    from strategy_chart import BASIC_STRATEGY, choose, load_chart
    choose(load_chart(BASIC_STRATEGY), $cards, $up, $legal)
""")
move_by_another_chart = script("""
    from strategy_chart import BASIC_STRATEGY, choose, load_chart
    chart = load_chart(BASIC_STRATEGY) | $cells
    choose(chart, $cards, $up, $legal)
""")
moves_by_up_card = script("""
    from strategy_chart import BASIC_STRATEGY, choose, load_chart
    chart = load_chart(BASIC_STRATEGY)
    ups = "two three four five six seven eight nine ten ace".split()
    [choose(chart, $cards, up, $legal) for up in ups]
""")
chart_is_unchanged = script("""
    from strategy_chart import BASIC_STRATEGY, choose, load_chart
    chart = load_chart(BASIC_STRATEGY)
    choose(chart, $cards, "six", $legal)
    chart == load_chart(BASIC_STRATEGY)
""")
one_pair_and_another = script("""
    from strategy_chart import BASIC_STRATEGY, choose, load_chart
    chart, legal = load_chart(BASIC_STRATEGY), ("hit", "stand", "double", "split")
    first = choose(chart, ["five", "five"], "six", legal)
    first, choose(chart, ["ten", "ten"], "six", legal)
""")

REFUSED = Raises("ChartError")
HITS, STANDS, SPLITS = "H H H H H H H H H H", "S S S S S S S S S S", "P P P P P P P P P P"
HARD, SOFT, PAIRS = f"hard 4-21 {HITS}", f"soft 12-21 {STANDS}", f"pair 2-11 {SPLITS}"
CHART = f"{HARD}\n{SOFT}\n{PAIRS}"

PLAIN = ("hit", "stand")
FRESH = ("hit", "stand", "double", "surrender")
EVERY_MOVE = ("hit", "stand", "double", "split", "surrender")


@rule(task=1, points=2)
def test_a_row_has_a_cell_for_each_up_card_from_2_to_11():
    assert first_last_and_size(f"hard 8 {HITS}") == (("hard", 8, 2), ("hard", 8, 11), 10)
    assert first_last_and_size(f"soft 19 {STANDS}") == (("soft", 19, 2), ("soft", 19, 11), 10)
    assert codes_of("soft 18 S Ds D D D S S H R Rs", 18) == (
        ["S", "Ds", "D", "D", "D", "S", "S", "H", "R", "Rs"]
    )
    assert codes_of("pair 8 - P P P P P P P P Rp", 8) == ["-", *["P"] * 8, "Rp"]


@rule(task=1)
def test_any_white_space_may_stand_between_the_words():
    expected = (("hard", 8, 2), ("hard", 8, 11), 10)
    assert first_last_and_size(f"hard 8    {HITS}") == expected
    assert first_last_and_size(f"  hard\t8\t{HITS} ") == expected


@rule(task=1, points=2)
def test_a_span_stands_for_every_number_in_it():
    assert first_last_and_size(f"hard 13-14 {HITS}") == (("hard", 13, 2), ("hard", 14, 11), 20)
    assert first_last_and_size(f"hard 4-8 {HITS}") == (("hard", 4, 2), ("hard", 8, 11), 50)
    assert first_last_and_size(f"hard 9-10 {HITS}") == (("hard", 9, 2), ("hard", 10, 11), 20)
    assert first_last_and_size(f"hard 13-13 {HITS}") == (("hard", 13, 2), ("hard", 13, 11), 10)
    assert first_last_and_size(f"hard 08-10 {HITS}") == (("hard", 8, 2), ("hard", 10, 11), 30)
    assert read_row.agrees_with(good_rows())


@rule(task=2)
def test_a_row_is_twelve_words_that_start_with_a_kind():
    assert read_row("hard 8 H H H H H H H H H") == REFUSED
    assert read_row("hard 8 H H H H H H H H H H H") == REFUSED
    assert read_row("hard") == REFUSED
    assert read_row("") == REFUSED
    for kind in ["firm", "Hard", "har", "hardy"]:
        assert read_row(f"{kind} 13 {HITS}") == REFUSED


@rule(task=2)
def test_the_second_word_is_a_number_or_a_span_that_goes_up():
    for span in ["x", "8.0", "16-13", "14-13", "10-9", "8-", "-8", "8-x", "4-6-8", "+8", "1_0"]:
        assert read_row(f"hard {span} {HITS}") == REFUSED
    assert read_row(f"hard 8-0 {HITS}") == REFUSED
    assert read_row(f"hard 4-+8 {HITS}") == REFUSED
    assert read_row(f"pair A {SPLITS}") == REFUSED
    assert read_row(f"pair ² {SPLITS}") == REFUSED
    assert read_row(f"hard 4-1² {HITS}") == REFUSED


@rule(task=2)
def test_every_number_is_one_that_its_kind_of_row_can_have():
    for start in ["hard 3", "hard 22", "soft 11", "soft 22", "hard 3-8", "hard 17-22", "soft 4-13"]:
        assert read_row(f"{start} {HITS}") == REFUSED
    for start in ["pair 1", "pair 12", "pair 16", "pair 1-3", "pair 10-12"]:
        assert read_row(f"{start} {SPLITS}") == REFUSED


@rule(task=2)
def test_every_code_is_one_that_its_kind_of_row_can_have():
    assert read_row("hard 16 X S S S S H H H H H") == REFUSED
    assert read_row("hard 16 S S S S S H H H H P") == REFUSED
    assert read_row("pair 8 P P P P P P P P P H") == REFUSED
    assert read_row.agrees_with(rows_with_one_bad_code())


@rule(task=3, points=2)
def test_a_chart_holds_the_cells_of_all_its_rows_in_any_order():
    assert two_charts(CHART) == ("H", "D")
    assert size_of_chart(CHART) == 380
    corners = [("hard", 4, 2), ("soft", 21, 11), ("pair", 11, 11)]
    assert cells_of_chart(CHART, corners) == ["H", "S", "P"]
    assert cells_of_chart(f"{PAIRS}\n{SOFT}\n{HARD}", corners) == ["H", "S", "P"]


@rule(task=3)
def test_blank_lines_and_comments_are_skipped():
    for skipped in ["", " \t ", "# my chart", "#", "   # my chart", "\t# my chart", f"#{HARD}"]:
        assert size_of_chart(f"{HARD}\n{skipped}\n{SOFT}\n{PAIRS}") == 380
    assert size_of_chart(f"\n  {HARD}\n{SOFT}\n{PAIRS}\n") == 380


@rule(task=3)
def test_a_row_that_makes_no_sense_spoils_the_whole_chart():
    assert size_of_chart(f"{CHART}\nnonsense") == REFUSED
    assert size_of_chart(f"hard 22 {HITS}\n{CHART}") == REFUSED
    assert size_of_chart(f"{CHART}\nhard 8 H # not finished") == REFUSED
    assert size_of_chart(f"{CHART} # always split") == REFUSED


@rule(task=3)
def test_no_cell_is_given_twice():
    assert size_of_chart(f"{CHART}\nhard 16 {STANDS}") == REFUSED
    assert size_of_chart(f"{CHART}\nhard 16 {HITS}") == REFUSED
    assert size_of_chart(f"{CHART}\n{PAIRS}") == REFUSED
    assert size_of_chart(f"hard 16 {STANDS}\n{CHART}") == REFUSED


@rule(task=3)
def test_no_row_is_missing():
    assert size_of_chart(f"{HARD}\n{SOFT}") == REFUSED
    assert size_of_chart("") == REFUSED
    assert size_of_chart.agrees_with(charts_with_one_row_missing())


@rule(task=4, points=2)
def test_a_hand_is_looked_up_by_its_total_and_the_up_card():
    assert move(["ten", "two"], "three", PLAIN) == "hit"
    assert move(["ten", "two"], "four", PLAIN) == "stand"
    assert move(["king", "three"], "ace", PLAIN) == "hit"
    assert move(["two", "four", "seven"], "six", PLAIN) == "stand"
    assert move(["six", "five"], "queen", FRESH) == "double"
    assert move(["jack", "six"], "king", FRESH) == "surrender"
    assert move(["two", "four", "five"], "six", FRESH) == "double"
    assert move_by_another_chart({("soft", 21, 6): "H"}, ["ace", "ten"], "six", PLAIN) == "hit"
    assert chart_is_unchanged(["ten", "two"], PLAIN) == True


@rule(task=4)
def test_only_a_soft_hand_is_looked_up_in_the_soft_rows():
    assert move(["ace", "six"], "seven", PLAIN) == "hit"
    assert move(["ace", "seven"], "nine", PLAIN) == "hit"
    assert move(["ace", "six", "king"], "seven", PLAIN) == "stand"
    assert move(["two", "ace", "ace"], "two", PLAIN) == "hit"


@rule(task=4, points=2)
def test_a_move_that_is_not_legal_gives_way_to_the_next_choice():
    assert move(["two", "four", "five"], "six", PLAIN) == "hit"
    assert move(["ace", "two", "five"], "four", PLAIN) == "stand"
    assert move(["ten", "six"], "ten", PLAIN) == "hit"
    assert move(["six", "five"], "six", PLAIN) == "hit"
    assert move(["ace", "five"], "six", ("stand",)) == "stand"
    assert move(["ten", "two"], "two", ("double", "stand")) == "stand"
    assert move_by_another_chart.agrees_with(every_code_for_a_total())


@rule(task=4, points=2)
def test_the_supplied_chart_plays_totals_as_the_reference_engine_does():
    assert moves_by_up_card.agrees_with(basic_strategy(HANDS, FRESH))


@rule(task=5, points=2)
def test_a_pair_that_may_be_split_is_looked_up_in_the_pair_rows_first():
    assert one_pair_and_another() == ("double", "stand")
    assert move(["eight", "eight"], "six", EVERY_MOVE) == "split"
    assert move(["eight", "eight"], "ten", EVERY_MOVE) == "split"
    assert move(["ace", "ace"], "ten", ("stand", "split")) == "split"
    assert move(["four", "four"], "two", EVERY_MOVE) == "hit"
    assert move_by_another_chart({("pair", 10, 6): "P"}, ["king", "ten"], "six", EVERY_MOVE) == (
        "split"
    )
    assert chart_is_unchanged(["five", "five"], EVERY_MOVE) == True
    assert moves_by_up_card.agrees_with(basic_strategy(TWINS, EVERY_MOVE))


@rule(task=5)
def test_a_pair_that_may_not_be_split_is_only_a_total():
    assert move(["eight", "eight"], "six", PLAIN) == "stand"
    assert move(["ace", "ace"], "six", PLAIN) == "hit"
    cells = {("pair", 9, 6): "Rp"}
    assert move_by_another_chart(cells, ["nine", "nine"], "six", FRESH) == "stand"
    assert moves_by_up_card.agrees_with(basic_strategy(TWINS[::2], FRESH))


@rule(task=5)
def test_a_pair_has_a_second_choice_too():
    cells, nines = {("pair", 9, 6): "Rp"}, ["nine", "nine"]
    assert move_by_another_chart(cells, nines, "six", EVERY_MOVE) == "surrender"
    assert move_by_another_chart(cells, nines, "six", ("hit", "stand", "split")) == "split"


@rule(task=5)
def test_every_question_is_declined():
    assert move(["ten", "nine"], "ace", ("insure", "decline")) == "decline"
    assert move(["eight", "eight"], "ace", ("decline",)) == "decline"
    assert move(["ten", "six"], "ten", ("surrender", "decline")) == "decline"


# The tables that the rules above sweep.

NUMBERS = {"hard": range(4, 22), "soft": range(12, 22), "pair": range(2, 12)}
FOR_TOTALS, FOR_PAIRS = ["H", "S", "D", "Ds", "R", "Rs"], ["P", "Rp", "-"]
CODES = {"hard": FOR_TOTALS, "soft": FOR_TOTALS, "pair": FOR_PAIRS}

UPS = [*CARDS[:9], "ace"]
TWINS = [[card, card] for card in CARDS]
HANDS = [  # Every hard total and every soft one.
    *(["two", card] for card in CARDS[:8]),
    *(["jack", card] for card in CARDS[:9]),
    ["seven", "seven", "seven"],
    *(["ace", card] for card in ["ace", *CARDS[:8]]),
    ["four", "ace", "six"],
]


@cache
def good_rows():
    luck, table = chance(14), []
    for kind, numbers in NUMBERS.items():
        for low, high in combinations_with_replacement(numbers, 2):
            if high - low < 2 or (low, high) == (numbers[0], numbers[-1]):
                codes = dict(zip(range(2, 12), luck.choices(CODES[kind], k=10), strict=True))
                line = f"{kind} {low if low == high else f'{low}-{high}'} "
                cells = {(kind, n, up): codes[up] for n in range(low, high + 1) for up in codes}
                table.append(((line + " ".join(codes.values()),), cells))
    return sorted(table, key=lambda row: len(row[1]))


@cache
def rows_with_one_bad_code():
    table = []
    for kind, number in [("hard", 16), ("soft", 16), ("pair", 8)]:
        wrong = [c for c in [*FOR_TOTALS, *FOR_PAIRS, "h", "DS", "p", "HS"] if c not in CODES[kind]]
        for column in range(10):
            for code in wrong:
                codes = [code if place == column else CODES[kind][0] for place in range(10)]
                table.append(((f"{kind} {number} {' '.join(codes)}",), REFUSED))
    return table


@cache
def charts_with_one_row_missing():
    table, whole = [], {"hard": HARD, "soft": SOFT, "pair": PAIRS}
    for kind, numbers in NUMBERS.items():
        codes = SPLITS if kind == "pair" else HITS
        for missing in numbers:
            spans = [(numbers[0], missing - 1), (missing + 1, numbers[-1])]
            rows = "\n".join(f"{kind} {low}-{high} {codes}" for low, high in spans if low <= high)
            table.append(((CHART.replace(whole[kind], rows),), REFUSED))
    return table


@cache
def every_code_for_a_total():
    table = []
    for code in FOR_TOTALS:
        wishes = [wish.value for wish in Play("Rh" if code == "R" else code).moves]
        for size in range(4):
            for others in combinations(["hit", "double", "surrender"], size):
                legal = tuple(move for move in FRESH if move == "stand" or move in others)
                expected = min({*wishes, "stand"} & set(legal), key=[*wishes, "stand"].index)
                table.append((({("hard", 13, 6): code}, ["nine", "four"], "six", legal), expected))
    return table


def basic_strategy(hands, legal):
    return [((hand, legal), list(reference_moves(tuple(hand), legal))) for hand in hands]


@cache
def reference_moves(hand, legal):
    moves, cards = [Move(move) for move in legal], tuple(real(hand))
    situations = [Situation(cards=cards, up=up) for up in real(UPS)]
    return [reference_chart().choose(each, moves, RULES).value for each in situations]


RULES = Rules()


@cache
def reference_chart():
    return load_chart("s17")
