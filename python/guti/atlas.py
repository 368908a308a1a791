"""Games side by side: how alike their rules are, and what a game's relatives say of its doubts."""

import json

from guti import _native
from guti._arguments import MOST_32, whole
from guti._figure import Figure
from guti._game import Game, GameName, as_game
from guti.types import Advice, AdviceScore, Comparison, Link, Relative

__all__ = ["Figure", "advice", "advice_score", "compare", "links", "relatives", "tree"]


def compare(game: Game | GameName, other: Game | GameName, /) -> Comparison:
    """What is the `same` and what is `different`, as `guti compare --json`."""
    comparison: Comparison = json.loads(_native.compare_games(as_game(game)._native, as_game(other)._native))
    return comparison


def relatives(game: Game | GameName, /, limit: int = 10) -> list[Relative]:
    """The nearest games by their rules, as `guti relatives --json`."""
    return list(json.loads(_native.relatives(as_game(game)._native, whole("limit", limit, most=MOST_32))))


def links(game: Game | GameName, /) -> list[Link]:
    """The links that sources draw between this game and others, as `guti relatives --links --json`."""
    return list(json.loads(_native.links(as_game(game)._native)))


def advice(game: Game | GameName, /) -> list[Advice]:
    """How its relatives settle each open question and missing rule, as `guti advise --json`."""
    return list(json.loads(_native.advice(as_game(game)._native)))


def advice_score() -> AdviceScore:
    """How often such advice guesses a hidden rule, as `guti advise --score --json`."""
    score: AdviceScore = json.loads(_native.advice_score())
    return score


def tree() -> Figure:
    """All the games as a tree of likeness, which is not descent, as `guti tree`."""
    return Figure(*_native.tree())
