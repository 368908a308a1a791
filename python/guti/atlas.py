"""Games side by side: how alike their rules are, and what a game's relatives say of its doubts."""

import json
from typing import Any

from guti import _native
from guti._arguments import MOST_32, whole
from guti._figure import Figure
from guti._game import Game, GameName, as_game

__all__ = ["Figure", "advice", "advice_score", "compare", "links", "relatives", "tree"]


def _records(text: str) -> list[dict[str, Any]]:
    return list(json.loads(text))


def compare(game: Game | GameName, other: Game | GameName, /) -> dict[str, Any]:
    """What is the `same` and what is `different`, as `guti compare --json`."""
    return dict(json.loads(_native.compare_games(as_game(game)._native, as_game(other)._native)))


def relatives(game: Game | GameName, /, limit: int = 10) -> list[dict[str, Any]]:
    """The nearest games by their rules, as `guti relatives --json`."""
    return _records(_native.relatives(as_game(game)._native, whole("limit", limit, most=MOST_32)))


def links(game: Game | GameName, /) -> list[dict[str, Any]]:
    """The links that sources draw between this game and others, as `guti relatives --links --json`."""
    return _records(_native.links(as_game(game)._native))


def advice(game: Game | GameName, /) -> list[dict[str, Any]]:
    """How its relatives settle each open question and missing rule, as `guti advise --json`."""
    return _records(_native.advice(as_game(game)._native))


def advice_score() -> dict[str, Any]:
    """How often such advice guesses a hidden rule, as `guti advise --score --json`."""
    return dict(json.loads(_native.advice_score()))


def tree() -> Figure:
    """All the games as a tree of likeness, which is not descent, as `guti tree`."""
    return Figure(*_native.tree())
