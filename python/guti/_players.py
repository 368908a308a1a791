"""The computer's players, and its analysis."""

import copy
import json
import random
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from guti import _native
from guti._arguments import of_kind, whole, whole_or_none
from guti._batch import Batch
from guti._game import Game, State, natives
from guti.types import Analysis

Choice: TypeAlias = str | SupportsIndex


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
        chosen = self._choose([of_kind("state", state, State)])[0]
        if chosen is None:
            raise ValueError("the game is over, so there is no move to choose.")
        return chosen[0]

    def actions(self, states: Batch | Iterable[State]) -> NDArray[np.int64]:
        """Its action in each game of a batch, or each state, found on every core; -1 where it is over."""
        if isinstance(states, Batch) and self._native.is_random():
            return states._games.draw(self._random.getrandbits(64), 0, None)
        if isinstance(states, State):
            raise TypeError("`states` must be a batch or a list of states, not one State.")
        chosen = self._choose(states.states() if isinstance(states, Batch) else list(states))
        return np.array([each[1] if each else -1 for each in chosen], np.int64)

    def _choose(self, states: list[State]) -> list[tuple[str, int] | None]:
        games = [(native, self._random.getrandbits(64)) for native in natives(states)]
        if not (states and self._native.is_perfect()):
            return self._native.choose(games, None)
        if any(state.game != states[0].game for state in states):
            raise ValueError("the perfect agent plays from one table. Give states of one game at a time.")
        return self._native.choose(games, _sound_table(states[0].game))

    def __reduce__(self) -> tuple[Any, ...]:
        return Agent, (self._name,), {"_random": self._random}

    def __copy__(self) -> "Agent":
        return copy.deepcopy(self)

    def __str__(self) -> str:
        """Its name, by which a study knows it too."""
        return self._name

    def __repr__(self) -> str:
        return f"guti.Agent({self._name!r})"


class Batched:
    """An agent that chooses for many states at once. `batched` makes one."""

    def __init__(self, choose: Callable[[list[State]], Iterable[Choice]]) -> None:
        self.choose, self.__name__ = choose, name_of(choose)

    def __call__(self, state: State) -> Choice:
        return next(iter(self.choose([state])))


def batched(choose: Callable[[list[State]], Iterable[Choice]]) -> Batched:
    """Marks a function that takes a list of states, and gives a move or an action for each.

    A match, a study or an environment then calls it once for all the games that await it.
    """
    if not callable(choose):
        raise TypeError(f"`choose` must be a function, not {type(choose).__name__}.")
    return Batched(choose)


Player: TypeAlias = str | int | Callable[[State], Choice]


def name_of(player: object) -> str:
    return str(player) if isinstance(player, Agent) else getattr(player, "__name__", type(player).__name__)


def as_player(name: str, player: Player, seed: int) -> Callable[[State], Choice]:
    """The seed is for an agent that is given by its name."""
    if isinstance(player, type):
        raise TypeError(f"`{name}` is a class. Make one first, as in {player.__name__}(...).")
    if callable(player):
        return player
    if isinstance(player, bool) or not isinstance(player, str | SupportsIndex):
        raise TypeError(f"`{name}` must be an agent, its name or a function, not {type(player).__name__}.")
    return Agent(player, seed)


def _choices(player: Callable[[State], Choice], states: list[State]) -> Sequence[Choice]:
    # A subclass may choose in its own way.
    if type(player) is Agent:
        return [chosen[0] for chosen in player._choose(states) if chosen]
    if not isinstance(player, Batched):
        return [player(state) for state in states]
    chosen: Any = player.choose(list(states))
    # An array or a tensor is turned into numbers at once, and not one by one.
    chosen = chosen.tolist() if hasattr(chosen, "tolist") else chosen
    choices = list(chosen) if isinstance(chosen, Iterable) and not isinstance(chosen, str) else [chosen]
    if len(choices) != len(states):
        raise ValueError(
            f"the agent {name_of(player)} gave {len(choices)} choices for {len(states)} states. "
            "Give one for each."
        )
    return choices


def moved(player: Callable[[State], Choice], states: list[State]) -> list[State]:
    """Each of these unfinished games after one whole move. A player of actions is asked for each hop."""
    after, waiting = list(states), list(range(len(states)))
    while waiting:
        for index, choice in zip(waiting, _choices(player, [after[index] for index in waiting]), strict=True):
            try:
                after[index] = after[index].play(choice)
            except (TypeError, ValueError) as error:
                where = f"the agent {name_of(player)} chose {choice!r} in {after[index].position}"
                raise type(error)(f"{where}: {error}") from None
        waiting = [index for index in waiting if after[index].hops]
    return after


def analyse(
    state: State, *, nodes: int | None = None, time_ms: int | None = None, seed: int = 0, threads: int = 1
) -> Analysis:
    """The value of every move, as `guti analyse --json` gives it: from the game's table, or else by search.

    Without a limit it searches for a second. Unlike time, `nodes` gives the same answer on every machine,
    if there is one thread.
    """
    table = _sound_table(of_kind("state", state, State).game)
    nodes, time_ms = whole_or_none("nodes", nodes), whole_or_none("time_ms", time_ms, most=86_400_000)
    if nodes is None and time_ms is None:
        time_ms = 1000
    analysis: Analysis = json.loads(
        _native.analyse(
            state._native, nodes, time_ms, whole("seed", seed), whole("threads", threads, 1, 1024), table
        )
    )
    return analysis
