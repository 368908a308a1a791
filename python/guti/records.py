"""Other programs' records of games: Togyzkumalak and Bagh-chal PGN, Oware OGN, PlayStrategy's and cutegames'.

>>> import guti
>>> [record] = guti.records.loads("1. F f 2. B e {a quiet start}")
>>> record.game.id, record.moves
('oware', ('f1', 'a2', 'b1', 'b2'))
"""

import functools
import json
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

from guti import _native
from guti._arguments import answer_pairs, of_kind
from guti._game import Game, GameName, Result, State, as_game

__all__ = ["Comment", "Record", "Records", "dump", "dumps", "load", "loads"]

Format: TypeAlias = Literal["togyzkumalak", "ogn", "playstrategy", "baghchal", "cutegames"]
# One more than the limit, so that a larger file is refused without all being read.
_MOST_BYTES = 50_000_001


class Comment(NamedTuple):
    """What a record says between its moves."""

    after: int
    """How many moves come before it."""
    text: str
    variation: bool = False
    """Whether it gives other moves that might have been played."""


class Record:
    """One game, with its tags and comments. Those two can be changed."""

    tags: dict[str, str]
    comments: list[Comment]
    number: int | None = None
    """Its place in the file that it was read from, from 1."""
    line: int | None = None
    """The line on which it begins there."""

    def __init__(
        self, state: State, tags: Mapping[str, str] | None = None, comments: Iterable[Comment] = ()
    ) -> None:
        """A record of the game that has led to a state."""
        start = of_kind("state", state, State)._native.first_position()
        parts = {
            "format": None,
            "start": start,
            "moves": state.moves,
            "result": state._native.result(),
            "agreed": None,
        }
        self._take(state.game, parts | {"tags": (tags or {}).items(), "comments": comments})

    def _take(self, game: Game, parts: dict[str, Any]) -> None:
        self.tags, self.comments = dict(parts["tags"]), [Comment(*each) for each in parts["comments"]]
        self._game = game
        self._parts: dict[str, Any] = parts | {"tags": [], "comments": []}

    def _all_parts(self) -> dict[str, Any]:
        tags = [(str(name), str(value)) for name, value in self.tags.items()]
        return self._parts | {"tags": tags, "comments": [tuple(Comment(*each)) for each in self.comments]}

    @property
    def game(self) -> Game:
        """The game, under the rules that it was played by."""
        return self._game

    @property
    def moves(self) -> tuple[str, ...]:
        """In Guti's notation."""
        return tuple(self._parts["moves"])

    @property
    def state(self) -> State:
        """The game after its last move. It can be played on, if it ended by resignation or agreement."""
        return functools.reduce(State.play, self.moves, self._game.start(self._parts["start"]))

    @property
    def result(self) -> Result | None:
        """How it ended. A win that the moves do not reach is a `resignation`; such a draw, an `agreement`."""
        ended = self._parts["result"]
        return Result(winner=ended[0], reason=ended[1]) if ended else None

    def __reduce__(self) -> tuple[Any, ...]:
        return _record_1, (self._game, self._all_parts(), self.number, self.line)

    def __repr__(self) -> str:
        return f"<guti.records.Record of {self._game.title}: {len(self.moves)} moves>"


def _record_1(game: Game, parts: dict[str, Any], number: int | None, line: int | None) -> Record:
    """Format 1 of a pickle. It must stay as it is."""
    record = Record.__new__(Record)
    record._take(game, parts)
    record.number, record.line = number, line
    return record


class Records(list[Record]):
    """The games of a file that could be opened."""

    faults: list[str]
    """Why each of the others could not, with its game, move and line."""


def _read(
    text: bytes, game: Game | GameName | None, reading: str | None, answers: Mapping[str, str | int]
) -> Records:
    pairs = answer_pairs(answers)
    if isinstance(game, Game):
        pairs = list(as_game(game, reading, **answers).answers.items())
    natives, found, faults, doubts = _native.read_records(
        text, None if game is None else as_game(game)._native, reading, pairs
    )
    if not found:
        raise ValueError(faults[0])
    games = [Game(each, None, tuple(json.loads(each.rules())["answers"].items())) for each in natives]
    records = Records(_record_1(games[place], parts, number, line) for number, line, place, parts in found)
    records.faults = faults
    if faults:
        doubts.insert(
            0,
            f"{len(faults)} of the games could not be opened; see `faults`. The first is {faults[0]}",
        )
    for doubt in doubts:
        warnings.warn(doubt, stacklevel=3)
    return records


def load(
    file: str | os.PathLike[str],
    /,
    game: Game | GameName | None = None,
    reading: str | None = None,
    **answers: str | int,
) -> Records:
    """The games in a file. Each is played by its own players' rules, unless a reading or answers are given.

    `game` is needed only where the records do not say which it is. If no game opens, ValueError says why.
    """
    with open(file, "rb") as opened:
        return _read(opened.read(_MOST_BYTES), game, reading, answers)


def loads(
    text: str, /, game: Game | GameName | None = None, reading: str | None = None, **answers: str | int
) -> Records:
    """As `load`, from text."""
    return _read(of_kind("text", text, str).encode(), game, reading, answers)


def dumps(games: Record | State | Iterable[Record | State], /, format: Format | None = None) -> str:
    """The text of one game or of several. Each keeps its format, or takes that of its game's players."""
    several = [games] if isinstance(games, Record | State) else games
    records = (each if isinstance(each, Record) else Record(each) for each in several)
    return "\n".join(_native.write_record(each.game._native, each._all_parts(), format) for each in records)


def dump(
    games: Record | State | Iterable[Record | State],
    file: str | os.PathLike[str],
    /,
    format: Format | None = None,
) -> None:
    """Writes them to a new file. One that exists is left alone, and raises FileExistsError."""
    text = dumps(games, format)
    with open(file, "x", encoding="utf-8") as opened:
        opened.write(text)
