"""The computer's players, and its analysis."""

import copy
import json
import random
import warnings
from typing import Any

from guti import _native
from guti._arguments import of_kind, whole, whole_or_none
from guti._game import Game, State


def _sound_table(game: Game) -> _native.Table | None:
    """Without a table everything still works, by search."""
    try:
        table, warning = game._open_table()
    except OSError as error:
        table, warning = None, str(error)
    if warning:
        warnings.warn(warning, stacklevel=3)
    return table._native if table else None


class Agent:
    """A computer player: `"random"`, a level from 1 to 5, `"mcts"` or `"perfect"`. Call it with a state.

    A budget of positions for each move may follow a colon, as in `"mcts:2000"`. `"perfect"` plays from the
    game's table where that reaches, and elsewhere as level 5. A seed gives the same moves on any machine.
    """

    def __init__(self, name: str | int, seed: int = 0) -> None:
        self._name, self._random = str(name), random.Random(whole("seed", seed))
        self._native = _native.Agent(self._name)

    def __call__(self, state: State) -> str:
        """The move that it chooses."""
        game = of_kind("state", state, State).game
        table = _sound_table(game) if self._native.is_perfect() else None
        move = self._native.choose(state._native, self._random.getrandbits(64), table)
        if move is None:
            raise ValueError("the game is over, so there is no move to choose.")
        return move

    def __reduce__(self) -> tuple[Any, ...]:
        return Agent, (self._name,), {"_random": self._random}

    def __copy__(self) -> "Agent":
        return copy.deepcopy(self)

    def __str__(self) -> str:
        """Its name, by which a study knows it too."""
        return self._name

    def __repr__(self) -> str:
        return f"guti.Agent({self._name!r})"


def analyse(
    state: State, *, nodes: int | None = None, time_ms: int | None = None, seed: int = 0, threads: int = 1
) -> dict[str, Any]:
    """The value of every move, as `guti analyse --json` gives it: from the game's table, or else by search.

    Without a limit it searches for a second. Unlike time, `nodes` gives the same answer on every machine,
    if there is one thread.
    """
    table = _sound_table(of_kind("state", state, State).game)
    nodes, time_ms = whole_or_none("nodes", nodes), whole_or_none("time_ms", time_ms, most=86_400_000)
    if nodes is None and time_ms is None:
        time_ms = 1000
    analysis: dict[str, Any] = json.loads(
        _native.analyse(
            state._native, nodes, time_ms, whole("seed", seed), whole("threads", threads, 1, 1024), table
        )
    )
    return analysis
