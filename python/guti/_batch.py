"""Thousands of games, stepped in one call."""

import copy
import functools
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from guti import _native
from guti._arguments import MOST_32, flag, whole, wholes
from guti._game import Game, GameName, State, as_game, natives, table_of

Places: TypeAlias = NDArray[np.int64] | None
# Observations, masks and the sides to move.
Sight: TypeAlias = tuple[NDArray[np.float32], NDArray[np.bool_], NDArray[np.int8]]
# Rewards, and which games are terminated and truncated.
Ends: TypeAlias = tuple[NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_]]

MOVE_LIMIT = 2500


class _Step(NamedTuple):
    observation: NDArray[np.float32]
    """(N, features), each seen by the side to move."""
    action_mask: NDArray[np.bool_]
    """(N, actions)."""
    to_move: NDArray[np.int8]
    """(N,), as an index into `game.sides`. A side can act twice running."""
    reward: NDArray[np.float32]
    """(N,), for the side that has just acted: 1 if it has won, -1 if it has lost, and otherwise 0."""
    terminated: NDArray[np.bool_]
    """(N,): the rules have ended the game."""
    truncated: NDArray[np.bool_]
    """(N,): the limit of moves has cut it off. That is no draw."""
    final_observation: NDArray[np.float32]
    """(K, features): the last observation of each of the K games that have just ended, in their order."""


class Step(_Step):
    """Where N games stand. With `auto_reset`, a game that has just ended has already begun again.

    It unpacks as its first seven parts.
    """

    final_action_mask: NDArray[np.bool_]
    """(K, actions): for a game that was cut off, the actions that it would have had."""
    final_to_move: NDArray[np.int8]
    """(K,): whose turn it would have been."""


def require_unfinished(starts: Iterable[_native.State]) -> None:
    if any(each.result() for each in starts):
        raise ValueError("the game is already over in this position. Start from another.")


def one_action_each(actions: ArrayLike, games: int) -> NDArray[np.int64]:
    given = wholes("actions", actions)
    if given.shape != (games,):
        raise ValueError(f"the actions have the shape {given.shape}. Give one for each game: ({games},).")
    return given


