"""Games, their states and their tables."""

from __future__ import annotations

import functools
import json
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from guti import _native, _svg
from guti._arguments import MOST_32, answer_pairs, flag, of_kind, text_or_none, whole, whole_or_none
from guti.types import Heading, Rules, Solution

GameName: TypeAlias = str | os.PathLike[str]
Pairs: TypeAlias = tuple[tuple[str, str], ...]


def games() -> list[Heading]:
    """The built-in games and those in your games folder, as `guti list --json` gives them."""
    listed: list[Heading] = json.loads(_native.list_games())
    return listed


def load(game: GameName, /, reading: str | None = None, **answers: str | int) -> Game:
    """A game by its id, its rule file or a saved game, under a reading and any answers.

    Write a question's hyphens as underscores: `load("baghchal", tigers_win=3)`.
    """
    return open_game(game, reading, answer_pairs(answers))[0]


def open_game(game: GameName, reading: str | None, answers: list[tuple[str, str]]) -> tuple[Game, str | None]:
    """With the position that it has reached, if it is a saved game."""
    if not isinstance(game, str | os.PathLike):
        raise TypeError(f"`game` must be an id or a path, such as 'oware', not {type(game).__name__}.")
    native, given, position = _native.Game.open(game, text_or_none("reading", reading), answers)
    return Game(native, reading, tuple(given)), position


def as_game(game: Game | GameName, reading: str | None = None, **answers: str | int) -> Game:
    """A game that is already loaded, or else the one that these arguments load."""
    if not isinstance(game, Game):
        return load(game, reading, **answers)
    if reading is not None or answers:
        raise ValueError("a loaded game has its own answers. Give the others to `guti.load`.")
    return game


class Symmetry(NamedTuple):
    """A turn or reflection of the board that changes nothing in play, as three lists of columns."""

    observation: NDArray[np.int64]
    """`observations[..., symmetry.observation]` are the observations of the turned game."""
    action: NDArray[np.int64]
    """The same for masks and policies. So action `i` there is action `symmetry.action[i]` here."""
    site: NDArray[np.int64]
    """The same for `game.sites`."""


class Game:
    """A game under one set of answers. `load` makes one. Two are equal if they are played alike."""

    __slots__ = ("_given", "_heading", "_native", "_reading", "_table")

    def __init__(self, native: _native.Game, reading: str | None, given: Pairs) -> None:
        self._native, self._reading, self._given = native, reading, given
        self._heading: dict[str, Any] = json.loads(native.rules())
        self._table: Table | None = None

    @property
    def id(self) -> str:
        """Such as `kanji-guti`."""
        return str(self._heading["id"])

    @property
    def title(self) -> str:
        """Its name, with "(first round only)" if that is all that is played."""
        return str(self._heading["title"])

    @property
    def family(self) -> str:
        """`sowing` or `hunt`."""
        return str(self._heading["family"])

    @property
    def answers(self) -> dict[str, str]:
        """The answer to every question."""
        return dict(self._heading["answers"])

    @property
    def fingerprint(self) -> str:
        """Identifies how it is played."""
        return str(self._heading["fingerprint"])

    @property
    def sides(self) -> tuple[str, ...]:
        """`("1", "2")`, or `("h", "p")` for hunters and prey."""
        return tuple(side for side, _ in self._native.sides())

    def rules(self) -> Rules:
        """The rules in words with their sources, questions, readings and examples, as `guti rules --json`.

        A ground's `source_kind` says whose word it is: `report`, `summary`, `rulebook` or `program`.
        """
        rules: Rules = json.loads(self._native.rules())
        return rules

    def start(self, position: str | None = None) -> State:
        """A new game, from the usual start or from a position in notation."""
        return State(self, self._native.start(text_or_none("position", position)))

    def actions(self, side: int = 0) -> list[str]:
        """What each action is, in notation, for the side with this index."""
        return self._native.actions()[whole("side", side, 0, 1)]

    def features(self, *, repetition_columns: bool = True) -> list[str]:
        """What each column of an observation is."""
        return [name for name, _ in self._native.features(flag("repetition_columns", repetition_columns))]

    @property
    def sites(self) -> list[str]:
        """The holes or points, in the order of an observation's columns, as the first side names them."""
        return self._native.sites()

    def adjacency(self) -> NDArray[np.bool_]:
        """(sites, sites): whether a line joins two points, or sowing passes straight between two holes."""
        return np.array(self._native.adjacency(), np.bool_).reshape(len(self.sites), -1)

    def symmetries(self, *, repetition_columns: bool = True) -> list[Symmetry]:
        """The first moves nothing. A sowing game has no other, since each side sees it from its own seat."""
        sizes = (
            len(self.features(repetition_columns=repetition_columns)),
            len(self.actions()),
            len(self.sites),
        )
        images = [[list(range(size)) for size in sizes], *self._native.symmetries()]
        return [
            Symmetry(*(np.argsort(image[:size]) for image, size in zip(each, sizes, strict=True)))
            for each in images
        ]

    def table(self) -> Table | None:
        """The table that `solve` or `guti solve` has made for these rules, if there is one."""
        return self._open_table()[0]

    def _open_table(self) -> tuple[Table | None, str | None]:
        """With the warning that a search gives if the table is unfinished."""
        native, warning = _native.Table.open(self._native)
        # The open table has blocks in memory, so it is kept until another solve has replaced it.
        if not (native and self._table and native.solution() == self._table._native.solution()):
            self._table = Table(self, native) if native else None
        return self._table, warning

    def __eq__(self, other: object) -> bool:
        return self.fingerprint == other.fingerprint if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __reduce__(self) -> tuple[Any, ...]:
        rules = (self.id, self._native.own_text(), tuple(self.answers.items()), self.fingerprint)
        return _game_1, (*rules, self._reading, self._given)

    def __repr__(self) -> str:
        answers = " ".join(f"{asked}={answer}" for asked, answer in self.answers.items())
        return f"<guti.Game {self.title}: {answers}>"

    def _repr_svg_(self) -> str:
        return self.start().svg()


