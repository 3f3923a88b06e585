"""A blackjack library: state and move in, new state and events out.

>>> state, events = deal(Rules(), bets=[10], shoe=Shoe.stacked("10 9 6 7 5 K"))
>>> state, events = apply(state, Move.HIT)
>>> state.net
10

The promised interface is the names in `__all__`, the events in `events` and the errors in `errors`,
as far as the manual's "Engine reference" describes them.
"""

from reference_engine.cards import Card, Rank, Suit, parse_card, parse_hand
from reference_engine.chips import Bank, ChipStore, Ledger
from reference_engine.dealer import dealer_hits
from reference_engine.dealing import deal_cards
from reference_engine.errors import BlackjackError
from reference_engine.hands import hand_value, is_bust, is_natural
from reference_engine.moves import Move, Question
from reference_engine.records import History
from reference_engine.replays import replay
from reference_engine.round import apply, deal
from reference_engine.rule_files import load_rules
from reference_engine.rules import Rules
from reference_engine.saves import round_from_json, round_to_json
from reference_engine.seats import Hand, HandResult, InsuranceResult
from reference_engine.settlement import Outcome
from reference_engine.shoe import Shoe
from reference_engine.state import Round, View
from reference_engine.table import Table
from reference_engine.table_saves import table_from_json, table_to_json

__all__ = [
    "Bank",
    "BlackjackError",
    "Card",
    "ChipStore",
    "Hand",
    "HandResult",
    "History",
    "InsuranceResult",
    "Ledger",
    "Move",
    "Outcome",
    "Question",
    "Rank",
    "Round",
    "Rules",
    "Shoe",
    "Suit",
    "Table",
    "View",
    "apply",
    "deal",
    "deal_cards",
    "dealer_hits",
    "hand_value",
    "is_bust",
    "is_natural",
    "load_rules",
    "parse_card",
    "parse_hand",
    "replay",
    "round_from_json",
    "round_to_json",
    "table_from_json",
    "table_to_json",
]
