"""Times `guti engine` to a fixed depth on one thread and on two, in turn, from varied openings.

usage: benchmark_threads.py PATH/TO/guti [GAME:DEPTH]...
"""

import statistics
import sys
import time

from match import Engine, openings

USUAL = ["tapata:27", "kanji-guti:23", "orissa-one-tiger:15", "orissa-four-tigers:14", "oware:29", "mweso:13"]
POSITIONS = 16


def seconds(engine: Engine, moves: list[str], depth: str, threads: int) -> float:
    engine.ask(f"setoption name threads value {threads}\nuginewgame\nisready", "readyok")
    started = time.perf_counter()
    engine.choose(moves, f"depth {depth}")
    return time.perf_counter() - started


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    print("| Game | Depth | Seconds on one thread | Two threads are this much faster |\n|---|--:|--:|--:|")
    for game, depth in (each.split(":") for each in sys.argv[2:] or USUAL):
        referee, engine = (Engine([sys.argv[1], "engine", game, "--level", level]) for level in "15")
        starts = openings(referee, POSITIONS)
        times = [[seconds(engine, moves, depth, threads) for threads in (1, 2)] for moves in starts]
        one, two = (statistics.geometric_mean(column) for column in zip(*times, strict=True))
        print(f"| {game} | {depth} | {one:.2f} | {one / two:.2f} |", flush=True)
        for each in (referee, engine):
            each.process.kill()


if __name__ == "__main__":
    main()