class Result(dict[str, str]):
    """How a game has ended, as `guti replay --json` gives it. Its keys are attributes too."""

    if TYPE_CHECKING:

        def __getitem__(self, key: Literal["winner", "reason"], /) -> str: ...  # type: ignore[override]

    @property
    def winner(self) -> str:
        """A side, or `draw`."""
        return self["winner"]

    @property
    def reason(self) -> str:
        """Such as `stuck` or `repetition`."""
        return self["reason"]


class State:
    """A game so far. It never changes. Two are equal if their rules, first position and actions are."""

    __slots__ = ("_game", "_native")

    def __init__(self, game: Game, native: _native.State) -> None:
        self._game, self._native = game, native

    @property
    def game(self) -> Game:
        """The game being played."""
        return self._game

    @property
    def position(self) -> str:
        """In notation."""
        return self._native.position()

    @property
    def to_move(self) -> str:
        """The side to move. A side can move twice running."""
        return self._native.to_move()

    @property
    def moves(self) -> tuple[str, ...]:
        """The moves that led here."""
        return tuple(self._native.moves())

    @property
    def hops(self) -> tuple[str, ...]:
        """The hops of a chain that actions have begun. `position` and `moves` do not have them yet."""
        return tuple(self._native.hops())

    @property
    def previous(self) -> State | None:
        """The state before the last move."""
        native = self._native.previous()
        return State(self._game, native) if native else None

    @property
    def result(self) -> Result | None:
        """How the game has ended; None while it goes on."""
        ended = self._native.result()
        return Result(winner=ended[0], reason=ended[1]) if ended else None

    def legal_moves(self) -> list[str]:
        """There are none exactly when the game is over."""
        return self._native.legal_moves()

    def legal_actions(self) -> list[int]:
        """The numbers of the actions that `play` takes, as a batch numbers them."""
        return self._native.legal_actions()

    def play(self, move: str | SupportsIndex) -> State:
        """The state after a move in notation, or a numbered action. An illegal one raises ValueError."""
        if type(move) is int and 0 <= move < 65536:
            return State(self._game, self._native.act(move))
        if isinstance(move, str):
            return State(self._game, self._native.play(move))
        if isinstance(move, bool) or not hasattr(move, "__index__"):
            raise TypeError(f"`move` must be text or an action's number, not {type(move).__name__}.")
        return State(self._game, self._native.act(whole("move", move, -MOST_32, MOST_32)))

    def explain(self) -> str:
        """What the last move did, and why the game has ended if it has."""
        return " ".join(self._native.explain())

    def svg(self) -> str:
        """A picture of the board. A notebook shows it by itself."""
        names = dict(self._game._native.sides())
        return _svg.draw(json.loads(self._native.board()), self._game.title, names, self.to_move, self.result)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __eq__(self, other: object) -> bool:
        return self._native.is_same(other._native) if isinstance(other, State) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native.digest())

    def __reduce__(self) -> tuple[Any, ...]:
        if self.hops:
            return _state_in_chain_1, (State(self._game, self._native.before_chain()), self.hops)
        return _state_1, (self._game, self._native.first_position(), self.moves)

    def __copy__(self) -> State:
        return self

    def __deepcopy__(self, memo: object) -> State:
        return self

    def __str__(self) -> str:
        """The board as the terminal draws it, and how the game stands."""
        standing = _svg.standing(dict(self._game._native.sides()), self.to_move, self.result)
        chain = f", after {', '.join(self.hops)}" if self.hops else ""
        return f"{self._native.drawing()}{standing}{chain}. Position: {self.position}"

    def __repr__(self) -> str:
        return f"<guti.State of {self._game.title}: {self.position}>"