class Games:
    """What a batch and the environments share. Where a method takes `places`, None is every game."""

    def __init__(
        self,
        game: Game,
        size: int,
        move_limit: int,
        position: str | None,
        auto_reset: bool,
        repetition: bool = True,
    ) -> None:
        self.size, self.start = whole("size", size, 1, 2**20), game.start(position)
        self.auto_reset, repetition = flag("auto_reset", auto_reset), flag("repetition_columns", repetition)
        self._settings = (
            size,
            whole("move_limit", move_limit, 1, 100_000),
            position,
            self.auto_reset,
            repetition,
        )
        require_unfinished([self.start._native])
        self.native = _native.Batch(
            game._native, self.start._native, self.size, move_limit, self.auto_reset, repetition
        )
        self.actions, self.features = game._native.actions(), game._native.features(repetition)

    def places(self, games: ArrayLike | None, name: str = "games") -> Places:
        """From a number, a list of them, or a mask."""
        if games is None:
            return None
        given = np.asarray(games)
        if given.ndim > 1 or (given.dtype == np.bool_ and given.shape != (self.size,)):
            raise ValueError(
                f"`{name}` has the shape {given.shape}. Give a list of numbers, or a mask of ({self.size},)."
            )
        return wholes(f"`{name}`", np.flatnonzero(given) if given.dtype == np.bool_ else given.reshape(-1))

    def count(self, places: Places) -> int:
        return self.size if places is None else len(places)

    def observe(self, side: int | None = None, places: Places = None) -> Sight:
        size = self.count(places)
        observation = np.empty((size, len(self.features)), np.float32)
        mask, to_move = np.zeros((size, len(self.actions[0])), np.bool_), np.empty(size, np.int8)
        self.native.observe(places, side, (observation.reshape(-1), mask.reshape(-1), to_move))
        return observation, mask, to_move

    def act(self, actions: ArrayLike | None, places: Places = None) -> tuple[Ends, Sight]:
        """Takes the actions, if there are any. Only the games that end are observed, in flat arrays."""
        size = self.count(places)
        given = None if actions is None else one_action_each(actions, size)
        ends = np.zeros(size, np.float32), np.zeros(size, np.bool_), np.zeros(size, np.bool_)
        return ends, self.native.step(places, given, *ends)

    def step(self, actions: ArrayLike | None, places: Places = None) -> Step:
        ends, (final, mask, to_move) = self.act(actions, places)
        step = Step(*self.observe(None, places), *ends, final.reshape(-1, len(self.features)))
        step.final_action_mask, step.final_to_move = mask.reshape(-1, len(self.actions[0])), to_move
        return step

    def draw(self, seed: int, stream: int, places: Places) -> NDArray[np.int64]:
        actions = np.empty(self.count(places), np.int64)
        self.native.draw(places, seed, stream, actions)
        return actions

    def states(self, places: Places = None) -> list[State]:
        return [State(self.start.game, each) for each in self.native.states(places, False) if each]

    def state(self, index: int) -> State:
        """Less any unfinished chain of hops."""
        return State(self.start.game, self.states(np.array([index]))[0]._native.before_chain())

    def advance(self, states: list[State], places: NDArray[np.int64]) -> None:
        """Puts in place the states that these games have reached by one more move."""
        counted = self.native.moves_counted()
        self.native.set(places, natives(states), [counted[place] + 1 for place in places])

    def restart(self, states: Iterable[State], places: Places) -> None:
        """Puts in place games that must go on. The limit of moves counts from here."""
        given = natives(states)
        require_unfinished(given)
        self.native.set(places, given, [0] * len(given))

    def action_values(self) -> NDArray[np.float32]:
        values = np.empty((self.size, len(self.actions[0])), np.float32)
        self.native.values(table_of(self.start.game)._native, values.reshape(-1))
        return values

    def __reduce__(self) -> tuple[Any, ...]:
        now, finished = (
            [each and (each.first_position(), each.actions()) for each in self.native.states(None, finished)]
            for finished in (False, True)
        )
        return _games_2, (self.start.game, self._settings, now, finished, self.native.moves_counted())


# Pickles name the functions below, whose numbers are those of their formats. They must keep their arguments.

Course: TypeAlias = tuple[str | None, list[int]]


def _replayed(game: Game, course: Course) -> _native.State:
    try:
        return functools.reduce(_native.State.act, course[1], game._native.start(course[0]))
    except ValueError as error:
        raise ValueError("this batch was damaged, or saved under other rules.") from error


def _games_1(
    game: Game, settings: tuple[int, int, str | None, bool], histories: list[list[list[int]]]
) -> Games:
    now = [(settings[2], actions) for _, actions in histories]
    finished = [(settings[2], actions) if actions else None for actions, _ in histories]
    return _games_2(
        game, (*settings, True), now, finished, [_replayed(game, each).move_count() for each in now]
    )


def _games_2(
    game: Game,
    settings: tuple[int, int, str | None, bool, bool],
    now: list[Course],
    finished: list[Course | None],
    moves_counted: list[int],
) -> Games:
    games, places = Games(game, *settings), np.flatnonzero([each is not None for each in finished])
    games.native.set(None, [_replayed(game, each) for each in now], moves_counted)
    games.native.set(places, [_replayed(game, each) for each in finished if each], None)
    return games


