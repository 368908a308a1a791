"""Observations of any states, for a search that keeps its own tree."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from guti import _native
from guti._arguments import flag, of_kind
from guti._game import Game, State, natives


class Encoded(NamedTuple):
    """N states, as a batch would show them."""

    observation: NDArray[np.float32]
    """(N, features), each seen by the side to move."""
    action_mask: NDArray[np.bool_]
    """(N, actions). A game that is over has none."""
    to_move: NDArray[np.int8]
    """(N,), as an index into `game.sides`."""
    terminated: NDArray[np.bool_]
    """(N,): the game is over."""
    value: NDArray[np.float32]
    """(N,): 1 if the side to move has won, -1 if it has lost, and otherwise 0."""


def encode(states: Iterable[State], *, repetition_columns: bool = True, game: Game | None = None) -> Encoded:
    """States of one game, each with its history, in one call. `game` is needed only if there may be none."""
    states = list(states) if isinstance(states, Iterable) and not isinstance(states, str) else states
    given, repetition = natives(states), flag("repetition_columns", repetition_columns)
    if game is None and not given:
        raise ValueError("there are no states, so the arrays have no shape. Give `game` too.")
    native = (next(iter(states))._game if game is None else of_kind("game", game, Game))._native
    (features, actions), size = native.widths(repetition), len(given)
    observation, mask = np.empty((size, features), np.float32), np.zeros((size, actions), np.bool_)
    to_move, value = np.empty(size, np.int8), np.empty(size, np.float32)
    _native.encode(native, given, repetition, (observation.reshape(-1), mask.reshape(-1), to_move), value)
    goes_on = np.isnan(value)
    value[goes_on] = 0
    return Encoded(observation, mask, to_move, ~goes_on, value)
