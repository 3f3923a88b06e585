"""Playing a round again. Its rules, bets, shoe and moves decide everything else."""

from collections.abc import Iterable, Iterator

from reference_engine.errors import IllegalMoveError, RoundOverError
from reference_engine.moves import Move, parse_moves
from reference_engine.round import Step, apply, deal
from reference_engine.rules import Rules
from reference_engine.shoe import Shoe


def replay(
    rules: Rules, bets: Iterable[int], shoe: Shoe, moves: str | Iterable[Move | str]
) -> Step:
    """Deal, make the moves, and return the last state with all the events on the way to it.

    >>> shoe = Shoe.stacked("8 6 8 10 3 K 9 K")
    >>> state, events = replay(Rules(), [10], shoe, "split double stand")
    >>> [result.net for result in state.results]
    [20, 10]
    """
    steps = list(replay_steps(rules, bets, shoe, moves))
    last_state, _ = steps[-1]
    return last_state, tuple(event for _, events in steps for event in events)


def replay_steps(
    rules: Rules, bets: Iterable[int], shoe: Shoe, moves: str | Iterable[Move | str]
) -> Iterator[Step]:
    """Yield the state and events after the deal and after each move.

    An illegal move raises its usual error, which here also says which move it was.
    """
    state, events = deal(rules, bets, shoe)
    yield state, events
    for number, move in enumerate(parse_moves(moves) if isinstance(moves, str) else moves, 1):
        try:
            state, events = apply(state, move)
        except RoundOverError:
            message = f"Move {number}, {move}, is left over: the round has ended. Take it out."
            raise RoundOverError(message) from None
        except IllegalMoveError as error:
            advice = " ".join(getattr(error, "__notes__", []))
            raise type(error)(f"Move {number}: {error} {advice}".strip()) from None
        yield state, events