class Batch:
    """Many games of one kind, stepped together in native code with the GIL released.

    Where a method takes `games`, that is a number, a list of numbers or a mask; by default it is all of them.
    Every call gives new arrays, with a row for each of those games, so they may be kept.
    """

    def __init__(
        self,
        game: Game | GameName,
        size: int,
        *,
        move_limit: int = MOVE_LIMIT,
        position: str | None = None,
        seed: int = 0,
        auto_reset: bool = True,
        repetition_columns: bool = True,
    ) -> None:
        """`size` games, each cut off after `move_limit` moves. The seed is only for `random_actions`.

        A game that ends begins again at once. Without `auto_reset` it stays as it ended, and ignores actions.
        """
        self._games = Games(as_game(game), size, move_limit, position, auto_reset, repetition_columns)
        self._seed, self._draws = whole("seed", seed), 0

    @property
    def game(self) -> Game:
        """The game being played."""
        return self._games.start.game

    @property
    def features(self) -> list[str]:
        """What each column of an observation is."""
        return [name for name, _ in self._games.features]

    def actions(self, side: int = 0) -> list[str]:
        """What each action is, in notation, for the side with this index."""
        return self.game.actions(side)

    def __len__(self) -> int:
        return self._games.size

    def reset(self, games: ArrayLike | None = None) -> Step:
        """Begins these games again."""
        self._games.native.reset(self._games.places(games))
        return self.observe(games)

    def observe(self, games: ArrayLike | None = None) -> Step:
        """Where these games stand, without a move, and so with no rewards."""
        return self._games.step(None, self._games.places(games))

    def step(self, actions: ArrayLike, games: ArrayLike | None = None) -> Step:
        """Takes one action in each game. If any is illegal, ValueError says why, and none is taken."""
        return self._games.step(
            np.asarray(actions) if games is None else np.atleast_1d(actions), self._games.places(games)
        )

    def set(self, states: State | Iterable[State], games: ArrayLike | None = None) -> None:
        """Puts states in these games' places, with their histories: one for each, or one for all.

        The limit of moves counts from there. A state that is over is only for a batch without `auto_reset`.
        """
        places = self._games.places(games)
        given = [states] * self._games.count(places) if isinstance(states, State) else states
        if self._games.auto_reset:
            self._games.restart(given, places)
        else:
            self._games.native.set(places, nodes := natives(given), [0] * len(nodes))

    def copy(self, sources: ArrayLike, targets: ArrayLike) -> None:
        """Copies games, with their histories, over others: one source for each target, or one for all."""
        read, written = self._games.places(sources, "sources"), self._games.places(targets, "targets")
        if read is not None and len(read) == 1:
            read = read.repeat(self._games.count(written))
        self._games.native.copy(read, written)

    def random_actions(self, games: ArrayLike | None = None) -> NDArray[np.int64]:
        """A legal action for each of these games, drawn uniformly; -1 for one that has ended."""
        actions = self._games.draw(self._seed, self._draws, self._games.places(games))
        self._draws += 1
        return actions

    def states(self, games: ArrayLike | None = None) -> list[State]:
        """These games exactly as they stand, with any hops of an unfinished chain."""
        return self._games.states(self._games.places(games))

    def state(self, index: int) -> State:
        """One game as it stands, less any unfinished chain of hops."""
        return self._games.state(self._index(index))

    def final_state(self, index: int) -> State | None:
        """The last game to have ended in this place, if any has."""
        native = self._games.native.states(np.array([self._index(index)]), True)[0]
        return State(self.game, native) if native else None

    def exact_action_values(self) -> NDArray[np.float32]:
        """(N, actions): each action's result with best play, for the side that takes it: 1, 0 or -1.

        It is NaN for an illegal action, and where the game's table does not reach. History has no say.
        """
        return self._games.action_values()

    def exact_values(self) -> NDArray[np.float32]:
        """(N,): each position's result with best play, for the side to move; NaN where that is not known."""
        mask = self._games.observe()[1]
        values = np.where(mask, self.exact_action_values(), np.float32(-1))
        best: NDArray[np.float32] = np.where((values == 1).any(axis=1), np.float32(1), values.max(axis=1))
        best[~mask.any(axis=1)] = np.nan
        return best

    def _index(self, index: int) -> int:
        if hasattr(index, "__index__") and not -len(self) <= index < len(self):
            raise IndexError(f"there is no game {index}: this batch has 0 to {len(self) - 1}.")
        return whole("index", index, -MOST_32) % len(self)

    def __copy__(self) -> "Batch":
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        return f"<guti.Batch of {len(self):,} games of {self.game.title}>"
