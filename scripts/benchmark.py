"""Times `guti bench` in turn with its peers, and prints the tables in docs/performance.md.

Kalah and Oware are compared with OpenSpiel's C++ random rollouts. The other games are compared with
BASELINE if it is given: a program that takes GAME SECONDS and prints moves a second last.

usage: benchmark.py PATH/TO/guti [BASELINE]
"""

import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import mean, median

import pyspiel

from check_openspiel import GAMES as OPENSPIEL_GAMES
from common import json_lines, run

ROUNDS = 7
SECONDS = "1"
BASELINE_GAMES = ["tapata", "kanji-guti", "orissa-four-tigers"]
NO_REPETITION = ["--set", "repetition=none"]

Timer = Callable[[], float]


def guti_speed(guti: str, game: str, *options: str) -> float:
    [report] = json_lines(guti, "bench", game, "--seconds", SECONDS, *options)
    return float(report["moves"] / report["seconds"])


def baseline_speed(program: str, game: str) -> float:
    return float(run(program, game, SECONDS).split()[-1])


def openspiel_timer(name: str, rollouts: int = 50_000) -> Timer:
    """A search of one simulation is nothing but its rollouts from the start, all of them in C++."""
    game, chance = pyspiel.load_game(name), random.Random(0)

    def length() -> int:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
        return len(state.history())

    moves = rollouts * mean(length() for _ in range(5000))

    def speed() -> float:
        bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(rollouts, 0), 1.4, 1, 100, False, 0, False)
        started = time.perf_counter()
        bot.mcts_search(game.new_initial_state())
        return moves / (time.perf_counter() - started)

    return speed


def peak_megabytes(guti: str, game: str) -> float:
    """Read from Linux's /proc: the usual figure for a child would include this script's own memory."""
    command = [guti, "bench", game, "--seconds", "1.5", "--threads", "2"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        time.sleep(1)
        with open(f"/proc/{process.pid}/status") as status:
            return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1000


def row(guti: str, game: str, peer_name: str, peer: Timer | None) -> str:
    ours = partial(guti_speed, guti, game)
    rounds = []
    for _ in range(ROUNDS):
        theirs = peer() if peer else 0.0
        one, two = ours(*NO_REPETITION), ours(*NO_REPETITION, "--threads", "2")
        rounds.append((theirs, one, two, ours(), ours(*NO_REPETITION, "--portable")))
    theirs, one, _, default, portable = (median(column) / 1e6 for column in zip(*rounds, strict=True))
    against = f"{peer_name}, {theirs:.1f} | {median(r[1] / r[0] for r in rounds):.2f}" if peer else " | "
    scaling = median(r[2] / r[1] for r in rounds)
    rest = f"{scaling:.2f} | {default:.1f} | {portable:.1f} | {peak_megabytes(guti, game):.0f}"
    return f"| {game} | {one:.1f} | {against} | {rest} |"


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    guti, baseline = sys.argv[1], sys.argv[2] if len(sys.argv) > 2 else None
    print("| Game | Guti | Peer | Ratio | Two threads | With repetition | Portable | MB |")
    print("|---|--:|---|--:|--:|--:|--:|--:|")
    for game in BASELINE_GAMES:
        peer = partial(baseline_speed, baseline, game) if baseline else None
        print(row(guti, game, "single-purpose", peer), flush=True)
    for game, name in OPENSPIEL_GAMES.items():
        print(row(guti, game, "OpenSpiel", openspiel_timer(name)), flush=True)


if __name__ == "__main__":
    main()