def natives(states: Iterable[State]) -> list[_native.State]:
    """The native states, which the caller gave as `states`."""
    if isinstance(states, str) or not isinstance(states, Iterable):
        raise TypeError(f"`states` must be a list of states, not {type(states).__name__}.")
    return [
        each._native if type(each) is State else of_kind("states[i]", each, State)._native for each in states
    ]


class Value(dict[str, Any]):
    """The result of a position with best play. Its keys are attributes too."""

    if TYPE_CHECKING:

        @overload  # type: ignore[override]
        def __getitem__(self, key: Literal["winner"], /) -> str: ...
        @overload
        def __getitem__(self, key: Literal["distance", "margin"], /) -> int | None: ...
        def __getitem__(self, key: str, /) -> Any: ...

    @property
    def winner(self) -> str:
        """A side, or `draw`."""
        return str(self["winner"])

    @property
    def distance(self) -> int | None:
        """The most moves that the winner makes up to the next capture or placement, or the end."""
        return self.get("distance")

    @property
    def margin(self) -> int | None:
        """In a game won by counting, the most that the winner can be sure to win by."""
        return self.get("margin")


class Sample(NamedTuple):
    """N positions from a table, with their results under best play: 1, 0 or -1 for the side to move."""

    states: list[State]
    value: NDArray[np.float32]
    """(N,)."""
    action_values: NDArray[np.float32]
    """(N, actions), with NaN for an illegal action."""


class Table:
    """A game's exact values, read from the disk as they are asked for."""

    __slots__ = ("_game", "_native")

    def __init__(self, game: Game, native: _native.Table) -> None:
        self._game, self._native = game, native

    def solution(self) -> Solution:
        """The value of the start, and the counts, as `guti solve --json` gives them."""
        solution: Solution = json.loads(self._native.solution())
        return solution

    def probe(self, state: State) -> Value | None:
        """The value of a position, whatever led to it; None if the table does not have it."""
        found = self._native.probe(of_kind("state", state, State)._native)
        return Value(winner=found[0], distance=found[1], margin=found[2]) if found else None

    def sample(self, size: int, *, seed: int = 0) -> Sample:
        """Unfinished positions, drawn uniformly from all that it holds, reachable or not."""
        size, game = whole("size", size, 1, 2**20), self._game
        states = [game.start(position) for position in self._native.sample(size, whole("seed", seed))]
        batch = _native.Batch(game._native, states[0]._native, size, 1, False, False)
        batch.set(None, natives(states), [0] * size)
        values = np.empty((size, len(game.actions())), np.float32)
        batch.values(self._native, values.reshape(-1))
        return Sample(states, np.nanmax(values, axis=1), values)

    def __reduce__(self) -> tuple[Any, ...]:
        return table_of, (self._game,)

    def __repr__(self) -> str:
        return f"<guti.Table of {self._game.title}, up to {self.solution()['max_pieces']} pieces>"


def table_of(game: Game) -> Table:
    """The table that a caller cannot do without."""
    table = game.table()
    if table is None:
        raise FileNotFoundError("there is no table for these rules. Make one with `guti.solve(game)`.")
    return table


def solve(
    game: Game | GameName,
    *,
    max_pieces: int | None = None,
    nodes: int | None = None,
    threads: int | None = None,
) -> Table:
    """Makes the game's table, as `guti solve` does, or opens one already made. A stopped solve resumes."""
    game = as_game(game)
    native = _native.Table.solve(
        game._native,
        whole_or_none("max_pieces", max_pieces, most=MOST_32),
        whole_or_none("nodes", nodes),
        whole_or_none("threads", threads, 1, 1024),
    )
    game._table = Table(game, native)
    return game._table


# Pickles name the functions below, whose numbers are those of their formats. They must stay as they are.


@functools.lru_cache(maxsize=16)
def _compiled(id: str, text: str | None, answers: Pairs) -> _native.Game:
    return _native.Game.rebuild(id, text, list(answers))


def _game_1(
    id: str, text: str | None, answers: Pairs, fingerprint: str, reading: str | None, given: Pairs
) -> Game:
    game = Game(_compiled(id, text, answers), reading, given)
    if game.fingerprint != fingerprint:
        raise ValueError(f"this pickle of {game.title} was made under other rules. Load the game afresh.")
    return game


def _state_1(game: Game, position: str, moves: tuple[str, ...]) -> State:
    return functools.reduce(State.play, moves, game.start(position))


def _state_in_chain_1(state: State, hops: tuple[str, ...]) -> State:
    return functools.reduce(State.play, map(state.game.actions().index, hops), state)
