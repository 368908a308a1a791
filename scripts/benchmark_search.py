"""Times search, MCTS and random play in turn with another build.

Budgets are counted in positions, so both builds do the same work unless their weights differ. Without games,
it times the founding four.

usage: benchmark_search.py PATH/TO/guti PATH/TO/OTHER/guti [GAME]...
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from statistics import median

from common import FOUNDING_GAMES, json_lines

ROUNDS = 11
SEARCH_NODES = 5_000_000
MCTS_NODES = 200_000
MCTS_MOVES = 20


def search_speed(guti: str, game: str) -> float:
    started = time.perf_counter()
    [analysis] = json_lines(guti, "analyse", game, "--nodes", str(SEARCH_NODES))
    return float(analysis["nodes"] / (time.perf_counter() - started))


def mcts_speed(guti: str, game: str) -> float:
    """The first moves of one game. Forced moves take no time, so only a ratio means anything."""
    limits = ["--games", "1", "--move-limit", str(MCTS_MOVES), "--random-moves", "0", "--threads", "1"]
    started = time.perf_counter()
    json_lines(guti, "study", game, "--agent", f"mcts:{MCTS_NODES}", *limits)
    return 1 / (time.perf_counter() - started)


def playout_speed(guti: str, game: str) -> float:
    [report] = json_lines(guti, "bench", game, "--seconds", "0.5")
    return float(report["moves"] / report["seconds"])


def compare(speed: Callable[[str, str], float], ours: str, other: str, game: str) -> tuple[float, float]:
    """Our median speed, and the median ratio to the other build. They take turns to go first."""
    rounds = []
    for number in range(ROUNDS):
        order = [ours, other] if number % 2 else [other, ours]
        speeds = {guti: speed(guti, game) for guti in order}
        rounds.append((speeds[ours], speeds[ours] / speeds[other]))
    return median(each for each, _ in rounds), median(ratio for _, ratio in rounds)


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    ours, other = sys.argv[1:3]
    print("| Game | Million positions a second | Search | MCTS | Random play |")
    print("|---|--:|--:|--:|--:|")
    # A table in the user's data folder would answer in place of the search.
    with tempfile.TemporaryDirectory() as os.environ["GUTI_HOME"]:
        for game in sys.argv[3:] or FOUNDING_GAMES:
            (speed, search), (_, mcts), (_, playouts) = (
                compare(kind, ours, other, game) for kind in (search_speed, mcts_speed, playout_speed)
            )
            print(f"| {game} | {speed / 1e6:.1f} | {search:.2f} | {mcts:.2f} | {playouts:.2f} |", flush=True)


if __name__ == "__main__":
    main()
