"""A table's rules in one line of words, to head a chart or a result."""

from reference_engine.rules import DoubleOn, Rules, SplitBy, Surrender
from reference_engine.settings import write_ratio, write_share


def describe_rules(rules: Rules) -> str:
    """Name the rules that every table posts, and any others that are unusual.

    >>> describe_rules(Rules.preset("heads-up"))
    '6 decks, H17, 3:2, no split, no surrender, 5% rake'
    """
    decks = {None: "infinite deck", 1: "1 deck"}.get(rules.decks, f"{rules.decks} decks")
    splits, surrenders = rules.max_hands > 1, rules.surrender is not Surrender.NONE
    phrases = {
        decks: True,
        "H17" if rules.hits_soft_17 else "S17": True,
        write_ratio(rules.blackjack_pays): True,
        f"double on {rules.double_on}": rules.double_on is not DoubleOn.ANY,
        f"split to {rules.max_hands} hands" if splits else "no split": True,
        "same rank only": splits and rules.split_by is SplitBy.RANK,
        "double after split" if rules.double_after_split else "no double after split": splits,
        "resplit aces": splits and rules.resplit_aces,
        "hit split aces": splits and rules.hit_split_aces,
        f"{rules.surrender if surrenders else 'no'} surrender": True,
        "surrender after split": splits and surrenders and rules.surrender_after_split,
        "no peek": not rules.peek,
        "no insurance": not rules.insurance,
        "even money": rules.insurance and rules.even_money,
        f"{write_share(rules.rake)} rake": rules.rake > 0,
    }
    return ", ".join(phrase for phrase, applies in phrases.items() if applies)
