"""Matches between two agents."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from guti import _native
from guti._arguments import whole
from guti._batch import MOVE_LIMIT, require_unfinished
from guti._game import Game, GameName, State, as_game
from guti._players import Choice, Player, as_player, moved, name_of

MOST_GAMES = 100_000
# How often an opening is drawn again, if it has been used or is over.
TRIES = 20


@dataclass(frozen=True)
class Match:
    """How the first agent fared. `vars` gives it as a dict."""

    first: str
    second: str
    games: int
    distinct: int
    """Games with the same moves and seats count as one."""
    won: int
    drawn: int
    lost: int
    unfinished: int
    """Cut off by the limit of moves."""
    score: float
    """From 0 to 1. A drawn or unfinished game is half a point."""
    low: float
    high: float
    """Wilson's 95% interval, as if only the distinct games had been played."""
    by_side: dict[str, float]
    """The score with each side."""
    states: list[State] = field(repr=False)
    """Every game's last state. The first agent had the first of `game.sides` in games 0, 2, 4 and so on."""

    def __str__(self) -> str:
        cut = f", {self.unfinished:,} unfinished" if self.unfinished else ""
        return (
            f"{self.first} scored {self.score:.1%} ({self.low:.1%} to {self.high:.1%}) "
            f"against {self.second}: {self.won:,} won, {self.drawn:,} drawn, {self.lost:,} lost{cut}; "
            f"{self.distinct:,} distinct games"
        )


def _openings(start: State, count: int, moves: int, chance: random.Random) -> list[State]:
    """As varied as can be found. A game's last move is always left to the agents."""
    openings, used = [], set[str]()
    for _ in range(count):
        for _ in range(TRIES):
            state = start
            for _ in range(moves):
                after = state.play(chance.choice(state.legal_moves()))
                if after.result:
                    break
                state = after
            if state.position not in used and len(state.moves) == moves:
                break
        used.add(state.position)
        openings.append(state)
    return openings


def _play(states: list[State], players: list[Callable[[State], Choice]], moves_left: list[int]) -> None:
    sides, playing = states[0].game.sides, list(range(len(states)))
    while playing := [index for index in playing if moves_left[index] > 0 and states[index].result is None]:
        movers = {index: (sides.index(states[index].to_move) + index) % 2 for index in playing}
        for mover, player in enumerate(players):
            turns = [index for index in playing if movers[index] == mover]
            for index, state in zip(turns, moved(player, [states[index] for index in turns]), strict=True):
                states[index] = state
                moves_left[index] -= 1


def match(
    game: Game | GameName,
    first: Player,
    second: Player,
    *,
    games: int = 100,
    seed: int = 0,
    random_moves: int = 4,
    move_limit: int = MOVE_LIMIT,
    position: str | None = None,
) -> Match:
    """Plays two agents. Each opening of `random_moves` is played twice, with seats swapped.

    An agent is an `Agent` or its name, a function from a state to a move or an action, or a `batched` one.
    """
    start, games = as_game(game).start(position), whole("games", games, 1, MOST_GAMES)
    limit, chance = whole("move_limit", move_limit, 1, 100_000), random.Random(whole("seed", seed))
    require_unfinished([start._native])
    players = [
        as_player("first", first, chance.getrandbits(64)),
        as_player("second", second, chance.getrandbits(64)),
    ]
    openings = _openings(
        start, (games + 1) // 2, min(limit, whole("random_moves", random_moves, 0, 1000)), chance
    )
    states, sides = [openings[index // 2] for index in range(games)], start.game.sides
    _play(states, players, [limit - len(state.moves) for state in states])

    winners = [state.result.winner if state.result else None for state in states]
    points = [
        0.5 if winner not in sides else float(winner == sides[index % 2])
        for index, winner in enumerate(winners)
    ]
    score, distinct = sum(points) / games, len({(state, index % 2) for index, state in enumerate(states)})
    return Match(
        name_of(players[0]),
        name_of(players[1]),
        games,
        distinct,
        points.count(1),
        winners.count("draw"),
        points.count(0),
        winners.count(None),
        score,
        *_native.share_interval(score, distinct),
        {side: sum(points[seat::2]) / len(points[seat::2]) for seat, side in enumerate(sides[:games])},
        states,
    )
