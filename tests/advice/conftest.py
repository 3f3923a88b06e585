from tests.engine.conftest import blackjack, refusal

__all__ = ["blackjack", "refusal"]
